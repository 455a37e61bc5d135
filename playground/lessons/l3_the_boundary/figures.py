"""Its scenes, its controls and its live figures."""

from collections.abc import Sequence
from functools import cache

import numpy as np

import core
from core.arrays import Floats
from core.language import tr, tr_as
from playground.lessons import knobs
from playground.lessons.boards import titled_board
from playground.lessons.lesson import Figures
from playground.picture import notation
from playground.picture.blocks import Note, Readouts
from playground.scene import TRAINING, Axis, Scene, points
from playground.training import fitting
from playground.training.fitting import Checkpoint

DESCENT_STEPS = 100
LINE, CIRCLE = (-3, 1, 1), (-1, 0, 0, 1, 0, 1)


def _scene(theta: Sequence[float], truth: Sequence[float], low: float, high: float, seed: int) -> Scene:
    """Points labelled by chance according to `truth`, so that the notes' θ is near but not right."""
    random, degree = np.random.RandomState(seed), len(theta) // 3
    strips = np.stack(np.meshgrid(range(7), range(7)), axis=-1).reshape(-1, 2)
    x = (low + (high - low) * (strips + random.uniform(0.2, 0.8, strips.shape)) / 7).round(2)
    y = random.uniform(size=len(x)) < core.sigmoid(core.polynomial_features(x, degree) @ truth)
    return Scene(
        points=points.from_rows((x1, x2, int(label), TRAINING) for (x1, x2), label in zip(x, y, strict=True)),
        axes=(Axis(name="x₁", low=low, high=high), Axis(name="x₂", low=low, high=high)),
        classes=("y = 0", "y = 1"),
        degree=degree,
        scale=False,
        knobs=knobs.theta_knobs(*theta),
    )


@cache
def line() -> Scene:
    return _scene(LINE, truth=(-8, 1.5, 3), low=0, high=4, seed=0)


@cache
def circle() -> Scene:
    return _scene(CIRCLE, truth=(-4, -1, 0, 2, 0, 3.5), low=-2, high=2, seed=4)


def controls(scene: Scene) -> list[knobs.Control]:
    terms = core.Features.of([[0, 0]], scene.degree).exponents
    sliders = [
        knobs.theta_knob(
            scene,
            index,
            knobs.steps(-5, 5, 0.1) if index else knobs.steps(-10, 10, 0.2),
            f"× {notation.term(powers)}",
        )
        for index, powers in enumerate(terms.tolist())
    ]
    examples = {tr_as("boundary", "Line"): line(), tr_as("boundary", "Circle"): circle()}
    return [*sliders, knobs.examples(tr("Example"), examples, scene.degree - 1)]


def shape(theta: Floats) -> str:
    """The kind of curve that θᵀx = 0 is."""
    constant, x1, x2, x1_x1, x1_x2, x2_x2 = np.pad(theta, (0, 6 - len(theta)))
    if not (x1_x1 or x1_x2 or x2_x2):
        return tr("A line") if x1 or x2 else tr("No boundary")
    form = np.array([[2 * x1_x1, x1_x2, x1], [x1_x2, 2 * x2_x2, x2], [x1, x2, 2 * constant]])
    whole, squares = (round(float(np.linalg.det(matrix)), 9) for matrix in (form, form[:2, :2]))
    if whole == 0:
        return tr("A collapsed curve")
    if squares <= 0:
        return tr("A hyperbola") if squares else tr("A parabola")
    if whole * x1_x1 > 0:
        return tr("No boundary")
    return tr("A circle") if x1_x1 == x2_x2 and not x1_x2 else tr("An ellipse")


def equation(theta: Floats, terms: Sequence[Sequence[int]]) -> str:
    return " ".join([*notation.polynomial(theta, [*map(notation.term, terms)], notation.number, ""), "= 0"])


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    theta = knobs.theta_of(scene)
    descent = fitting.fit(scene.replace(optimizer="gd", max_iter=DESCENT_STEPS), checkpoint)
    best = fitting.fit(scene.replace(optimizer="newton"), checkpoint).model
    features, training = descent.model.features, descent.training
    yours = float(core.logistic_cost(theta, features.design(training.x), training.y)[0])
    # Where the classes can be split there is no minimum, only a floor.
    lowest = (
        f"{best.cost:.3f}"
        if best.stop == core.Stop.CONVERGED
        else tr("below {cost:.2f}", cost=best.cost + 0.01)
    )
    costs = {
        tr("Your J"): f"{yours:.3f}",
        tr("Descent's J"): f"{descent.model.cost:.3f}",
        tr("Lowest possible"): lowest,
    }
    return Figures(
        board=titled_board(descent.at(theta), tr("Your θ")),
        view=[titled_board(descent.at(), tr("Descent, after {steps} steps", steps=DESCENT_STEPS))],
        status=Note(equation(theta, features.exponents.tolist()), tr("{shape}:", shape=shape(theta))),
        readouts=Readouts({name: [text] for name, text in costs.items()}),
        met=bool(yours < descent.model.cost - 1e-9),
        so_far=tr(
            "Yours is {yours:.3f}, and descent's is {descent:.3f}.", yours=yours, descent=descent.model.cost
        ),
    )
