"""Scores of z = Xθ against y. Points run along the last axis, so one call can score a whole history."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit, logit

from core.arrays import Floats, Ints
from core.errors import UserError
from core.language import tr
from core.softmax import log_softmax


def log_loss(z: ArrayLike, y: ArrayLike) -> Floats:
    """The mean of −y log h − (1 − y) log(1 − h), where h = g(z).

    That equals log(1 + eᶻ) − yz. It is worked out from z, because h rounds to exactly 1 above z = 37.

    >>> float(log_loss([800.0], [0]))
    800.0
    """
    z, y = np.asarray(z, dtype=float), np.asarray(y)
    losses = np.maximum(z, 0) - y * z
    losses += np.log1p(np.exp(-np.abs(z)))
    return _mean(losses)


def softmax_loss(z: Floats, y: Floats) -> Floats:
    """The mean of −log h for each point's own class, from z (..., K, m) and `targets`."""
    return _mean(-(y * log_softmax(z)).sum(axis=-2))


def squared_loss(z: ArrayLike, y: ArrayLike) -> Floats:
    """The mean of (z − y)² / 2.

    >>> float(squared_loss([1, 5], [1, 1]))
    4.0
    """
    return _mean((np.asarray(z, dtype=float) - np.asarray(y)) ** 2) / 2


def _mean(losses: Floats) -> Floats:
    # np.mean spends longer on its options than on a classroom's points.
    mean: Floats = np.add.reduce(losses, axis=-1) / losses.shape[-1]
    return mean


def targets(label_indices: ArrayLike, class_count: int) -> Floats:
    """The 0/1 values of y for each run, (runs, m): one run for two classes, else one per class.

    >>> targets([0, 2, 1], class_count=3).tolist()
    [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]]
    """
    positive = np.array([1]) if class_count == 2 else np.arange(class_count)
    return np.equal(positive[:, None], np.asarray(label_indices)).astype(float)


def decide(z: ArrayLike, threshold: float = 0.5) -> Ints:
    """Class indices (..., m) from z (..., runs, m): h ≥ threshold for one run, the largest h for several.

    >>> decide([[-1.0, 0.0, 3.0]]).tolist(), decide([[-1.0, 0.0, 3.0]], threshold=0.9).tolist()
    ([0, 1, 1], [0, 0, 1])
    """
    if not 0 <= threshold <= 1:
        raise UserError(tr("threshold must be between 0 and 1, not {threshold!r}.", threshold=threshold))
    z = np.asarray(z)
    return np.asarray(z[..., 0, :] >= logit(threshold) if z.shape[-2] == 1 else z.argmax(axis=-2), np.intp)


def probabilities(z: Floats, softmax: bool = False) -> Floats:
    """Each class's h as a share of their sum, (..., K, m), from z (..., runs, m).

    >>> probabilities(np.array([[0.0, 800.0]])).tolist()
    [[0.5, 0.0], [0.5, 1.0]]
    """
    if z.shape[-2] == 1:
        return np.asarray(expit(np.concatenate([-z, z], axis=-2)))
    return np.exp(log_softmax(z if softmax else log_expit(z)))  # In logarithms, as every h may round to 0.


def confusion(y: ArrayLike, predicted: ArrayLike, class_count: int | None = None) -> Ints:
    """Counts (..., K, K) of class indices, with a row per true class and a column per predicted class.

    >>> confusion([0, 0, 1], [0, 1, 1]).tolist()
    [[1, 1], [0, 1]]
    """
    y, predicted = np.asarray(y, np.intp), np.asarray(predicted, np.intp)
    one_hot = np.eye(class_count or max(y.max(initial=1), predicted.max(initial=1)) + 1)
    return np.asarray(one_hot.take(y, axis=0).mT @ one_hot.take(predicted, axis=0), np.intp)


class Detection(NamedTuple):
    """How well class 1 is found. Each is NaN where it would divide 0 by 0."""

    precision: Floats  # Of the points called 1, the share that are.
    recall: Floats  # Of the points that are 1, the share that are called so.
    f1: Floats  # Their harmonic mean.


@np.errstate(invalid="ignore")
def detection(caught: ArrayLike, false_alarms: ArrayLike, missed: ArrayLike) -> Detection:
    """
    >>> [float(score) for score in detection(caught=1, false_alarms=0, missed=3)]
    [1.0, 0.25, 0.4]
    """
    called, real = np.add(caught, false_alarms), np.add(caught, missed)
    return Detection(
        np.divide(caught, called), np.divide(caught, real), np.divide(caught, (called + real) / 2)
    )


class Roc(NamedTuple):
    """Rates and thresholds on h, each (..., m + 1), from predicting no point as 1 to predicting all."""

    false_positive_rate: Floats
    true_positive_rate: Floats
    thresholds: Floats

    @property
    def area(self) -> Floats:
        return np.asarray(np.trapezoid(self.true_positive_rate, self.false_positive_rate))


def roc(z: ArrayLike, y: ArrayLike) -> Roc:
    """The ROC curve of z (..., m) against 0/1 labels. Tied points repeat one corner of the curve.

    >>> float(roc([-2, -1, 1, 2], [0, 1, 0, 1]).area)
    0.75
    """
    z, y = np.broadcast_arrays(np.asarray(z, dtype=float), np.asarray(y, dtype=bool))
    if y.all(axis=-1).any() or not y.any(axis=-1).all():
        raise UserError(tr("A ROC curve needs points of both classes."))
    order = np.argsort(-z, axis=-1)
    z, y = np.take_along_axis(z, order, -1), np.take_along_axis(y, order, -1)
    ends_tie = np.diff(z, append=-np.inf) != 0

    def rate(hits: ArrayLike) -> Floats:
        counts = np.maximum.accumulate(np.cumsum(hits, axis=-1) * ends_tie, axis=-1)
        return np.insert(counts / counts[..., -1:], 0, 0, axis=-1)

    cuts = np.minimum.accumulate(np.where(ends_tie, z, np.inf), axis=-1)
    return Roc(rate(~y), rate(y), expit(np.insert(cuts, 0, np.inf, axis=-1)))
