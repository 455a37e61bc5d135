"""Edits that put another scene in this one's place."""

from typing import Literal

from playground.edits.edit import Replacement
from playground.scene import (
    Scene,
    links,
)
from playground.training import presets
from playground.training.fitting import Checkpoint


class OpenLink(Replacement):
    op: Literal["open_link"] = "open_link"
    link: str

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return links.from_link(self.link)


class Load(Replacement):
    op: Literal["load"] = "load"
    scene: Scene

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return self.scene


class Import(Replacement):
    """Other points, with their own model, on the stage as the user has arranged it."""

    op: Literal["import"] = "import"
    scene: Scene

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        kept = ("after_edit", "view", "racers", "show_test", "show_training_loss", "panels")
        return self.scene.replace(**{name: getattr(scene, name) for name in kept})


class OpenLesson(Replacement):
    """A lesson chooses the view to open on, but not how the user likes to watch."""

    op: Literal["open_lesson"] = "open_lesson"
    link: str

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return links.from_link(self.link).replace(after_edit=scene.after_edit, panels=scene.panels)


class StartTour(Replacement):
    op: Literal["start_tour"] = "start_tour"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return presets.opening_scene().replace(panels=scene.panels)
