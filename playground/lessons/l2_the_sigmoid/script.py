"""Its steps and its challenge."""

import core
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
    prose=text_beside(__name__),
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
