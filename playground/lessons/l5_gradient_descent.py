"""Why descent works: the errors h − y make the gradient, and each step goes the other way."""

from dataclasses import replace

import numpy as np

import core
from core import Stop
from core.arrays import Floats
from core.costs import gradient
from core.numerics.fast_costs import costs_at
from core.optimizers.descent import gradient_descent
from playground.edits import Set, Slide
from playground.lessons import knobs, tumours, walks
from playground.lessons.lesson import Figures, Lesson, prose_of
from playground.lessons.steps import Step, has_guessed
from playground.lessons.walks import MOST_STEPS, Walk
from playground.picture.blocks import Board, Buttons, Chart, Group, Note, Option, Readouts, Track
from playground.picture.figures import captions, costs, landscape, losses, style
from playground.scene import Kind, Scene
from playground.training.fitting import Checkpoint

# A start must be at least this far above the minimum to count for the challenge.
HEAD_START = 1.0
GOOD_ALPHA = 2
BY_HAND = 5  # The most steps that are taken one at a time.
MOST_STEMS = 60
# Each starts where its path has room on the map.
MODELS = {
    "Logistic": knobs.theta_knobs(1, 4) | {"linear": 0},
    "Linear": knobs.theta_knobs(-3.6, 2.8) | {"linear": 1},
}


def start() -> Scene:
    return tumours.clinic().replace(alpha=0.1, knobs=MODELS["Logistic"])


def controls(scene: Scene) -> list[knobs.Control]:
    models = [
        Option(text, Set(values={"knobs": values}), scene.knobs["linear"] == values["linear"])
        for text, values in MODELS.items()
    ]
    blocks: list[knobs.Control] = [
        knobs.knob(scene, "α", "alpha", knobs.ALPHAS, "The learning rate"),
        *knobs.start_knobs(scene),
        Buttons("Model", models, "joined"),
    ]
    # The early steps hold descent back, with this knob.
    if (taken := scene.knobs.get("steps")) is not None:
        one = Option("Take a step", Slide(name="steps", value=taken + 1), disabled=taken >= BY_HAND)
        every = Option(f"Take {MOST_STEPS} steps", Slide(name="steps", value=MOST_STEPS), disabled=taken > 0)
        blocks += [Buttons("One step", [one], "primary"), Buttons("Every step", [every], "primary")]
    return blocks


def h_of(scene: Scene, thetas: Floats) -> Floats:
    z = thetas @ tumours.LINE.design(tumours.columns(scene)[0]).T
    return z if scene.knobs["linear"] else core.sigmoid(z)


def errors_board(scene: Scene, thetas: Floats) -> Board:
    """h at each of these θ, with each tumour's error as a stem."""
    x, y = tumours.columns(scene)
    stems = [tumours.stems(x, y, h) for h in h_of(scene, thetas)] if len(x) <= MOST_STEMS else []
    plot = tumours.plot(scene, "h, and each error h − y" if stems else "h at this step", stems[:1])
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
    chart = landscape.chart(
        "Contours of J", heights, over, [*landscape.growing(0, run.thetas), *here] * playing
    )
    # Where a step's words are about one path, a click must not start another.
    return chart if scene.knobs.get("arrow") == 0 or "step" not in scene.knobs else replace(chart, picks=None)


def cost_chart(run: Walk, last: int, playing: bool) -> Chart:
    steps = np.arange(len(run.costs))
    trace = style.line(steps, run.costs, colour=style.TEST_COLOUR)
    dotted = {"mode": "lines+markers", "marker": {"color": style.TEST_COLOUR, "size": 8}, "cliponaxis": False}
    figure = style.figure(
        [trace if playing else trace | dotted],
        style.axis("Iteration", range=[0, last], dtick=last / 5),
        costs.cost_axis("", run.costs, run.costs, log=False) | {"nticks": 4},
        margin={"l": 40, "r": 14},
    )
    cursor = (steps / last).tolist() * playing
    return captions.titled(Chart("against the iteration", figure, cursor=cursor, short=True), "The cost J")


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
        met=far_enough and title == walks.JUST_RIGHT,
        so_far=f"So far: {title.lower()}"
        if far_enough
        else "This start is too low to count: pick one further up the slope.",
        iterations=list(range(len(run.costs))),
    )


def held_back(scene: Scene, run: Walk, view: list[Chart], worked: Readouts) -> Figures:
    """The figures before descent has run: first the errors, then the map, and then single steps."""
    x, y = tumours.columns(scene)
    if "errors" in scene.knobs:
        error = h_of(scene, run.thetas[-1]) - y
        view = [losses.errors(x, y.astype(np.intp), error, tumours.SIZE, scene.axes[0].high)]
    elif not scene.knobs.get("arrow", 1):
        view = view[:1]
    names = ("Mean of h − y", "Mean of (h − y) × size", "Cost J")
    values = (*run.gradients[-1], run.costs[-1])
    return Figures(
        board=errors_board(scene, run.thetas[-1:]),
        view=view,
        status=Readouts(
            {name: [f"{value:z.2f}".replace("-", "−")] for name, value in zip(names, values, strict=True)}
        ),
        readouts=Group([Readouts({name: texts[-1:] for name, texts in worked.values.items()})], "column"),
    )


def to_playground(scene: Scene) -> Scene:
    # The playground scales its features, so this α would mean something else there.
    automatic = scene.replace(alpha=None)
    return automatic.replace(kind=Kind.REGRESSION) if scene.knobs["linear"] else automatic


def before_descent(alpha: float = GOOD_ALPHA, **shown: float) -> Scene:
    return start().replace(alpha=alpha, knobs=start().knobs | {"steps": 0} | shown)


STEPS = (
    Step(
        idea="Descent starts from any θ, and this one is bad. Each dotted stem is one tumour's error, h − y. "
        "The long ones are all positive: h is too high.",
        question="Which way should θ₀ move?",
        choices=("Up", "Down"),
        right="Down",
        action="Slide θ₀ down to −4 or less, and watch the errors.",
        controls=["θ₀"],
        done=lambda scene: scene.knobs["θ₀"] <= -4,
        outcome="The mean of h − y is the slope of J along θ₀. It was positive, so going down lowered J. The "
        "mean of (h − y) × size is the slope along θ₁.",
        shows=("board", "view", "status"),
        start=lambda: before_descent(errors=1),
    ),
    Step(
        idea="Every θ is a place on this map, and J is the height there. The star is the lowest point. At "
        "the ring, those two slopes make an arrow: the gradient, ∇J.",
        question="Which way will the gradient point?",
        choices=("Uphill", "Downhill", "At the star"),
        right="Uphill",
        action="Click or tap somewhere else on the map.",
        done=lambda scene: (knobs.theta_of(scene) != knobs.theta_of(start())).any(),
        outcome="Wherever you stand, it points to higher ground, and is longer where the slope is steep. It "
        "knows nothing of the star.",
        shows=("view", "status"),
        start=lambda: before_descent(arrow=0),
    ),
    Step(
        idea="So step the other way, to θ − α∇J, and work the errors out again. The learning rate α sets "
        "the stride. Here it is 2.",
        question="As J falls, what will the steps do?",
        choices=("Grow", "Stay the same", "Shrink"),
        right="Shrink",
        action=f"Take {BY_HAND} steps, one at a time.",
        controls=["One step"],
        done=lambda scene: scene.knobs["steps"] >= BY_HAND,
        outcome="Near the valley's floor the errors balance, so the gradient is short. Descent slows down by "
        "itself, with the same α.",
        shows=("view", "readouts"),
        start=lambda: before_descent(arrow=1),
    ),
    Step(
        idea="A small α seems safest. Start again, with α = 0.1.",
        question=f"Will {MOST_STEPS} steps reach the star?",
        choices=("Yes", "No"),
        right="No",
        action="Press the button, and watch the trail.",
        controls=["Every step"],
        done=lambda scene: scene.knobs["steps"] == MOST_STEPS,
        outcome="Every step lowered J, but along the gentle valley they are tiny. Too small an α crawls.",
        shows=("view",),
        start=lambda: before_descent(alpha=0.1),
    ),
    Step(
        idea="Then lengthen the stride.",
        question="Is a larger α always quicker?",
        choices=("Yes", "No"),
        right="No",
        action="Slide α up to 10.",
        controls=["α"],
        done=lambda scene: scene.alpha == knobs.ALPHAS[-1],
        outcome="Each step now leaps over the valley, so J goes up as well as down, and never settles.",
        shows=("view", "status"),
    ),
)


LESSON = Lesson(
    title="Gradient descent",
    question="How does the model find the best θ?",
    prose=prose_of(__name__),
    steps=STEPS,
    challenge=f"Find an α that reaches the star within {MOST_STEPS} steps, without zig-zagging.",
    moral="A good α is nearly the largest that settles. Much smaller crawls, and much larger never lands.",
    needs=["α"],
    start=start,
    controls=controls,
    figures=figures_for,
    view_first=True,
    to_playground=to_playground,
    code=[gradient, core.descent_step, gradient_descent],
    on_short_route=True,
)
