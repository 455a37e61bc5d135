"""Its steps and its challenge."""

import numpy as np

import core
from core.costs import gradient
from core.language import later
from core.optimizers.descent import gradient_descent
from playground.lessons import knobs
from playground.lessons.l5_gradient_descent.figures import (
    BY_HAND,
    GOOD_ALPHA,
    controls,
    figures_for,
    start,
)
from playground.lessons.lesson import Lesson, text_beside
from playground.lessons.steps import CHARTS, Step
from playground.lessons.walks import MOST_STEPS
from playground.scene import Kind, Scene


def to_playground(scene: Scene) -> Scene:
    # The playground scales its features, so this α would mean something else there.
    automatic = scene.replace(alpha=None)
    return automatic.replace(kind=Kind.REGRESSION) if scene.knobs["linear"] else automatic


def before_descent(alpha: float = GOOD_ALPHA, **shown: float) -> Scene:
    return start().replace(alpha=alpha, knobs=start().knobs | {"steps": 0} | shown)


STEPS = (
    Step(
        idea=later(
            "Descent starts from any θ, and this one is bad. Each dotted stem is one tumour's error, h − y. "
            "The long ones are all positive: h is too high."
        ),
        question=later("Which way should θ₀ move?"),
        choices=(later("Up"), later("Down")),
        right=1,
        action=later("Slide θ₀ down to −4 or less, and watch the errors."),
        controls=["θ₀"],
        done=lambda scene: scene.knobs["θ₀"] <= -4,
        outcome=later(
            "The mean of h − y is the slope of J along θ₀. It was positive, so going down lowered J. The "
            "mean of (h − y) × size is the slope along θ₁."
        ),
        shows=("board", "view", "status"),
        start=lambda: before_descent(errors=1),
    ),
    Step(
        idea=later(
            "Every θ is a place on this map, and J is the height there. The star is the lowest point. At "
            "the ring, those two slopes make an arrow: the gradient, ∇J."
        ),
        question=later("Which way will the gradient point?"),
        choices=(later("Uphill"), later("Downhill"), later("At the star")),
        right=0,
        action=later("Click or tap somewhere else on the map."),
        controls=[CHARTS],
        done=lambda scene: not np.array_equal(knobs.theta_of(scene), knobs.theta_of(start())),
        outcome=later(
            "Wherever you stand, it points to higher ground, and is longer where the slope is steep. It "
            "knows nothing of the star."
        ),
        shows=("view", "status"),
        start=lambda: before_descent(arrow=0),
    ),
    Step(
        idea=later(
            "So step the other way, to θ − α∇J, and work the errors out again. The learning rate α sets "
            "the stride. Here it is 2."
        ),
        question=later("As J falls, what will the steps do?"),
        choices=(later("Grow"), later("Stay the same"), later("Shrink")),
        right=2,
        action=later("Take 5 steps, one at a time."),
        controls=["one_step"],
        done=lambda scene: scene.knobs["steps"] >= BY_HAND,
        outcome=later(
            "Near the valley's floor the errors balance, so the gradient is short. Descent slows down by "
            "itself, with the same α."
        ),
        shows=("view", "readouts"),
        start=lambda: before_descent(arrow=1),
    ),
    Step(
        idea=later("A small α seems safest. Start again, with α = 0.1."),
        question=later("Will 100 steps reach the star?"),
        choices=(later("Yes"), later("No")),
        right=1,
        action=later("Press the button, and watch the trail."),
        controls=["every_step"],
        done=lambda scene: scene.knobs["steps"] == MOST_STEPS,
        outcome=later(
            "Every step lowered J, but along the gentle valley they are tiny. Too small an α crawls."
        ),
        shows=("view",),
        start=lambda: before_descent(alpha=0.1),
    ),
    Step(
        idea=later("Then lengthen the stride."),
        question=later("Is a larger α always quicker?"),
        choices=(later("Yes"), later("No")),
        right=1,
        action=later("Slide α up to 10."),
        controls=["alpha"],
        done=lambda scene: scene.alpha == knobs.ALPHAS[-1],
        outcome=later(
            "Each step now leaps over the valley, so J goes up as well as down, and never settles."
        ),
        shows=("view", "status"),
    ),
)


LESSON = Lesson(
    title=later("Gradient descent"),
    question=later("How does the model find the best θ?"),
    prose=text_beside(__name__),
    steps=STEPS,
    challenge=later("Find an α that reaches the star within 100 steps, without zig-zagging."),
    moral=later(
        "A good α is nearly the largest that settles. Much smaller crawls, and much larger never lands."
    ),
    needs=["alpha"],
    start=start,
    controls=controls,
    figures=figures_for,
    view_first=True,
    to_playground=to_playground,
    code=[gradient, core.descent_step, gradient_descent],
    on_short_route=True,
)
