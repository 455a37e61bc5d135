"""Its scenes, its controls and its live figures."""

from dataclasses import replace
from functools import cache

import numpy as np

from core import metrics
from core.language import later, tr
from playground.lessons import knobs
from playground.lessons.boards import titled_board
from playground.lessons.lesson import Figures
from playground.picture import notation
from playground.picture.blocks import Board, Group, Look, Marks, Note, Readouts, Table
from playground.picture.controls import multiclass_switch
from playground.picture.figures import board, captions, style
from playground.picture.measures import Accuracy
from playground.scene import Scene, starters
from playground.training import fitting
from playground.training.fitting import Checkpoint
from playground.training.scores import final_error

UNCLAIMED = 0.25  # The challenge states it.
CROSS = Look(later("The day"), style.ACCENT, "cross", "M-.5-3.5h1v3h3v1h-3v3h-1v-3h-3v-1h3Z")


@cache
def start() -> Scene:
    weather = starters.generated(Scene(), starters.usual_source("weather").replace(count=80, seed=0))
    return weather.replace(lam=0.05, optimizer="newton", knobs={"temperature": 27, "humidity": 55})


def controls(scene: Scene) -> list[knobs.Control]:
    day = [
        knobs.knob(scene, label, name, knobs.steps(axis.low, axis.high, 1), write=write)
        for label, name, axis, write in (
            (
                tr("Temperature"),
                "temperature",
                scene.axes[0],
                lambda value: f"{value:g} °C".replace("-", "−"),
            ),
            (tr("Humidity"), "humidity", scene.axes[1], lambda value: f"{value:g}%"),
        )
    ]
    return [*day, multiclass_switch(scene)]


def crossed(drawn: Board, day: tuple[float, float]) -> Board:
    """With lines through the day."""
    cross = [captions.upright(day[0], style.ACCENT), captions.level(day[1], style.ACCENT)]
    figure = drawn.backdrop.figure
    lined = figure | {"layout": figure["layout"] | {"shapes": cross}}
    return replace(drawn, backdrop=replace(drawn.backdrop, figure=lined))


def marked(drawn: Board, day: tuple[float, float]) -> Board:
    """The cross as one more point, which is far cheaper to move than lines on four figures."""
    old = drawn.marks
    new = Marks(
        x=np.insert(old.x, old.training, day[0]),
        y=np.insert(old.y, old.training, day[1]),
        label=np.insert(old.label, old.training, len(old.looks)),
        training=old.training + 1,
        own=old.own + 1,
        looks=[*old.looks, replace(CROSS, name=tr(CROSS.name))],
    )
    return replace(drawn, marks=new)


def comparison(scene: Scene, day: tuple[float, float], checkpoint: Checkpoint) -> Table:
    rows = []
    for multiclass, name in notation.MULTICLASS.items():
        fit = fitting.fit(scene.replace(multiclass=multiclass), checkpoint)
        h = fit.h([day])
        rows.append(
            [tr(name), f"{h.max():.2f}", f"{h.sum():.2f}", Accuracy().write(final_error(fit, fit.test))]
        )
    return Table(["", tr("Largest h"), tr("Sum of the h"), tr("Test accuracy")], rows)


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    fit = fitting.fit(scene, checkpoint).at()
    day = (scene.knobs["temperature"], scene.knobs["humidity"])
    z = fit.z([day])
    h = fit.h([day])[:, 0]
    winner = fit.labels[metrics.decide(z)[0]]
    largest = "  " + tr("← largest")
    panels = [
        Group(
            [
                Note(f"h = {h[run]:.2f}" + largest * int(label == winner), scene.classes[label]),
                marked(board.class_thumbnail(fit, run), day),
            ],
            "column",
        )
        for run, label in enumerate(fit.run_labels)
    ]
    several = len(panels) > 1
    saying_yes = int((h >= 0.5).sum())
    return Figures(
        board=crossed(titled_board(fit, tr("Together: the largest h wins")), day),
        view=[Group(panels, "grid")]
        if several
        else [Note(tr("Two classes need only one classifier. Add days of a third kind to see one-vs-all."))],
        status=Readouts(
            {
                tr("Forecast at the cross"): [scene.classes[winner]],
                tr("Saying yes (h ≥ 0.5)"): [str(saying_yes)],
            }
        ),
        readouts=comparison(scene, day, checkpoint)
        if several
        else Note(tr("With two, softmax is the same model.")),
        met=several and not fit.softmax and float(h.max()) < UNCLAIMED,
        so_far=tr(
            "Under softmax the largest h is at least 1/{classes}. Go back to One-vs-all.", classes=len(h)
        )
        if fit.softmax
        else tr("Here the largest is {h:.2f}.", h=h.max()),
    )
