"""Made-up tumours with one feature, their size. A point's height is its label, so it stands on y = 0 or 1."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import logit

import core
from core import UserError, metrics
from core.arrays import Floats
from core.language import later_as, tr, tr_as
from playground.picture.blocks import Board, Trace
from playground.picture.figures import board, captions, style
from playground.scene import TRAINING, Axis, Kind, Scene, points
from playground.training.fitting import split, training_points

CLASSES = (later_as("data", "Benign"), later_as("data", "Malignant"))
SIZE = later_as("data", "Tumour size (cm)")
OUTCOME = Axis(name=later_as("data", "Malignant (1) or benign (0)"), low=-0.2, high=1.2)
LINE = core.Features.of([0], degree=1, scale=False)


def scene_of(benign: Sequence[float], malignant: Sequence[float], largest: float) -> Scene:
    rows = [(size, y, y, TRAINING) for y, sizes in enumerate((benign, malignant)) for size in sizes]
    axes = (Axis(name=SIZE, low=0, high=largest), OUTCOME)
    return Scene(kind=Kind.ONE_INPUT, points=points.from_rows(rows), axes=axes, classes=CLASSES)


def clinic() -> Scene:
    """The classes overlap, so that J has a minimum."""
    return scene_of(
        benign=(0.3, 0.5, 0.7, 0.9, 1.15, 1.4, 1.9, 2.45),
        malignant=(1.05, 1.65, 2.1, 2.3, 2.7, 3.0, 3.3, 3.7),
        largest=4,
    )


def columns(scene: Scene) -> tuple[Floats, Floats]:
    """Sizes and labels, of which there must be both kinds."""
    training = training_points(scene)
    if 1 not in training.label:
        raise UserError(tr("Click near the top of the plot to add some malignant tumours."))
    if 0 not in training.label:
        raise UserError(tr("Click near the bottom of the plot to add some benign tumours."))
    return training.place[:, 0], training.label.astype(float)


def mistakes(scene: Scene, theta: Floats, sigmoid: bool = True) -> Any:
    """Which tumours θ gets wrong. θ may be one row, or a row per frame."""
    training = training_points(scene)
    z = theta @ LINE.design(training.place[:, 0]).T
    called = metrics.decide(z[..., None, :], scene.threshold) if sigmoid else z >= scene.threshold
    return called != training.label


def cut_off(scene: Scene, theta: Floats, sigmoid: bool = True) -> float | None:
    """The size at which h crosses the threshold, unless h is level."""
    level = logit(scene.threshold) if sigmoid else scene.threshold
    return float((level - theta[0]) / theta[1]) if abs(theta[1]) > 1e-9 else None


def centimetres(size: float | None) -> str:
    return tr_as("cut-off", "none") if size is None or abs(size) > 999 else f"{size:.1f} cm".replace("-", "−")


def stems(x: Floats, y: Floats, h: Floats) -> Trace:
    """A line from each tumour to its h. NaN lifts the pen between them."""
    across, up = (np.column_stack([*ends, np.full(len(x), np.nan)]).ravel() for ends in ((x, x), (y, h)))
    return style.line(across, up.round(3), colour=style.GREY, width=1.5, dash="dot")


def plot(scene: Scene, title: str = "", traces: Sequence[Trace] = (), **layout: Any) -> Board:
    """The tumours alone, on their two lines."""
    backdrop = board.backdrop(scene, traces, **layout)
    ends = style.axis(tr("1 = malignant"), tickvals=[0, 0.5, 1])
    backdrop.figure["layout"]["yaxis"] |= ends
    return Board(captions.titled(backdrop, title), board.marks(scene, *split(scene)), None)


def with_curve(scene: Scene, bare: Board, thetas: Floats, sigmoid: bool = True) -> Board:
    """Add h, for one θ or a row of them per frame, and ring the tumours that it gets wrong."""
    frames = np.atleast_2d(thetas)
    wrong = mistakes(scene, frames, sigmoid) if scene.points.x1 else None
    return replace(
        bare,
        marks=board.marks(scene, *split(scene), wrong),
        field=board.field(scene, LINE, frames[:, None], sigmoid=sigmoid),
    )


def decisions(scene: Scene, theta: Floats, title: str, sigmoid: bool = True) -> Board:
    """h with its threshold, over bands in the colour of the class that it predicts."""
    largest = scene.axes[0].high
    cut = float(np.clip(cut_off(scene, theta, sigmoid) or 0, 0, largest))
    shapes, names = [captions.level(scene.threshold)], []
    for low, high in ((0, cut), (cut, largest)):
        middle = (low + high) / 2
        z = theta @ [1, middle]
        called = int((core.sigmoid(z) if sigmoid else z) >= scene.threshold)
        shapes.append(captions.band(low, high, style.COLOURS[called]))
        if high - low > largest / 5:
            says = tr("says malignant") if called else tr("says benign")
            # In the margin that h and the tumours of that class leave free.
            names.append(captions.label(says, middle, (1.13, -0.13)[called]))
    return with_curve(scene, plot(scene, title, shapes=shapes, annotations=names), theta, sigmoid)
