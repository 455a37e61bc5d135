"""Its scenes, its controls and its live figures."""

from functools import cache

import numpy as np

import core
from core import metrics
from core.arrays import Floats
from core.language import later_as, tr
from playground.lessons import knobs, tumours
from playground.lessons.lesson import Figures
from playground.picture.blocks import Board, Note, Readouts
from playground.picture.figures import board, captions, sigmoid
from playground.scene import TRAINING, Axis, Scene, points
from playground.training.fitting import Checkpoint, split

TOSS_UP_SIZE, SURE_SIZE = 2, 3


@cache
def start() -> Scene:
    return tumours.clinic().replace(knobs=knobs.theta_knobs(-2, 1.5))


@cache
def with_two_features() -> Scene:
    random = np.random.RandomState(1)
    x = random.uniform(0.2, 3.8, (40, 2)).round(2)
    malignant = x @ [2, 1.5] + random.logistic(size=len(x)) > 7
    return Scene(
        points=points.from_rows((x1, x2, int(y), TRAINING) for (x1, x2), y in zip(x, malignant, strict=True)),
        axes=(
            Axis(name=later_as("data", "x₁: tumour size (cm)"), low=0, high=4),
            Axis(name=later_as("data", "x₂: roughness"), low=0, high=4),
        ),
        classes=tumours.CLASSES,
        knobs=knobs.theta_knobs(-7, 2, 1.5),
    )


def controls(scene: Scene) -> list[knobs.Control]:
    slopes = knobs.steps(-6, 6, 0.1)
    two = scene.kind.inputs == 2
    return [
        knobs.theta_knob(scene, 0, knobs.steps(-12, 12, 0.2), tr("Slides it")),
        knobs.theta_knob(scene, 1, slopes, tr("Steepens it along x₁") if two else tr("Steepens it")),
        *([knobs.theta_knob(scene, 2, slopes, tr("Steepens it along x₂"))] if two else []),
        knobs.threshold(scene),
        knobs.examples(
            tr("Features"), {tr("One feature"): start(), tr("Two features"): with_two_features()}, two
        ),
    ]


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    theta = knobs.theta_of(scene)
    training, test = split(scene)
    inputs = training.x
    z = core.polynomial_features(inputs, 1) @ theta
    called = metrics.decide(z[None], scene.threshold)
    counts = metrics.confusion(training.label, called, 2)
    errors = Readouts({tr("Cancers missed"): [str(counts[1, 0])], tr("False alarms"): [str(counts[0, 1])]})
    shown = board.drawn_rows(len(z))

    if scene.kind.inputs == 2:
        return Figures(
            board=Board(
                captions.titled(board.backdrop(scene), tr("The surface, seen from above")),
                board.marks(scene, training, test, (called != training.label)[None]),
                board.field(scene, core.Features.of([[0, 0]], 1, scale=False), theta[None, None]),
            ),
            view=[sigmoid.surface(theta, scene.axes, inputs[shown], training.label[shown])],
            status=errors,
            readouts=Note(
                tr("The line on the flat plot is where the surface passes the threshold."), tone="quiet"
            ),
            so_far=tr("Go back to one feature for this."),
        )

    toss_up, sure = h_at(theta, TOSS_UP_SIZE), h_at(theta, SURE_SIZE)
    return Figures(
        board=tumours.decisions(scene, theta, tr("h: the chance that it is malignant")),
        view=[sigmoid.curve(z[shown], training.label[shown], scene.threshold)],
        status=Readouts(
            {
                tr("h at {size} cm", size=TOSS_UP_SIZE): [f"{toss_up:.2f}"],
                tr("h at {size} cm", size=SURE_SIZE): [f"{sure:.2f}"],
                tr("Cut-off"): [tumours.centimetres(tumours.cut_off(scene, theta))],
            }
        ),
        readouts=errors,
        met=round(toss_up, 2) == 0.5 and round(sure, 2) >= 0.95,
    )


def h_at(theta: Floats, size: float) -> float:
    return float(core.sigmoid(theta @ [1, size]))
