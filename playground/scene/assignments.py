"""Moving between an assignment and the scene of its open part."""

import hashlib
import json
from itertools import chain

from pydantic import Field

from core import UserError
from core.language import tr
from playground.scene import Answer, Assignment, Frozen, Many, Scene, limits
from playground.scene.labels import label_key
from playground.scene.own_points import own_points
from playground.scene.scene import Name

ANSWERABLE = Scene.model_fields.keys() - {"version", "assignment"}


class HandIn(Frozen):
    """What a student hands in. It holds no score."""

    version: int = Scene().version
    assignment_id: Name
    title: str = Field(max_length=limits.MAX_NAME)
    student: Name
    answers: Many[Answer] = Field(max_length=limits.MAX_PARTS)

    @classmethod
    def of(cls, scene: Scene) -> HandIn:
        work = saved(scene)
        if not work.student:
            raise UserError(tr("This is the assignment itself, with no student's name or answers."))
        return cls(assignment_id=identity(work), title=work.title, student=work.student, answers=work.answers)


def student_key(student: str) -> str:
    """Spaces, case and letter width make no other student."""
    return label_key(student)


def identity(assignment: Assignment) -> str:
    """It leaves out the targets, so that a teacher can move one after the work is in."""
    parts = [(part.question, part.locked, part.hidden, _numbers(part.start)) for part in assignment.parts]
    return hashlib.sha256(json.dumps([assignment.title, parts]).encode()).hexdigest()[:16]


def _numbers(scene: Scene) -> list[float]:
    # Adding 0.0 gives 0 and −0.0 one spelling, as a trip through the browser would.
    return [value + 0.0 for value in chain((scene.degree, scene.lam), *dict(scene.points).values())]


def start(assignment: Assignment) -> Scene:
    """The open part, before its student has changed anything."""
    scene = assignment.part.start
    if assignment.student:
        scene = own_points(scene, student_key(assignment.student))
    return scene.replace(assignment=assignment)


def opened(assignment: Assignment) -> Scene:
    """The open part, as it was left."""
    changes = assignment.answer(assignment.current).changes
    if changes.keys() - ANSWERABLE:
        raise UserError(tr("This answer holds something that is not a setting."))
    return start(assignment).replace(**changes)


def saved(scene: Scene) -> Assignment:
    """The scene's assignment, with the scene written into its open part or its answer."""
    assignment = scene.assignment
    if not assignment:
        raise UserError(tr("This scene has no assignment in it."))
    if assignment.mode == "writing":
        return assignment.with_part(start=scene.plain().replace(preset=None, sketch=None))
    before = start(assignment)
    changed = {name for name in ANSWERABLE if getattr(scene, name) != getattr(before, name)}
    return assignment.with_answer(changes=scene.model_dump(mode="json", include=changed))


def handed_out(scene: Scene) -> Scene:
    return opened(saved(scene).blank())


def for_sharing(scene: Scene) -> Scene:
    """Whatever a teacher shares while writing or trying an assignment is its start, never their solution."""
    return handed_out(scene) if scene.assignment and scene.assignment.mode != "working" else scene


def carry_draft(before: Scene, after: Scene) -> Scene:
    """An assignment that is being written outlives an import. A target does not outlive its measure."""
    if not before.assignment or before.posed:
        return after
    if not after.assignment:
        after = after.replace(assignment=before.assignment)
    if after.assignment is before.assignment and after.kind.has_classes != before.kind.has_classes:
        return after.replace(assignment=before.assignment.with_part(target=None))
    return after
