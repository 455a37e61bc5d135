"""The map: what would become of these points at every degree and λ."""

from core import Verdict
from core.language import sentences, tr
from playground.picture import notation
from playground.picture.blocks import Chart, Note, Update
from playground.picture.figures import regions
from playground.training import grid, judging
from playground.training.fitting import Checkpoint, Fit
from playground.training.grid import DEGREES, LAMS


def _map(
    fit: Fit,
    verdicts: list[list[Verdict]] | None,
    star: tuple[int, float] | None,
    caption: str,
    checkpoint: Checkpoint,
) -> Update:
    scene = fit.scene
    marks = [
        regions.mark(
            [(scene.degree, scene.lam)], tr("Current"), symbol="circle-open", size=22, line={"width": 4}
        )
    ]
    if star:
        marks.append(regions.mark([star], tr("A good fit"), symbol="star", size=15))
    figure = regions.figure(DEGREES, LAMS, grid.losses(scene, checkpoint), verdicts, marks)
    chart = Chart(tr("The verdict and the validation loss for each degree and λ"), figure)
    return Update({"view": [chart, Note(caption, tone="quiet", hint=tr("Click a cell to go there."))]})


def sketch(fit: Fit, checkpoint: Checkpoint) -> Update:
    """The losses alone, which take a fifth of the time that the verdicts do."""
    if grid.is_judged(fit.scene):
        return Update({})
    caption = tr("Each cell's verdict is on its way. Until then, darker means a higher validation loss.")
    return _map(fit, None, None, caption, checkpoint)


def draw(fit: Fit, checkpoint: Checkpoint) -> Update:
    scene = fit.scene
    grid.losses(scene, checkpoint)  # It says at once if there are too few points.
    verdicts, now = grid.verdicts(scene, checkpoint), judging.diagnose(scene, checkpoint)
    best = scene.replace(degree=now.best_degree or 1, lam=now.best_lam or 0)
    good = verdicts[DEGREES.index(best.degree)][LAMS.index(best.lam)] == Verdict.GOOD
    caption = tr("Each region is one verdict, and is darker where the validation loss is higher.")
    star = tr("The star is a good fit: {setting}.", setting=notation.setting(best))
    return _map(
        fit, verdicts, (best.degree, best.lam) if good else None, sentences(caption, star * good), checkpoint
    )
