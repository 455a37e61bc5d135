"""Watching a run: keeping log-spaced rows of its path, reporting progress, and saying when to stop."""

import math

import numpy as np
from scipy.optimize import OptimizeResult

from core.arrays import Floats
from core.costs import Cost, CostFunction
from core.errors import UserError
from core.history import LATE_ROWS, History, Run, Stop, rises, stride, zigzags
from core.language import tr
from core.numerics import tolerances
from core.numerics.curvature import Curvature, curvature, term_sizes
from core.numerics.l1 import steepest_slope
from core.numerics.newton_step import arrival, has_separated
from core.options import Options

ROW_GROWTH = 0.08  # Each recorded iteration is about this much later than the one before.
LITERAL_STEPS = 4000  # The automatic limit when every step has to be taken.
LONGEST_LITERAL_RUN = 10**7  # Only a fast-forwarded run has a higher limit.

# A large α or a line search may try a wild θ. The recorder notices, so NumPy need not warn.
may_blow_up = np.errstate(over="ignore", invalid="ignore", divide="ignore")


class Logbook:
    """The recorded rows of a run. Each holds an iteration, its θ and J, and the evaluations so far."""

    def __init__(self, limit: int, options: Options) -> None:
        self.limit = limit
        self.progress = options.progress
        self.rows: list[tuple[int, Floats, float, float]] = []
        self.due = 0
        self.furthest = 0.0

    def add(self, iteration: int, theta: Floats, J: float, evaluations: float) -> bool:
        """Keep this row for good if it is due, and say so. Otherwise it is kept only while it is the last."""
        if self.progress:
            self.report(iteration)
        self.last = iteration, theta, J, float(evaluations)
        if iteration < self.due and iteration < self.limit:
            return False
        self.rows.append(self.last)
        self.due = iteration + stride(iteration, ROW_GROWTH)
        return True

    def report(self, iteration: float) -> None:
        if self.progress:
            # Each decade of a fast-forwarded run takes as long as the last.
            scale = math.log1p if self.limit > LONGEST_LITERAL_RUN else float
            self.furthest = max(self.furthest, min(iteration, self.limit))  # A solver may step back.
            self.progress(scale(self.furthest) / scale(self.limit or 1))

    def history(self) -> History:
        rows = self.rows if self.rows[-1] is self.last else [*self.rows, self.last]
        return History(*map(np.array, zip(*rows, strict=True)))


class Recorder(Logbook):
    """Decides when a gradient method is finished.

    A small gradient proves little when the terms are nearly collinear. So it only prompts a look at
    what a Newton step could still gain, and that decides. A bare function has only its gradient to go by.
    """

    def __init__(self, cost: CostFunction, limit: int, options: Options) -> None:
        super().__init__(limit, options)
        self.cost = cost
        self.column_sizes = term_sizes(cost) if isinstance(cost, Cost) else np.ones(1)
        self.run_to_limit = options.max_iter is not None
        self.iteration = -1
        self.stop: Stop | None = None
        self.small_slope, self.tolerance = tolerances.SMALL_SLOPE, tolerances.DESCENT_ARRIVED

    def finished(self, theta: Floats, J: float, gradient: Floats) -> bool:
        """Record the next iteration."""
        return self.finished_at(self.iteration + 1, theta, J, gradient, self.iteration + 2)

    def finished_at(
        self, iteration: int, theta: Floats, J: float, gradient: Floats, evaluations: float
    ) -> bool:
        if iteration == 0:
            self._begin(theta, J, gradient)
        if not self.highest_cost > J:
            self.stop = Stop.DIVERGED
            if not J < tolerances.LARGEST_COST:
                return True
        self.iteration, self.theta, self.gradient = iteration, theta, gradient
        if self.add(iteration, theta, float(J), evaluations) and self.stop is None:
            self.stop = self._early_arrival(theta, J, gradient)
        return self.stop is not None or iteration >= self.limit

    def _begin(self, theta: Floats, J: float, gradient: Floats) -> None:
        if np.ndim(J) or not isinstance(gradient, np.ndarray) or gradient.shape != theta.shape:
            raise UserError(
                tr(
                    "The cost must return J as one number, and ∇J as an array of shape {shape}.",
                    shape=theta.shape,
                )
            )
        if not math.isfinite(J):
            raise UserError(tr("The cost overflows at the start. Use smaller numbers in y and start."))
        self.first_cost, self.highest_cost = float(J), tolerances.DIVERGED_GROWTH * (abs(J) + 1)
        self.level = tolerances.LEVEL * min(1, np.abs(gradient).max())

    def _early_arrival(self, theta: Floats, J: float, gradient: Floats) -> Stop | None:
        cost = self.cost
        if not isinstance(cost, Cost):
            return self._arrival(0)
        if has_separated(cost, theta, J):
            return None if self.run_to_limit else Stop.SEPARABLE
        scaled = steepest_slope(cost, theta, gradient) / self.column_sizes
        slope = math.sqrt(scaled @ scaled / (self.first_cost or 1))
        if not slope <= self.small_slope:
            return None
        self.small_slope = slope / 3  # Look again only after real progress.
        return self._arrival(self.tolerance)

    def _arrival(self, tolerance: float) -> Stop | None:
        if isinstance(self.cost, Cost):
            return arrival(self.cost, self.theta, tolerance)
        return Stop.CONVERGED if np.abs(self.gradient).max() <= self.level else None

    def run(self) -> Run:
        return Run(self.history(), self.stop or self._arrival(tolerances.DESCENT_NEAR) or Stop.MAX_ITER)


class StepRecorder(Recorder):
    """For a method with a learning rate, which is stable while α · curvature < 2 (1 + momentum)."""

    def __init__(self, cost: CostFunction, alpha: float, options: Options, momentum: float = 0) -> None:
        super().__init__(cost, options.limit(LITERAL_STEPS), options)
        self.alpha, self.stable_below = alpha, 2 * (1 + momentum) / alpha
        self.curvature = curvature(cost) if isinstance(cost, Cost) else Curvature(0, math.inf)

    def finished_batches(self, iteration: int, theta: Floats, share: float) -> bool:
        """J over all of the points is only for the record, so it is found only when a row is due."""
        if iteration < min(self.due, self.limit):
            self.report(iteration)
            return False
        return self.finished_at(iteration, theta, *self.cost(theta), 1 + iteration * share)

    def run(self) -> Run:
        path, stop = self.history(), self.stop
        if stop is None and self.limit and self.curvature.least > self.stable_below:
            stop = Stop.DIVERGED  # Certain, however slowly it shows.
        stop = stop or self._arrival(tolerances.DESCENT_NEAR)
        may_overshoot = self.curvature.most >= self.stable_below
        if (
            stop is None
            and may_overshoot
            and (zigzags(path.theta[-LATE_ROWS:]) or rises(path.cost[-LATE_ROWS:]))
        ):
            stop = Stop.OSCILLATING
        return Run(path, stop or Stop.MAX_ITER, self.alpha)


class ScipyRecorder(Recorder):
    """A recorder with the two hooks that SciPy calls."""

    evaluations = 0.0
    # Past this many for each iteration allowed, the line searches are floundering.
    MOST_EVALUATIONS = 6

    def counted_cost(self, theta: Floats) -> tuple[float, Floats]:
        self.evaluations += 1
        self.report(self.iteration)
        J, self.latest_gradient = self.cost(theta.copy())  # SciPy reuses its array.
        return J, self.latest_gradient

    def after_iteration(self, intermediate_result: OptimizeResult) -> None:
        theta, J = intermediate_result.x.copy(), intermediate_result.fun
        if self.finished_at(self.iteration + 1, theta, J, self.latest_gradient, self.evaluations):
            raise StopIteration
        if not self.run_to_limit and self.evaluations > self.MOST_EVALUATIONS * self.limit:
            raise StopIteration
