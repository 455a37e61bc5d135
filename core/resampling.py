"""How a fit would change with other points: fewer of them, or another draw of as many."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, Progress, check_count, part_of
from core.features import Scale, Terms
from core.numerics.refit import refit
from core.problem import Problem
from core.validation import make_folds, mean_losses

CURVE_SIZES = 8


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """Mean losses over the folds, for each number of training points."""

    sizes: Ints
    training: Floats
    validation: Floats


def learning_curve(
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
) -> LearningCurve:
    """Cross-validate on more and more of the training points. The validation points stay the same.

    >>> from core.datasets import DATASETS
    >>> curve = learning_curve(*DATASETS["moons"].sample(count=100, noise=0.16, seed=0), degree=3, lam=0.1)
    >>> curve.sizes.tolist(), bool(curve.validation[-1] < curve.validation[0])
    ([8, 18, 29, 39, 49, 59, 70, 80], True)
    """
    problem = Problem.of(x, y, degree, regression, scale, without, multiclass)
    folds = make_folds(problem)
    random = np.random.RandomState(0)
    # Less the repeats that even the folds out.
    mixed = [_mix(np.array([*dict.fromkeys(rows)]), problem.labels, random) for rows in folds.training]
    most = min(map(len, mixed))
    fewest = max(most // 10, 4, len(problem.classes))
    sizes = np.unique(np.linspace(fewest, most, CURVE_SIZES).round().astype(np.intp))
    losses = []
    for i, size in enumerate(sizes):
        fewer = folds._replace(training=np.array([rows[:size] for rows in mixed]))
        thetas = refit(problem, fewer.training, [lam], penalty, part_of(progress, i, len(sizes)))
        losses.append(mean_losses(problem, fewer, thetas))
    training, validation = np.hstack(losses)
    return LearningCurve(sizes, training, validation)


def _mix(rows: Ints, labels: Ints, random: np.random.RandomState) -> Ints:
    """Shuffle the rows so that any first few hold every class, in about its usual share."""
    rows = random.permutation(rows)
    place = np.empty(len(rows))
    for label in np.unique(labels):
        members = labels[rows] == label
        place[members] = np.linspace(0, 1, members.sum(), endpoint=False)
    return rows[np.argsort(place, kind="stable")]


def resample_fits(
    x: ArrayLike,
    y: ArrayLike,
    degree: int = 1,
    lam: float = 0.0,
    count: int = 20,
    *,
    regression: bool = False,
    scale: Scale = True,
    penalty: str = "l2",
    without: Terms = (),
    multiclass: str = "one_vs_all",
    seed: int = 0,
    progress: Progress | None = None,
) -> Floats:
    """θ for each of `count` bootstrap samples, (count, runs, n), on the features of the full fit.

    Points are drawn with replacement within their class, so that no sample loses a class.

    >>> resample_fits([1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1], degree=2, lam=1, count=5).shape
    (5, 1, 3)
    """
    check_count(count, "count", least=1)
    check_count(seed, "seed", least=0)
    problem = Problem.of(x, y, degree, regression, scale, without, multiclass)
    random = np.random.RandomState(seed)
    groups = [np.flatnonzero(problem.labels == label) for label in np.unique(problem.labels)]
    samples = np.hstack([random.choice(rows, (count, len(rows))) for rows in groups])
    return problem.features.with_zeros(refit(problem, samples, [lam], penalty, progress)[0])
