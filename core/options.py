"""The settings that every optimiser takes."""

from dataclasses import dataclass
from numbers import Real

import numpy as np

from core.arrays import Progress, check_count
from core.errors import UserError
from core.language import tr


@dataclass(frozen=True)
class Options:
    """An optimiser ignores the settings that it has no use for. None means automatic."""

    alpha: float | None = None
    max_iter: int | None = None
    fast_forward: bool = True
    batch_size: int = 16
    seed: int = 0
    progress: Progress | None = None
    runs: int = 1  # One-vs-all's runs share the automatic iteration limit, so a fit stays quick.

    def __post_init__(self) -> None:
        if self.alpha is not None and not (isinstance(self.alpha, Real) and 0 < self.alpha < np.inf):
            raise UserError(tr("alpha (α) must be a finite number above 0, not {alpha!r}.", alpha=self.alpha))
        if self.max_iter is not None:
            check_count(self.max_iter, "max_iter", least=0)
        check_count(self.batch_size, "batch_size", least=1)
        check_count(self.seed, "seed", least=0)

    def limit(self, automatic: int, shared: bool = True) -> int:
        """The iteration limit, given the optimiser's own choice."""
        if self.max_iter is not None:
            return self.max_iter
        return automatic // self.runs if shared else automatic


DEFAULTS = Options()
