"""A notebook's arrays, tables, files and links as a scene, and the scene's classes as labels again."""

import os
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core import UserError
from core.arrays import Labels, as_column, as_inputs
from core.language import later, listed, sentences, tr, tr_count
from playground.files import columns, kept_table
from playground.files.classes import short_name
from playground.files.tables import open_table
from playground.scene import Kind, Scene, limits, links, starters
from playground.scene.table import Table


@dataclass(frozen=True)
class Data:
    scene: Scene
    table: Table | None = None
    label_name: str = "y"
    labels: dict[str, Any] = field(default_factory=dict)  # What each class was in the user's own y.

    def labels_of(self, scene: Scene, classes: Labels) -> Labels:
        """The user's own label for each of these, or else a number where the names are A, B… or numbers."""
        names = np.array(scene.classes)
        if set(names[classes]) <= self.labels.keys():
            return np.array([self.labels[name] for name in names[classes]])
        if "".join(names) == ascii_uppercase[: len(names)]:
            return classes
        try:
            return np.asarray(pd.to_numeric(names))[classes]
        except ValueError:
            return np.asarray(names[classes])

    def columns_of(self, scene: Scene) -> list[str]:
        names = [axis.name for axis in scene.axes]
        if scene.kind is not Kind.CLASSIFICATION:
            return names
        return [*names, self.label_name if self.labels.keys() & set(scene.classes) else "y"]


def from_arrays(x: ArrayLike | None, y: ArrayLike | None, kind: Kind | None) -> Data:
    if x is None and y is None:
        return Data(Scene())
    if x is None or y is None:
        raise UserError(
            tr(
                'Give both x and y, as in Playground(table[["height", "weight"]], table["species"]). '
                "For a file or a link, use Playground.open."
            )
        )
    inputs = as_inputs(x)
    count, width = inputs.shape
    target = pd.Series(as_column(y, count)).infer_objects()
    if width > 2:
        fault = tr("x has {width} columns, and the plot has room for two inputs.", width=width)
        has_ones = (inputs == 1).all(axis=0).any()
        advice = tr("Leave out the column of ones.") if has_ones else tr("Choose one or two.")
        raise UserError(sentences(fault, advice))
    if not 0 < count <= limits.MAX_POINTS:
        raise UserError(
            tr("x has {count:,} rows. It needs from 1 to {most:,}.", count=count, most=limits.MAX_POINTS)
        )
    if target.isna().any():
        raise UserError(
            tr("y has no value in row {row}. Drop that row, or fill it in.", row=target.isna().argmax())
        )
    names = [*_names(x, ["x₁", "x₂"] if width == 2 else ["x"]), *_names(y, ["y"])]
    if len(set(names)) < len(names):
        raise UserError(
            tr("The inputs and y need different names, but they are {names}.", names=listed(names))
        )
    frame = pd.DataFrame(inputs, columns=names[:-1]).assign(**{names[-1]: target})
    choice = columns.Choice(kind or _likeliest_kind(width, target), tuple(names[:-1]), names[-1])
    if choice.kind.inputs != width:
        raise UserError(
            tr_count(
                "x has {count} column, and {kind} takes {inputs}.",
                "x has {count} columns, and {kind} takes {inputs}.",
                width,
                kind=choice.kind,
                inputs=choice.kind.inputs,
            )
        )
    found = columns.extract(frame, choice, merge_case=False, account=later("It has {rows} ({places})."))
    if len(found.rows) < count:
        raise UserError(sentences(tr("Some rows cannot be used."), *found.notes))
    return _tabulated(frame, choice, found)


def _names(values: Any, otherwise: list[str]) -> list[str]:
    """A DataFrame's or a Series' own, if it has any."""
    names = list(getattr(values, "columns", [getattr(values, "name", None)]))
    return (
        [short_name(name) for name in names]
        if all(isinstance(name, str) and name for name in names)
        else otherwise
    )


def _likeliest_kind(width: int, target: pd.Series) -> Kind:
    if width == 2:
        return Kind.CLASSIFICATION
    measured = pd.api.types.is_numeric_dtype(target) and target.nunique() > 2
    return Kind.REGRESSION if measured else Kind.ONE_INPUT


def from_source(source: str | os.PathLike[str]) -> Data:
    if not isinstance(source, str | os.PathLike):
        raise UserError(
            tr("Playground.open takes a link or a file's path. For a table in memory, use Playground(x, y).")
        )
    if scene := links.from_address(str(source)):
        return Data(scene)
    path = Path(source).expanduser()
    try:
        with path.open("rb") as file:
            data = file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        name = short_name(str(source))
        raise UserError(
            tr(
                "“{name}” is not a scene's link, nor a file to read: {reason}.",
                name=name,
                reason=error.strerror,
            )
        ) from None
    if path.suffix.lower() == ".json":
        return Data(links.from_file(data))
    opened = open_table(data, path.name)
    choice = columns.suggest(opened.frame)
    found = columns.extract(opened.frame, choice)
    if notes := [*found.notes, *opened.skipped]:
        warnings.warn(sentences(*notes), stacklevel=3)
    return _tabulated(opened.frame, choice, found)


def _tabulated(frame: pd.DataFrame, choice: columns.Choice, found: columns.Extract) -> Data:
    scene = starters.tabulated(found.x, found.label, found.test, found.axis_names, found.classes, choice.kind)
    _, firsts = np.unique(found.label, return_index=True)
    values = frame[choice.target].iloc[found.rows[firsts]].tolist()
    # A file's class may have several spellings, and its name is the commonest.
    labels = {
        name: name if isinstance(value, str) and frame.index.name == "line" else value
        for name, value in zip(found.classes, values, strict=False)
    }
    return Data(scene, kept_table.keep(frame, choice, found)[0], choice.target, labels)
