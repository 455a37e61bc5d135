"""Its steps and its challenge."""

import core
from core.language import later
from playground.lessons import tumours
from playground.lessons.l4_the_cost.figures import (
    charges,
    controls,
    figures_for,
    start,
)
from playground.lessons.lesson import Lesson, text_beside
from playground.lessons.steps import POINTS, Step
from playground.scene import Scene


def a_huge_benign_tumour_stands_out(scene: Scene) -> bool:
    (x, y), each = tumours.columns(scene), charges(scene)
    return bool(((x > 3) & (y == 0) & (each > 0.2 * each.sum())).any())


STEPS = (
    Step(
        idea=later(
            "Charge each tumour for the gap between its label y and h: −log h if it is malignant, and "
            "−log(1 − h) if it is benign."
        ),
        question=later("One mistake is 90% sure, and another 99%. What does the second cost?"),
        choices=(later("10% more"), later("Double"), later("Ten times")),
        right=1,
        outcome=later(
            "−log 0.1 is 2.3, and −log 0.01 is 4.6. Sure and right costs almost nothing, but sure and "
            "wrong costs without limit."
        ),
        reveals=("view",),
        start=lambda: start().replace(knobs=start().knobs | {"marked": 1}),
    ),
    Step(
        idea=later("The cost J is the average of those charges."),
        question=later("Add one huge benign tumour to these 16. What share of J will be its own?"),
        choices=(later("A seventeenth"), later("Over a fifth")),
        right=1,
        action=later("Click or tap the marked spot, at the bottom right, to add it."),
        controls=[POINTS],
        target=(3.75, 0),
        done=a_huge_benign_tumour_stands_out,
        outcome=later(
            "The model is sure that it is malignant, and wrong. So it climbs far up its curve, and "
            "outweighs several ordinary tumours."
        ),
        reveals=("board", "view"),
    ),
    Step(
        idea=later(
            "Why not charge the squared error, (h − y)², as for a line? To learn, the model feels its way "
            "down the slope of its cost."
        ),
        question=later("Where the model is most wrong, how steep is the squared error?"),
        choices=(later("Steepest of all"), later("Almost flat")),
        right=1,
        action=later("Each lower chart is one of the costs, against θ₁. Slide θ₁ down to −2."),
        controls=["θ₁"],
        done=lambda scene: scene.knobs["θ₁"] <= -1.5,
        outcome=later(
            "With no slope to follow, learning stalls. The log cost is convex, like a bowl: downhill "
            "always leads to the bottom."
        ),
        reveals=("view",),
        start=lambda: start().replace(knobs=start().knobs | {"surfaces": 1}),
    ),
)


LESSON = Lesson(
    title=later("The cost"),
    question=later("What should a mistake cost?"),
    prose=text_beside(__name__),
    steps=STEPS,
    challenge=later("Drag the tumours and set θ so that one confident mistake makes up more than half of J."),
    moral=later("That one mistake outweighs all the rest together. That is how −log keeps a model modest."),
    needs=["θ₀", "θ₁"],
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene,
    code=[core.logistic_cost],
    on_short_route=True,
)
