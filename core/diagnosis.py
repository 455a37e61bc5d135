"""Underfit, good or overfit: compare one degree and λ with the best that was found for the same points.

1. Every setting is validated, by holding back each fifth of the points in turn.
2. If none predicts those points better than luck could, there is no pattern.
3. A fit is underfit if it is clearly worse on its own training points than the best is on validation points.
4. It is overfit if it is better in training than in validation, and strays from the best between the points.
5. Otherwise it is good.

The thresholds were set with `make audit`, which knows the truth.
"""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from core import trials
from core.arrays import Progress, as_column, as_inputs, check_count, check_lam, check_penalty, part_of
from core.errors import TooFewPoints
from core.features import Scale, Terms
from core.problem import Problem
from core.trials import Score, Trial
from core.validation import cards, make_folds
from core.wild_points import wild_points

# The settings to compare with, from the simplest on. They never depend on the setting being judged.
RIVAL_DEGREES = (1, 2, 3, 5, 8)
RIVAL_CURVE_DEGREES = (1, 2, 3, 4, 5, 6, 8)  # Curves are quicker to fit.
RIVAL_LAMS = (10.0, 1.0, 0.1, 1e-2, 1e-3, 1e-4, 1e-6)
MOST_RIVAL_TERMS = 100
# Points that span less of their scale than this are rescaled for the rivals, which could not bend enough.
CRAMPED = 0.2
TIMID = 0.45  # An h is timid if it makes less than this share of the best's gain over guessing.


class Verdict(StrEnum):
    UNDERFIT = "underfit"
    GOOD = "good"
    OVERFIT = "overfit"
    NO_PATTERN = "no_pattern"
    UNCLEAR = "unclear"  # There are too few points to say.


@dataclass(frozen=True)
class Diagnosis:
    """A verdict and its evidence. The `best_` fields describe the simplest good setting that was found."""

    verdict: Verdict
    training_loss: float | None = None
    validation_loss: float | None = None
    best_loss: float | None = None
    best_degree: int | None = None
    best_lam: float | None = None
    training_accuracy: float | None = None
    validation_accuracy: float | None = None
    best_accuracy: float | None = None
    slight: bool = False  # The misfit costs little.
    timid: bool = False  # The boundary is right, but h stays near a guess.
    wild_points: tuple[int, ...] = ()  # Rows that lie far from the rest, and are left out of validation.
    blames_wild_points: bool = False


def diagnose(
    x: ArrayLike,
    y: ArrayLike,
    degree: int = 1,
    lam: float = 0.0,
    *,
    regression: bool = False,
    scale: Scale = True,
    penalty: str = "l2",
    without: Terms = (),
    progress: Progress | None = None,
) -> Diagnosis:
    """Judge a degree and a λ by cross-validation on the training points.

    >>> from core.datasets import DATASETS
    >>> x, y = DATASETS["circles"].sample(count=100, noise=0.14, seed=0)
    >>> [str(diagnose(x, y, degree, lam).verdict) for degree, lam in [(1, 0), (2, 0.01), (10, 0)]]
    ['underfit', 'good', 'overfit']
    """
    check_count(degree, "degree", least=0)
    check_lam(lam)
    try:
        judge = Judge(x, y, regression, scale, penalty, part_of(progress, 0, 2))
    except TooFewPoints:
        return Diagnosis(Verdict.UNCLEAR)
    return judge.diagnose(degree, lam, without, part_of(progress, 1, 2))


class Judge:
    """Finds the best setting for some points once, and then judges any other against it."""

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        regression: bool = False,
        scale: Scale = True,
        penalty: str = "l2",
        progress: Progress | None = None,
    ) -> None:
        check_penalty(penalty)
        self.regression, self.scale, self.penalty = regression, scale, penalty
        given = Problem.of(x, y, 1, regression, scale, ())
        wild = wild_points(given)
        self.wild = tuple(np.flatnonzero(wild).tolist())
        # In one fixed order, with the wild points last, so that the order of the rows cannot matter.
        deck, _ = cards(given)
        order = deck[np.argsort(wild[deck], kind="stable")]
        self.x, self.y = as_inputs(x)[order], as_column(y, len(order))[order]

        spans = np.ptp(given.scaled[:, ~wild], axis=1) / 2
        self.cramped = bool(((spans > 0) & (spans < CRAMPED)).any())
        line = self._tame_problem(1)
        self.folds = make_folds(line)
        self.nearby = trials.nearby_points(self.x[: len(line.X)], self.folds.distinct, regression)
        self.guess_error, self.guess_squared = trials.guessing(line)
        self.noise = 1 / math.sqrt(self.folds.distinct)  # Fewer points make every score less sure.
        self.best, self.lowest = self._find_best(line, progress)

    def _tame_problem(self, degree: int, without: Terms = ()) -> Problem:
        tame = slice(len(self.x) - len(self.wild))
        scale = True if self.cramped else self.scale
        return Problem.of(self.x[tame], self.y[tame], degree, self.regression, scale, without)

    def _find_best(self, line: Problem, progress: Progress | None) -> tuple[Trial, float]:
        """The simplest rival that is about as good as any, and the lowest squared error of them all."""
        inputs, reach = len(line.scaled), np.abs(line.scaled).max()
        degrees = list(RIVAL_CURVE_DEGREES if self.regression else RIVAL_DEGREES)
        degrees = [d for d in degrees if d == 1 or math.comb(d + inputs, d) <= MOST_RIVAL_TERMS]
        # Unscaled powers can grow so large that no λ restrains them. Those are slow to fit, and never best.
        degrees = [d for d in degrees if d <= 3 or reach <= 1e6 ** (1 / d)]
        problem, folds = self._tame_problem(degrees[-1]), self.folds
        z = trials.validate(problem, folds, degrees, RIVAL_LAMS, self.penalty, part_of(progress, 0, 2))
        squared = trials.squared_errors(problem, z, folds.held_back)
        lowest = float(squared.min())
        row, column = np.argwhere(squared <= lowest + self._margin(lowest))[0]
        degree, lam, report = degrees[row], RIVAL_LAMS[column], part_of(progress, 1, 2)
        best = trials.run_trial(
            problem.up_to(degree), folds, self.nearby, degree, lam, self.penalty, report, z[row, column]
        )
        return best, lowest

    def _margin(self, squared: float) -> float:
        """A rise in the squared error that means nothing."""
        if self.regression:
            return self.noise * squared + self._unseen**2
        return self.noise / 2 * min(squared + 0.02, max(self.guess_squared - squared, 0))

    @property
    def _luck(self) -> float:
        """The share of a guess's squared error that the best rival may save on random labels."""
        m = min(self.folds.distinct, len(self.folds.held_back))
        # On a handful of points luck can match a real pattern, which is then given the benefit of the doubt.
        return min(10 / m, (m - 10) / 100, 0.25)

    @property
    def _unseen(self) -> float:
        """An error in a curve that is too small to see, or is only rounding."""
        return 0.03 * self.guess_error + 1e-10 * abs(float(self.y[0]))

    def diagnose(
        self, degree: int, lam: float, without: Terms = (), progress: Progress | None = None
    ) -> Diagnosis:
        without = list(without)
        problem = Problem.of(self.x, self.y, degree, self.regression, self.scale, without)
        own = self._try(problem, degree, lam, part_of(progress, 0, 2))
        verdict = self._verdict(own, terms=problem.X.shape[1])
        blamed = False
        if self.wild and verdict in (Verdict.UNDERFIT, Verdict.OVERFIT):
            rid = self._try(self._tame_problem(degree, without), degree, lam, part_of(progress, 1, 2))
            blamed = rid.validation.squared < 0.8 * own.validation.squared

        def accuracy(score: Score) -> float | None:
            return None if self.regression else 1 - score.error

        training, best = trials.score(problem, own.z, np.arange(len(problem.X))), self.best.validation
        right_boundary = max(own.training.error, own.validation.error) <= best.error + 0.03 < self.guess_error
        return Diagnosis(
            verdict,
            training_loss=training.loss,
            validation_loss=own.validation.loss,
            best_loss=best.loss,
            best_degree=self.best.degree,
            best_lam=self.best.lam,
            training_accuracy=accuracy(training),
            validation_accuracy=accuracy(own.validation),
            best_accuracy=accuracy(best),
            slight=self._slight(own, verdict),
            timid=verdict == Verdict.UNDERFIT and right_boundary and self._timid(own),
            wild_points=self.wild,
            blames_wild_points=blamed,
        )

    def _try(self, problem: Problem, degree: int, lam: float, progress: Progress | None) -> Trial:
        return trials.run_trial(problem, self.folds, self.nearby, degree, lam, self.penalty, progress)

    def _verdict(self, own: Trial, terms: int) -> Verdict:
        varies = not self.regression or self.guess_error > self._unseen
        if varies and min(self.lowest, own.validation.squared) > (1 - self._luck) * self.guess_squared:
            return Verdict.NO_PATTERN
        # A setting that is the best itself differs from it only by rounding.
        stiffer = own.training.squared > 1.001 * self.best.training.squared
        if stiffer and (self._poor(own) or self._timid(own)):
            return Verdict.UNDERFIT
        # Nothing is simpler than a line, and a fit that validates best of all has no rival to be measured by.
        line = terms <= min(self.x.shape[1] + 1, 3)
        unrivalled = own.validation.squared <= self.lowest
        # A curve that is simpler than the best in every way differs from it by bias.
        simpler = self.regression and stiffer and own.degree <= self.best.degree
        if not (line or unrivalled or simpler) and self._too_good(own) and self._strays(own):
            return Verdict.OVERFIT
        return Verdict.GOOD

    def _poor(self, own: Trial) -> bool:
        """Whether it is clearly worse on its own points than the best is on validation points."""
        best = self.best.validation
        if self.regression:
            return self._seen(own.training) > 1.15 * self._seen(best)
        # Accuracy moves in steps, so a poor h on the training points may show only in validation.
        behind = (
            own.validation.error - best.error > 0.03 + self.noise / 2 and own.training.squared > best.squared
        )
        return behind or own.training.error - best.error > 0.02 + self.noise / 4

    def _timid(self, own: Trial) -> bool:
        gain, attainable = (self.guess_squared - each.training.squared for each in (own, self.best))
        return not self.regression and gain < TIMID * attainable

    def _too_good(self, own: Trial) -> bool:
        """Whether it scores better on its own points than it, or the best, does on validation points."""
        training, best = own.training, self.best.validation
        gap = own.validation.error - training.error > (self._unseen if self.regression else 0.01)
        return gap and training.error <= best.error and training.squared < best.squared

    def _strays(self, own: Trial) -> bool:
        """Whether it differs enough from the best, between the points, to cost something."""
        cost = trials.straying(own, self.best, self.regression)
        if self.regression:
            return cost > 0.6 * self._seen(self.best.validation)
        return cost > max(0.035 - 0.16 * self.noise, 0.001)  # A gap on few points is evidence enough.

    def _slight(self, own: Trial, verdict: Verdict) -> bool:
        """Whether the scores that show a misfit are close together."""
        if verdict not in (Verdict.UNDERFIT, Verdict.OVERFIT) or self._timid(own):
            return False
        lower = own.training if verdict == Verdict.OVERFIT else self.best.validation
        higher = own.validation if verdict == Verdict.OVERFIT else own.training
        if self.regression:
            return self._seen(higher) < 1.4 * self._seen(lower)
        return higher.error - lower.error < 0.06

    def _seen(self, score: Score) -> float:
        """A curve's error, blurred so that errors too small to see are all alike."""
        return math.hypot(score.error, self._unseen)
