"""Edits to the panels of Side by side. They name one by its place, since a frozen one is large to send."""

from typing import Literal

from pydantic import Field

from core import UserError
from core.language import tr
from playground.edits.edit import Edit
from playground.scene import Panel, Scene
from playground.training import panels
from playground.training.fitting import Checkpoint


class SetPanel(Edit):
    """A place past the last adds the panel, and None removes the one that is there."""

    op: Literal["set_panel"] = "set_panel"
    index: int = Field(ge=0)
    panel: Panel | None

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        changed = list(scene.panels)
        changed[self.index : self.index + 1] = [self.panel] if self.panel else []
        return scene.replace(panels=changed)


class FreezePanel(Edit):
    op: Literal["freeze_panel"] = "freeze_panel"
    index: int = Field(ge=0)

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        if self.index >= len(scene.panels):
            raise UserError(tr("That panel has been removed."))
        shown = panels.find(scene, scene.panels[self.index], checkpoint).scene
        return SetPanel(index=self.index, panel=Panel(frozen=shown.plain())).apply(scene, checkpoint)


class BeforeAndAfter(Edit):
    """The fit as it is now, frozen, beside whatever it becomes."""

    op: Literal["before_and_after"] = "before_and_after"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return scene.replace(panels=(Panel(frozen=scene.plain()), Panel()))
