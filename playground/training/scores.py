"""How well a fit does on a set of points, at every frame of its history."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core import metrics
from core.arrays import Floats
from playground.training.fitting import Hypothesis, Sample

# Frames are scored a few at a time, so that z stays small enough for the processor's cache.
CHUNK_ENTRIES = 12_000


@dataclass(frozen=True)
class Scores:
    loss: Floats  # (frames,), averaged over the one-vs-all classifiers
    error: Floats  # (frames,): the share misclassified, or a curve's RMS error
    wrong: NDArray[np.bool_]  # (frames, points)


def score(hypothesis: Hypothesis, sample: Sample) -> Scores:
    thetas, labels = hypothesis.thetas, hypothesis.labels
    columns = np.ascontiguousarray(hypothesis.features.design(sample.x).T)
    step = max(1, CHUNK_ENTRIES // (len(sample) * thetas.shape[1]))
    chunks = (thetas[start : start + step] for start in range(0, len(thetas), step))
    zs = ((theta.reshape(-1, len(columns)) @ columns).reshape(*theta.shape[:2], -1) for theta in chunks)
    # The last frames of a diverging run may overflow; they are shown as gaps.
    with np.errstate(over="ignore", invalid="ignore"):
        if not sample.kind.has_classes:
            loss = np.concatenate([metrics.squared_loss(z[:, 0], sample.y) for z in zs])
            return Scores(loss, np.sqrt(2 * loss), np.zeros((len(thetas), len(sample)), bool))
        targets = (sample.label == hypothesis.run_labels[:, None]).astype(float)
        both = [
            (_loss(z, targets, hypothesis.softmax), metrics.decide(z, hypothesis.scene.threshold)) for z in zs
        ]
    loss, called = map(np.concatenate, zip(*both, strict=True))
    wrong = labels[called] != sample.label
    return Scores(loss, wrong.mean(axis=1), wrong)


def _loss(z: Floats, targets: Floats, softmax: bool) -> Floats:
    return metrics.softmax_loss(z, targets) if softmax else metrics.log_loss(z, targets).mean(axis=1)


def commonest(fit: Hypothesis) -> int:
    """The class that a classifier would always guess if it ignored x."""
    return int(np.bincount(fit.training.label).argmax())


def final_error(hypothesis: Hypothesis, sample: Sample) -> float:
    """NaN when there are no points to score."""
    return float(score(hypothesis.at(), sample).error[0]) if len(sample) else math.nan
