"""Writing an assignment, and doing one."""

from typing import Any, Literal

from pydantic import Field

from core import UserError
from core.language import tr
from playground.edits.edit import AlwaysAllowed, Replacement
from playground.scene import Assignment, Part, Scene, assignments
from playground.scene.assignments import handed_out, opened, saved
from playground.training import presets
from playground.training.fitting import Checkpoint


def _new_part(scene: Scene) -> Part:
    """Its points are locked, or easier ones would meet any target."""
    return Part(start=scene.plain(), locked=("points",))


class WriteAssignment(AlwaysAllowed):
    """Go back to writing the open one, or start one from this scene."""

    op: Literal["write_assignment"] = "write_assignment"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        if scene.assignment:
            return opened(saved(scene).blank().replace(mode="writing", current=scene.assignment.current))
        new = Assignment(parts=(_new_part(scene),), marked=True, mode="writing")
        return scene.replace(assignment=new, sketch=None)


class Amend(AlwaysAllowed):
    """Change fields of the assignment, and of one part. That may no longer be the open one."""

    op: Literal["amend"] = "amend"
    whole: dict[str, Any] = Field(default={})
    index: int = 0
    part: dict[str, Any] = Field(default={})

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        draft = saved(scene)
        amended = draft.replace(current=self.index).with_part(**self.part)
        return scene.replace(assignment=amended.replace(**self.whole | {"current": draft.current}))


class AddPart(AlwaysAllowed):
    """It starts from the scene as it stands."""

    op: Literal["add_part"] = "add_part"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        draft = saved(scene)
        parts = (*draft.parts, _new_part(draft.part.start))
        return opened(draft.replace(parts=parts, current=len(parts) - 1))


class RemovePart(AlwaysAllowed):
    op: Literal["remove_part"] = "remove_part"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        draft = saved(scene)
        parts = [part for index, part in enumerate(draft.parts) if index != draft.current]
        return opened(draft.replace(parts=parts, current=max(draft.current - 1, 0)))


class TryAssignment(AlwaysAllowed):
    op: Literal["try_assignment"] = "try_assignment"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return opened(saved(handed_out(scene)).replace(mode="trying"))


class GoToPart(AlwaysAllowed):
    op: Literal["go_to_part"] = "go_to_part"
    index: int

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return opened(saved(scene).replace(current=self.index, revealed=False))


class Enrol(AlwaysAllowed):
    op: Literal["enrol"] = "enrol"
    text: str = ""

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        if not assignments.student_key(self.text):
            raise UserError(tr("Type your name or student id first."))
        return opened(saved(scene).replace(student=" ".join(self.text.split()), answers=()))


class WriteAnswer(AlwaysAllowed):
    """Undo leaves it in place, so it meets earlier scenes too. It changes only the work that it names."""

    op: Literal["write_answer"] = "write_answer"
    name: str
    index: int
    text: str = ""

    @classmethod
    def on(cls, work: Assignment, text: str = "") -> WriteAnswer:
        return cls(name=f"{assignments.identity(work)} {work.student}", index=work.current, text=text)

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        work = scene.posed
        if not work or self.on(work).name != self.name:
            return scene
        answered = work.replace(current=self.index).with_answer(text=self.text)
        return scene.replace(assignment=answered.replace(current=work.current))


class Reveal(AlwaysAllowed):
    op: Literal["reveal"] = "reveal"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return scene.replace(assignment=scene.assignment and scene.assignment.replace(revealed=True))


class Restart(Replacement):
    """This part's points and settings. What the student has written stays."""

    op: Literal["restart"] = "restart"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return (
            opened(saved(scene).with_answer(changes={}).replace(revealed=False))
            if scene.assignment
            else scene
        )


class Leave(Replacement):
    op: Literal["leave"] = "leave"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        # The student's own points would show their test score at once.
        return presets.opening_scene() if scene.for_marks else scene.replace(assignment=None)
