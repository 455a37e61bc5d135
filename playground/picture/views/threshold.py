"""Moving the threshold: the confusion matrix, its scores, and the ROC and precision–recall curves follow."""

import numpy as np

from core import UserError, metrics
from core.arrays import Floats
from core.language import tr
from playground.picture.blocks import Chart, Group, Note, Readouts, Table, Track, Update, slider
from playground.picture.figures import captions, style
from playground.picture.measures import Accuracy
from playground.scene import locks
from playground.training.fitting import Checkpoint, Fit

MOST_CORNERS = 100  # Of each curve, which is sent once for each frame.
STOPS = {percent / 100: f"{percent / 100:.2f}" for percent in range(1, 100)}


def draw(fit: Fit, checkpoint: Checkpoint) -> Update:
    scene = fit.scene
    if not fit.has_threshold:
        raise UserError(tr("A threshold chooses between two classes, so this view needs exactly two."))
    negative, positive = (scene.classes[label] for label in fit.labels)
    test = fit.test[(fit.test.label[:, None] == fit.labels).any(axis=1)]
    if len(set(test.label)) == 2:
        sample, corner = test, tr("{count:,} test points", count=len(test))
    else:
        sample, corner = fit.training, tr("{count:,} training points", count=len(fit.training))
    y = (sample.label == fit.labels[1]).astype(int)
    z = fit.thetas[:, 0] @ fit.features.design(sample.x).T  # (frames, points)

    counts = metrics.confusion(y, metrics.decide(z[:, None], scene.threshold))
    matrix = Table(
        [corner, tr("Called {name}", name=negative), tr("Called {name}", name=positive)],
        [
            [tr("Really {name}", name=name), *(f"{count:,}" for count in row)]
            for name, row in zip((negative, positive), counts[-1], strict=True)
        ],
        frames=[[f"{count:,}" for count in each.flat] for each in counts],
    )
    control = slider(
        tr("Threshold"),
        "threshold",
        scene.threshold,
        STOPS,
        f"{scene.threshold:.2f}",
        hint=tr("Predict “{name}” when h is at least this.", name=positive),
        disabled=locks.is_locked(scene, "model"),
    )

    positives, negatives = y.sum(), len(y) - y.sum()
    roc = metrics.roc(z, y)
    here = metrics.detection(counts[:, 1, 1], counts[:, 0, 1], counts[:, 1, 0])
    scores = {tr("Precision"): here.precision, tr("Recall"): here.recall, "F1": here.f1}
    texts = {name: [Accuracy().write(1 - share) for share in shares] for name, shares in scores.items()}
    readouts = Readouts(texts | {"AUC": [f"{area:.3f}" for area in roc.area]})

    # Evenly along the ROC curve's length, so that a rare class gets as many corners as a common one.
    lengths, marks = roc.false_positive_rate + roc.true_positive_rate, np.linspace(0, 2, MOST_CORNERS)
    corners = np.array([np.searchsorted(length, marks) for length in lengths]).clip(max=len(y))
    alarms, recall = (np.take_along_axis(rates, corners, axis=1) for rates in roc[:2])
    precision = metrics.detection(recall * positives, alarms * negatives, (1 - recall) * positives).precision
    curves = [
        _curve(
            tr("ROC curve"),
            (tr("False positive rate"), tr("Recall")),
            (0, 1),
            (alarms, recall),
            (counts[:, 0, 1] / negatives, here.recall),
        ),
        _curve(
            tr("Precision–recall curve"),
            (tr("Recall"), tr("Precision")),
            (y.mean(), y.mean()),
            (recall, precision),
            (here.recall, here.precision),
        ),
    ]
    key = Note(tr("The dot is this threshold, and the dotted line is guessing."), tone="quiet")
    return Update({"view": [control, matrix, readouts, Group(curves), key]})


def _curve(
    title: str,
    axes: tuple[str, str],
    guessing: tuple[float, float],
    curve: tuple[Floats, Floats],
    dot: tuple[Floats, Floats],
) -> Chart:
    """`curve` is x and y as (frames, corners), and `dot` as (frames,)."""
    moving = {1: [each.round(3) for each in curve], 2: [each[:, None].round(4) for each in dot]}
    traces = [
        style.line([0, 1], guessing, "", style.GREY, dash="dot", width=1.5),
        style.line(moving[1][0][-1], moving[1][1][-1]),
        style.dots(moving[2][0][-1], moving[2][1][-1], size=13, color=style.TEST_COLOUR)
        | {"cliponaxis": False},
    ]
    x, y = (style.axis(name, range=[-0.02, 1.02], tickformat=".0%") for name in axes)
    tracks = [
        Track(trace, axis, frames)
        for trace, pair in moving.items()
        for axis, frames in zip("xy", pair, strict=True)
    ]
    label = tr("{y} against {x}", y=axes[1], x=axes[0].lower())
    return captions.titled(Chart(label, style.figure(traces, x, y), tracks), title)
