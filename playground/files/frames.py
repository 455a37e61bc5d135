"""Rows of cells as a DataFrame: which columns are numbers, and with which decimal mark."""

from typing import Any

import numpy as np
import pandas as pd

from core import UserError
from core.arrays import Ints
from core.language import tr
from playground.files.cells import MARKS, MISSING, number_text, unprotect
from playground.files.grid import Grid
from playground.scene.limits import MAX_CLASSES


def build_frame(
    grid: Grid, rows: Ints, headings: list[str], decimal: str | None, separator: str | None, keep_na: bool
) -> tuple[pd.DataFrame, str, list[str], set[str]]:
    """The frame, its decimal mark, sentences about stray words, and the columns with NA among words."""
    lines, columns = grid.lines[rows], _named_columns(grid, rows, headings)
    unreadable = np.isnan(grid.readings)
    # 1,5 proves the comma, and 1,234 proves nothing.
    proofs = dict(zip(MARKS, ~unreadable & unreadable[::-1], strict=True))
    marks = {
        name: {decimal} if decimal else {mark for mark in MARKS if proofs[mark][codes].any()}
        for name, codes in columns.items()
    }
    table_marks = set[str]().union(*marks.values())
    missing = MISSING - {"NA"} if keep_na else MISSING
    values, notes, with_na = {}, [], set()
    for name, proven in marks.items():
        codes, proven = columns.pop(name), proven or table_marks
        if len(proven) != 1:
            # Semicolons are what spreadsheets write where 1.234 is a thousand.
            _check_unambiguous(grid, codes, lines, points_too=separator == ";" or bool(proven))
        values[name], strays, has_na = _column(grid, codes, int(proven == {","}), missing)
        if has_na:
            with_na.add(name)
        if len(strays):
            first = strays[0]
            note = tr(
                "In “{name}”, words among the numbers count as missing: {count:,} in all, "
                "the first “{word}” on line {line}.",
                name=name,
                count=len(strays),
                word=grid.texts[codes[first]][:40],
                line=lines[first],
            )
            notes.append(note)
    frame = pd.DataFrame(values, copy=False)
    frame.index = pd.Index(lines, name="line")
    return frame, "," if table_marks == {","} else ".", notes, with_na


def _named_columns(grid: Grid, rows: Ints, headings: list[str]) -> dict[str, Ints]:
    """Each column that has a name or a value, under a name of its own."""
    columns: dict[str, Any] = {}
    for index, heading in enumerate(headings):
        codes = grid.column(index, rows)
        if heading or grid.is_filled[codes].any():
            name = heading = heading or f"Column {len(columns) + 1}"
            copy = 1
            while name in columns:
                name = f"{heading} ({(copy := copy + 1)})"
            columns[name] = codes
    return columns


def _check_unambiguous(grid: Grid, codes: Ints, lines: Ints, points_too: bool) -> None:
    point, comma = np.abs(grid.readings[:, codes])
    for row in np.flatnonzero((point > comma) | ((point < comma) & points_too))[:1]:
        either, other = map(number_text, grid.readings[:, codes[row]])
        raise UserError(
            tr(
                "“{text}” on line {line:,} could be {either} or {other}. Choose the decimal mark.",
                text=grid.texts[codes[row]],
                line=lines[row],
                either=either,
                other=other,
            )
        )


def _column(grid: Grid, codes: Ints, comma: int, missing: set[str]) -> tuple[Any, Ints, bool]:
    """Numbers or text, where words were dropped from among numbers, and whether NA is among words."""
    values, strays = grid.readings[comma][codes], np.flatnonzero(grid.is_word[codes])
    unread = np.isnan(values)
    values[unread] = grid.readings[1 - comma][codes[unread]]
    count = np.count_nonzero(grid.is_number[codes])
    # With few distinct values, as in 1, 2 and "3+", the words may be classes.
    if count and (
        not len(strays) or (count >= 4 * len(strays) and pd.Series(values).nunique() > MAX_CLASSES)
    ):
        whole = np.all(values == np.round(values)) and np.abs(values).max() < 2**53
        return values.astype(np.int64) if whole else values, strays, False
    places, distinct = pd.factorize(codes)
    texts = grid.texts.iloc[distinct].tolist()
    names = [None if text in missing else unprotect(text) for text in texts]
    if count >= len(strays):  # One spelling for each number, so that it can still be an input.
        is_number = ~np.isnan(values)
        for place, value in dict(
            zip(places[is_number].tolist(), values[is_number].tolist(), strict=True)
        ).items():
            names[place] = number_text(value)
    return pd.Series(names).array.take(places), strays[:0], "NA" in texts
