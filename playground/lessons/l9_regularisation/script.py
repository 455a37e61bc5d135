"""Its steps and its challenge."""

import core
from core.costs import gradient, without_intercept
from core.language import later
from playground.lessons.l9_regularisation.figures import (
    controls,
    figures_for,
    start,
)
from playground.lessons.lesson import Lesson, text_beside
from playground.lessons.steps import Step
from playground.scene import Scene
from playground.training import judging


def is_good(scene: Scene) -> bool:
    return judging.diagnose(scene).verdict == core.Verdict.GOOD


STEPS = (
    Step(
        idea=later(
            "A wild curve needs huge weights. We cannot know which are to blame, so the cost charges for "
            "them all. On m points it gains (λ/2m) × (θ₁² + θ₂² + …)."
        ),
        question=later("Can degree 10 be a good fit, with every term kept?"),
        choices=(later("Yes"), later("No")),
        right=0,
        action=later("Slide λ to where the plot's title says Good fit. It is well short of the far end."),
        controls=["lam"],
        done=is_good,
        outcome=later(
            "A weight now has to earn its charge, so the data decide which stay large. That is "
            "regularisation."
        ),
    ),
    Step(
        idea=later("The charge leaves out θ₀, which sets only the overall level."),
        question=later("What will the model predict when λ is huge?"),
        choices=(later("Zero"), later("The mean price"), later("A sloping line")),
        right=1,
        action=later("Slide λ up to 1,000 or more."),
        controls=["lam"],
        done=lambda scene: scene.lam >= 1000,
        outcome=later("Every weight is crushed but θ₀, so the curve is all but level. Too much λ underfits."),
        reveals=("board", "view"),
        start=lambda: start().replace(lam=0.1),
    ),
    Step(
        idea=later(
            "Each step of descent now multiplies a weight by 1 − αλ/m before it moves it. Here α is 0.1, and "
            "there are m = 14 houses."
        ),
        question=later("Is the factor 1 − αλ/m always just under 1?"),
        choices=(later("Yes"), later("No")),
        right=1,
        action=later("Slide λ up to 200 or more, and watch the factor."),
        controls=["lam"],
        done=lambda scene: scene.lam >= 200,
        outcome=later(
            "It is so only while αλ is small beside m. A large λ needs a small α, or each step throws the "
            "weights past 0."
        ),
        shows=("board", "status"),
        start=lambda: start().replace(lam=0.1),
    ),
)


LESSON = Lesson(
    title=later("Regularisation"),
    question=later("How do we tame a model without removing terms?"),
    prose=text_beside(__name__),
    steps=STEPS,
    challenge=later("Tune λ for a good fit that is within 10% of the lowest point of the validation curve."),
    moral=later(
        "Every term is still there. It follows its training points less closely, and validates better."
    ),
    needs=["lam"],
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(optimizer=None, view="weights"),
    code=[core.linear_cost, gradient, without_intercept],
    on_short_route=True,
)
