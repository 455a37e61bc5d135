"""Watches a run: keeps log-spaced rows of its path, reports progress, and says when to stop."""

import math
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.costs import Cost
from core.history import LATE_ROWS, History, Run, Stop, rises, stride, zigzags
from core.optimizers.newton_step import SEPARATED_COST, inspect, separates, steepest_slope
from core.optimizers.options import CostFunction, Options

ROW_GROWTH = 0.08  # Each recorded iteration is about this much later than the one before.
DIVERGED_GROWTH = 1e9  # J has diverged once it is this many times its first value.


class Row(NamedTuple):
    iteration: int
    theta: Floats
    cost: float
    evaluations: float


class Path:
    """The recorded rows of a run."""

    def __init__(self, limit: int, options: Options) -> None:
        self.limit = limit
        self.progress = options.progress
        self.rows: list[Row] = []
        self.due = 0
        self.furthest = 0.0

    def add(self, iteration: int, theta: Floats, J: float, evaluations: float) -> bool:
        """Keep this row for good if it is due, and say so. Otherwise it is kept only while it is the last."""
        self.report(iteration)
        self.last = Row(iteration, theta, J, evaluations)
        if iteration < min(self.due, self.limit):
            return False
        self.rows.append(self.last)
        self.due = iteration + stride(iteration, ROW_GROWTH)
        return True

    def report(self, iteration: float) -> None:
        if self.progress is not None:
            # Only a fast-forwarded run has so high a limit, and each of its decades takes as long.
            scale = math.log1p if self.limit > 10**7 else float
            self.furthest = max(self.furthest, min(iteration, self.limit))  # A solver may step back.
            self.progress(scale(self.furthest) / scale(self.limit or 1))

    def history(self) -> History:
        rows = self.rows if self.rows[-1] is self.last else [*self.rows, self.last]
        return History(*map(np.array, zip(*rows, strict=True)))


class Recorder(Path):
    """A path that also decides when a gradient method is finished.

    A small gradient proves little when the terms are nearly collinear. So it only prompts a look at
    what a Newton step could still gain, and that decides.
    """

    def __init__(self, cost: CostFunction, limit: int, options: Options) -> None:
        super().__init__(limit, options)
        self.cost = cost
        self.run_to_limit = options.max_iter is not None
        self.stop: Stop | None = None
        self.small_slope = 1e-5

    def finished(
        self, iteration: int, theta: Floats, J: Floats, gradient: Floats, evaluations: float | None = None
    ) -> bool:
        value = float(J)
        if iteration == 0:
            if not math.isfinite(value):
                raise ValueError("The cost overflows at the start. Use smaller numbers in y and start.")
            self.first_cost = value
        if not value < DIVERGED_GROWTH * (abs(self.first_cost) + 1):
            self.stop = Stop.DIVERGED
            if not value < 1e100:
                return True  # Too near to overflow to keep.
        due = self.add(iteration, theta, value, iteration + 1.0 if evaluations is None else evaluations)
        if due and self.stop is None:
            self.stop = self._arrival(theta, J, gradient)
        return self.stop is not None or iteration >= self.limit

    def run(self, otherwise: Stop = Stop.MAX_ITER, alpha: float | None = None) -> Run:
        """The finished run. `otherwise` is its stop if it neither arrived nor diverged."""
        stop = self.stop
        if stop is None and isinstance(self.cost, Cost):
            # Rounding can halt a method just short of the strict test, so this last one is looser.
            stop = inspect(self.cost, self.last.theta, tolerance=1e-8)
        return Run(self.history(), stop or otherwise, alpha)

    def run_with(self, alpha: float, stable_below: float = 2) -> Run:
        """The finished run of a method with a learning rate, which is stable while α · curvature is low."""
        assert isinstance(self.cost, Cost)
        least, most = self.cost.curvature_range
        if self.stop is not None or self.limit == 0 or alpha * most < stable_below:
            return self.run(alpha=alpha)
        if alpha * least > stable_below:
            return Run(self.history(), Stop.DIVERGED, alpha)  # Certain, however slowly it shows.
        path = self.history()
        unsettled = zigzags(path.theta[-LATE_ROWS:]) or rises(path.cost[-LATE_ROWS:])
        return self.run(Stop.OSCILLATING if unsettled else Stop.MAX_ITER, alpha)

    def _arrival(self, theta: Floats, J: Floats, gradient: Floats) -> Stop | None:
        cost = self.cost
        if not isinstance(cost, Cost):
            return None
        if cost.may_lack_minimum and J < SEPARATED_COST and separates(cost, theta):
            return None if self.run_to_limit else Stop.SEPARABLE
        scaled = steepest_slope(cost, theta, gradient) / cost.column_sizes
        slope = math.sqrt(scaled @ scaled / (self.first_cost or 1))
        if not slope <= self.small_slope:
            return None
        self.small_slope = slope / 3
        return inspect(cost, theta, tolerance=1e-12)
