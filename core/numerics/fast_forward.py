"""Follow gradient descent for up to 10¹² iterations without taking each step.

Small steps trace the curve dθ/dk = −α∇J. A solver for stiff equations follows that curve in strides
that grow with k, so each tenfold run of iterations takes about as long as the one before.
"""

import math
import warnings
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.integrate import ODEintWarning, odeint

from core.arrays import Floats
from core.costs import Cost, CostFunction
from core.history import Run, stride
from core.numerics import tolerances
from core.numerics.fast_costs import costs_at
from core.numerics.recorder import ROW_GROWTH, StepRecorder
from core.options import Options

LAST_ITERATION = 10**12
FIRST_STEPS = 100
SHORT_RUN = 10_000  # Up to here every step is taken, so the result matches a student's own loop.
BLOCK_SIZE = 10_000  # Values of z to work out at once, which fits the processor's cache.


class FastForwardRecorder(StepRecorder):
    """Ends the literal loop after its first steps where it can, and then follows the curve."""

    def __init__(self, cost: CostFunction, alpha: float, options: Options) -> None:
        super().__init__(cost, alpha, options)
        self.literal_steps: int | None = None
        # Each step multiplies a zig-zag by at most αL − 1.
        zigzag = alpha * self.curvature.most - 1
        if (
            options.fast_forward
            and options.limit(LAST_ITERATION) > SHORT_RUN
            and zigzag <= tolerances.LASTING_ZIGZAG
        ):
            self.literal_steps = max(
                FIRST_STEPS, math.ceil(math.log(tolerances.FADED_ZIGZAG, max(zigzag, 0.5)))
            )
            self.limit = options.limit(LAST_ITERATION, shared=False)

    def finished(self, theta: Floats, J: float, gradient: Floats) -> bool:
        return super().finished(theta, J, gradient) or self.iteration == self.literal_steps

    def run(self) -> Run:
        if self.stop or self.iteration != self.literal_steps or not isinstance(self.cost, Cost):
            return super().run()
        self.tolerance = tolerances.CURVE_ARRIVED
        self._follow_curve(self.cost)
        return replace(super().run(), literal_steps=self.literal_steps)

    def _follow_curve(self, cost: Cost) -> None:
        """Record rows until the run is finished, or the solver fails."""

        def velocity(theta: Floats, k: float) -> Floats:
            self.report(k)
            return -self.alpha * cost.gradient(theta)

        def jacobian(theta: Floats, k: float) -> Floats:
            return -self.alpha * cost.hessian(theta)

        ks = [self.iteration, min(self.due, self.limit)]
        while ks[-1] < self.limit:
            ks.append(min(ks[-1] + stride(ks[-1], ROW_GROWTH), self.limit))

        # One call covers the whole run: restarted late on the curve, the solver misses that it is stiff.
        rtol = tolerances.CURVE_ERROR
        atol = rtol * math.sqrt(self.first_cost or 1) / self.column_sizes.max()
        with warnings.catch_warnings(action="ignore", category=ODEintWarning):
            thetas, report = odeint(
                velocity, self.theta, ks, Dfun=jacobian, rtol=rtol, atol=atol, full_output=True
            )

        # Rows from the first one that the solver did not reach are garbage, and so is any that raises J.
        reached = np.logical_and.accumulate(report["tcur"] >= ks[1:])
        _, _, before, _ = self.last
        for k, (theta, J, gradient) in zip(ks[1:], _with_costs(cost, thetas[1:][reached]), strict=False):
            if J - before > rtol * J or self.finished_at(k, theta, J, gradient, k + 1):
                break
            before = J


def _with_costs(cost: Cost, thetas: Floats) -> Iterator[tuple[Floats, float, Floats]]:
    size = max(1, BLOCK_SIZE // cost.m)
    for first in range(0, len(thetas), size):
        block = thetas[first : first + size]
        yield from zip(block, *costs_at(cost, block), strict=True)
