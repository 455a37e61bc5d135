"""A user's file as a table, with the settings that were used to read it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from core import UserError
from playground.files import cells, delimited, workbooks
from playground.files.delimited import ENCODINGS, SEPARATORS
from playground.files.table_rows import TableRows, find_rows, left_out_sentence
from playground.scene.limits import MAX_CLASSES, MAX_FILE_BYTES

__all__ = ["ENCODINGS", "SEPARATORS", "OpenedFile", "open_table", "read_table"]

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected Office file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
}


@dataclass(frozen=True, eq=False)
class OpenedFile:
    frame: pd.DataFrame
    """Indexed by line in the file, so that messages can point there."""
    encoding: str | None
    separator: str | None
    header_row: int
    """Counted from 1; 0 when there is no header."""
    decimal: str
    sheet: str | None
    sheets: tuple[str, ...]
    skipped: tuple[str, ...]
    """Sentences that count and explain what was left out."""


def read_table(data: bytes, name: str) -> pd.DataFrame:
    """The table in a file. Numeric columns come back numeric."""
    return open_table(data, name).frame.reset_index(drop=True)


def open_table(
    data: bytes,
    name: str,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> OpenedFile:
    """Read a text file or a workbook, working out each setting that is None."""
    _check_file(data, name)
    sheets: tuple[str, ...] = ()
    if data.startswith(b"PK\x03\x04"):
        encoding = separator = None
        rows, sheet, sheets = workbooks.read_sheet(data, sheet)
        empty = [line for line in range(1, max(rows, default=0)) if line not in rows]
    else:
        sheet = None
        text, encoding = delimited.decode(data, encoding)
        separator = separator or delimited.find_separator(text)
        rows, empty = delimited.split(text, separator)
    layout = find_rows(rows, header_row, by_position=separator in (" ", "  "))
    frame, decimal, unreadable = _build_frame(layout, decimal, separator)
    blank = [left_out_sentence(empty, "with nothing in any cell")] if empty else []
    skipped = (*layout.skipped, *blank, *unreadable)
    return OpenedFile(frame, encoding, separator, layout.header_row, decimal, sheet, sheets, skipped)


def _check_file(data: bytes, name: str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise UserError(
            f"The file is over the limit of {MAX_FILE_BYTES / 1e6:.0f} MB. "
            "Keep only the columns you need, or fewer rows."
        )
    if not data.strip():
        raise UserError("The file is empty. Choose one with a table in it.")
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise UserError(f"The file is {kind}. Save the table as CSV, or as .xlsx without a password.")
    if PurePath(name).suffix.lower() in (".json", ".html", ".xml"):
        raise UserError(f"A {PurePath(name).suffix} file is not a table. Save the table as CSV or .xlsx.")


def _build_frame(
    layout: TableRows, decimal: str | None, separator: str | None
) -> tuple[pd.DataFrame, str, list[str]]:
    """The frame, its decimal mark, and sentences about stray words among its numbers."""
    lines = list(layout.body)
    columns = _named_columns(layout)
    marks = {
        name: {decimal} if decimal else cells.decimal_marks(set(texts)) for name, texts in columns.items()
    }
    table_marks = set[str]().union(*marks.values())
    values, notes = {}, []
    for name, texts in columns.items():
        mark = _decimal_mark(texts, lines, marks[name] or table_marks, separator)
        values[name], strays = _read_column(texts, mark)
        if strays:
            notes.append(
                f"In “{name}”, words among the numbers count as missing: {len(strays):,} in all, "
                f"the first “{texts[strays[0]][:40]}” on line {lines[strays[0]]}."
            )
    frame = pd.DataFrame(values).set_axis(pd.Index(lines, name="line"))
    return frame, "," if table_marks == {","} else ".", notes


def _named_columns(layout: TableRows) -> dict[str, list[str]]:
    """Each column that has a name or a value, under a name of its own."""
    columns: dict[str, list[str]] = {}
    uses: Counter[str] = Counter()
    for index, heading in enumerate(layout.names):
        texts = [row[index] if index < len(row) else "" for row in layout.body.values()]
        if heading or any(texts):
            name = heading = " ".join(heading.splitlines()) or f"Column {len(columns) + 1}"
            while name in columns:
                uses[heading] += 1
                name = f"{heading} ({uses[heading] + 1})"
            columns[name] = texts
    return columns


def _decimal_mark(texts: Sequence[str], lines: Sequence[int], proven: set[str], separator: str | None) -> str:
    if len(proven) == 1:
        return next(iter(proven))
    for line, text in zip(lines, texts, strict=True):
        # Semicolons are what spreadsheets write where 1.234 is a thousand.
        if ("," in text or separator == ";" or proven) and cells.is_ambiguous(text):
            raise UserError(
                f"“{text}” on line {line:,} could be {cells.number_text(cells.to_number(text, '.'))} or "
                f"{cells.number_text(cells.to_number(text, ','))}. Choose the decimal mark."
            )
    return "."


def _read_column(texts: list[str], decimal: str) -> tuple[Any, list[int]]:
    """The column as numbers or as text, and where words were dropped from among numbers."""
    codes, distinct = pd.factorize(np.array(texts, dtype=object))
    numbers = np.array([cells.to_number(text, decimal) for text in distinct])
    is_number = ~np.isnan(numbers)
    is_word = ~is_number
    is_word[is_word] = [not cells.is_missing_number(text) for text in distinct[is_word]]
    strays = np.flatnonzero(is_word[codes])
    number_count = is_number[codes].sum()
    # With few distinct values, as in 1, 2 and "3+", the words may be classes.
    is_measurement = is_number.sum() > MAX_CLASSES and number_count >= 4 * len(strays)
    if is_number.any() and (is_measurement or not len(strays)):
        whole = np.all((np.abs(numbers) < 2**53) & (numbers == np.round(numbers)))
        return numbers[codes].astype(np.int64 if whole else float), strays.tolist()
    names = np.array([None if cells.is_missing(t) else cells.unprotect(t) for t in distinct], dtype=object)
    if number_count >= len(strays):  # One spelling for each number, so that it can still be an input.
        names[is_number] = [cells.number_text(number) for number in numbers[is_number]]
    return names[codes], []
