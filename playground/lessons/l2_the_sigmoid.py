"""The sigmoid turns a score into a probability: a curve over one feature, a surface over two."""

from functools import cache

import numpy as np

import core
from core import metrics
from core.arrays import Floats
from playground.lessons import knobs, tumours
from playground.lessons.lesson import Figures, Lesson, prose_of
from playground.lessons.steps import Step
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
            Axis(name=f"x₁: {tumours.SIZE.lower()}", low=0, high=4),
            Axis(name="x₂: roughness", low=0, high=4),
        ),
        classes=tumours.CLASSES,
        knobs=knobs.theta_knobs(-7, 2, 1.5),
    )


def controls(scene: Scene) -> list[knobs.Control]:
    slopes = knobs.steps(-6, 6, 0.1)
    two = scene.kind.inputs == 2
    return [
        knobs.theta_knob(scene, 0, knobs.steps(-12, 12, 0.2), "Slides it"),
        knobs.theta_knob(scene, 1, slopes, "Steepens it along x₁" if two else "Steepens it"),
        *([knobs.theta_knob(scene, 2, slopes, "Steepens it along x₂")] if two else []),
        knobs.threshold(scene),
        knobs.examples("Features", {"One feature": start(), "Two features": with_two_features()}, two),
    ]


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    theta = knobs.theta_of(scene)
    training, test = split(scene)
    inputs = training.x
    z = core.polynomial_features(inputs, 1) @ theta
    called = metrics.decide(z[None], scene.threshold)
    counts = metrics.confusion(training.label, called, 2)
    errors = Readouts({"Cancers missed": [str(counts[1, 0])], "False alarms": [str(counts[0, 1])]})
    shown = board.drawn_rows(len(z))

    if scene.kind.inputs == 2:
        return Figures(
            board=Board(
                captions.titled(board.backdrop(scene), "The surface, seen from above"),
                board.marks(scene, training, test, (called != training.label)[None]),
                board.field(scene, core.Features.of([[0, 0]], 1, scale=False), theta[None, None]),
            ),
            view=[sigmoid.surface(theta, scene.axes, inputs[shown], training.label[shown])],
            status=errors,
            readouts=Note(
                "The line on the flat plot is where the surface passes the threshold.", tone="quiet"
            ),
            so_far="Go back to one feature for this.",
        )

    toss_up, sure = h_at(theta, TOSS_UP_SIZE), h_at(theta, SURE_SIZE)
    return Figures(
        board=tumours.decisions(scene, theta, "h: the chance that it is malignant"),
        view=[sigmoid.curve(z[shown], training.label[shown], scene.threshold)],
        status=Readouts(
            {
                f"h at {TOSS_UP_SIZE} cm": [f"{toss_up:.2f}"],
                f"h at {SURE_SIZE} cm": [f"{sure:.2f}"],
                "Cut-off": [tumours.centimetres(tumours.cut_off(scene, theta))],
            }
        ),
        readouts=errors,
        met=round(toss_up, 2) == 0.5 and round(sure, 2) >= 0.95,
    )


def h_at(theta: Floats, size: float) -> float:
    return float(core.sigmoid(theta @ [1, size]))


def centred() -> Scene:
    return start().replace(knobs=knobs.theta_knobs(-4, 2))


STEPS = (
    Step(
        idea="Give each tumour a score, z = θ₀ + θ₁ × size. The sigmoid squeezes any score to between 0 and "
        "1:\nh = g(z) = 1 / (1 + exp(−z))",
        question="What is h where the score is 0?",
        choices=("0", "0.5", "1"),
        right="0.5",
        outcome="h = 1 / (1 + exp(0)) = 1/2. Read h as the chance that the tumour is malignant: a score of 0 "
        "is a toss-up.",
        reveals=("board", "view"),
    ),
    Step(
        idea="θ₀ is added to every tumour's score, whatever its size.",
        question="What will a lower θ₀ do to the curve?",
        choices=("Slide it left", "Slide it right", "Steepen it"),
        right="Slide it right",
        action="Slide θ₀ down to −4 or less.",
        controls=["θ₀"],
        done=lambda scene: scene.knobs["θ₀"] <= -4,
        outcome="Every score fell, so it takes a larger tumour to reach a toss-up. The shape is the same.",
        shows=("board", "status"),
    ),
    Step(
        idea="θ₁ is what each centimetre adds to the score.",
        question="What will a larger θ₁ do to the curve?",
        choices=("Flatten it", "Steepen it", "Lift it past 1"),
        right="Steepen it",
        action="Slide θ₁ up to 4 or more.",
        controls=["θ₁"],
        done=lambda scene: scene.knobs["θ₁"] >= 4,
        outcome="Fewer sizes are left in doubt: the model is surer. The toss-up moved left too, since the "
        "score reaches 0 sooner.",
        shows=("board", "status"),
        start=centred,
    ),
    Step(
        idea="To decide, say malignant when h reaches a threshold, usually 0.5. But a missed cancer is worse "
        "than a false alarm.",
        question="What will a lower threshold move?",
        choices=("The curve", "Only the decision"),
        right="Only the decision",
        action="Slide the threshold down to 0.2 or less.",
        controls=["Threshold"],
        done=lambda scene: scene.threshold <= 0.2,
        outcome="The curve stays put. Fewer cancers are missed, at the price of more false alarms.",
        shows=("board", "readouts"),
        start=centred,
    ),
    Step(
        idea="With a second feature, z gains a term θ₂x₂, and the curve becomes a surface.",
        question="Seen from above, what shape divides benign from malignant?",
        choices=("An S", "A straight line", "A circle"),
        right="A straight line",
        outcome="h passes 0.5 where z = 0, and that is the equation of a line. Only the height is S-shaped.",
        shows=("view",),
        reveals=("board", "view"),
        start=with_two_features,
    ),
)


LESSON = Lesson(
    title="The sigmoid",
    question="How does a score become a probability?",
    prose=prose_of(__name__),
    steps=STEPS,
    challenge="Set θ so that a 2 cm tumour is a toss-up (h = 0.50), and a 3 cm one has h of 0.95 or more.",
    moral="h is 0.5 where z = 0, so θ₀ had to be −2 × θ₁. After that, a larger θ₁ made the model surer.",
    needs=["θ₀", "θ₁"],
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(view="threshold"),
    code=[core.sigmoid],
    on_short_route=True,
)
