"""Everything a user can do to a scene. Each edit is a small value that makes the next scene from this one."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from core import UserError
from core.language import tr
from playground.edits.assignments import (
    AddPart,
    Amend,
    Enrol,
    GoToPart,
    Leave,
    RemovePart,
    Restart,
    Reveal,
    TryAssignment,
    WriteAnswer,
    WriteAssignment,
)
from playground.edits.by_hand import Add, AddClass, Clear, Move, RemoveClass
from playground.edits.data import Generate, MoreData, Redraw, SwitchModel, UseColumns, ZoomIn
from playground.edits.edit import AlwaysAllowed, Edit, Replacement
from playground.edits.panels import BeforeAndAfter, FreezePanel, SetPanel
from playground.edits.scenes import Import, Load, OpenLesson, OpenLink, StartTour
from playground.edits.settings import Set, Slide, ToggleTerm, Tuning, UsePreset
from playground.edits.sketching import Draw
from playground.scene import Scene, assignments, locks, reason
from playground.training.fitting import Checkpoint, unwatched

__all__ = [
    "Add",
    "AddClass",
    "AddPart",
    "Amend",
    "BeforeAndAfter",
    "Clear",
    "Draw",
    "Edit",
    "Enrol",
    "FreezePanel",
    "Generate",
    "GoToPart",
    "Import",
    "Leave",
    "Load",
    "MoreData",
    "Move",
    "OpenLesson",
    "OpenLink",
    "Redraw",
    "RemoveClass",
    "RemovePart",
    "Replacement",
    "Restart",
    "Reveal",
    "Set",
    "SetPanel",
    "Slide",
    "StartTour",
    "SwitchModel",
    "ToggleTerm",
    "TryAssignment",
    "Tuning",
    "UseColumns",
    "UsePreset",
    "WriteAnswer",
    "WriteAssignment",
    "ZoomIn",
    "apply_all",
]

_EDITS: TypeAdapter[Edit] = TypeAdapter(
    Annotated[
        Set
        | Slide
        | ToggleTerm
        | UsePreset
        | SetPanel
        | FreezePanel
        | BeforeAndAfter
        | Add
        | Move
        | Draw
        | Clear
        | AddClass
        | RemoveClass
        | ZoomIn
        | Generate
        | Redraw
        | MoreData
        | SwitchModel
        | UseColumns
        | OpenLink
        | Load
        | Import
        | OpenLesson
        | StartTour
        | Amend
        | AddPart
        | RemovePart
        | GoToPart
        | WriteAssignment
        | TryAssignment
        | Enrol
        | WriteAnswer
        | Reveal
        | Restart
        | Leave,
        Field(discriminator="op"),
    ]
)


def apply_all(scene: Scene, edits: list[Any], checkpoint: Checkpoint = unwatched) -> tuple[Scene, str]:
    """The scene after the edits, and why one was refused, if any was. A refused edit changes nothing."""
    refusal = ""
    for raw in edits:
        checkpoint(0)
        try:
            edit = _EDITS.validate_python(raw)
            changed = edit.apply(scene, checkpoint)
            if not isinstance(edit, AlwaysAllowed) and (lock := locks.broken_lock(scene, changed)):
                raise UserError(tr("This assignment locks {lock}.", lock=lock))
            scene = changed if isinstance(edit, Leave) else assignments.carry_draft(scene, changed)
        except (UserError, ValidationError) as error:
            refusal = reason(error)
    return scene, refusal
