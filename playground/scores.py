"""How well a fit does on a set of points, at every frame of its history."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core import metrics
from playground.fitting import Fit, Floats, Sample

# Frames are scored a few at a time, so that z stays small enough for the processor's cache.
CHUNK_ENTRIES = 40_000
FINAL = slice(-1, None)


@dataclass(frozen=True)
class Scores:
    loss: Floats  # (frames,), averaged over the one-vs-all classifiers
    quality: Floats  # (frames,): accuracy, or the root mean square error in regression
    wrong: NDArray[np.bool_]  # (frames, points)


def score(fit: Fit, sample: Sample, frames: slice = slice(None)) -> Scores:
    thetas = fit.thetas[frames]
    columns = np.ascontiguousarray(fit.model.features.design(sample.x).T)
    labels = fit.labels
    targets = sample.y if sample.regression else sample.label == fit.run_labels[:, None]
    step = max(1, CHUNK_ENTRIES // (len(sample) * thetas.shape[1]))
    losses, wrong = [], []
    # The last frames of a diverging run may overflow; they are shown as gaps.
    with np.errstate(over="ignore", invalid="ignore"):
        for start in range(0, len(thetas), step):
            theta = thetas[start : start + step]
            z = (theta.reshape(-1, len(columns)) @ columns).reshape(*theta.shape[:2], -1)
            if sample.regression:
                losses.append(metrics.squared_loss(z, targets))
                wrong.append(np.zeros(z[:, 0].shape, bool))
            else:
                losses.append(metrics.log_loss(z, targets.astype(float)))
                wrong.append(labels[metrics.decide(z, fit.scene.threshold)] != sample.label)
    loss, missed = np.concatenate(losses).mean(axis=1), np.concatenate(wrong)
    return Scores(loss, np.sqrt(2 * loss) if sample.regression else 1 - missed.mean(axis=1), missed)


def final_quality(fit: Fit, sample: Sample) -> float | None:
    """None when there are no points to score."""
    return float(score(fit, sample, FINAL).quality[0]) if len(sample) else None


def final_error(fit: Fit, sample: Sample) -> float:
    """The RMS error, or the share of the points that is misclassified."""
    quality = float(score(fit, sample, FINAL).quality[0])
    return quality if sample.regression else 1 - quality
