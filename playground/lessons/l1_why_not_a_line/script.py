"""Its steps and its challenge."""

from core.language import later
from playground.lessons import tumours
from playground.lessons.l1_why_not_a_line.figures import (
    HUGE,
    SOFTENING,
    controls,
    figures_for,
    fits,
    start,
)
from playground.lessons.lesson import Lesson, text_beside
from playground.lessons.steps import EVERYTHING, POINTS, Step
from playground.scene import Scene
from playground.training.fitting import unwatched


def only_the_line_is_fooled(scene: Scene) -> bool:
    (x, y), (line, curve) = tumours.columns(scene), fits(scene, unwatched)
    missed = tumours.mistakes(scene, line, sigmoid=False) & (y == 1)
    return bool(x[y == 1].max() > HUGE and missed.any() and not tumours.mistakes(scene, curve).any())


STEPS = (
    Step(
        idea=later(
            "Each tumour is benign (y = 0) or malignant (y = 1). Fit a straight line to those labels, and "
            "say malignant wherever it passes 0.5. Here it gets them all right."
        ),
        question=later("One huge malignant tumour arrives. What will the line get wrong?"),
        choices=(later("Nothing"), later("The huge one"), later("A small one")),
        right=2,
        action=later("Click or tap the marked spot, at the top right, to add it."),
        controls=[POINTS],
        target=(11, 1),
        done=only_the_line_is_fooled,
        outcome=later(
            "The line is fitted to pass near every label, and it was far above 1 there. So it tilted, "
            "and now calls the ringed tumour benign."
        ),
        shows=("board", "status"),
    ),
    Step(
        idea=later("Logistic regression bends the line into an S, the sigmoid, which stays between 0 and 1."),
        question=later("Will the huge tumour move the sigmoid too?"),
        choices=(later("Just as much"), later("Hardly at all")),
        right=1,
        action=later("Add it again, at the marked spot."),
        controls=[POINTS],
        target=(11, 1),
        done=only_the_line_is_fooled,
        outcome=later(
            "The sigmoid was already at 1 there. It had no error to reduce, so it still gets them all right."
        ),
        shows=EVERYTHING,
    ),
)


LESSON = Lesson(
    title=later("Why not a line"),
    question=later("Why not just fit a straight line?"),
    prose=text_beside(__name__),
    steps=STEPS,
    challenge=later(
        "With the threshold at 0.5, add tumours until the line gets two wrong and the sigmoid none."
    ),
    moral=later("Easy, correctly labelled tumours made the line worse. The sigmoid lets such points be."),
    needs=[],
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(lam=SOFTENING, scale=False),
)
