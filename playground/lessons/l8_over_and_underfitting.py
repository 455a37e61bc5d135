"""Too few terms miss the pattern, too many chase the noise, and there are three cures."""

from dataclasses import replace
from functools import cache

import numpy as np

import core
from core import Verdict
from core.features import term_exponents
from playground.edits import MoreData, Set
from playground.lessons import knobs
from playground.lessons.boards import titled_board
from playground.lessons.lesson import Figures, Lesson
from playground.lessons.two_models import HOUSES, RINGS, example_of
from playground.picture import notation, verdict
from playground.picture.blocks import Block, Board, Buttons, Note, Option, Readouts, Trace
from playground.picture.figures import board, style
from playground.picture.measures import measure_of
from playground.scene import Scene
from playground.training import fitting, judging
from playground.training.fitting import Checkpoint, Fit, Hypothesis
from playground.training.scores import final_error

PROSE = r"""
A model is only useful on points that it has not seen. So we train it on the first plot, and show the same
fit on the second, over fresh **test** points.

$$
z = \theta_0 + \theta_1 x + \theta_2 x^2 + \dots + \theta_d x^d
$$

At degree $d = 1$ it **underfits**: it is too stiff, and poor on both plots. **Raise the degree.** It follows
its training points ever more closely, but soon does worse on fresh ones. By degree 10 it **overfits**: it
has learnt the noise.

We choose a degree by **validation**, which needs no fresh points. Hold back a fifth of the training points,
fit the rest, and score the fit on that fifth. Then do the same for each of the others.

An overfit is fragile too. Its huge weights almost cancel, which makes it *ill-conditioned*. **Nudge** the
largest by 1% at degree 3, then at degree 10.

More terms cure underfitting. Overfitting has three cures, each on a button:

1. **More data**, so that the noise averages out.
2. **Fewer features**, picked by hand or automatically.
3. **Regularisation**, which keeps every feature but shrinks the weights.

The same happens to a **Linear** curve, $h = z$, and to a **Logistic** boundary, $h = g(z)$ on two inputs.
"""

HIGHEST_DEGREE = 10
FRESH_POINTS_DRAWN = 100
PLENTY_OF_POINTS = 1500
GENTLE_LAMBDA = 0.01
# The challenge allows this many times the test error of a sound fit to the lesson's own points.
TOLERANCE = 1.25


@cache
def start() -> Scene:
    return HOUSES.points.replace(knobs={"nudge": 0})


@cache
def logistic() -> Scene:
    return RINGS.points.replace(knobs={"nudge": 0})


def controls(scene: Scene) -> list[Block]:
    fewer = example_of(scene).sound_degree
    cures = [
        Option("More data", MoreData(), disabled=not 1 < MoreData.count(scene) < PLENTY_OF_POINTS),
        Option("Fewer features", Set(values={"degree": fewer}), disabled=scene.degree <= fewer),
        Option("Regularise", Set(values={"lam": 0 if scene.lam else GENTLE_LAMBDA}), scene.lam > 0),
    ]

    def percent(value: float) -> str:
        return f"{value:+g}%".replace("-", "−") if value else "0%"

    return [
        knobs.knob(scene, "Degree", "degree", range(1, HIGHEST_DEGREE + 1), "The highest power"),
        knobs.knob(scene, "Nudge", "nudge", knobs.steps(-1, 1, 0.1), "The largest weight", percent),
        Buttons("Cures", cures),
        knobs.examples("Model", {"Linear": start(), "Logistic": logistic()}, example_of(scene) is RINGS),
    ]


def shortcoming(fit: Fit, checkpoint: Checkpoint) -> str:
    """Why a good fit does not count for the challenge, if it does not."""
    opening = example_of(fit.scene).points
    if len(fit.training) <= len(opening.points.x1):
        return "Do it with more points than the lesson started with."
    sound = fitting.fit(opening.replace(degree=3, lam=GENTLE_LAMBDA), checkpoint)
    if not len(fit.test) or final_error(fit, fit.test) > TOLERANCE * final_error(sound, sound.test):
        return "It suits your points, but it must suit the lesson's test points too."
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
    return Note(
        f"went from {notation.number(old, 4)} to {notation.number(new, 4)}, which moves "
        f"{example_of(before.scene).output} by up to {notation.number(shift, 2)}.",
        knobs.theta_name(index),
    )


def fresh_board(fit: Hypothesis) -> Board | Note:
    """The same model, over some of the test points."""
    if not len(fit.test):
        return Note("Most of the lesson's points are gone, so its test points no longer apply.")
    fresh, blank = fit.test[:FRESH_POINTS_DRAWN], fit.scene.replace(points={})
    drawn = titled_board(
        replace(fit, scene=blank, training=fresh, test=fresh[:0]), "The same fit, on test points"
    )
    if fit.scene.kind.has_classes:
        return drawn
    looks = [replace(look, colour=style.TEST_COLOUR) for look in board.looks_of(fit.scene)]
    return replace(drawn, marks=replace(drawn.marks, looks=looks))


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    fit = fitting.fit(scene, checkpoint)
    shown, index = nudged(fit)
    found = judging.diagnose(scene, checkpoint)
    drawn = titled_board(shown, f"{example_of(scene).title}: {len(fit.training):,} training points")
    measure = measure_of(scene)
    errors = {f"Training {measure.short_name}": final_error(shown, fit.training)}
    if scene.knobs["nudge"]:
        status = effect_of_nudge(fit, shown, index)
        drawn.backdrop.figure["data"].append(ghost(fit))
        # A wild fit can be nudged towards fresh points by luck, so the damage shows only on its own.
        errors["Before the nudge"] = final_error(fit, fit.training)
    else:
        status = verdict.headline(fit, checkpoint)
        errors[f"Validation {measure.short_name}"] = verdict.validation_error(found)
        errors[f"Test {measure.short_name}"] = final_error(fit, fit.test)
    unaided = scene.degree == HIGHEST_DEGREE and not scene.lam and not scene.knobs["nudge"]
    cured = unaided and found.verdict == Verdict.GOOD
    missing = shortcoming(fit, checkpoint) if cured else ""
    return Figures(
        board=drawn,
        view=[fresh_board(shown)],
        status=status,
        readouts=Readouts({name: [measure.write(error)] for name, error in errors.items()}),
        met=cured and not missing,
        so_far=missing,
    )


LESSON = Lesson(
    title="Over- and underfitting",
    question="Can a model fit too well?",
    prose=PROSE,
    challenge=f"Make degree {HIGHEST_DEGREE} a good fit, with no regularisation and no nudge.",
    moral="The same model that overfitted is now fine. It was only too free for the few points that it had.",
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(optimizer=None),
    code=[core.linear_cost, term_exponents],
    on_short_route=True,
)
