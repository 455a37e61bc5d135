"""What keeps Newton's method safe: damping, halving, and knowing when to stop."""

import math

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Bools, Floats
from core.costs import Cost
from core.history import Run, Stop
from core.numerics import tolerances
from core.numerics.curvature import column_sizes, term_sizes
from core.numerics.l1 import steepest_slope
from core.numerics.newton_step import (
    arrival,
    has_separated,
    hidden_by_rounding,
    may_lack_minimum,
    newton_step,
    runs_away,
)
from core.numerics.recorder import Logbook
from core.options import Options

MAX_STEPS = 300
MAX_HALVINGS = 30
CAUTION = 0.3  # The strength of the damping on the first step, where no L2 penalty supplies any.
CAUTION_FADE = 0.7  # The share of it that is kept after each full step.


def well_conditioned(ridge: ArrayLike, X: Floats) -> Bools:
    """Whether an L2 penalty of λ/m = `ridge` keeps the Hessian far from singular."""
    return np.asarray(ridge) > tolerances.WELL_CONDITIONED * column_sizes(X).max() ** 2


class NewtonGuard(Logbook):
    def __init__(
        self,
        cost: Cost,
        options: Options,
        tolerance: float = tolerances.NEWTON_ARRIVED,
        trusted: bool | None = None,
    ) -> None:
        super().__init__(options.limit(MAX_STEPS, shared=False), options)
        self.cost, self.tolerance, self.floor = cost, tolerance, hidden_by_rounding(cost)
        self.caution = CAUTION if may_lack_minimum(cost) or cost.l1_lam else 0.0
        if self.caution:
            self.units = np.maximum(term_sizes(cost), 1) ** 2
        self.trusted = bool(well_conditioned(cost.l2_lam / cost.m, cost.X)) if trusted is None else trusted
        self.iteration, self.evaluations = -1, 1
        self.J, self.last_step = math.inf, False

    def finished(self, theta: Floats, J: float) -> bool:
        stuck = self.iteration >= 0 and not J < self.J
        self.iteration, self.theta, self.J = self.iteration + 1, theta, J
        self.add(self.iteration, theta, J, self.evaluations)
        return self.last_step or stuck or self.iteration == self.limit or has_separated(self.cost, theta, J)

    def solve(self, H: Floats, gradient: Floats) -> Floats:
        cost, theta, J = self.cost, self.theta, self.J
        step, gain = newton_step(cost, theta, H, gradient, self._damping(gradient), self.trusted)
        self.last_step = gain <= self.tolerance * J + self.floor and (
            not self.caution
            or gain <= tolerances.RUNAWAY_ARRIVED * J + self.floor
            or not runs_away(cost, theta, step)
        )
        return step

    def _damping(self, gradient: Floats) -> Floats | None:
        """A ridge on the step, which fades with the gradient.

        On separable data the answer depends on the path. This keeps Newton's path close to descent's.
        """
        if not self.caution:
            return None
        slope = steepest_slope(self.cost, self.theta, gradient)
        return self.caution * float(slope.dot(slope / self.units)) / max(self.J, tolerances.TINY) * self.units

    def halve_until_lower(self, theta: Floats, step: Floats) -> tuple[Floats, float, Floats]:
        """θ − step, with its J and ∇J. If no fraction of the step helps, θ stays where it is."""
        for halvings in range(1 if self.last_step else MAX_HALVINGS):
            trial = theta - step
            J, gradient = self.cost(trial)
            self.evaluations += 1
            if self.J * (1 + tolerances.ROUNDING_IN_J) >= J:
                self.caution *= 1 if halvings else CAUTION_FADE
                return trial, J, gradient
            step = step / 2
        return theta, self.J, gradient

    def run(self) -> Run:
        if self.last_step and not may_lack_minimum(self.cost):
            return Run(self.history(), Stop.CONVERGED)
        return Run(self.history(), arrival(self.cost, self.theta, tolerances.NEWTON_NEAR) or Stop.MAX_ITER)
