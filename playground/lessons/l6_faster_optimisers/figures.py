"""Its scenes, its controls and its live figures."""

from dataclasses import replace

import numpy as np

import core
from core import Stop
from core.arrays import Floats
from core.language import tr, tr_count
from playground.lessons import knobs, tumours
from playground.lessons.lesson import Figures
from playground.picture import notation
from playground.picture.blocks import Note, Table, Track
from playground.picture.figures import landscape, style
from playground.picture.status import STOP_TITLES
from playground.scene import Scene
from playground.training.fitting import Checkpoint

RACERS = {
    "gd": style.TEST_COLOUR,
    "cg": style.COLOURS[2],
    "bfgs": style.COLOURS[4],
    "lbfgs": style.COLOURS[6],
}
FAST = len(RACERS) - 1
# Up to here, a run's history keeps every iteration.
MOST_ITERATIONS = 25
FAR_BEHIND = 0.01
SIZES = np.linspace(0, 4, 41)


def start() -> Scene:
    return tumours.clinic().replace(max_iter=5, knobs=knobs.theta_knobs(3, 0.6))


def controls(scene: Scene) -> list[knobs.Control]:
    limit = knobs.knob(
        scene, tr("Iteration limit"), "max_iter", range(1, MOST_ITERATIONS + 1), tr("For every racer")
    )
    return [limit, *knobs.start_knobs(scene)]


def race(scene: Scene, limit: int, checkpoint: Checkpoint) -> dict[str, core.Run]:
    x, y = tumours.columns(scene)
    cost, theta = core.LogisticCost(tumours.LINE.design(x), y), knobs.theta_of(scene)
    options = core.Options(max_iter=limit, progress=checkpoint)
    return {name: core.OPTIMIZERS[name](cost, theta, options) for name in RACERS}


def fast_arrivals(runs: dict[str, core.Run]) -> int:
    return sum(run.stop == Stop.CONVERGED for name, run in runs.items() if name != "gd")


def results(runs: dict[str, core.Run]) -> Table:
    rows = [
        [
            tr(notation.OPTIMIZERS[name]),
            str(run.history.iterations[-1]),
            f"{run.history.evaluations[-1]:.0f}",
            f"{run.cost:.5f}",
            tr("Limit") if run.stop == Stop.MAX_ITER else tr(STOP_TITLES[run.stop]),
        ]
        for name, run in runs.items()
    ]
    return Table(["", tr("Iterations"), tr("Evaluations"), "J", tr("Stop")], rows, list(RACERS.values()))


def curves(thetas: Floats) -> Floats:
    return core.sigmoid(thetas @ tumours.LINE.design(SIZES).T).round(3)


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    x, y = tumours.columns(scene)
    limit = scene.max_iter or MOST_ITERATIONS
    runs = race(scene, limit, checkpoint)
    paths = [run.history.theta for run in runs.values()]
    frames = max(map(len, paths))
    best = core.fit_classifier(x, y, scale=False, progress=checkpoint)
    has_minimum = best.stop == Stop.CONVERGED

    # They all set off along the gradient, so each is drawn thinner than the one under it.
    over = list(map(landscape.path, paths, RACERS.values(), (6.5, 4.5, 3, 1.5), strict=True))
    over += [landscape.ring(paths[0][0]), *([landscape.star(best.theta)] if has_minimum else [])]
    tracks = [track for index, path in enumerate(paths) for track in landscape.growing(index, path)]
    X = tumours.LINE.design(x)
    heights = landscape.heights(lambda thetas: core.metrics.log_loss(thetas @ X.T, y))

    plot = tumours.plot(
        scene,
        tr("Each racer's h"),
        [style.line(SIZES, [], colour=colour, width=2) for colour in RACERS.values()],
    )
    moving = [Track(index, "y", curves(path)) for index, path in enumerate(paths)]
    arrived = fast_arrivals(runs) == FAST
    gap = max(runs["gd"].cost - float(best.cost), 0)
    fewest = arrived and fast_arrivals(race(scene, limit - 1, checkpoint)) < FAST
    return Figures(
        board=replace(plot, backdrop=replace(plot.backdrop, tracks=moving)),
        view=[landscape.chart(tr("Contours of J"), heights, over, tracks)],
        status=Note(
            tr_count(
                "After {count} iteration, descent is {gap} above the lowest J. "
                "It uses a safe α, which can never raise J.",
                "After {count} iterations, descent is {gap} above the lowest J. "
                "It uses a safe α, which can never raise J.",
                limit,
                gap=notation.number(gap, 2),
            )
            if has_minimum
            else tr("These tumours can be split, so J has no minimum to race to. Make the classes overlap.")
        ),
        readouts=results(runs),
        met=fewest and gap >= FAR_BEHIND,
        so_far=tr("From so low a start even descent is close: pick one further up the slope.")
        if fewest
        else tr("They all have, but fewer would do.")
        if arrived
        else tr("So far: {arrived} of {total}.", arrived=fast_arrivals(runs), total=FAST),
        iterations=list(range(frames)),
    )
