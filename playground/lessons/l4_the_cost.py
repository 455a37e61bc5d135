"""The log loss punishes confident mistakes and is convex. Squared error through a sigmoid is not."""

from collections.abc import Callable

import numpy as np

import core
from core import metrics
from core.arrays import Floats
from playground.edits import Slide
from playground.lessons import knobs, tumours
from playground.lessons.lesson import Figures, Lesson
from playground.picture.blocks import Block, Buttons, Group, Note, Option, Readouts
from playground.picture.figures import board, landscape, losses, style
from playground.scene import Scene
from playground.training.fitting import Checkpoint

PROSE = r"""
To choose $\theta$ we need one number that says how bad it is. Charge each tumour for the gap between its
label and $h$:

$$
\text{cost} = \begin{cases} -\log h & \text{if } y = 1 \\ -\log(1 - h) & \text{if } y = 0 \end{cases}
$$

Sure and right costs almost nothing. Sure and wrong costs without limit. **Drag a benign tumour to the
right**, and watch it climb its curve.

The **cost** $J$ is the average. Since $y$ is 0 or 1, one line covers both cases:

$$
J = -\tfrac{1}{m} \textstyle\sum_i \big[ y_i \log h_i + (1 - y_i) \log(1 - h_i) \big]
$$

or, with vectors,

$$
J = -\tfrac{1}{m} \big[ y^T \log h + (1 - y)^T \log(1 - h) \big]
$$

Why not squared error, $\frac{1}{2m} \sum_i (h_i - y_i)^2$, as for a line? **Choose Both surfaces**
to see each cost as a map, with a cut through it below. With a sigmoid, squared error levels off where the
model is most wrong. It is not **convex**, and descent can stall on those flats. The log cost is a bowl:
downhill always leads to the bottom.
"""

FEWEST_TUMOURS = 10
CONFIDENT = 0.9  # A mistake is confident when h gives the wrong class this much.
SLOPES = knobs.steps(-2, 6, 0.1)


def start() -> Scene:
    return tumours.clinic().replace(knobs=knobs.theta_knobs(-3, 1.5) | {"surfaces": 0})


def controls(scene: Scene) -> list[Block]:
    views = [
        Option(text, Slide(name="surfaces", value=value), scene.knobs["surfaces"] == value, undoable=False)
        for value, text in enumerate(("Each tumour", "Both surfaces"))
    ]
    return [
        knobs.theta_knob(scene, 0, knobs.steps(-8, 4, 0.1), "Slides the curve"),
        knobs.theta_knob(scene, 1, SLOPES, "Steepens it"),
        Buttons("Show", views, "joined"),
    ]


def rival_costs(scene: Scene) -> dict[str, Callable[[Floats], Floats]]:
    """The two costs as functions of θ, or of a stack of them."""
    x, y = tumours.columns(scene)
    X = tumours.LINE.design(x)
    return {
        "Log cost": lambda theta: metrics.log_loss(theta @ X.T, y),
        "½ squared error": lambda theta: metrics.squared_loss(core.sigmoid(theta @ X.T), y),
    }


def surfaces(scene: Scene, theta: Floats) -> Group:
    """Each cost from above, and under it the cut along the dotted line."""
    across = np.column_stack(np.broadcast_arrays(theta[0], SLOPES))
    knife = style.line(*across[[0, -1]].T, width=1.2, dash="dot")
    costs = rival_costs(scene)
    maps = [
        landscape.chart(name, landscape.heights(cost), [knife, landscape.ring(theta)])
        for name, cost in costs.items()
    ]
    cuts = [
        losses.cut("Cut at the dots", across[:, 1], cost(across), theta[1], float(cost(theta)))
        for cost in costs.values()
    ]
    return Group([*maps, *cuts], "grid")


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    theta = knobs.theta_of(scene)
    x, y = tumours.columns(scene)
    label, z = y.astype(np.intp), tumours.LINE.design(x) @ theta
    each = metrics.log_loss(z[:, None], y[:, None])
    share, h = each / each.sum(), core.sigmoid(z)
    worst, shown = int(each.argmax()), board.drawn_rows(len(x))

    # NaN lifts the pen between one tumour's gap and the next.
    across, up = (
        np.column_stack([*ends, np.full(len(x), np.nan)])[shown].ravel() for ends in ((x, x), (y, h))
    )
    gaps = style.line(across, up, colour=style.GREY, width=1.2, dash="dot")
    view: list[Block] = (
        [surfaces(scene, theta)]
        if scene.knobs["surfaces"]
        else [
            losses.curves(z[shown], label[shown], each[shown]),
            losses.shares(x[shown], label[shown], share[shown], tumours.SIZE, scene.axes[0].high),
        ]
    )
    if len(x) < FEWEST_TUMOURS:
        missing = f"It takes at least {FEWEST_TUMOURS} tumours to count."
    elif share[worst] > 0.5 and abs(h[worst] - y[worst]) < CONFIDENT:
        missing = f"The costliest tumour does not count: the model must be {CONFIDENT:.0%} sure, and wrong."
    else:
        missing = ""
    return Figures(
        board=tumours.with_curve(scene, tumours.plot(scene, "The gap between y and h", [gaps]), theta),
        view=view,
        status=Note(
            f"the {tumours.CLASSES[label[worst]].lower()} one at {tumours.centimetres(x[worst])}. "
            f"Its h is {h[worst]:.3f}, which costs {each[worst]:.2f}.",
            "The costliest tumour:",
        ),
        readouts=Readouts(
            {
                "Log cost": [f"{core.logistic_cost(theta, tumours.LINE.design(x), y)[0]:.3f}"],
                "½ squared error": [f"{metrics.squared_loss(h, y):.3f}"],
                "Largest share of J": [f"{share[worst]:.0%}"],
            }
        ),
        met=share[worst] > 0.5 and not missing,
        so_far=missing,
    )


LESSON = Lesson(
    title="The cost",
    question="What should a mistake cost?",
    prose=PROSE,
    challenge="Drag the tumours and set θ so that one confident mistake makes up more than half of J.",
    moral="That one mistake outweighs all the rest together. That is how −log keeps a model modest.",
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene,
    code=[core.logistic_cost],
    on_short_route=True,
)
