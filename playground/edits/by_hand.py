"""Edits to the points and classes, one at a time."""

from string import ascii_uppercase
from typing import Literal

from core.datasets import DATASETS
from playground.edits.edit import Edit
from playground.scene import (
    TEST,
    TRAINING,
    Column,
    Label,
    Points,
    Scene,
    limits,
    points,
)
from playground.scene.points import Spot
from playground.training import fitting
from playground.training.fitting import Checkpoint


class Add(Edit):
    op: Literal["add"] = "add"
    spots: Column[Spot]
    label: Label
    test: bool = False

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        new = [(*spot, self.label, TEST if self.test else TRAINING) for spot in self.spots]
        # Side by side's panels take no clicks, and would replace the plot as soon as there was a fit.
        view = "cost" if scene.view == "three" and fitting.what_is_missing(scene) else scene.view
        return scene.replace(points=points.add(scene.points, new, scene.holdout), view=view)


class Move(Edit):
    """With no `to`, the point is erased."""

    op: Literal["move"] = "move"
    spot: Spot
    label: Label
    to: Spot | None

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return scene.replace(points=points.move(scene.points, self.spot, self.label, self.to))


class Clear(Edit):
    op: Literal["clear"] = "clear"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        holdout = 0 if scene.holdout == limits.TRIAL_SHARE else scene.holdout
        return scene.replace(
            points=Points(), source=None, credit="", preset=None, show_test=False, holdout=holdout
        )


class AddClass(Edit):
    op: Literal["add_class"] = "add_class"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        taken = {name.strip().upper() for name in scene.classes}
        if all(name.isdecimal() for name in taken):
            return scene.replace(classes=(*scene.classes, str(max(map(int, taken)) + 1)))
        name = next(letter for letter in ascii_uppercase[len(scene.classes) :] if letter not in taken)
        return scene.replace(classes=(*scene.classes, name))


class RemoveClass(Edit):
    """Remove a class, with its points."""

    op: Literal["remove_class"] = "remove_class"
    label: Label

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        kept = [
            (x1, x2, label - (label > self.label), role)
            for x1, x2, label, role in points.rows(scene.points)
            if label != self.label
        ]
        classes = [name for label, name in enumerate(scene.classes) if label != self.label]
        # The source's test points would now be numbered differently.
        intact = scene.source and self.label >= len(DATASETS[scene.source.name].classes)
        return scene.replace(
            points=points.from_rows(kept), classes=classes, source=scene.source if intact else None
        )
