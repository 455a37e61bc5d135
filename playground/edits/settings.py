"""Edits to the model and to what is on screen."""

from typing import Any, Literal

from pydantic import Field

import core
from playground.edits.edit import Edit
from playground.scene import (
    Preset,
    Scene,
    Term,
    points,
)
from playground.training import presets
from playground.training.fitting import Checkpoint


class Tuning(Edit):
    """An edit that ends by changing some settings."""

    values: dict[str, Any] = Field(default={})

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        implied: dict[str, Any] = {}
        if self.values.keys() & {"degree", "lam", *presets.PLAIN_MODEL}:
            implied["preset"] = None
        if self.values.get("penalty") == "l1" and scene.optimizer not in core.optimizers_for("l1"):
            implied["optimizer"] = None
        changed = scene.replace(**implied | self.values)
        if changed.holdout != scene.holdout:
            return changed.replace(points=points.hold_out(changed.points, changed.holdout))
        return changed


class Set(Tuning):
    op: Literal["set"] = "set"


class Slide(Edit):
    """A slider's move: one of the scene's settings, or one of a lesson's knobs."""

    op: Literal["slide"] = "slide"
    name: str
    value: float

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        if self.name in scene.knobs:
            return scene.replace(knobs=scene.knobs | {self.name: self.value})
        return Set(values={self.name: self.value}).apply(scene, checkpoint)


class ToggleTerm(Edit):
    op: Literal["toggle_term"] = "toggle_term"
    powers: Term

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return scene.replace(without=sorted(set(scene.without) ^ {self.powers}), preset=None)


class UsePreset(Edit):
    op: Literal["preset"] = "preset"
    name: Preset

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return presets.find(scene, self.name, checkpoint).scene
