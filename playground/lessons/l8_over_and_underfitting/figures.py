"""Its scenes, its controls and its live figures."""

from dataclasses import replace
from functools import cache

import numpy as np

from core import Verdict
from core.language import tr, tr_as
from playground.edits import MoreData, Set
from playground.lessons import knobs
from playground.lessons.boards import titled_board
from playground.lessons.lesson import Figures
from playground.lessons.two_models import HOUSES, RINGS, example_of
from playground.picture import notation, verdict
from playground.picture.blocks import Board, Buttons, Chart, Note, Option, Readouts, Trace
from playground.picture.figures import board, style, validation
from playground.picture.measures import measure_of
from playground.scene import Scene
from playground.training import fitting, judging
from playground.training.fitting import Checkpoint, Fit, Hypothesis
from playground.training.scores import final_error

HIGHEST_DEGREE = 10  # The steps and the challenge state it.
FRESH_POINTS_DRAWN = 100
PLENTY_OF_POINTS = 1500
GENTLE_LAMBDA = 0.01
# The challenge allows this many times the test error of a sound fit to the lesson's own points.
TOLERANCE = 1.25


@cache
def start() -> Scene:
    return RINGS.points.replace(knobs={"nudge": 0, "by degree": 1})


@cache
def linear() -> Scene:
    return HOUSES.points.replace(knobs=start().knobs)


def controls(scene: Scene) -> list[knobs.Control]:
    fewer = example_of(scene).sound_degree
    cures = [
        Option(tr("More data"), MoreData(), disabled=not 1 < MoreData.count(scene) < PLENTY_OF_POINTS),
        Option(tr("Fewer features"), Set(values={"degree": fewer}), disabled=scene.degree <= fewer),
        Option(tr("Regularise"), Set(values={"lam": 0 if scene.lam else GENTLE_LAMBDA}), scene.lam > 0),
    ]

    def percent(value: float) -> str:
        return f"{value:+g}%".replace("-", "−") if value else "0%"

    return [
        knobs.knob(scene, tr("Degree"), "degree", range(1, HIGHEST_DEGREE + 1), tr("The highest power")),
        knobs.knob(scene, tr("Nudge"), "nudge", knobs.steps(-1, 1, 0.1), tr("The largest weight"), percent),
        Buttons(tr("Cures"), cures, name="cures"),
        knobs.switch(scene, tr("Show"), "by degree", (tr("Test points"), tr("Errors by degree"))),
        knobs.examples(
            tr("Model"), {tr("Logistic"): start(), tr("Linear"): linear()}, example_of(scene) is HOUSES
        ),
    ]


def shortcoming(fit: Fit, checkpoint: Checkpoint) -> str:
    """Why a good fit does not count for the challenge, if it does not."""
    opening = example_of(fit.scene).points
    if len(fit.training) <= len(opening.points.x1):
        return tr("Do it with more points than the lesson started with.")
    sound = fitting.fit(opening.replace(degree=3, lam=GENTLE_LAMBDA), checkpoint)
    if not len(fit.test) or final_error(fit, fit.test) > TOLERANCE * final_error(sound, sound.test):
        return tr("It suits your points, but it must suit the lesson's test points too.")
    return ""


def nudged(fit: Fit) -> tuple[Hypothesis, int]:
    """The fit with its largest weight changed, and which weight that is."""
    theta = fit.model.theta
    largest = 1 + int(np.abs(theta[1:]).argmax())
    theta[largest] *= 1 + fit.scene.knobs["nudge"] / 100
    return fit.at(theta), largest


def ghost(fit: Fit) -> Trace:
    """The fit as it was before the nudge."""
    stroke = {"color": style.GREY, "width": 2, "dash": "dot"}
    across, up = (np.linspace(axis.low, axis.high, 81) for axis in fit.scene.axes)
    if fit.scene.kind.inputs == 1:
        return style.line(across, fit.z(across)[0]) | {"line": stroke}
    z = fit.z(np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)).reshape(len(up), -1)
    zero = {"start": 0, "end": 0, "size": 1, "coloring": "none"}
    outline = {"type": "contour", "autocontour": False, "contours": zero, "showlegend": False}
    return outline | {"x": across, "y": up, "z": z.round(1), "line": stroke}


def effect_of_nudge(before: Fit, after: Hypothesis, index: int) -> Note:
    old, new = (fit.thetas[-1, 0, index] for fit in (before, after))
    shift = np.abs(after.z(before.training.x) - before.z(before.training.x)).max()
    slots = {
        "old": notation.number(old, 4),
        "new": notation.number(new, 4),
        "shift": notation.number(shift, 2),
    }
    return Note(
        tr("went from {old} to {new}, which moves z by up to {shift}.", **slots)
        if before.scene.kind.has_classes
        else tr("went from {old} to {new}, which moves a price by up to {shift}.", **slots),
        knobs.theta_name(index),
    )


def fresh_board(fit: Hypothesis) -> Board | Note:
    """The same model, over some of the test points."""
    if not len(fit.test):
        return Note(tr("Most of the lesson's points are gone, so its test points no longer apply."))
    fresh, blank = fit.test[:FRESH_POINTS_DRAWN], fit.scene.replace(points={})
    drawn = titled_board(
        replace(fit, scene=blank, training=fresh, test=fresh[:0]),
        tr("The same fit, on {count} test points", count=len(fresh)),
    )
    if fit.scene.kind.has_classes:
        return drawn
    looks = [replace(look, colour=style.TEST_COLOUR) for look in board.looks_of(fit.scene)]
    return replace(drawn, marks=replace(drawn.marks, looks=looks))


def errors_by_degree(scene: Scene, checkpoint: Checkpoint) -> Chart | Note:
    """The U. While a step asks about its shape, it is drawn only as far as the reader has come."""
    degrees = range(1, (scene.degree if "step" in scene.knobs else HIGHEST_DEGREE) + 1)
    found = [judging.diagnose(scene.replace(degree=degree), checkpoint) for degree in degrees]
    if found[0].verdict == Verdict.UNCLEAR:
        return Note(tr("It takes more points to validate."))
    training, held_back = np.array(
        [(verdict.training_error(each), verdict.validation_error(each)) for each in found]
    ).T
    figure = validation.error_curves(
        list(degrees),
        training,
        held_back,
        style.axis(tr("Degree"), dtick=1, tickangle=0, range=[0.7, HIGHEST_DEGREE + 0.3]),
        scene.degree,
        [Set(values={"degree": degree}) for degree in degrees],
        title=tr_as("a share", "Mistakes") if scene.kind.has_classes else tr("RMS error"),
        shares=scene.kind.has_classes,
    )
    return Chart(tr("Training and validation error against the degree"), figure)


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    fit = fitting.fit(scene, checkpoint)
    shown, index = nudged(fit)
    found = judging.diagnose(scene, checkpoint)
    drawn = titled_board(shown, tr("Its {count:,} training points", count=len(fit.training)))
    measure = measure_of(scene)
    errors = {tr("Training {measure}", measure=measure.short_name): final_error(shown, fit.training)}
    if scene.knobs["nudge"]:
        status = effect_of_nudge(fit, shown, index)
        drawn.backdrop.figure["data"].append(ghost(fit))
        # A wild fit can be nudged towards fresh points by luck, so the damage shows only on its own.
        errors[tr("Before the nudge")] = final_error(fit, fit.training)
    else:
        status = verdict.headline(fit, checkpoint)
        errors[tr("Validation {measure}", measure=measure.short_name)] = verdict.validation_error(found)
        errors[tr("Test {measure}", measure=measure.short_name)] = final_error(fit, fit.test)
    unaided = scene.degree == HIGHEST_DEGREE and not scene.lam and not scene.knobs["nudge"]
    cured = unaided and found.verdict == Verdict.GOOD
    missing = shortcoming(fit, checkpoint) if cured else ""
    return Figures(
        board=drawn,
        view=[errors_by_degree(scene, checkpoint) if scene.knobs["by degree"] else fresh_board(shown)],
        status=status,
        readouts=Readouts({name: [measure.write(error)] for name, error in errors.items()}),
        met=cured and not missing,
        so_far=missing,
    )
