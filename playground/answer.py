"""The answer to a stage: the edited scene, its picture, and then the slower studies, as messages.

It knows nothing of how messages travel, or of who runs the studies and when.
"""

import base64
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from core import UserError
from core.language import ENGLISH, current, later, tr
from playground import edits, lessons
from playground.exports import figures, gif
from playground.exports.files import FILES, FOR_READING
from playground.picture import home
from playground.picture.blocks import Picture
from playground.picture.summary import summary
from playground.scene import Scene, assignments, links, names, reason
from playground.scene.table import Table
from playground.stage import HOME
from playground.training import presets
from playground.training.fitting import Checkpoint, unwatched

Send = Callable[[str, Any], None]  # Takes a message's kind and its content.
Study = Callable[[Checkpoint], None]
DrawHome = Callable[[Scene, Checkpoint, Table | None], tuple[Picture, list[home.Study]]]
LEFT = later("You have left the assignment. Undo brings it back, with your work.")


class Ask(BaseModel):
    page: str = HOME
    scene: Any = None
    edits: list[Any] = Field(default=[], max_length=5000)
    # In the middle of a drag, when studies would be out of date before they were seen.
    live: bool = False
    # One of FILES, to be sent in place of a picture.
    file: str = ""
    table: Table | None = None
    # Or a figure to save. Once the stage has filmed one, it sends the stills to be made into a GIF.
    figure: figures.Wanted | None = None
    stills: gif.Stills = ()


class Order(NamedTuple):
    """What to draw. Equal orders have equal answers, whoever asks."""

    page: str
    scene: bytes
    live: bool
    file: str
    table: Table | None = None
    figure: figures.Wanted | None = None
    stills: tuple[str, ...] = ()
    language: str = ENGLISH


def edit(ask: Ask, send: Send, checkpoint: Checkpoint = unwatched, opening: Scene | None = None) -> Order:
    """Send the edited scene. An ask that has none starts from `opening`, or else from the page's own."""
    lesson = lessons.LESSONS.get(ask.page)
    before, notice = None, ""
    if ask.scene is not None:
        try:
            before = links.from_json(ask.scene)
        except ValidationError as error:
            notice = tr("The scene kept in this tab could not be opened. {reason}", reason=reason(error))
    migrated = before is not None and ask.scene.get("version") != links.VERSION
    # A lesson's scene makes sense only to the release that wrote it.
    before = None if lesson and migrated else before
    start = before or opening or (lesson.at_step(0) if lesson else presets.opening_scene())
    scene, refusal = edits.apply_all(start, [_with_table(each, ask.table) for each in ask.edits], checkpoint)

    # The stage has the rest already, and unchanged points are most of a scene.
    whole = migrated or not before
    changes = {name: value for name, value in scene if whole or value != getattr(before, name)}
    link = links.to_link(lesson.for_playground(scene) if lesson else assignments.for_sharing(scene))
    if start.assignment and not scene.assignment:
        notice = tr(LEFT)
    about = {"link": link, "summary": summary(scene), "notice": refusal or notice}
    send("edited", {"changes": changes, "whole": whole, **about})
    return Order(
        ask.page, links.to_file(scene), ask.live, ask.file, ask.table, ask.figure, ask.stills, current()
    )


def _with_table(raw: Any, table: Table | None) -> Any:
    """The table travels once, however many edits use it."""
    return raw | {"table": table} if isinstance(raw, dict) and raw.get("op") == "columns" else raw


def draw(
    order: Order, send: Send, checkpoint: Checkpoint = unwatched, draw_home: DrawHome | None = None
) -> list[Study]:
    """Send the picture, or the export. Each study returned sends an update when it is called."""
    scene, lesson = Scene.model_validate_json(order.scene), lessons.LESSONS.get(order.page)
    if order.file in FILES or order.figure or order.stills:
        try:
            _export(order, scene, send, checkpoint)
        except UserError as advice:
            send("failed", str(advice))
        return []
    draw_home = draw_home or home.draw
    picture, studies = (
        (lesson.picture(scene, checkpoint), [])
        if lesson
        else draw_home(_named(scene, order), checkpoint, order.table)
    )
    send("picture", picture)
    return [] if order.live else [partial(_send_update, study, send) for study in studies]


def _named(scene: Scene, order: Order) -> Scene:
    """A table's names are its own, even where they are also those of some starting data."""
    return scene if order.table and order.table.in_use(scene) else names.shown(scene)


def _export(order: Order, scene: Scene, send: Send, checkpoint: Checkpoint) -> None:
    if order.stills:
        send("file", base64.b64encode(gif.join(order.stills, checkpoint)))
    elif not order.figure:
        source = _named(scene, order) if order.file in FOR_READING else scene
        send("file", base64.b64encode(FILES[order.file](source, checkpoint)))
    elif lesson := lessons.LESSONS.get(order.page):
        send(
            "sheet",
            figures.of_lesson(lesson.picture(scene, checkpoint), tr(lesson.question), scene, order.figure),
        )
    else:
        send("sheet", figures.of_scene(_named(scene, order), order.table, order.figure, checkpoint))


def _send_update(study: home.Study, send: Send, checkpoint: Checkpoint) -> None:
    send("update", study(checkpoint))


def report_bug() -> str:
    """Log the exception that is being handled. Its words are for us, so a student gets these."""
    logging.getLogger(__name__).exception("A scene could not be drawn")
    return tr("Something went wrong in drawing this. Your points are safe: try Undo.")
