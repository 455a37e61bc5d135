"""Its steps and its challenge."""

from core import metrics
from core.features import term_exponents
from core.language import later
from playground.lessons import knobs
from playground.lessons.l3_the_boundary.figures import (
    CIRCLE,
    circle,
    controls,
    figures_for,
    line,
)
from playground.lessons.lesson import Lesson, text_beside
from playground.lessons.steps import Step

STEPS = (
    Step(
        idea=later(
            "The model says y = 1 when its score, z = θ₀ + θ₁x₁ + θ₂x₂, is 0 or more. So it changes its "
            "mind where z = 0. That is the decision boundary."
        ),
        question=later("What will θ₀ do to the boundary?"),
        choices=(later("Shift it"), later("Turn it"), later("Bend it")),
        right=0,
        action=later("Slide θ₀ down to −5 or less."),
        controls=["θ₀"],
        done=lambda scene: scene.knobs["θ₀"] <= -5,
        outcome=later("Every score fell by the same amount, so the line moved without turning."),
        shows=("board", "status"),
    ),
    Step(
        idea=later("θ₁ is the weight of x₁ in the score."),
        question=later("Can a large enough θ₁ bend the boundary?"),
        choices=(later("Yes"), later("No")),
        right=1,
        action=later("Slide θ₁ up to 3 or more."),
        controls=["θ₁"],
        done=lambda scene: scene.knobs["θ₁"] >= 3,
        outcome=later("It only turns. With just these three terms, the boundary is always straight."),
        shows=("board", "status"),
    ),
    Step(
        idea=later(
            "For a curve, add three more terms: θ₃x₁² + θ₄x₁x₂ + θ₅x₂². Here they make z = −1 + x₁² + x₂², "
            "and the boundary is a circle."
        ),
        question=later("What will a negative θ₅ give?"),
        choices=(later("A smaller circle"), later("A line"), later("Two open curves")),
        right=2,
        action=later("Slide θ₅ below 0."),
        controls=["θ₅"],
        done=lambda scene: scene.knobs["θ₅"] < 0,
        outcome=later(
            "That is a hyperbola: squares need not give a closed curve. Higher powers give freer shapes "
            "still."
        ),
        shows=("board", "status"),
        start=circle,
    ),
)


LESSON = Lesson(
    title=later("The boundary"),
    question=later("Where does the model change its mind?"),
    prose=text_beside(__name__),
    steps=STEPS,
    challenge=later("Beat the machine: find a θ whose cost J is lower than descent's after 100 steps."),
    moral=later(
        "You beat descent, though only because it was stopped early. Given time, it would catch you up."
    ),
    lead_in=later("The cost J scores a θ, and lower is better. Gradient descent lowers it step by step."),
    needs=[knobs.theta_name(index) for index in range(len(CIRCLE))],
    start=line,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(view="weights"),
    code=[term_exponents, metrics.decide],
)
