"""The evidence for a verdict: how a degree and a λ score on training points and on validation points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints, Progress, part_of
from core.metrics import decide, probabilities
from core.numerics.refit import refit
from core.numerics.tolerances import REFIT_ARRIVED
from core.problem import Problem
from core.validation import Folds, fit_folds, held_back_z

NEARBY_POINTS = 1000
REACH = 3  # How far past the ends of a curve to look, in standard deviations of the gaps between its points.


class Score(NamedTuple):
    error: float  # The share of points that are misclassified, or a curve's RMS error.
    # The mean of (h − y)², which for classes is the Brier score. No single point can make it large.
    squared: float
    loss: float  # The course's loss.


@dataclass(frozen=True, eq=False)
class Trial:
    """`training` and `nearby_z` are from the fit to all of the points."""

    degree: int
    lam: float
    training: Score
    validation: Score
    nearby_z: Floats
    z: Floats


def score(problem: Problem, z: Floats, rows: Ints) -> Score:
    """The score of z (runs, rows) on these points."""
    return Score(
        float(problem.error(z, rows)), float(squared_errors(problem, z, rows)), float(problem.loss(z, rows))
    )


def squared_errors(problem: Problem, z: Floats, rows: Ints) -> Floats:
    """`Score.squared` for each z of a stack (..., runs, rows)."""
    if problem.regression:
        return 2 * problem.loss(z, rows)
    truth = problem.labels[rows] == np.arange(len(problem.classes))[:, None]
    return np.asarray(((probabilities(z, problem.softmax) - truth) ** 2).sum(axis=-2).mean(axis=-1) / 2)


def guessing(problem: Problem) -> tuple[float, float]:
    """The `error` and `squared` of a model that ignores x."""
    if problem.regression:
        return float(problem.y.std()), float(problem.y.var())
    shares = np.bincount(problem.labels) / len(problem.labels)
    return float(1 - shares.max()), float(1 - shares @ shares) / 2


def validate(
    problem: Problem,
    folds: Folds,
    degrees: Sequence[int],
    lams: Sequence[float],
    penalty: str,
    progress: Progress | None,
    enough: float = REFIT_ARRIVED,
) -> Floats:
    """z at the held-back points, for each degree and λ: (degrees, λs, runs, points)."""
    fits = fit_folds(problem, folds, degrees, lams, penalty, progress, enough)
    return np.array([held_back_z(simpler, folds, thetas) for simpler, thetas in fits])


def run_trial(
    problem: Problem,
    folds: Folds,
    nearby: Floats,
    degree: int,
    lam: float,
    penalty: str,
    progress: Progress | None,
    held_back: Floats | None = None,
) -> Trial:
    """Rows that no fold names are wild: they are fitted every time, and never scored."""
    tame = np.union1d(folds.training[0], folds.validation[0])
    if held_back is None:
        wild = np.tile(np.arange(len(tame), len(problem.X)), (len(folds.training), 1))
        with_wild = folds._replace(training=np.hstack([folds.training, wild]))
        held_back = validate(problem, with_wild, [degree], [lam], penalty, part_of(progress, 0, 2))[0, 0]
    theta = refit(problem, np.arange(len(problem.X))[None], [lam], penalty, part_of(progress, 1, 2))[0, 0]
    z = theta @ problem.X.T
    nearby_z = problem.features.with_zeros(theta) @ problem.features.design(nearby).T
    training, validation = score(problem, z[:, tame], tame), score(problem, held_back, folds.held_back)
    return Trial(degree, lam, training, validation, nearby_z, z)


def nearby_points(x: Floats, distinct: int, regression: bool) -> Floats:
    """Places where new points might fall: the old ones, each moved at random by about their spacing."""
    chosen = x[np.arange(NEARBY_POINTS) * len(x) // NEARBY_POINTS]
    moves = np.random.RandomState(0).normal(size=chosen.shape) * x.std(axis=0) / np.cbrt(distinct)
    if not regression:
        return np.asarray(chosen + moves)
    # Every polynomial flies off beyond its points, but new ones may fall there if the old are uneven.
    gaps = [np.diff(np.unique(column)) for column in x.T]
    reach = REACH * np.array([each.std() if len(each) else 0 for each in gaps])
    low, high = x.min(axis=0) - reach, x.max(axis=0) + reach
    return np.asarray(high - np.abs(high - low - np.abs(chosen + moves - low)))  # Mirrored back inside.


def straying(own: Trial, best: Trial, regression: bool, softmax: bool) -> float:
    """The error that `own` would add on nearby points, if `best` were the truth."""
    if regression:
        return float(np.sqrt(np.mean((own.nearby_z - best.nearby_z) ** 2)))
    truth = probabilities(best.nearby_z, softmax)
    return float(np.mean(truth.max(axis=0) - np.take_along_axis(truth, decide(own.nearby_z)[None], 0)))
