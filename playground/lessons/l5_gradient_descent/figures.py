"""Its scenes, its controls and its live figures."""

from dataclasses import replace

import numpy as np

import core
from core import Stop
from core.arrays import Floats
from core.language import tr, tr_as
from core.numerics.fast_costs import costs_at
from playground.edits import Set, Slide
from playground.lessons import knobs, tumours, walks
from playground.lessons.lesson import Figures
from playground.lessons.steps import has_guessed
from playground.lessons.walks import MOST_STEPS, Walk
from playground.picture.blocks import Board, Buttons, Chart, Group, Note, Option, Readouts, Track
from playground.picture.figures import captions, costs, landscape, losses, style
from playground.scene import Scene
from playground.training.fitting import Checkpoint

# A start must be at least this far above the minimum to count for the challenge.
HEAD_START = 1.0
GOOD_ALPHA = 2
BY_HAND = 5  # The most steps that are taken one at a time.
MOST_STEMS = 60
# Each starts where its path has room on the map.
LOGISTIC = knobs.theta_knobs(1, 4) | {"linear": 0}
LINEAR = knobs.theta_knobs(-3.6, 2.8) | {"linear": 1}


def start() -> Scene:
    return tumours.clinic().replace(alpha=0.1, knobs=LOGISTIC)


def controls(scene: Scene) -> list[knobs.Control]:
    models = [
        Option(text, Set(values={"knobs": values}), scene.knobs["linear"] == values["linear"])
        for text, values in ((tr_as("model", "Logistic"), LOGISTIC), (tr_as("model", "Linear"), LINEAR))
    ]
    blocks: list[knobs.Control] = [
        knobs.knob(scene, "α", "alpha", knobs.ALPHAS, tr("The learning rate")),
        *knobs.start_knobs(scene),
        Buttons(tr("Model"), models, "joined", name="model"),
    ]
    # The early steps hold descent back, with this knob.
    if (taken := scene.knobs.get("steps")) is not None:
        one = Option(tr("Take a step"), Slide(name="steps", value=taken + 1), disabled=taken >= BY_HAND)
        every = Option(
            tr("Take {steps} steps", steps=MOST_STEPS),
            Slide(name="steps", value=MOST_STEPS),
            disabled=taken > 0,
        )
        blocks += [
            Buttons(tr("One step"), [one], "primary", name="one_step"),
            Buttons(tr("Every step"), [every], "primary", name="every_step"),
        ]
    return blocks


def h_of(scene: Scene, thetas: Floats) -> Floats:
    z = thetas @ tumours.LINE.design(tumours.columns(scene)[0]).T
    return z if scene.knobs["linear"] else core.sigmoid(z)


def errors_board(scene: Scene, thetas: Floats) -> Board:
    """h at each of these θ, with each tumour's error as a stem."""
    x, y = tumours.columns(scene)
    stems = [tumours.stems(x, y, h) for h in h_of(scene, thetas)] if len(x) <= MOST_STEMS else []
    plot = tumours.plot(scene, tr("h, and each error h − y") if stems else tr("h at this step"), stems[:1])
    tracks = [Track(0, "y", [each["y"] for each in stems])] * bool(stems)
    moving = replace(plot, backdrop=replace(plot.backdrop, tracks=tracks))
    return tumours.with_curve(scene, moving, thetas, sigmoid=not scene.knobs["linear"])


def contour_map(scene: Scene, cost: core.Cost, run: Walk, best: core.Model, playing: bool) -> Chart:
    over = [landscape.path(run.thetas, style.TEST_COLOUR), landscape.ring(run.thetas[-1])]
    if best.stop == Stop.CONVERGED:
        over.append(landscape.star(best.theta))
    if "arrow" in scene.knobs and (scene.knobs["arrow"] or has_guessed(scene)):
        over.append(landscape.arrow(run.thetas[-1], GOOD_ALPHA * run.gradients[-1], "∇J"))
    here = [Track(2, axis, run.thetas[:, j : j + 1].round(3)) for j, axis in enumerate("xy")]
    heights = landscape.heights(lambda thetas: costs_at(cost, thetas)[0])
    return landscape.chart(
        tr("Contours of J"), heights, over, [*landscape.growing(0, run.thetas), *here] * playing
    )


def cost_chart(run: Walk, last: int, playing: bool) -> Chart:
    steps = np.arange(len(run.costs))
    trace = style.line(steps, run.costs, colour=style.TEST_COLOUR)
    dotted = {"mode": "lines+markers", "marker": {"color": style.TEST_COLOUR, "size": 8}, "cliponaxis": False}
    figure = style.figure(
        [trace if playing else trace | dotted],
        style.axis(tr("Iteration"), range=[0, last], dtick=last / 5),
        costs.cost_axis("", run.costs, run.costs, log=False) | {"nticks": 4},
        margin={"l": 40, "r": 14},
    )
    cursor = (steps / last).tolist() * playing
    return captions.titled(
        Chart(tr("against the iteration"), figure, cursor=cursor, short=True), tr("The cost J")
    )


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    x, y = tumours.columns(scene)
    linear, alpha = bool(scene.knobs["linear"]), scene.alpha or knobs.ALPHAS[0]
    cost = (core.LinearCost if linear else core.LogisticCost)(tumours.LINE.design(x), y)
    best = (core.fit_regressor if linear else core.fit_classifier)(x, y, scale=False, progress=checkpoint)
    steps = int(np.clip(scene.knobs.get("steps", MOST_STEPS), 0, MOST_STEPS))
    run, playing = walks.walk(cost, knobs.theta_of(scene), alpha, steps), steps == MOST_STEPS
    view = [
        contour_map(scene, cost, run, best, playing),
        cost_chart(run, MOST_STEPS if playing else BY_HAND, playing),
    ]
    worked = walks.worked_step(run, alpha)
    if not playing:
        return held_back(scene, run, view, worked)

    options = core.Options(alpha, MOST_STEPS, progress=checkpoint)
    title, text, tone = walks.behaviour(run, core.OPTIMIZERS["gd"](cost, run.thetas[0], options).stop, best)
    far_enough = best.stop != Stop.CONVERGED or run.costs[0] - best.cost >= HEAD_START
    return Figures(
        board=errors_board(scene, run.thetas),
        view=view,
        status=Group([Note(text, title, tone)], "late"),
        readouts=Group([worked], "column"),
        met=far_enough and tone == "good",
        so_far=tr("So far: {behaviour}", behaviour=title.lower())
        if far_enough
        else tr("This start is too low to count: pick one further up the slope."),
        iterations=list(range(len(run.costs))),
    )


def held_back(scene: Scene, run: Walk, view: list[Chart], worked: Readouts) -> Figures:
    """The figures before descent has run: first the errors, then the map, and then single steps."""
    x, y = tumours.columns(scene)
    if "errors" in scene.knobs:
        error = h_of(scene, run.thetas[-1]) - y
        view = [losses.errors(x, y.astype(np.intp), error, scene.axes[0].name, scene.axes[0].high)]
    elif not scene.knobs.get("arrow", 1):
        view = view[:1]
    names = (tr("Mean of h − y"), tr("Mean of (h − y) × size"), tr("Cost J"))
    values = (*run.gradients[-1], run.costs[-1])
    return Figures(
        board=errors_board(scene, run.thetas[-1:]),
        view=view,
        status=Readouts(
            {name: [f"{value:z.2f}".replace("-", "−")] for name, value in zip(names, values, strict=True)}
        ),
        readouts=Group([Readouts({name: texts[-1:] for name, texts in worked.values.items()})], "column"),
    )
