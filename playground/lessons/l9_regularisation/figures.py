"""Its scenes, its controls and its live figures."""

from dataclasses import dataclass
from functools import cache
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

import core
from core.arrays import Floats
from core.language import tr
from playground.edits import Set
from playground.lessons import knobs
from playground.lessons.boards import titled_board
from playground.lessons.lesson import Figures
from playground.lessons.two_models import HOUSES, RINGS, example_of
from playground.picture import notation, verdict
from playground.picture.blocks import Block, Chart, Note, Readouts
from playground.picture.controls import lam_slider
from playground.picture.figures import captions, validation
from playground.picture.figures.weight_paths import weight_paths
from playground.scene import Scene, points
from playground.training import fitting, judging
from playground.training.fitting import Checkpoint, Fit
from playground.training.grid import LAMS

CLOSE_ENOUGH = 1.1


@cache
def start() -> Scene:
    return HOUSES.points.replace(degree=10, knobs={"α": 0.1})


@cache
def logistic() -> Scene:
    # With equal classes θ₀ would head for 0 like the rest, though nothing pulls it there.
    rings = RINGS.points
    rows = [row for index, row in enumerate(points.rows(rings.points)) if row[2] or index < 40]
    return rings.replace(points=points.from_rows(rows), degree=6, knobs={"α": 0.1})


def controls(scene: Scene) -> list[knobs.Control]:
    return [
        lam_slider(scene),
        knobs.knob(scene, "α", "α", knobs.ALPHAS, tr("Changes the steps, not the fit")),
        knobs.examples(
            tr("Model"), {tr("Linear"): start(), tr("Logistic"): logistic()}, example_of(scene) is RINGS
        ),
    ]


@dataclass(frozen=True)
class Sweep:
    """A row for each of LAMS. The errors are None where there are too few points to validate."""

    thetas: Floats
    errors: tuple[Floats, Floats] | None  # (training, validation)


# Sliding λ only moves a line across the sweep.
@cached(
    LRUCache(64),
    key=lambda fit, checkpoint: fitting.fit_key(fit.scene.replace(lam=0), fit.training),
    lock=Lock(),
)
def sweep(fit: Fit, checkpoint: Checkpoint) -> Sweep:
    scene, score = fit.scene, example_of(fit.scene).score
    thetas = np.array(
        [fitting.fit(scene.replace(lam=lam, source=None), checkpoint).model.theta for lam in LAMS]
    )
    try:
        found = fitting.study(core.validation_map, scene, checkpoint, degrees=[scene.degree], lams=LAMS)
    except core.TooFewPoints:
        return Sweep(thetas, None)
    return Sweep(thetas, (score(found.training[0]), score(found.validation[0])))


def shrinkage(scene: Scene, m: int) -> float:
    """1 − αλ/m: what one step leaves of a weight of 1 that the points do not pull on."""
    cost = core.LinearCost(np.zeros((m, 2)), np.zeros(m), scene.lam)
    theta = np.ones(2)
    return float(core.descent_step(theta, cost.gradient(theta), scene.knobs["α"])[1])


def about_shrinkage(scene: Scene, m: int) -> Note:
    factor = shrinkage(scene, m)
    working = f"1 − {scene.knobs['α']:g} × {notation.number(scene.lam)} / {m:,}"
    # Enough digits to tell it from 1.
    digits = 3 if factor <= 0 or factor == 1 else max(3, 2 - int(np.log10(1 - factor)))
    title = f"1 − αλ/m = {working} = {notation.number(factor, digits)}"
    if factor <= -1:
        return Note("\n" + tr("Each step would flip the weights and enlarge them: lower α."), title, "bad")
    if factor <= 0:
        return Note("\n" + tr("Each step would shrink the weights past 0: lower α."), title, "warn")
    if factor == 1:
        return Note("\n" + tr("With λ = 0, nothing shrinks."), title)
    return Note("\n" + tr("Each step multiplies every weight but θ₀ by this."), title)


def error_chart(scene: Scene, training: Floats, held_back: Floats) -> Chart:
    positions = [validation.lam_position(lam) for lam in LAMS]
    figure = validation.error_curves(
        positions,
        training,
        held_back,
        validation.lam_axis(LAMS[::3]) | {"range": [positions[0], positions[-1]]},
        validation.lam_position(scene.lam),
        [Set(values={"lam": lam}) for lam in LAMS],
        title="",
    )
    return captions.titled(Chart(tr("against λ"), figure), tr(example_of(scene).chart_title))


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    fit, example = fitting.fit(scene, checkpoint), example_of(scene)
    swept, found, theta = sweep(fit, checkpoint), judging.diagnose(scene, checkpoint), fit.model.theta
    paths = weight_paths(LAMS, swept.thetas, scene.lam, unit=example.usual_weight)
    view: list[Block] = [captions.titled(paths, tr("The weights"))]
    figures = {"θ₀": theta[0], tr("Largest other"): np.abs(theta[1:]).max()}
    met, so_far = False, tr("It takes more points to validate.")
    if swept.errors and found.validation_loss is not None:
        view.append(error_chart(scene, *swept.errors))
        figures[tr(example.readout)] = here = float(example.score(found.validation_loss))
        enough, unregularised = CLOSE_ENOUGH * swept.errors[1].min(), swept.errors[1][0]
        met = found.verdict == core.Verdict.GOOD and bool(here <= enough < unregularised)
        so_far = tr(
            "It is at {here}, and the lowest is {lowest}.",
            here=notation.number(here),
            lowest=notation.number(swept.errors[1].min()),
        )
        if unregularised <= enough:
            so_far = tr("These points do as well with no λ. Press Reset.")
    title = tr(
        "Degree {degree}: {verdict}", degree=scene.degree, verdict=verdict.headline(fit, checkpoint).title
    )
    return Figures(
        board=titled_board(fit.at(), title),
        view=view,
        status=about_shrinkage(scene, len(fit.training)),
        readouts=Readouts({name: [notation.number(figure)] for name, figure in figures.items()}),
        met=met,
        so_far=so_far,
    )
