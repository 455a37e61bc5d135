"""What a run of an optimiser leaves behind: its path, and why it stopped."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from core.arrays import Floats, Ints

MAX_ROWS = 120
EARLY_ROWS = 12  # The first iterations, where most happens, are all kept.
LATE_ROWS = 12  # The last rows, which show how a run was behaving when it ended.
VISIBLE_RISE = 1e-9  # As a share of J. Rounding alone can cause a smaller one.


class Stop(StrEnum):
    """Why a run ended, from best to worst."""

    CONVERGED = "converged"  # θ is at the minimum.
    SEPARABLE = "separable"  # There is no minimum, so θ grows for ever. Use λ > 0.
    MAX_ITER = "max_iter"  # The run ended short of the minimum. Allow more iterations, or use Newton.
    OSCILLATING = "oscillating"  # The steps overshoot back and forth. Lower α.
    DIVERGED = "diverged"  # The steps overshoot by more each time. Lower α.


@dataclass(frozen=True, eq=False)
class History:
    """A row per recorded iteration, from 0 to the last. `evaluations` counts calls of the cost so far."""

    iterations: Ints
    theta: Floats
    cost: Floats
    evaluations: Floats

    def at(self, iterations: Ints) -> History:
        """The latest row at each of these iterations."""
        rows = np.searchsorted(self.iterations, iterations, side="right") - 1
        return History(iterations, self.theta[rows], self.cost[rows], self.evaluations[rows])


@dataclass(frozen=True, eq=False)
class Run:
    """One minimisation. Iterations past `literal_steps`, if it is not None, were fast-forwarded."""

    history: History
    stop: Stop
    alpha: float | None = None
    literal_steps: int | None = None

    @property
    def theta(self) -> Floats:
        return np.array(self.history.theta[-1])

    @property
    def cost(self) -> float:
        return float(self.history.cost[-1])


def zigzags(thetas: Floats) -> bool:
    """Whether a path turns back on itself at two steps running.

    >>> zigzags(np.array([[0], [3], [1], [2]])), zigzags(np.array([[0], [3], [2], [1]]))
    (True, False)
    """
    moves = np.diff(thetas, axis=0)
    turns_back = np.vecdot(moves[1:], moves[:-1]) < 0
    return bool((turns_back[1:] & turns_back[:-1]).any())


def rises(costs: Floats) -> bool:
    """Whether J goes up at any step, by more than rounding."""
    return bool((np.diff(costs) > VISIBLE_RISE * np.abs(costs[1:])).any())


def stride(position: int, growth: float) -> int:
    """The gap to the next of a log-spaced series. It is odd, so a zig-zag is seen from both sides."""
    return int(position * growth) | 1


def frames(histories: Sequence[History], most: int = MAX_ROWS) -> Ints:
    """About `most` iterations at which to show these runs together. All runs record the same ones."""
    longest = max((history.iterations for history in histories), key=lambda iterations: iterations[-1])
    rows = np.arange(len(longest))
    if len(rows) > most:
        # Moving in twos from a row of the right parity keeps every gap odd.
        spare = np.linspace(0, (len(rows) - most) // 2, most - EARLY_ROWS).astype(int)
        rows = rows[:most] + 2 * np.pad(spare, (EARLY_ROWS, 0))
    return np.union1d(longest[rows], longest[-1:])
