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
from core.arrays import Progress, check_count, check_lam, part_of
from core.errors import TooFewPoints
from core.features import Scale, Terms
from core.problem import Problem
from core.rivals import Rivals
from core.trials import Score, Trial
from core.validation import FEWEST_POINTS

# For classes, as shares of the points. A pair (a, b) means a + b/√m, as few points are less sure.
POOR = 0.02, 0.25  # A training error this far above the best's validation error.
BEHIND = 0.03, 0.5  # A validation error this far above it, which tells where training accuracy was lucky.
STRAYING = 0.035, -0.16  # The cost of straying from the best. On few points a gap is nearly evidence enough.
LEAST_STRAYING = 0.002
LEAST_GAP = 0.01  # Between training and validation.
SLIGHT = 0.06
SAME_BOUNDARY = 0.03
TIMID = 0.45  # An h is timid if it makes less than this share of the best's gain over guessing.

# For curves, as multiples of the RMS error.
POOR_CURVE = 1.15
STRAYING_CURVE = 0.6
SLIGHT_CURVE = 1.4

# On random labels the best rival seldom saves more than LUCK/m of a guess's squared error. On a handful of
# points that would hide real patterns too, so the bar is capped, and lowered by 1% for each point under 35.
LUCK, MOST_LUCK = 10, 0.25
STIFFER = 1.001  # The best setting itself differs from its own refit only by rounding.
BLAME = 0.8  # Wild points are the cause if the squared error without them is under this share.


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
    multiclass: str = "one_vs_all",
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
        judge = Judge(x, y, regression, scale, penalty, part_of(progress, 0, 2), multiclass)
    except TooFewPoints:
        return Diagnosis(Verdict.UNCLEAR)
    return judge.diagnose(degree, lam, without, part_of(progress, 1, 2))


class Judge(Rivals):
    """Finds the best setting for some points once, and then judges any other against it."""

    def diagnose(
        self, degree: int, lam: float, without: Terms = (), progress: Progress | None = None
    ) -> Diagnosis:
        without = list(without)
        problem = Problem.of(self.x, self.y, degree, self.regression, self.scale, without, self.multiclass)
        own = self._try(problem, degree, lam, part_of(progress, 0, 2))
        verdict = self._verdict(own, terms=problem.X.shape[1])
        blamed = False
        if self.wild and verdict in (Verdict.UNDERFIT, Verdict.OVERFIT):
            rid = self._try(self.tame_problem(degree, without), degree, lam, part_of(progress, 1, 2))
            blamed = rid.validation.squared < BLAME * own.validation.squared

        def accuracy(score: Score) -> float | None:
            return None if self.regression else 1 - score.error

        training, best = trials.score(problem, own.z, np.arange(len(problem.X))), self.best.validation
        worse = max(own.training.error, own.validation.error)
        right_boundary = worse <= best.error + SAME_BOUNDARY < self.guess_error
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
        if self._only_luck(min(self.lowest, own.validation.squared)):
            return Verdict.NO_PATTERN
        stiffer = own.training.squared > STIFFER * self.best.training.squared
        if stiffer and (self._poor(own) or self._timid(own)):
            return Verdict.UNDERFIT
        # Nothing is simpler than a line, and a fit that validates best of all has no rival to be measured by.
        line = terms <= min(self.x.shape[1] + 1, 3)
        unrivalled = own.validation.squared <= STIFFER * self.lowest
        # A curve that is simpler than the best in every way differs from it by bias.
        simpler = self.regression and stiffer and own.degree <= self.best.degree
        if not (line or unrivalled or simpler) and self._too_good(own) and self._strays(own):
            return Verdict.OVERFIT
        return Verdict.GOOD

    def _only_luck(self, squared: float) -> bool:
        """Whether guessing would do about as well. A y that never varies is fitted, and not guessed."""
        m = min(self.folds.distinct, len(self.folds.held_back))
        luck = min(LUCK / m, MOST_LUCK, (m - FEWEST_POINTS) / 100)
        return self.guess_error > self.unseen and squared > (1 - luck) * self.guess_squared

    def _bar(self, threshold: tuple[float, float]) -> float:
        return threshold[0] + threshold[1] * self.noise

    def _poor(self, own: Trial) -> bool:
        """Whether it is clearly worse on its own points than the best is on validation points."""
        best = self.best.validation
        if self.regression:
            return self._seen(own.training) > POOR_CURVE * self._seen(best)
        behind = own.validation.error - best.error > self._bar(BEHIND) and own.training.squared > best.squared
        return behind or own.training.error - best.error > self._bar(POOR)

    def _timid(self, own: Trial) -> bool:
        gain, attainable = (self.guess_squared - each.training.squared for each in (own, self.best))
        return not self.regression and gain < TIMID * attainable

    def _too_good(self, own: Trial) -> bool:
        """Whether it scores better on its own points than both it and the best do on validation points."""
        training, best = own.training, self.best.validation
        gap = own.validation.error - training.error > (self.unseen if self.regression else LEAST_GAP)
        return gap and training.error <= best.error and training.squared < best.squared

    def _strays(self, own: Trial) -> bool:
        """Whether it differs enough from the best, between the points, to cost something."""
        cost = trials.straying(own, self.best, self.regression, self.multiclass == "softmax")
        if self.regression:
            return cost > STRAYING_CURVE * self._seen(self.best.validation)
        return cost > max(self._bar(STRAYING), LEAST_STRAYING)

    def _slight(self, own: Trial, verdict: Verdict) -> bool:
        """Whether the scores that show a misfit are close together."""
        if verdict not in (Verdict.UNDERFIT, Verdict.OVERFIT) or self._timid(own):
            return False
        lower = own.training if verdict == Verdict.OVERFIT else self.best.validation
        higher = own.validation if verdict == Verdict.OVERFIT else own.training
        if self.regression:
            return self._seen(higher) < SLIGHT_CURVE * self._seen(lower)
        return higher.error - lower.error < SLIGHT

    def _seen(self, score: Score) -> float:
        """A curve's error, blurred so that errors too small to see are all alike."""
        return math.hypot(score.error, self.unseen)
