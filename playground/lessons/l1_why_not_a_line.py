"""A least-squares line is tilted by far-away points that it already gets right. A sigmoid is not."""

import core
from core.arrays import Floats
from playground.lessons import knobs, tumours
from playground.lessons.lesson import Figures, Lesson, prose_of
from playground.lessons.steps import EVERYTHING, POINTS, Step
from playground.picture.blocks import Readouts
from playground.scene import Scene
from playground.training.fitting import Checkpoint, unwatched

# These classes can be split, so with no penalty at all the sigmoid would sharpen into a step.
SOFTENING = 0.03
MISTAKES_WANTED = 2
HUGE = 7


def start() -> Scene:
    return tumours.scene_of((0.5, 0.8, 1.1, 1.4, 1.7, 2.0, 2.3), (2.8, 3.22, 3.6, 3.95, 4.3, 4.7), largest=12)


def controls(scene: Scene) -> list[knobs.Control]:
    return [knobs.threshold(scene)]


def fits(scene: Scene, checkpoint: Checkpoint) -> tuple[Floats, Floats]:
    """θ of the line, and of the sigmoid."""
    x, y = tumours.columns(scene)
    line = core.fit_regressor(x, y, progress=checkpoint)
    return line.raw_theta, core.fit_classifier(x, y, lam=SOFTENING, scale=False, progress=checkpoint).theta


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    line, curve = fits(scene, checkpoint)
    by_line = int(tumours.mistakes(scene, line, sigmoid=False).sum())
    by_curve = int(tumours.mistakes(scene, curve).sum())

    def score(wrong: int, cut: float | None) -> Readouts:
        return Readouts({"Cut-off": [tumours.centimetres(cut)], "Mistakes": [str(wrong)]})

    return Figures(
        board=tumours.decisions(scene, line, "The best straight line", sigmoid=False),
        view=[tumours.decisions(scene, curve, "A sigmoid, on the same tumours")],
        status=score(by_line, tumours.cut_off(scene, line, sigmoid=False)),
        readouts=score(by_curve, tumours.cut_off(scene, curve)),
        met=scene.threshold == 0.5 and by_line >= MISTAKES_WANTED and by_curve == 0,
    )


def only_the_line_is_fooled(scene: Scene) -> bool:
    (x, y), (line, curve) = tumours.columns(scene), fits(scene, unwatched)
    missed = tumours.mistakes(scene, line, sigmoid=False) & (y == 1)
    return bool(x[y == 1].max() > HUGE and missed.any() and not tumours.mistakes(scene, curve).any())


STEPS = (
    Step(
        idea="Each tumour is benign (y = 0) or malignant (y = 1). Fit a straight line to those labels, and "
        "say malignant wherever it passes 0.5. Here it gets them all right.",
        question="One huge malignant tumour arrives. What will the line get wrong?",
        choices=("Nothing", "The huge one", "A small one"),
        right="A small one",
        action="Click or tap the marked spot, at the top right, to add it.",
        controls=[POINTS],
        target=(11, 1),
        done=only_the_line_is_fooled,
        outcome="The line is fitted to pass near every label, and it was far above 1 there. So it tilted, "
        "and now calls the ringed tumour benign.",
        shows=("board", "status"),
    ),
    Step(
        idea="Logistic regression bends the line into an S, the sigmoid, which stays between 0 and 1.",
        question="Will the huge tumour move the sigmoid too?",
        choices=("Just as much", "Hardly at all"),
        right="Hardly at all",
        action="Add it again, at the marked spot.",
        controls=[POINTS],
        target=(11, 1),
        done=only_the_line_is_fooled,
        outcome="The sigmoid was already at 1 there. It had no error to reduce, so it still gets them all "
        "right.",
        shows=EVERYTHING,
    ),
)


LESSON = Lesson(
    title="Why not a line",
    question="Why not just fit a straight line?",
    prose=prose_of(__name__),
    steps=STEPS,
    challenge="With the threshold at 0.5, add tumours until the line gets two wrong and the sigmoid none.",
    moral="Easy, correctly labelled tumours made the line worse. The sigmoid lets such points be.",
    needs=[],
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(lam=SOFTENING, scale=False),
)
