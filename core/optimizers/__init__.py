"""Every optimiser is `optimizer(cost, start, options) -> Run`, where `cost(theta)` returns J and ∇J."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from numpy.typing import ArrayLike

from core.arrays import check_penalty
from core.costs import CostFunction
from core.errors import UserError
from core.history import Run
from core.language import listed, one_of, tr
from core.optimizers.descent import gradient_descent
from core.optimizers.momentum import momentum
from core.optimizers.newton import newton
from core.optimizers.scipy_methods import bfgs, conjugate_gradient, lbfgs
from core.optimizers.sgd import sgd
from core.options import Options

Optimizer = Callable[[CostFunction, ArrayLike, Options], Run]

OPTIMIZERS: Mapping[str, Optimizer] = MappingProxyType(
    {
        "gd": gradient_descent,
        "momentum": momentum,
        "sgd": sgd,
        "cg": conjugate_gradient,
        "bfgs": bfgs,
        "lbfgs": lbfgs,
        "newton": newton,
    }
)


def optimizers_for(penalty: str) -> tuple[str, ...]:
    """The names of the optimisers that can minimise a cost with this penalty.

    >>> optimizers_for("l1")
    ('gd', 'newton')
    """
    check_penalty(penalty)
    return ("gd", "newton") if penalty == "l1" else tuple(OPTIMIZERS)


def choose_optimizer(name: str, penalty: str) -> Optimizer:
    if name not in OPTIMIZERS:
        raise UserError(
            tr("Unknown optimizer {name!r}. Choose from {names}.", name=name, names=listed(OPTIMIZERS))
        )
    if name not in (able := optimizers_for(penalty)):
        raise UserError(
            tr(
                "Optimizer {name!r} cannot minimise the {penalty!r} penalty. Use {names}.",
                name=name,
                penalty=penalty,
                names=one_of(able),
            )
        )
    return OPTIMIZERS[name]
