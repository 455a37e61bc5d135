"""The best degree and λ for some points, which every other setting is then measured against."""

import math

import numpy as np
from numpy.typing import ArrayLike

from core import trials
from core.arrays import Progress, as_column, as_inputs, check_penalty, part_of
from core.features import Scale, Terms
from core.numerics.tolerances import SEARCH_ARRIVED
from core.problem import Problem
from core.trials import Trial
from core.validation import cards, make_folds
from core.wild_points import wild_points

# From the simplest on. They never depend on the setting being judged.
DEGREES = (1, 2, 3, 5, 8)
CURVE_DEGREES = (1, 2, 3, 4, 5, 6, 8)  # Curves are quicker to fit.
LAMS = (10.0, 1.0, 0.1, 1e-2, 1e-3, 1e-4, 1e-6)
MOST_TERMS = 100
LARGEST_TERM = 1e6  # No λ restrains larger unscaled powers. They are slow to fit, and never the best.
CRAMPED = 0.2  # Points that span less of their scale are rescaled, or no rival could bend enough.
UNSEEN = 0.03  # A curve's error is too small to see below this share of y's standard deviation.
ROUNDING = 1e-10  # It is only rounding below this share of y itself.
NEAR_PERFECT = 0.02  # Brier scores under this differ by chance, even on many points.


class Rivals:
    """`best` is the simplest that validates about as well as any. `lowest` is the least `squared`."""

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        regression: bool = False,
        scale: Scale = True,
        penalty: str = "l2",
        progress: Progress | None = None,
        multiclass: str = "one_vs_all",
    ) -> None:
        check_penalty(penalty)
        self.regression, self.scale, self.penalty = regression, scale, penalty
        self.multiclass = multiclass
        given = Problem.of(x, y, 1, regression, scale, ())
        wild = wild_points(given)
        self.wild = tuple(np.flatnonzero(wild).tolist())
        # In one fixed order, with the wild points last, so that the order of the rows cannot matter.
        deck, _ = cards(given)
        order = deck[np.argsort(wild[deck], kind="stable")]
        self.x, self.y = as_inputs(x)[order], as_column(y, len(order))[order]

        spans = np.ptp(given.scaled[:, ~wild], axis=1) / 2
        self.cramped = bool(((spans > 0) & (spans < CRAMPED)).any())
        line = self.tame_problem(1)
        self.folds = make_folds(line)
        self.nearby = trials.nearby_points(self.x[: len(line.X)], self.folds.distinct, regression)
        self.guess_error, self.guess_squared = trials.guessing(line)
        self.noise = 1 / math.sqrt(self.folds.distinct)  # Fewer points make every score less sure.
        self.unseen = UNSEEN * self.guess_error + ROUNDING * abs(float(line.y[0, 0])) if regression else 0.0
        self.best, self.lowest = self._find_best(line, progress)

    def tame_problem(self, degree: int, without: Terms = ()) -> Problem:
        """The points that are not wild, on a scale that they fill."""
        tame, scale = slice(len(self.x) - len(self.wild)), self.cramped or self.scale
        return Problem.of(
            self.x[tame], self.y[tame], degree, self.regression, scale, without, self.multiclass
        )

    def _find_best(self, line: Problem, progress: Progress | None) -> tuple[Trial, float]:
        inputs, reach = len(line.scaled), np.abs(line.scaled).max()
        degrees = list(CURVE_DEGREES if self.regression else DEGREES)
        degrees = [d for d in degrees if d == 1 or math.comb(d + inputs, d) <= MOST_TERMS]
        degrees = [d for d in degrees if d <= 3 or reach <= LARGEST_TERM ** (1 / d)]
        problem, folds = self.tame_problem(degrees[-1]), self.folds
        z = trials.validate(
            problem, folds, degrees, LAMS, self.penalty, part_of(progress, 0, 2), SEARCH_ARRIVED
        )
        squared = trials.squared_errors(problem, z, folds.held_back)
        lowest = float(squared.min())
        if self.regression:
            margin = self.noise * lowest + self.unseen**2
        else:  # Never so wide that a mere guess would do.
            margin = self.noise / 2 * np.clip(self.guess_squared - lowest, 0, lowest + NEAR_PERFECT)
        row, column = np.argwhere(squared <= lowest + margin)[0]
        degree, lam, report = degrees[row], LAMS[column], part_of(progress, 1, 2)
        best = trials.run_trial(
            problem.up_to(degree), folds, self.nearby, degree, lam, self.penalty, report, z[row, column]
        )
        return best, lowest
