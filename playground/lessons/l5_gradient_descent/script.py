"""Its steps and its challenge."""

import core
from core.costs import gradient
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
        idea="Descent starts from any θ, and this one is bad. Each dotted stem is one tumour's error, h − y. "
        "The long ones are all positive: h is too high.",
        question="Which way should θ₀ move?",
        choices=("Up", "Down"),
        right="Down",
        action="Slide θ₀ down to −4 or less, and watch the errors.",
        controls=["θ₀"],
        done=lambda scene: scene.knobs["θ₀"] <= -4,
        outcome="The mean of h − y is the slope of J along θ₀. It was positive, so going down lowered J. The "
        "mean of (h − y) × size is the slope along θ₁.",
        shows=("board", "view", "status"),
        start=lambda: before_descent(errors=1),
    ),
    Step(
        idea="Every θ is a place on this map, and J is the height there. The star is the lowest point. At "
        "the ring, those two slopes make an arrow: the gradient, ∇J.",
        question="Which way will the gradient point?",
        choices=("Uphill", "Downhill", "At the star"),
        right="Uphill",
        action="Click or tap somewhere else on the map.",
        controls=[CHARTS],
        done=lambda scene: (knobs.theta_of(scene) != knobs.theta_of(start())).any(),
        outcome="Wherever you stand, it points to higher ground, and is longer where the slope is steep. It "
        "knows nothing of the star.",
        shows=("view", "status"),
        start=lambda: before_descent(arrow=0),
    ),
    Step(
        idea="So step the other way, to θ − α∇J, and work the errors out again. The learning rate α sets "
        "the stride. Here it is 2.",
        question="As J falls, what will the steps do?",
        choices=("Grow", "Stay the same", "Shrink"),
        right="Shrink",
        action=f"Take {BY_HAND} steps, one at a time.",
        controls=["One step"],
        done=lambda scene: scene.knobs["steps"] >= BY_HAND,
        outcome="Near the valley's floor the errors balance, so the gradient is short. Descent slows down by "
        "itself, with the same α.",
        shows=("view", "readouts"),
        start=lambda: before_descent(arrow=1),
    ),
    Step(
        idea="A small α seems safest. Start again, with α = 0.1.",
        question=f"Will {MOST_STEPS} steps reach the star?",
        choices=("Yes", "No"),
        right="No",
        action="Press the button, and watch the trail.",
        controls=["Every step"],
        done=lambda scene: scene.knobs["steps"] == MOST_STEPS,
        outcome="Every step lowered J, but along the gentle valley they are tiny. Too small an α crawls.",
        shows=("view",),
        start=lambda: before_descent(alpha=0.1),
    ),
    Step(
        idea="Then lengthen the stride.",
        question="Is a larger α always quicker?",
        choices=("Yes", "No"),
        right="No",
        action="Slide α up to 10.",
        controls=["α"],
        done=lambda scene: scene.alpha == knobs.ALPHAS[-1],
        outcome="Each step now leaps over the valley, so J goes up as well as down, and never settles.",
        shows=("view", "status"),
    ),
)


LESSON = Lesson(
    title="Gradient descent",
    question="How does the model find the best θ?",
    prose=text_beside(__name__),
    steps=STEPS,
    challenge=f"Find an α that reaches the star within {MOST_STEPS} steps, without zig-zagging.",
    moral="A good α is nearly the largest that settles. Much smaller crawls, and much larger never lands.",
    needs=["α"],
    start=start,
    controls=controls,
    figures=figures_for,
    view_first=True,
    to_playground=to_playground,
    code=[gradient, core.descent_step, gradient_descent],
    on_short_route=True,
)
