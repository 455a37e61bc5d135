"""Everything a user can do to a scene. Each edit is a small value that makes the next scene from this one."""

from string import ascii_uppercase
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

import core
from core import UserError
from core.datasets import DATASETS
from playground.scene import (
    TEST,
    TRAINING,
    Column,
    Frozen,
    Kind,
    Label,
    Many,
    Points,
    Preset,
    Scene,
    Source,
    Term,
    exercises,
    limits,
    links,
    points,
    reason,
    sources,
    starters,
)
from playground.scene.points import Spot
from playground.scene.table import GONE, Table, with_columns
from playground.training import fitting, presets
from playground.training.fitting import Checkpoint, unwatched


class Edit(Frozen):
    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        raise NotImplementedError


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


class ZoomIn(Tuning):
    """Erase any points at these spots, and fit the axes to the rest."""

    op: Literal["zoom_in"] = "zoom_in"
    erase: Column[Spot] = ()

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        erased = set(self.erase)
        kept = points.from_rows(row for row in points.rows(scene.points) if row[:2] not in erased)
        axes = (
            starters.axes_around(kept, [axis.name for axis in scene.axes], scene.kind)
            if kept.x1
            else scene.axes
        )
        return super().apply(scene.replace(points=kept, axes=axes), checkpoint)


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


class Generate(Edit):
    op: Literal["generate"] = "generate"
    source: Source

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        fresh = starters.generated(scene, self.source)
        # A preset follows the user to another data set.
        return presets.find(fresh, scene.preset, checkpoint).scene if scene.preset else fresh


class Redraw(Edit):
    """Another count, noise or seed. Everything but the points stays as it is, to compare."""

    op: Literal["redraw"] = "redraw"
    source: Source

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        drawn = points.hold_out(points.from_rows(sources.draw(self.source)), scene.holdout)
        axes = [
            axis.replace(low=min(axis.low, *values), high=max(axis.high, *values))
            for axis, values in zip(scene.axes, (drawn.x1, drawn.x2), strict=True)
        ]
        return scene.replace(points=drawn, axes=axes, source=self.source, preset=None)


class MoreData(Tuning):
    """More points from the scene's source, on top of those already there."""

    op: Literal["more_data"] = "more_data"

    @staticmethod
    def count(scene: Scene) -> int:
        """Enough to make a visible difference to this model: twenty points a term, or four times as many."""
        have = len(scene.points.x1)
        wanted = max(20 * scene.terms - have, 3 * have)
        room = min(limits.MAX_GENERATED_POINTS, limits.MAX_POINTS - have) if sources.in_use(scene) else 0
        return min(wanted, room)

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        if not scene.source or self.count(scene) < 2:
            raise UserError("There is no source to draw more points from. Place them by hand.")
        seed = (scene.source.seed + len(scene.points.x1) + 1) % (limits.MAX_SEED + 1)
        drawn = sources.draw(scene.source.replace(count=self.count(scene), seed=seed))
        larger = scene.replace(points=points.add(scene.points, drawn, scene.holdout), preset=None)
        return super().apply(larger, checkpoint)


class SwitchModel(Edit):
    """To another kind of model. The user's own points stay; generated ones are replaced."""

    op: Literal["switch_model"] = "switch_model"
    kind: Kind

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        if self.kind == scene.kind:
            return scene
        if sources.untouched(scene):
            name = next(name for name in starters.TITLES if Kind.of(DATASETS[name]) is self.kind)
            return Generate(source=starters.usual_source(name)).apply(scene, checkpoint)
        changes: dict[str, Any] = {"kind": self.kind, "without": (), "source": None, "preset": None}
        if self.kind is Kind.ONE_INPUT:
            changes |= self._on_two_heights(scene)
        elif self.kind is Kind.CLASSIFICATION and scene.kind is Kind.ONE_INPUT:
            # As a second input, the label would give every answer away.
            changes["points"] = scene.points.replace(x2=[0] * len(scene.points.x2))
            changes["axes"] = scene.axes[0], Scene().axes[1]
        return scene.replace(**changes)

    @staticmethod
    def _on_two_heights(scene: Scene) -> dict[str, Any]:
        if len(scene.classes) > 2:
            raise UserError("One input tells only two classes apart. Remove the others under Names and axes.")
        heights, label, name = scene.points.x2, scene.points.label, "y"
        if scene.kind is Kind.REGRESSION and set(heights) <= {0, 1}:
            label, name = tuple(map(int, heights)), scene.axes[1].name
        elif scene.kind is Kind.REGRESSION and not any(label):
            raise UserError("These points have no classes. One input needs every target to be 0 or 1.")
        axes = scene.axes[0], starters.label_axis(name)
        return {"points": scene.points.replace(x2=label, label=label), "axes": axes}


class UseColumns(Edit):
    """Other columns of the imported table, which the answer fills in."""

    op: Literal["columns"] = "columns"
    columns: Many[str] = Field(min_length=1, max_length=2)
    table: Table | None = None

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        if not self.table:
            raise UserError(GONE)
        return with_columns(scene, self.table, self.table.columns(), self.columns)


class Pin(Edit):
    op: Literal["pin"] = "pin"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return scene.replace(pinned=scene.plain(), view="pinned")


class Reveal(Edit):
    op: Literal["reveal"] = "reveal"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return scene.replace(exercise=scene.exercise and scene.exercise.replace(revealed=True))


class Replacement(Edit):
    """An edit that puts a whole scene in this one's place, which no exercise can lock."""


class Restart(Replacement):
    op: Literal["restart"] = "restart"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        exercise = scene.exercise
        return exercise.start.replace(exercise=exercise.replace(revealed=False)) if exercise else scene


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
        kept = ("after_edit", "view", "racers", "show_test", "show_training_loss", "pinned")
        return self.scene.replace(**{name: getattr(scene, name) for name in kept})


class OpenLesson(Replacement):
    """A lesson chooses the view to open on, but not how the user likes to watch."""

    op: Literal["open_lesson"] = "open_lesson"
    link: str

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return links.from_link(self.link).replace(after_edit=scene.after_edit, pinned=scene.pinned)


class StartTour(Replacement):
    op: Literal["start_tour"] = "start_tour"

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        return presets.opening_scene().replace(pinned=scene.pinned)


_EDITS: TypeAdapter[Edit] = TypeAdapter(
    Annotated[
        Add
        | Move
        | Clear
        | AddClass
        | RemoveClass
        | Set
        | ZoomIn
        | Slide
        | ToggleTerm
        | UsePreset
        | Generate
        | Redraw
        | MoreData
        | SwitchModel
        | UseColumns
        | Pin
        | Reveal
        | Restart
        | OpenLink
        | Load
        | Import
        | OpenLesson
        | StartTour,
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
            if not isinstance(edit, Replacement) and (lock := exercises.broken_lock(scene, changed)):
                raise UserError(f"This exercise locks {lock}.")
            scene = changed
        except (UserError, ValidationError) as error:
            refusal = reason(error)
    return scene, refusal
