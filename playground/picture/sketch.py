"""Sketching the boundary before the fit is shown, and scoring the sketch against it."""

from dataclasses import replace

import numpy as np

from core.language import later, sentences, tr, tr_count
from playground.edits import Set
from playground.picture.blocks import Block, Board, Buttons, Group, Note, Option, Picture, Trace
from playground.picture.figures import board, outlines, style
from playground.picture.measures import Accuracy
from playground.scene import Scene, Sketch, limits
from playground.training import fitting, sketches
from playground.training.fitting import Fit
from playground.training.scores import final_error

HOW = later("Draw it on the plot. A loop closes itself, and a line carries on to the edges.")


def start_button(scene: Scene) -> list[Block]:
    """Where there are no test points, some of the user's own are set aside until the sketch is done."""
    if scene.assignment or scene.sketch is not None or not sketches.can_sketch(scene):
        return []
    aside = {} if len(fitting.split(scene)[1]) else {"holdout": limits.TRIAL_SHARE}
    start = Set(values={"sketch": (), "show_test": False, "view": "cost"} | aside)
    return [Group([Buttons(tr("Sketch"), [Option(tr("Sketch the boundary"), start)])], "extra")]


def traces(scene: Scene, sketch: Sketch) -> list[Trace]:
    """What was drawn, over dots for what is scored."""
    drawn, colour = [np.array(stroke) for stroke in sketch], style.ACCENT
    return [
        outlines.trace(sketches.completed(scene, sketch), colour, dash="dot"),
        outlines.trace(drawn, colour, width=4),
        style.dots([line[-1, 0] for line in drawn], [line[-1, 1] for line in drawn], color=colour, size=6),
    ]


def under(drawn: Board, scene: Scene, lines: list[Trace]) -> Board:
    return replace(drawn, backdrop=board.backdrop(scene, lines, **board.guides(scene)))


def start_again(sketch: Sketch) -> Option:
    return Option(tr("Start again"), Set(values={"sketch": ()}), disabled=not sketch)


def scored_on(fit: Fit) -> str:
    if not len(fit.test):
        return tr_count("{count:,} training point", "{count:,} training points", len(fit.training))
    if fit.scene.source:
        return tr_count("{count:,} new point", "{count:,} new points", len(fit.test))
    return tr_count("{count:,} held-out point", "{count:,} held-out points", len(fit.test))


def result(fit: Fit, sketch: Sketch) -> Note:
    if not sketches.completed(fit.scene, sketch):
        return Note(tr("You drew no line, so there is nothing to score."), tr("Where is the boundary?"))
    sample = fit.test if len(fit.test) else fit.training
    theirs = float(sketches.mistakes(fit.scene, sketch, fit.training, sample).mean())
    machine, write = final_error(fit, sample), Accuracy().write
    text = tr(
        "On {points} your sketch gets {yours} right, and the machine {machine}.",
        points=scored_on(fit),
        yours=write(theirs),
        machine=write(machine),
    )
    if write(theirs) == write(machine):
        return Note(text, tr("A draw"))
    if theirs < machine:
        return Note(text, tr("You beat the machine"), "good")
    return Note(text, tr("The machine wins"))


def over(picture: Picture, fit: Fit) -> Picture:
    """The playground's picture, with the fit held back until Play."""
    scene, sketch = fit.scene, fit.scene.sketch or ()
    restored = {"holdout": 0} if scene.holdout == limits.TRIAL_SHARE else {}
    done = Option(tr("Done"), Set(values={"sketch": None, "show_test": False} | restored))
    notes = [
        Group([Note(sentences(tr(HOW), tr("Then press Play.")), tr("Where is the boundary?"))], "early"),
        Group([result(fit, sketch)], "late"),
    ]
    return replace(
        picture,
        board=under(picture.board, scene, traces(scene, sketch)),
        pen=replace(picture.pen, sketches=True, hidden=True),
        slots=picture.slots
        | {"banner": [Group([*notes, Buttons(tr("Sketch"), [start_again(sketch), done])], "bar")]},
        after_edit="hold",
        key=f"{picture.key} {hash(sketch)}",
        tour=(),
    )
