"""The playground's own picture: the boundary first, then the slower view and the verdict."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core import UserError
from core.language import tr
from playground.picture import assignment, controls, cures, intro, sketch, status, tour, trial, verdict
from playground.picture.blocks import Block, Board, Buttons, Note, Picture, Slots, Update
from playground.picture.figures import board
from playground.picture.pickers import pickers
from playground.picture.playback import Playback
from playground.picture.views import VIEWS, Draw
from playground.scene import TRAINING, Points, Scene
from playground.scene.table import Table
from playground.training import fitting, sketches
from playground.training.fitting import Checkpoint, Fit

Study = Callable[[Checkpoint], Update]


def draw(
    scene: Scene, checkpoint: Checkpoint = fitting.unwatched, table: Table | None = None
) -> tuple[Picture, list[Study]]:
    """The picture, and the studies that fill its pending slots."""
    if scene.posed and scene.posed.needs_name:
        return unfitted(scene.replace(points=Points()), tr(assignment.NAME_FIRST), table), []
    try:
        fit = replace(fitting.fit(scene, checkpoint), table=table)
    except UserError as advice:
        return unfitted(scene, str(advice), table), []
    picture, studies = fitted(fit, checkpoint)
    return sketch.over(picture, fit) if sketches.is_on(scene) else picture, studies


def with_its_view(scene: Scene, checkpoint: Checkpoint, table: Table | None) -> Picture:
    """The picture once a slow view has arrived, which is the last of the studies."""
    picture, studies = draw(scene, checkpoint, table)
    if picture.slots["view"] is not None:
        return picture
    update = studies[-1](checkpoint)
    slots: Slots = {**picture.slots, "view": update.slots["view"]}
    return replace(picture, board=replace(picture.board, bundle=update.bundle), slots=slots)


def unfitted(scene: Scene, advice: str, table: Table | None) -> Picture:
    slots: Slots = {"banner": assignment.banner(scene), "view": [Note(advice, tr("Nothing to fit yet"))]}
    if fitting.what_is_missing(scene):  # On a phone the view is out of sight.
        slots["intro"] = [Note(advice)]
    return _with_controls(scene, table, slots, board.empty_board(scene))


def _with_controls(scene: Scene, table: Table | None, slots: Slots, drawn: Board) -> Picture:
    always: Slots = {
        "controls": controls.model_controls(scene),
        "extras": [*controls.scene_controls(scene), *sketch.start_button(scene), *credit(scene)],
        "tabs": controls.tabs(scene, bool(table and table.in_use(scene))),
        "intro": [intro.task(scene)],
        "pickers": pickers(scene, table),
    }
    return Picture(
        board=drawn,
        pen=controls.pen(scene),
        slots=always | slots,
        layout="side",
        after_edit=scene.after_edit,
        training_points=scene.points.role.count(TRAINING),
        view=scene.view,
        tour=() if scene.assignment else tuple(replace(beat, text=tr(beat.text)) for beat in tour.BEATS),
    )


def fitted(fit: Fit, checkpoint: Checkpoint) -> tuple[Picture, list[Study]]:
    scene = fit.scene
    playback = Playback.of(fit)
    test_error = playback.test.error[-1] if playback.test else math.nan
    slots: Slots = {
        "banner": assignment.banner(scene, playback.training.error[-1], test_error),
        "intro": playback.intro(),
        "trial": [] if scene.for_marks else [trial.button(fit)],
        "readouts": [playback.readouts(), *playback.guessing()],
        "status": [status.note(fit)],
        "verdict": None,
        "cures": [] if scene.hides_verdict else None,
    }
    studies: list[Study] = []
    if scene.for_marks and scene.hides_verdict and scene.source:  # It is quick, so it need not flicker.
        slots |= assignment.validation(fit, checkpoint).slots
    elif scene.for_marks:
        studies.append(partial(assignment.validation, fit))
    elif scene.hides_verdict:
        slots["verdict"] = [assignment.withheld(scene)]
    else:
        studies.append(partial(judge, fit))
    studies += [partial(_cures, fit)] * (not scene.hides_verdict)
    chosen = VIEWS.get(scene.view)
    if not chosen:
        slots["view"] = [playback.cost_curve(), controls.training_loss_switch(scene)]
    elif chosen.judges and scene.hides_verdict:
        slots["view"] = [assignment.withheld(scene)]
    elif chosen.slow:
        slots["view"] = None
        studies += [partial(_view, each, fit) for each in (chosen.sketch, chosen.draw) if each]
    else:
        slots |= _view(chosen.draw, fit, checkpoint).slots
    return replace(
        _with_controls(scene, fit.table, slots, playback.board()),
        # A count of mistakes is taken for the finished fit's, so a trial replays only when asked to.
        after_edit="final" if trial.is_on(fit) and scene.after_edit == "replay" else scene.after_edit,
        layout=chosen.layout if chosen else "side",
        fitted_points=len(fit.training),
        key=fitting.fit_key(scene, fit.training),
        iterations=playback.iterations,
    ), studies


def credit(scene: Scene) -> list[Block]:
    return [Note(scene.credit, tr("Data:"), "quiet")] if scene.credit else []


def _view(draw: Draw, fit: Fit, checkpoint: Checkpoint) -> Update:
    try:
        return draw(fit, checkpoint)
    except UserError as advice:
        return Update({"view": [Note(str(advice))]})


def judge(fit: Fit, checkpoint: Checkpoint) -> Update:
    try:
        return Update({"verdict": [verdict.note(fit, checkpoint)]})
    except UserError as advice:
        return Update({"verdict": [Note(str(advice), tr("No verdict"), "quiet")]})


def _cures(fit: Fit, checkpoint: Checkpoint) -> Update:
    try:
        options = cures.options(fit, checkpoint)
    except UserError:
        options = []  # There is no verdict either, and that says why.
    return Update({"cures": [Buttons(tr("Cures"), options)] if options else []})
