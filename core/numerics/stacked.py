"""Newton's method on many small logistic fits at once. Alone, each would spend its time calling NumPy.

This is only for an L2 penalty that keeps every Hessian well conditioned, so it needs few safeguards.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dposv

from core.arrays import Floats, Ints, Progress
from core.costs import without_intercept
from core.numerics import tolerances
from core.numerics.fast_costs import LARGEST_Z
from core.numerics.moments import Moments
from core.numerics.newton_guard import MAX_HALVINGS
from core.problem import Problem

MOST_ENTRIES = 60_000  # In all of the fits' X together. Past the processor's cache, stacking gains nothing.
MAX_STEPS = 60


class Point(NamedTuple):
    """Each field starts with the axes (subsets, runs)."""

    theta: Floats
    J: Floats
    wrong: Floats  # The h of each point's wrong class.


class Stack:
    """Every run of a problem, on each row of point indices in `subsets`."""

    def __init__(self, problem: Problem, subsets: Ints, moments: Moments | None) -> None:
        self.X, self.m = problem.X[subsets], subsets.shape[1]
        self.XT = np.ascontiguousarray(self.X.mT)
        self.away = 1 - 2 * problem.y[:, subsets].swapaxes(0, 1)  # The sign of a z on the wrong side.
        self.moments = moments
        self.left, self.right = self.XT, self.X
        if self.moments:
            self.left = np.ascontiguousarray(self.moments.first[:, subsets].swapaxes(0, 1))
            self.right = self.moments.second.T[subsets]

    def minima(
        self, lam: float, starts: list[Floats], tolerance: float, progress: Progress | None
    ) -> Floats | None:
        """θ (subsets, runs, n), from the best of the starts. None if a fit needs the safeguards after all."""
        ridge = without_intercept(np.full(self.X.shape[-1], lam / self.m))
        now = min((self._at(theta, ridge) for theta in starts), key=lambda point: point.J.sum())
        for _ in range(MAX_STEPS):
            if progress:
                progress(0)
            gradient = (self.away * now.wrong) @ self.X / self.m + ridge * now.theta
            if (step := self._steps(now, gradient, ridge)) is None:
                return None
            arrived = np.vecdot(gradient, step) <= tolerance * now.J + tolerances.LOGISTIC_FLOOR
            if arrived.all():
                return now.theta - step
            for _ in range(MAX_HALVINGS):
                trial = self._at(now.theta - step, ridge)
                higher = ~(trial.J <= now.J * (1 + tolerances.ROUNDING_IN_J))
                if not higher.any():
                    break
                step[higher] *= np.where(arrived[higher], 0, 0.5)[:, None]
            now = trial
        return None

    def _at(self, theta: Floats, ridge: Floats) -> Point:
        mistakes = self.away * (theta @ self.XT)
        odds = np.exp(np.minimum(mistakes, LARGEST_Z))
        loss = np.add.reduce(np.maximum(np.log(odds + 1), mistakes), axis=-1) / self.m
        return Point(theta, loss + (theta * theta) @ ridge / 2, odds / (odds + 1))

    def _steps(self, now: Point, gradient: Floats, ridge: Floats) -> Floats | None:
        n, slopes = len(ridge), now.wrong * (1 - now.wrong) / self.m
        H = ((self.left[:, None] * slopes[:, :, None]) @ self.right[:, None]).reshape(now.J.size, -1)
        H = H.take(self.moments.places.ravel(), axis=1, mode="clip") if self.moments else H
        H[:, :: n + 1] += ridge
        pairs = zip(H.reshape(-1, n, n), gradient.reshape(-1, n), strict=True)
        _, steps, failed = zip(*(dposv(each.T, slope, True, True) for each, slope in pairs), strict=True)
        return None if any(failed) else np.array(steps).reshape(gradient.shape)
