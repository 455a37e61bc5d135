"""The points in a table's chosen columns, with an account of every row that gave none."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core import UserError
from core.language import later, sentences, tr
from playground.files.cells import to_numbers
from playground.files.classes import find_classes, merges_case, short_name
from playground.files.column_choice import Choice, role_column, suggest
from playground.files.table_rows import LEFT_OUT, left_out_sentence
from playground.scene import Kind
from playground.scene.labels import label_key
from playground.scene.limits import MAX_MAGNITUDE, MAX_POINTS

__all__ = ["Choice", "Extract", "TooManyPoints", "extract", "merges_case", "suggest"]


class TooManyPoints(UserError):
    """The table is fine but too long: a random sample of it would do."""


@dataclass(frozen=True, eq=False)
class Extract:
    x: NDArray[np.float64]
    """(m, 2). With one input, the second column is the target or the label."""
    label: NDArray[np.int64]
    """Indices into `classes`; zeros for regression."""
    test: NDArray[np.bool_]
    axis_names: tuple[str, str]
    classes: tuple[str, ...]
    """Empty for regression."""
    notes: tuple[str, ...]
    """Sentences about rows that were left out, and about labels that differ only by case."""
    rows: NDArray[np.intp]
    """Each point's position in the table."""


def extract(
    frame: pd.DataFrame,
    choice: Choice,
    sample: bool = False,
    merge_case: bool | None = None,
    account: str = LEFT_OUT,
) -> Extract:
    """The usable rows as points. With `sample`, a table that is too long gives a fixed random part.

    `account` is the sentence that tells of rows that are not usable.
    """
    chosen = (*choice.inputs, choice.target)
    _check_choice(frame, chosen, choice.kind)
    x = np.column_stack(
        [_numbers(frame[name]) for name in (choice.inputs if choice.kind.has_classes else chosen)]
    )
    rows, notes = _usable_rows(frame, chosen, x, account)
    label, classes = np.zeros(len(rows), np.int64), tuple[str, ...]()
    if choice.kind.has_classes:
        label, classes, about_case = find_classes(frame[choice.target].iloc[rows], merge_case, choice.kind)
        notes = about_case + notes

    if len(rows) > MAX_POINTS:
        if not sample:
            raise TooManyPoints(
                tr(
                    "The table has {count:,} usable rows, and the limit is {most:,} points. "
                    "Use a random sample, or a shorter file.",
                    count=len(rows),
                    most=MAX_POINTS,
                )
            )
        count, total = len(rows) - MAX_POINTS, len(rows)
        notes.append(
            tr("Left out {count:,} of {total:,} rows to keep a random sample.", count=count, total=total)
        )
        kept = np.sort(np.random.default_rng(0).choice(len(rows), MAX_POINTS, replace=False))
        rows, label = rows[kept], label[kept]

    test = marked_as_test(frame, choice, rows)
    x = x.take(rows, axis=0)
    x = np.column_stack([x, label]) if choice.kind is Kind.ONE_INPUT else x
    return Extract(
        x, label, test, (short_name(chosen[0]), short_name(chosen[1])), classes, tuple(notes), rows
    )


def marked_as_test(frame: pd.DataFrame, choice: Choice, rows: NDArray[np.intp]) -> NDArray[np.bool_]:
    role = role_column(frame)
    test = np.zeros(len(rows), dtype=bool)
    if role and role not in (*choice.inputs, choice.target):
        roles = frame[role].iloc[rows]
        test[:] = roles.isin([value for value in roles.unique() if label_key(str(value)) == "test"])
    return test


def _check_choice(frame: pd.DataFrame, chosen: tuple[str, ...], kind: Kind) -> None:
    if len(chosen) != kind.inputs + 1:
        advice = {
            Kind.CLASSIFICATION: tr("Choose two inputs and a label."),
            Kind.ONE_INPUT: tr("Choose one input and a label."),
            Kind.REGRESSION: tr("Choose one input and a target."),
        }
        raise UserError(advice[kind])
    for name in chosen:
        if name not in frame.columns:
            raise UserError(tr("The table has no column “{name}”. Choose another.", name=name))
        if chosen.count(name) > 1:
            raise UserError(tr("“{name}” is chosen twice. Choose a different column for each.", name=name))


def _numbers(column: pd.Series) -> NDArray[np.float64]:
    numbers = to_numbers(column)
    is_word = np.isnan(numbers) & column.notna().to_numpy()
    if is_word.any() and 2 * is_word.sum() > column.count():
        example = short_name(str(column.iloc[is_word.argmax()]))
        raise UserError(
            tr(
                "“{name}” holds text such as “{example}”, not numbers. "
                "Choose another column, or keep units and words out of its cells.",
                name=column.name,
                example=example,
            )
        )
    return numbers


def _usable_rows(
    frame: pd.DataFrame, chosen: tuple[str, ...], x: NDArray[np.float64], account: str
) -> tuple[NDArray[np.intp], list[str]]:
    """Positions of the rows to keep. Each other row is counted once, under its first fault."""
    faults = [
        (later("{rows} with no value for “{name}”"), name, frame[name].isna().to_numpy()) for name in chosen
    ]
    for name, values in zip(chosen, x.T, strict=False):
        faults.append((later("{rows} where “{name}” is not a number"), name, np.isnan(values)))
        faults.append(
            (later("{rows} where “{name}” is beyond ±{most:g}"), name, np.abs(values) > MAX_MAGNITUDE)
        )
    in_file = frame.index.name == "line"
    places = np.asarray(frame.index) if in_file else np.arange(len(frame)) + 1
    usable = np.ones(len(frame), dtype=bool)
    dropped = []
    for reason, name, faulty in faults:
        if (usable & faulty).any():
            where = places[usable & faulty]
            dropped.append(left_out_sentence(where, reason, in_file, account, name=name, most=MAX_MAGNITUDE))
            usable &= ~faulty
    if not usable.any():
        raise UserError(sentences(tr("No row is usable."), *dropped, tr("Choose other columns.")))
    return np.flatnonzero(usable), dropped
