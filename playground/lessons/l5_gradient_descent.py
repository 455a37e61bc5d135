"""Gradient descent on the contours of J: too slow, just right, zig-zagging and diverging."""

from dataclasses import dataclass

import numpy as np

import core
from core import Stop
from core.arrays import Floats
from core.costs import gradient
from core.history import zigzags
from core.numerics.fast_costs import costs_at
from core.optimizers.descent import gradient_descent
from playground.edits import Set
from playground.lessons import knobs, tumours
from playground.lessons.lesson import Figures, Lesson
from playground.picture.blocks import Block, Buttons, Chart, Group, Note, Option, Readouts, Tone, Track
from playground.picture.figures import landscape, style
from playground.picture.notation import number
from playground.scene import Kind, Scene
from playground.training.fitting import Checkpoint

PROSE = r"""
Every $\theta$ is a place on the map, and $J$ is the height there. The gradient $\nabla J$ points uphill.
So take a step the other way, and repeat:

$$
\theta_j := \theta_j - \frac{\alpha}{m} \sum_{i=1}^{m} (h_i - y_i)\, x_{ij}
$$

Every $\theta_j$ changes at once, from the same old $\theta$. With vectors:

$$
\theta := \theta - \alpha \underbrace{\tfrac{1}{m} X^T (h - y)}_{\nabla J}
$$

The **learning rate** $\alpha$ sets the stride. At 0.1, descent crawls. **Raise $\alpha$ to 3** and it
zig-zags across the valley. At 10 it leaps from wall to wall and never settles.

**Click the map** to start somewhere else. Rewind, then use the step buttons to follow the
arithmetic under the map.

Linear regression has the very same update, with $h = X\theta$ in place of $g(X\theta)$. **Choose Linear**
and try $\alpha = 0.45$. No sigmoid caps its errors, so each overshoot is larger than the last: it
**diverges**.
"""

STEPS = 100
ON_THE_STAR = 0.1  # This near to its centre in θ, the path ends under the star as it is drawn.
# A start must be at least this far above the minimum to count for the challenge.
HEAD_START = 1.0
HOPELESS = 1e6
JUST_RIGHT = "Just right."
# Each starts where its path has room on the map.
MODELS = {
    "Logistic": knobs.theta_knobs(1, 4) | {"linear": 0},
    "Linear": knobs.theta_knobs(-3.6, 2.8) | {"linear": 1},
}


def start() -> Scene:
    return tumours.clinic().replace(alpha=0.1, knobs=MODELS["Logistic"])


def controls(scene: Scene) -> list[Block]:
    models = [
        Option(text, Set(values={"knobs": values}), scene.knobs["linear"] == values["linear"])
        for text, values in MODELS.items()
    ]
    return [
        knobs.knob(scene, "α", "alpha", knobs.ALPHAS, "The learning rate"),
        *knobs.start_knobs(scene),
        Buttons("Model", models, "joined"),
    ]


@dataclass(frozen=True)
class Walk:
    """Every step, where a fitted model would keep only some."""

    thetas: Floats
    costs: Floats
    gradients: Floats


def walk(cost: core.Cost, theta: Floats, alpha: float) -> Walk:
    rows = []
    for _ in range(STEPS + 1):
        J, slope = cost(theta)
        rows.append((theta, J, slope))
        if J > HOPELESS:
            break
        theta = core.descent_step(theta, slope, alpha)
    return Walk(*map(np.array, zip(*rows, strict=True)))


def behaviour(run: Walk, stop: Stop, best: core.Model) -> tuple[str, str, Tone]:
    """`stop` is how core's own descent ends, from the same start."""
    if stop == Stop.DIVERGED:
        return (
            "Diverging.",
            f"The steps overshoot further and further. J ends at {number(run.costs[-1])}.",
            "bad",
        )
    if stop == Stop.OSCILLATING:
        return "Bouncing.", f"The steps leap over the valley, and have not settled after {STEPS}.", "bad"
    if best.stop != Stop.CONVERGED:
        return (
            "No bottom.",
            "These tumours can be split, so J has no lowest point. Make them overlap.",
            "warn",
        )
    arrives = np.linalg.norm(run.thetas[-1] - best.theta) <= ON_THE_STAR
    ending = "It reaches the star" if arrives else "It has not reached the star"
    if zigzags(run.thetas):
        return "Zig-zagging.", f"The steps overshoot the valley floor. {ending} in {STEPS} steps.", "warn"
    if arrives:
        return JUST_RIGHT, f"{ending} within {STEPS} steps.", "good"
    return "Crawling.", f"The steps are safe, but small. {ending} in {STEPS} steps.", "warn"


def worked_step(run: Walk, alpha: float) -> Readouts:
    """The step that leaves each frame, in numbers."""

    def write(value: float) -> str:
        return f"{value:z.3f}".replace("-", "−") if abs(value) < 100 else number(value)

    def line(old: float, slope: float, new: float) -> str:
        factor = f"({write(slope)})" if round(slope, 3) < 0 else write(slope)
        return f"{write(old)} − {alpha:g} × {factor} ≈ {write(new)}"

    after = core.descent_step(run.thetas, run.gradients, alpha)
    return Readouts(
        {"So far": [f"J = {number(J, 4)} at step {step}" for step, J in enumerate(run.costs.tolist())]}
        | {
            f"{name} − α × ∂J/∂{name}": list(map(line, run.thetas[:, j], run.gradients[:, j], after[:, j]))
            for j, name in enumerate(("θ₀", "θ₁"))
        }
    )


def contour_map(cost: core.Cost, run: Walk, best: core.Model) -> Chart:
    over = [landscape.path(run.thetas, style.TEST_COLOUR), landscape.ring(run.thetas[0])]
    if best.stop == Stop.CONVERGED:
        over.append(landscape.star(best.theta))
    here = [Track(2, axis, run.thetas[:, j : j + 1].round(3)) for j, axis in enumerate("xy")]
    return landscape.chart(
        "Contours of J (click to choose a start)",
        landscape.heights(lambda thetas: costs_at(cost, thetas)[0]),
        over,
        here,
    )


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    x, y = tumours.columns(scene)
    linear, alpha = bool(scene.knobs["linear"]), scene.alpha or knobs.ALPHAS[0]
    cost = (core.LinearCost if linear else core.LogisticCost)(tumours.LINE.design(x), y)
    best = (core.fit_regressor if linear else core.fit_classifier)(x, y, scale=False, progress=checkpoint)
    run = walk(cost, knobs.theta_of(scene), alpha)
    stop = core.OPTIMIZERS["gd"](cost, run.thetas[0], core.Options(alpha, STEPS, progress=checkpoint)).stop
    title, text, tone = behaviour(run, stop, best)
    far_enough = best.stop != Stop.CONVERGED or run.costs[0] - best.cost >= HEAD_START
    return Figures(
        board=tumours.with_curve(
            scene, tumours.plot(scene, "h at this step"), run.thetas, sigmoid=not linear
        ),
        view=[contour_map(cost, run, best)],
        status=Note(text, title, tone),
        readouts=Group([worked_step(run, alpha)], "column"),
        met=far_enough and title == JUST_RIGHT,
        so_far="" if far_enough else "This start is too low to count: pick one further up the slope.",
        iterations=list(range(len(run.costs))),
    )


def to_playground(scene: Scene) -> Scene:
    # The playground scales its features, so this α would mean something else there.
    automatic = scene.replace(alpha=None)
    return automatic.replace(kind=Kind.REGRESSION) if scene.knobs["linear"] else automatic


LESSON = Lesson(
    title="Gradient descent",
    question="How does the model find the best θ?",
    prose=PROSE,
    challenge=f"Find an α that reaches the star within {STEPS} steps, without zig-zagging.",
    moral="A good α is nearly the largest that settles. Much smaller crawls, and much larger never lands.",
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=to_playground,
    code=[gradient, core.descent_step, gradient_descent],
    on_short_route=True,
)
