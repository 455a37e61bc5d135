"""The sigmoid turns a score into a probability: a curve over one feature, a surface over two."""

from functools import cache

import numpy as np

import core
from core import metrics
from core.arrays import Floats
from playground.lessons import knobs, tumours
from playground.lessons.lesson import Figures, Lesson
from playground.picture.blocks import Block, Board, Note, Readouts
from playground.picture.figures import board, captions, sigmoid
from playground.scene import TRAINING, Axis, Scene, points
from playground.training.fitting import Checkpoint, split

PROSE = r"""
First give each tumour a score $z$, which can be any number. Then the **sigmoid** $g$ squeezes the score
into the range from 0 to 1.

$$
\begin{aligned}
z &= \theta_0 + \theta_1 x = \theta^T x \\
h &= g(z) = \frac{1}{1 + e^{-z}}
\end{aligned}
$$

Read $h$ as a **probability**, $P(y = 1 \mid x; \theta)$. If $h = 0.7$, the model expects 7 in 10 tumours of
that size to be malignant. Point at the first plot to read $h$ anywhere.

**Move $\theta_0$** and the curve slides sideways. **Move $\theta_1$** away from 0 and it gets steeper: the
model is surer of itself.

To decide, predict 1 when $h \ge 0.5$, which is when $z \ge 0$. If a missed cancer is worse than a false
alarm, **lower the threshold**. The curve stays put, and only the decision changes.

With **two features**, $z$ gains a term $\theta_2 x_2$ and the curve becomes a surface. For all $m$ points
at once, with a column of ones first in $X$:

$$
h = g(X\theta)
$$
"""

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


def controls(scene: Scene) -> list[Block]:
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
        board=tumours.decisions(scene, theta, "h: the chance that a tumour is malignant"),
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


LESSON = Lesson(
    title="The sigmoid",
    question="How does a score become a probability?",
    prose=PROSE,
    challenge="Set θ so that a 2 cm tumour is a toss-up (h = 0.50), and a 3 cm one has h of 0.95 or more.",
    moral="h is 0.5 where z = 0, so θ₀ had to be −2 × θ₁. After that, a larger θ₁ made the model surer.",
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(view="threshold"),
    code=[core.sigmoid],
    on_short_route=True,
)
