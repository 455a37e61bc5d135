"""A least-squares line is tilted by far-away points that it already gets right. A sigmoid is not."""

import core
from core.arrays import Floats
from playground.lessons import knobs, tumours
from playground.lessons.lesson import Figures, Lesson
from playground.picture.blocks import Block, Readouts
from playground.scene import Scene
from playground.training.fitting import Checkpoint

PROSE = r"""
Spam or not? Benign or malignant? In **classification** the answer is a label, which we write as $y = 0$ or
$y = 1$.

We already know how to fit a line, so why not fit one to the labels, and say *malignant* wherever it
reaches 0.5?

$$
h(x) = \theta_0 + \theta_1 x
$$

On these tumours it works. Now **click at the top right of the first plot** to add a huge malignant tumour.

Nothing could be easier to classify. But the line passes far above 1 there, and least squares counts that
as a big error. So the line tilts, its cut-off slides to the right, and a tumour that it used to catch is
now called benign. A red ring marks each mistake.

**Logistic regression** bends the line so that it stays between 0 and 1:

$$
h(x) = g(\theta_0 + \theta_1 x)
$$

Here $g$ is the S-shaped *sigmoid*, in the second plot. The huge tumour already has $h \approx 1$. There is
no error to reduce, so the curve stays where it is.
"""

# These classes can be split, so with no penalty at all the sigmoid would sharpen into a step.
SOFTENING = 0.03
MISTAKES_WANTED = 2


def start() -> Scene:
    return tumours.scene_of((0.5, 0.8, 1.1, 1.4, 1.7, 2.0, 2.3), (2.8, 3.22, 3.6, 3.95, 4.3, 4.7), largest=12)


def controls(scene: Scene) -> list[Block]:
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
        board=tumours.decisions(scene, line, "A least-squares line (add tumours here)", sigmoid=False),
        view=[tumours.decisions(scene, curve, "A sigmoid, on the same tumours")],
        status=score(by_line, tumours.cut_off(scene, line, sigmoid=False)),
        readouts=score(by_curve, tumours.cut_off(scene, curve)),
        met=scene.threshold == 0.5 and by_line >= MISTAKES_WANTED and by_curve == 0,
    )


LESSON = Lesson(
    title="Why not a line",
    question="Why not just fit a straight line?",
    prose=PROSE,
    challenge="With the threshold at 0.5, add tumours until the line gets two wrong and the sigmoid none.",
    moral="Easy, correctly labelled tumours made the line worse. The sigmoid lets such points be.",
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(lam=SOFTENING, scale=False),
)
