"""The points in a table's chosen columns, with an account of every row that gave none."""

import math
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core import UserError
from playground.files.cells import number_text, to_number, to_numbers
from playground.files.column_choice import Choice, role_column, suggest, suits_regression
from playground.files.table_rows import left_out_sentence
from playground.scene.labels import label_key
from playground.scene.limits import MAX_CLASSES, MAX_MAGNITUDE, MAX_NAME, MAX_POINTS

__all__ = ["Choice", "Extract", "TooManyPoints", "extract", "suggest", "suits_regression"]


class TooManyPoints(UserError):
    """The table is fine but too long: a random sample of it would do."""


@dataclass(frozen=True, eq=False)
class Extract:
    x: NDArray[np.float64]
    """(m, 2). For regression the second column is the target."""
    label: NDArray[np.int64]
    """Indices into `classes`; zeros for regression."""
    test: NDArray[np.bool_]
    axis_names: tuple[str, str]
    classes: tuple[str, ...]
    """Empty for regression."""
    dropped: tuple[str, ...]


def extract(frame: pd.DataFrame, choice: Choice, regression: bool, sample: bool = False) -> Extract:
    """The usable rows as points. With `sample`, a table that is too long gives a fixed random part."""
    chosen = (*choice.inputs, choice.target)
    _check_choice(frame, chosen, regression)
    x = np.column_stack([_numbers(frame[name]) for name in chosen[:2]])
    rows, dropped = _usable_rows(frame, chosen, x)
    label, classes = (
        (np.zeros(len(rows), np.int64), ()) if regression else _classes(frame[chosen[2]].iloc[rows])
    )

    if len(rows) > MAX_POINTS:
        if not sample:
            raise TooManyPoints(
                f"The table has {len(rows):,} usable rows, and the limit is {MAX_POINTS:,} points. "
                "Use a random sample, or a shorter file."
            )
        dropped.append(f"Left out {len(rows) - MAX_POINTS:,} of {len(rows):,} rows to keep a random sample.")
        kept = np.sort(np.random.default_rng(0).choice(len(rows), MAX_POINTS, replace=False))
        rows, label = rows[kept], label[kept]

    role = role_column(frame)
    test = np.zeros(len(rows), dtype=bool)
    if role and role not in chosen:
        test[:] = [label_key(str(value)) == "test" for value in frame[role].iloc[rows]]
    return Extract(x[rows], label, test, (_name(chosen[0]), _name(chosen[1])), classes, tuple(dropped))


def _check_choice(frame: pd.DataFrame, chosen: tuple[str, ...], regression: bool) -> None:
    if len(chosen) != (2 if regression else 3):
        raise UserError("Choose one input and a target." if regression else "Choose two inputs and a label.")
    for name in chosen:
        if name not in frame.columns:
            raise UserError(f"The table has no column “{name}”. Choose another.")
        if chosen.count(name) > 1:
            raise UserError(f"“{name}” is chosen twice. Choose a different column for each.")


def _numbers(column: pd.Series) -> NDArray[np.float64]:
    numbers = to_numbers(column)
    words = column[column.notna() & np.isnan(numbers)]
    if 2 * len(words) > column.count():
        raise UserError(
            f"“{column.name}” holds text such as “{_name(str(words.iloc[0]))}”, not numbers. "
            "Choose another column, or keep units and words out of its cells."
        )
    return numbers


def _usable_rows(
    frame: pd.DataFrame, chosen: tuple[str, ...], x: NDArray[np.float64]
) -> tuple[NDArray[np.intp], list[str]]:
    """Positions of the rows to keep. Each other row is counted once, under its first fault."""
    faults = {f"with no value for “{name}”": frame[name].isna().to_numpy() for name in chosen}
    for name, values in zip(chosen, x.T, strict=False):
        faults[f"where “{name}” is not a number"] = np.isnan(values)
        faults[f"where “{name}” is beyond ±{MAX_MAGNITUDE:g}"] = np.abs(values) > MAX_MAGNITUDE
    unit, places = ("line", frame.index) if frame.index.name == "line" else ("row", np.arange(len(frame)) + 1)
    usable = np.ones(len(frame), dtype=bool)
    dropped = []
    for reason, faulty in faults.items():
        if (usable & faulty).any():
            dropped.append(left_out_sentence(places[usable & faulty].tolist(), reason, unit))
            usable &= ~faulty
    if not usable.any():
        raise UserError(" ".join(["No row is usable.", *dropped, "Choose other columns."]))
    return np.flatnonzero(usable), dropped


def _classes(column: pd.Series) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    """Each row's class, and the classes under their commonest spellings."""
    codes, values = pd.factorize(column)
    spellings = [
        number_text(value + 0) if isinstance(value, float) else str(value) for value in values.tolist()
    ]
    names: dict[str, str] = {}
    for code in np.argsort(-np.bincount(codes), kind="stable"):
        names.setdefault(label_key(spellings[code]), spellings[code])
        if len(names) > MAX_CLASSES:
            raise UserError(
                f"“{column.name}” has {len(values):,} different values, and the limit is {MAX_CLASSES} "
                "classes. Choose another label, merge some classes, or switch to regression."
            )
    keys = sorted(names, key=lambda key: _natural_order(names[key]))
    classes = tuple(_name(names[key]) for key in keys)
    if len(set(classes)) < len(classes):
        raise UserError(
            f"Two classes in “{column.name}” share their first {MAX_NAME} characters. Shorten them."
        )
    indices = np.array([keys.index(label_key(spelling)) for spelling in spellings], dtype=np.int64)
    return indices[codes], classes


def _natural_order(name: str) -> tuple[float, list[float | str]]:
    """Numbers by value, then words, with "week 2" before "week 10"."""
    value = to_number(name)
    parts = enumerate(re.split(r"(\d+)", name.casefold()))
    return math.inf if math.isnan(value) else value, [float(part) if i % 2 else part for i, part in parts]


def _name(text: str) -> str:
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text).strip() or "?"
    return text if len(text) <= MAX_NAME else text[: MAX_NAME - 1] + "…"
