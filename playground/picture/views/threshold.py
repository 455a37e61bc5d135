"""Moving the threshold: the confusion matrix and the ROC curve follow."""

import numpy as np

from core import UserError, metrics
from playground.picture.blocks import Chart, Table, Track, Update, slider
from playground.picture.figures import style
from playground.scene import exercises
from playground.training.fitting import Checkpoint, Fit

MOST_CORNERS = 150  # Of the ROC curve, which is sent once for each frame.
STOPS = {percent / 100: f"{percent / 100:.2f}" for percent in range(1, 100)}


def draw(fit: Fit, checkpoint: Checkpoint) -> Update:
    scene = fit.scene
    if not fit.has_threshold:
        raise UserError("A threshold chooses between two classes, so this view needs exactly two.")
    negative, positive = (scene.classes[label] for label in fit.labels)
    test = fit.test[(fit.test.label[:, None] == fit.labels).any(axis=1)]
    sample, kind = (test, "test") if len(set(test.label)) == 2 else (fit.training, "training")
    y = (sample.label == fit.labels[1]).astype(int)
    z = fit.thetas[:, 0] @ fit.features.design(sample.x).T  # (frames, points)

    counts = metrics.confusion(y, metrics.decide(z[:, None], scene.threshold))
    false_alarms, caught = (counts[..., 1] / counts.sum(axis=-1)).T[..., None]
    roc = metrics.roc(z, y)
    corners = np.unique(np.linspace(0, len(y), MOST_CORNERS).round().astype(int))
    across, up = (rates[:, corners].round(4) for rates in roc[:2])
    rate = {"range": [-0.02, 1.02], "tickformat": ".0%"}
    figure = style.figure(
        [
            style.line([0, 1], [0, 1], "", style.GREY, dash="dot", width=1.5),
            style.line(across[-1], up[-1], "ROC curve"),
            style.dots(false_alarms[-1], caught[-1], "This threshold", size=14, color=style.TEST_COLOUR),
        ],
        style.axis("False positive rate", **rate),
        style.axis("True positive rate", **rate),
    )
    matrix = Table(
        [f"{len(sample):,} {kind} points", f"Called {negative}", f"Called {positive}"],
        [
            [f"Really {name}", *(f"{count:,}" for count in row)]
            for name, row in zip((negative, positive), counts[-1], strict=True)
        ],
        frames=[[f"{count:,}" for count in each.flat] for each in counts],
    )
    control = slider(
        "Threshold",
        "threshold",
        scene.threshold,
        STOPS,
        f"{scene.threshold:.2f}",
        hint=f"Predict “{positive}” when h is at least this.",
        disabled=exercises.is_locked(scene, "model"),
    )
    tracks = [Track(1, "x", across), Track(1, "y", up), Track(2, "x", false_alarms), Track(2, "y", caught)]
    return Update({"view": [control, matrix, Chart("ROC curve", figure, tracks)]})
