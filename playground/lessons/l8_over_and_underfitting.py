"""Too few terms miss the pattern, too many chase the noise, and there are three cures."""

from dataclasses import replace
from functools import cache

import numpy as np

import core
from core import Verdict
from playground import fitting, judging, notation, verdict
from playground.blocks import Block, Board, Buttons, Note, Option, Readouts, Trace
from playground.edits import MoreData, Set
from playground.figures import board, style
from playground.fitting import Fit
from playground.lessons import knobs, stills, two_models
from playground.lessons.lesson import Exhibit, Lesson
from playground.scene import Scene
from playground.scores import final_error, final_quality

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
    return two_models.houses().replace(knobs={"nudge": 0})


@cache
def logistic() -> Scene:
    return two_models.rings().replace(knobs={"nudge": 0})


def controls(scene: Scene) -> list[Block]:
    fewer = 3 if scene.regression else 2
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
        knobs.examples("Model", {"Linear": start(), "Logistic": logistic()}, not scene.regression),
    ]


def shortcoming(fit: Fit) -> str:
    """Why a good fit does not count for the challenge, if it does not."""
    opening = start() if fit.scene.regression else logistic()
    if len(fit.training) <= len(opening.points.x1):
        return "Do it with more points than the lesson started with."
    sound = fitting.fit(opening.replace(degree=3, lam=GENTLE_LAMBDA))
    if not len(fit.test) or final_error(fit, fit.test) > TOLERANCE * final_error(sound, sound.test):
        return "It suits your points, but it must suit the lesson's test points too."
    return ""


def nudged(fit: Fit) -> tuple[Fit, int]:
    """The fit with its largest weight changed, and which weight that is."""
    theta = fit.model.theta
    largest = 1 + int(np.abs(theta[1:]).argmax())
    theta[largest] *= 1 + fit.scene.knobs["nudge"] / 100
    return stills.with_theta(fit, theta), largest


def ghost(fit: Fit) -> Trace:
    """The fit as it was before the nudge."""
    stroke = {"color": style.GREY, "width": 2, "dash": "dot"}
    across, up = (np.linspace(axis.low, axis.high, 81) for axis in fit.scene.axes)
    if fit.scene.regression:
        return style.line(across, fit.model.z(across)[0]) | {"line": stroke}
    z = fit.model.z(np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)).reshape(len(up), -1)
    zero = {"start": 0, "end": 0, "size": 1, "coloring": "none"}
    outline = {"type": "contour", "autocontour": False, "contours": zero, "showlegend": False}
    return outline | {"x": across, "y": up, "z": z.round(1), "line": stroke}


def effect_of_nudge(before: Fit, after: Fit, index: int) -> Note:
    old, new = (fit.model.theta[index] for fit in (before, after))
    shift = np.abs(after.model.z(before.training.x) - before.model.z(before.training.x)).max()
    return Note(
        f"went from {notation.number(old, 4)} to {notation.number(new, 4)}, which moves "
        f"{'h' if before.scene.regression else 'z'} by up to {notation.number(shift, 2)}.",
        knobs.theta_name(index),
    )


def fresh_board(fit: Fit) -> Board | Note:
    """The same model, over some of the test points."""
    if not len(fit.test):
        return Note("Most of the lesson's points are gone, so its test points no longer apply.")
    fresh, blank = fit.test[:FRESH_POINTS_DRAWN], fit.scene.replace(points={})
    drawn = stills.titled_board(Fit(blank, fresh, fresh[:0], fit.model), "The same fit, on test points")
    if not fit.scene.regression:
        return drawn
    looks = [replace(look, colour=style.TEST_COLOUR) for look in board.looks_of(fit.scene)]
    return replace(drawn, marks=replace(drawn.marks, looks=looks))


def exhibit(scene: Scene) -> Exhibit:
    fit = stills.final_fit(scene)
    shown, index = nudged(fit)
    found = judging.diagnose(scene)
    kind = "House prices" if scene.regression else "Two rings"
    drawn = stills.titled_board(shown, f"{kind}: {len(fit.training):,} training points")
    measure = "error" if scene.regression else "accuracy"
    if scene.knobs["nudge"]:
        status = effect_of_nudge(fit, shown, index)
        drawn.backdrop.figure["data"].append(ghost(fit))
        # A wild fit can be nudged towards fresh points by luck, so the damage shows only on its own.
        scores = {
            f"Training {measure}": final_quality(shown, fit.training),
            "Before the nudge": final_quality(fit, fit.training),
        }
    else:
        status = verdict.headline(fit)
        scores = {
            f"Training {measure}": final_quality(fit, fit.training),
            f"Validation {measure}": verdict.validation_quality(found),
            f"Test {measure}": final_quality(fit, fit.test),
        }
    unaided = scene.degree == HIGHEST_DEGREE and not scene.lam and not scene.knobs["nudge"]
    cured = unaided and found.verdict == Verdict.GOOD
    missing = shortcoming(fit) if cured else ""
    return Exhibit(
        board=drawn,
        view=[fresh_board(shown)],
        status=status,
        readouts=Readouts(
            {name: [notation.quality(value, scene.regression)] for name, value in scores.items()}
        ),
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
    exhibit=exhibit,
    handover=lambda scene: scene.replace(optimizer=None),
    code=[core.polynomial_features],
    on_short_route=True,
)
