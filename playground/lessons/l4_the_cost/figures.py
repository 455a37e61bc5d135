"""Its scenes, its controls and its live figures."""

from collections.abc import Callable

import numpy as np

import core
from core import metrics
from core.arrays import Floats
from core.language import tr
from playground.lessons import knobs, tumours
from playground.lessons.lesson import Figures
from playground.picture.blocks import Block, Group, Note, Readouts
from playground.picture.figures import board, landscape, losses, style
from playground.scene import Scene
from playground.training.fitting import Checkpoint

FEWEST_TUMOURS = 10
CONFIDENT = 0.9  # A mistake is confident when h gives the wrong class this much.
SLOPES = knobs.steps(-2, 6, 0.1)


def start() -> Scene:
    return tumours.clinic().replace(knobs=knobs.theta_knobs(-3, 1.5) | {"surfaces": 0})


def controls(scene: Scene) -> list[knobs.Control]:
    return [
        knobs.theta_knob(scene, 0, knobs.steps(-8, 4, 0.1), tr("Slides the curve")),
        knobs.theta_knob(scene, 1, SLOPES, tr("Steepens it")),
        knobs.switch(scene, tr("Show"), "surfaces", (tr("Each tumour"), tr("Both surfaces"))),
    ]


def rival_costs(scene: Scene) -> dict[str, Callable[[Floats], Floats]]:
    """The two costs as functions of θ, or of a stack of them."""
    x, y = tumours.columns(scene)
    X = tumours.LINE.design(x)
    return {
        tr("Log cost"): lambda theta: metrics.log_loss(theta @ X.T, y),
        tr("½ squared error"): lambda theta: metrics.squared_loss(core.sigmoid(theta @ X.T), y),
    }


def surfaces(scene: Scene, theta: Floats) -> Group:
    """Each cost from above, and under it the cut along the dotted line."""
    across = np.column_stack(np.broadcast_arrays(theta[0], SLOPES))
    knife = style.line(*across[[0, -1]].T, width=1.2, dash="dot")
    costs = rival_costs(scene)
    maps = [
        landscape.chart(tr("From above"), landscape.heights(cost), [knife, landscape.ring(theta)], small=True)
        for name, cost in costs.items()
    ]
    cuts = [
        losses.cut(name, across[:, 1], cost(across), theta[1], float(cost(theta)))
        for name, cost in costs.items()
    ]
    return Group([*maps, *cuts], "grid")


def charges(scene: Scene) -> Floats:
    x, y = tumours.columns(scene)
    return metrics.log_loss((tumours.LINE.design(x) @ knobs.theta_of(scene))[:, None], y[:, None])


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    theta = knobs.theta_of(scene)
    x, y = tumours.columns(scene)
    label, z = y.astype(np.intp), tumours.LINE.design(x) @ theta
    each = charges(scene)
    share, h = each / each.sum(), core.sigmoid(z)
    worst, shown = int(each.argmax()), board.drawn_rows(len(x))

    gaps = tumours.stems(x[shown], y[shown], h[shown])
    view: list[Block] = (
        [surfaces(scene, theta)]
        if scene.knobs["surfaces"]
        else [
            losses.curves(z[shown], label[shown], each[shown], (0.9, 0.99) * ("marked" in scene.knobs)),
            losses.shares(x[shown], label[shown], share[shown], scene.axes[0].name, scene.axes[0].high),
        ]
    )
    if len(x) < FEWEST_TUMOURS:
        missing = tr("It takes at least {fewest} tumours to count.", fewest=FEWEST_TUMOURS)
    elif share[worst] > 0.5 and abs(h[worst] - y[worst]) < CONFIDENT:
        missing = tr(
            "The costliest tumour does not count: the model must be {sure:.0%} sure, and wrong.",
            sure=CONFIDENT,
        )
    else:
        missing = ""
    facts = {"size": tumours.centimetres(x[worst]), "h": h[worst], "cost": each[worst]}
    costliest = (
        tr("the malignant one at {size}. Its h is {h:.3f}, which costs {cost:.2f}.", **facts)
        if label[worst]
        else tr("the benign one at {size}. Its h is {h:.3f}, which costs {cost:.2f}.", **facts)
    )
    return Figures(
        board=tumours.with_curve(scene, tumours.plot(scene, tr("The gap between y and h"), [gaps]), theta),
        view=view,
        status=Note(costliest, tr("The costliest tumour:")),
        readouts=Readouts(
            {
                tr("Log cost"): [f"{core.logistic_cost(theta, tumours.LINE.design(x), y)[0]:.3f}"],
                tr("½ squared error"): [f"{metrics.squared_loss(h, y):.3f}"],
                tr("Largest share of J"): [f"{share[worst]:.0%}"],
            }
        ),
        met=share[worst] > 0.5 and not missing,
        so_far=missing or tr("The costliest makes up {share:.0%}.", share=share[worst]),
    )
