"""Edits that bring other points, or use these in another way."""

from typing import Any, Literal

from pydantic import Field

from core import UserError
from core.datasets import DATASETS
from core.language import tr
from playground.edits.edit import Edit
from playground.edits.settings import Tuning
from playground.scene import (
    Column,
    Kind,
    Many,
    Scene,
    Source,
    limits,
    points,
    sources,
    starters,
)
from playground.scene.points import Spot
from playground.scene.table import GONE, Table, with_columns
from playground.training import presets
from playground.training.fitting import Checkpoint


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
        return starters.redrawn(scene, self.source)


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
            raise UserError(tr("There is no source to draw more points from. Place them by hand."))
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
            raise UserError(
                tr("One input tells only two classes apart. Remove the others under Names and axes.")
            )
        heights, label, name = scene.points.x2, scene.points.label, "y"
        if scene.kind is Kind.REGRESSION and set(heights) <= {0, 1}:
            label, name = tuple(map(int, heights)), scene.axes[1].name
        elif scene.kind is Kind.REGRESSION and not any(label):
            raise UserError(tr("These points have no classes. One input needs every target to be 0 or 1."))
        axes = scene.axes[0], starters.label_axis(name)
        return {"points": scene.points.replace(x2=label, label=label), "axes": axes}


class UseColumns(Edit):
    """Other columns of the imported table, which the answer fills in."""

    op: Literal["columns"] = "columns"
    columns: Many[str] = Field(min_length=1, max_length=2)
    table: Table | None = None

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        if not self.table:
            raise UserError(tr(GONE))
        return with_columns(scene, self.table, self.table.columns(), self.columns)
