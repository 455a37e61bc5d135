"""The rest of an imported table. The tab keeps it beside the scene, so that no link or file can carry it."""

import base64
from collections.abc import Sequence

import numpy as np
from pydantic import Field

from core import UserError
from core.arrays import Bools, Floats
from core.language import later, tr
from playground.scene import limits, points, starters
from playground.scene.kinds import Kind
from playground.scene.scene import Frozen, Many, Name, Scene

GONE = later("This tab has no table with these axes among its columns. Import one from the Data menu.")


class Table(Frozen):
    names: Many[Name] = Field(max_length=limits.MAX_KEPT_COLUMNS)  # Of the columns of numbers.
    missing: Many[int] = Field(max_length=limits.MAX_KEPT_COLUMNS)  # Cells, in each of them.
    label_name: Name
    classes: Many[Name] = Field(max_length=limits.MAX_CLASSES)
    credit: str = Field(default="", max_length=limits.MAX_QUESTION)
    # Each column, the labels, and 1 for each test point. The stage sends these only when they are needed.
    cells: str = ""

    @classmethod
    def of(cls, columns: dict[str, Floats], label: Floats, test: Bools, **names: object) -> Table:
        packed = base64.b64encode(np.array([*columns.values(), label, test], dtype="<f8").tobytes())
        missing = [int(np.isnan(column).sum()) for column in columns.values()]
        return cls.model_validate(
            {"names": list(columns), "missing": missing, "cells": packed.decode(), **names}
        )

    def columns(self) -> Floats:
        try:
            return np.frombuffer(base64.b64decode(self.cells), "<f8").reshape(len(self.names) + 2, -1)
        except ValueError:
            raise UserError(tr(GONE)) from None

    def in_use(self, scene: Scene) -> tuple[str, ...]:
        """The columns on the scene's axes, or none if the scene is no longer of this table."""
        shown = tuple(axis.name for axis in scene.axes[: 1 if scene.kind is Kind.ONE_INPUT else 2])
        labelled = bool(self.classes) or not scene.kind.has_classes
        return shown if labelled and set(shown) <= set(self.names) else ()


def with_columns(scene: Scene, table: Table, columns: Floats, chosen: Sequence[str]) -> Scene:
    """The scene's model on these of `table.columns()`. One column alone is classification on one input."""
    if not (set(chosen) <= set(table.names) and columns.size):
        raise UserError(tr(GONE))
    *numbers, label, test = columns
    classes = scene.classes
    if len(classes) < len(table.classes):
        label = _without_removed_classes(label, table.classes, classes)
    x = [numbers[table.names.index(name)] for name in chosen]
    kind = Kind.ONE_INPUT if len(chosen) == 1 else Kind.CLASSIFICATION
    place = np.column_stack([*x, label][:2])
    usable = ~np.isnan(place).any(axis=1) & ~np.isnan(label)
    if not usable.any():
        raise UserError(tr("No row has a number in both of those columns."))
    fresh = starters.tabulated(
        place[usable],
        label[usable].astype(np.intp),
        test[usable] == 1,
        [*chosen, table.label_name][:2],
        classes,
        kind if scene.kind.has_classes else scene.kind,
    )
    return scene.replace(
        kind=fresh.kind,
        points=points.hold_out(fresh.points, scene.holdout),
        axes=fresh.axes,
        without=scene.without if fresh.kind == scene.kind else (),
        source=None,
        credit=table.credit,
        preset=None,
    )


def _without_removed_classes(label: Floats, before: Sequence[str], now: Sequence[str]) -> Floats:
    if not set(now) <= set(before):
        raise UserError(
            tr("Classes were both removed and renamed, so the table's rows no longer match them.")
        )
    return np.array([now.index(name) if name in now else np.nan for name in before])[label.astype(np.intp)]
