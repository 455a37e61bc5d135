"""Its scenes, its controls and its live figures."""

import core
from core.arrays import Floats
from core.language import tr
from playground.lessons import knobs, tumours
from playground.lessons.lesson import Figures
from playground.picture.blocks import Readouts
from playground.scene import Scene
from playground.training.fitting import Checkpoint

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
        return Readouts({tr("Cut-off"): [tumours.centimetres(cut)], tr("Mistakes"): [str(wrong)]})

    return Figures(
        board=tumours.decisions(scene, line, tr("The best straight line"), sigmoid=False),
        view=[tumours.decisions(scene, curve, tr("A sigmoid, on the same tumours"))],
        status=score(by_line, tumours.cut_off(scene, line, sigmoid=False)),
        readouts=score(by_curve, tumours.cut_off(scene, curve)),
        met=scene.threshold == 0.5 and by_line >= MISTAKES_WANTED and by_curve == 0,
    )
