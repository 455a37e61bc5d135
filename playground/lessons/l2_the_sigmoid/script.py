"""Its steps and its challenge."""

import core
from core.language import later
from playground.lessons import knobs
from playground.lessons.l2_the_sigmoid.figures import (
    controls,
    figures_for,
    start,
    with_two_features,
)
from playground.lessons.lesson import Lesson, text_beside
from playground.lessons.steps import Step
from playground.scene import Scene


def centred() -> Scene:
    return start().replace(knobs=knobs.theta_knobs(-4, 2))


STEPS = (
    Step(
        idea=later(
            "Give each tumour a score, z = θ₀ + θ₁ × size. The sigmoid squeezes any score to between 0 and "
            "1:\nh = g(z) = 1 / (1 + exp(−z))"
        ),
        question=later("What is h where the score is 0?"),
        choices=("0", "0.5", "1"),
        right=1,
        outcome=later(
            "h = 1 / (1 + exp(0)) = 1/2. Read h as the chance that the tumour is malignant: a score of 0 "
            "is a toss-up."
        ),
        reveals=("board", "view"),
    ),
    Step(
        idea=later("θ₀ is added to every tumour's score, whatever its size."),
        question=later("What will a lower θ₀ do to the curve?"),
        choices=(later("Slide it left"), later("Slide it right"), later("Steepen it")),
        right=1,
        action=later("Slide θ₀ down to −4 or less."),
        controls=["θ₀"],
        done=lambda scene: scene.knobs["θ₀"] <= -4,
        outcome=later(
            "Every score fell, so it takes a larger tumour to reach a toss-up. The shape is the same."
        ),
        shows=("board", "status"),
    ),
    Step(
        idea=later("θ₁ is what each centimetre adds to the score."),
        question=later("What will a larger θ₁ do to the curve?"),
        choices=(later("Flatten it"), later("Steepen it"), later("Lift it past 1")),
        right=1,
        action=later("Slide θ₁ up to 4 or more."),
        controls=["θ₁"],
        done=lambda scene: scene.knobs["θ₁"] >= 4,
        outcome=later(
            "Fewer sizes are left in doubt: the model is surer. The toss-up moved left too, since the "
            "score reaches 0 sooner."
        ),
        shows=("board", "status"),
        start=centred,
    ),
    Step(
        idea=later(
            "To decide, say malignant when h reaches a threshold, usually 0.5. But a missed cancer is worse "
            "than a false alarm."
        ),
        question=later("What will a lower threshold move?"),
        choices=(later("The curve"), later("Only the decision")),
        right=1,
        action=later("Slide the threshold down to 0.2 or less."),
        controls=["threshold"],
        done=lambda scene: scene.threshold <= 0.2,
        outcome=later("The curve stays put. Fewer cancers are missed, at the price of more false alarms."),
        shows=("board", "readouts"),
        start=centred,
    ),
    Step(
        idea=later("With a second feature, z gains a term θ₂x₂, and the curve becomes a surface."),
        question=later("Seen from above, what shape divides benign from malignant?"),
        choices=(later("An S"), later("A straight line"), later("A circle")),
        right=1,
        outcome=later(
            "h passes 0.5 where z = 0, and that is the equation of a line. Only the height is S-shaped."
        ),
        shows=("view",),
        reveals=("board", "view"),
        start=with_two_features,
    ),
)


LESSON = Lesson(
    title=later("The sigmoid"),
    question=later("How does a score become a probability?"),
    prose=text_beside(__name__),
    steps=STEPS,
    challenge=later(
        "Set θ so that a 2 cm tumour is a toss-up (h = 0.50), and a 3 cm one has h of 0.95 or more."
    ),
    moral=later(
        "h is 0.5 where z = 0, so θ₀ had to be −2 × θ₁. After that, a larger θ₁ made the model surer."
    ),
    needs=["θ₀", "θ₁"],
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(view="threshold"),
    code=[core.sigmoid],
    on_short_route=True,
)
