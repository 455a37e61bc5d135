"""The answer to a stage: the edited scene, its picture, and then the slower studies, as messages.

It knows nothing of how messages travel, or of who runs the studies and when.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from playground import edits, lessons
from playground.picture import home
from playground.scene import links, reason
from playground.stage import HOME
from playground.training import presets
from playground.training.fitting import Checkpoint, unwatched

Send = Callable[[str, Any], None]  # Takes a message's kind and its content.
Study = Callable[[Checkpoint], None]


class Ask(BaseModel):
    page: str = HOME
    scene: Any = None
    edits: list[Any] = Field(default=[], max_length=5000)
    # In the middle of a drag, when studies would be out of date before they were seen.
    live: bool = False


def answer(ask: Ask, send: Send, checkpoint: Checkpoint = unwatched) -> list[Study]:
    """Send the edited scene and its picture. Each study returned sends an update when it is called."""
    lesson = lessons.LESSONS.get(ask.page)
    before, notice = None, ""
    if ask.scene is not None:
        try:
            before = links.from_json(ask.scene)
        except ValidationError as error:
            notice = f"The scene kept in this tab could not be opened. {reason(error)}"
    migrated = before is not None and ask.scene.get("version") != links.VERSION
    # A lesson's scene makes sense only to the release that wrote it.
    before = None if lesson and migrated else before
    start = before or (lesson.start() if lesson else presets.opening_scene())
    scene, refusal = edits.apply_all(start, ask.edits, checkpoint)

    # The stage has the rest already, and unchanged points are most of a scene.
    whole = migrated or not before
    changes = {name: value for name, value in scene if whole or value != getattr(before, name)}
    link = links.to_link(lesson.for_playground(scene) if lesson else scene)
    send("edited", {"changes": changes, "whole": whole, "link": link, "notice": refusal or notice})
    picture, studies = (lesson.picture(scene), []) if lesson else home.draw(scene, checkpoint)
    send("picture", picture)
    return [] if ask.live else [partial(_send_update, study, send) for study in studies]


def _send_update(study: home.Study, send: Send, checkpoint: Checkpoint) -> None:
    send("update", study(checkpoint))


def report_bug(send: Send) -> None:
    """Log the exception that is being handled. Its words are for us, and not for a student."""
    logging.getLogger(__name__).exception("A scene could not be drawn")
    send("failed", "Something went wrong in drawing this. Your points are safe: try Undo.")
