"""What a tab keeps of an imported table, so that other columns can be tried without another upload."""

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.language import tr
from playground.files.cells import to_numbers
from playground.files.classes import short_name
from playground.files.column_choice import Choice, possible_inputs
from playground.files.columns import Extract, marked_as_test
from playground.scene import Kind, limits
from playground.scene.table import Table


def keep(frame: pd.DataFrame, choice: Choice, found: Extract) -> tuple[Table | None, str]:
    """The table, if it has a column to spare, and a sentence about any that there was no room for."""
    # A row that lacks one of these columns may have others. A sampled table stays that sample.
    rows = np.arange(len(frame)) if len(frame) <= limits.MAX_POINTS else found.rows
    label = np.zeros(len(rows))
    if choice.kind.has_classes:
        labels = frame[choice.target]
        label = (
            labels.iloc[rows]
            .map(dict(zip(labels.iloc[found.rows], found.label, strict=True)))
            .to_numpy(float)
        )
        rows, label = rows[~np.isnan(label)], label[~np.isnan(label)]
    on_axes = [*choice.inputs, choice.target][: 1 if choice.kind is Kind.ONE_INPUT else 2]
    spare = [name for name in possible_inputs(frame) if name not in (*choice.inputs, choice.target)]
    room = min(limits.MAX_KEPT_COLUMNS, limits.MAX_KEPT_CELLS // len(rows)) - len(on_axes)
    columns: dict[str, Floats] = {}
    for name in sorted([*on_axes, *spare[:room]], key=list(frame.columns).index):
        if name in on_axes or short_name(name) not in (*columns, *found.axis_names):
            numbers = to_numbers(frame[name].iloc[rows])
            columns[short_name(name)] = np.where(np.abs(numbers) <= limits.MAX_MAGNITUDE, numbers, np.nan)
    if len(columns) <= len(on_axes):
        return None, ""
    names = {"label_name": short_name(choice.target), "classes": found.classes}
    note = tr(
        "The axes will offer {count} of the {total:,} columns of numbers.",
        count=len(columns),
        total=len(on_axes) + len(spare),
    )
    return Table.of(columns, label, marked_as_test(frame, choice, rows), **names), note * (len(spare) > room)
