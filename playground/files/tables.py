"""A user's file as a table, with the settings that were used to read it."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import pandas as pd

from core import UserError
from core.language import later, tr
from playground.files import arff, delimited, workbooks
from playground.files.delimited import ENCODINGS, SEPARATORS
from playground.files.frames import build_frame
from playground.files.header import find_header
from playground.files.spreadsheet import EXPORTED, exported_kind
from playground.files.table_rows import find_rows
from playground.scene.limits import MAX_FILE_BYTES

__all__ = ["ENCODINGS", "SEPARATORS", "OpenedFile", "Settings", "Unreadable", "open_table", "read_table"]

_OTHER_FORMATS = {
    b"%PDF": later("The file is a PDF. Save the table as CSV or .xlsx."),
    b"\x89PNG": later("The file is a picture. Save the table as CSV or .xlsx."),
    b"\xff\xd8\xff": later("The file is a picture. Save the table as CSV or .xlsx."),
    b"\x1f\x8b": later("The file is compressed. Save the table as CSV or .xlsx."),
}


@dataclass(frozen=True)
class Settings:
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    """Counted from 1; 0 when there is no header."""
    decimal: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] | None = None
    """None unless the file is a workbook."""


@dataclass(frozen=True, eq=False)
class OpenedFile:
    frame: pd.DataFrame
    """Indexed by line in the file, so that messages can point there."""
    settings: Settings
    skipped: tuple[str, ...]
    """Sentences that count and explain what was left out."""
    with_na: set[str]
    """The columns of words in which NA may be a class rather than a gap."""


class Unreadable(UserError):
    """A refusal, with the settings as far as they were found, so that the user can change them."""

    def __init__(self, message: str, settings: Settings) -> None:
        super().__init__(message)
        self.settings = settings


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
    keep_na: bool = False,
) -> OpenedFile:
    """Read a text file or a workbook, working out each setting that is None. `keep_na` makes NA a word."""
    used: dict[str, Any] = {}
    if exported := exported_kind(data):
        separator, header_row = separator or ",", 1 if header_row is None else header_row
    try:
        _check_file(data, name)
        quote, first_line = '"', 1
        if data.startswith((workbooks.ZIP, workbooks.OLD_OFFICE)):
            text, separator = workbooks.read_sheet(data, sheet, used), ","
        else:
            text, used["encoding"] = delimited.decode(data, encoding)
            if arff.is_arff(text):
                text, quote, first_line = arff.as_csv(text)
                separator, header_row = separator or ",", first_line if header_row is None else header_row
            used["separator"] = separator = separator or delimited.find_separator(text)
        grid, text = delimited.split(text, separator, quote, first_line), text[: delimited.OPENING]
        header = find_header(grid, header_row, separator, text)
        used["header_row"] = header.line
        rows, names, skipped = find_rows(grid, header)
        frame, used["decimal"], strays, with_na = build_frame(grid, rows, names, decimal, separator, keep_na)
    except UserError as error:
        raise Unreadable(str(error), Settings(**used)) from None
    if exported:
        frame.attrs[EXPORTED] = exported
    return OpenedFile(frame, Settings(**used), (*skipped, *strays), with_na)


def _check_file(data: bytes, name: str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise UserError(
            tr(
                "The file is over the limit of {most:.0f} MB. Keep only the columns you need, or fewer rows.",
                most=MAX_FILE_BYTES / 1e6,
            )
        )
    if not data or data.isspace():
        raise UserError(tr("The file is empty. Choose one with a table in it."))
    for signature, refusal in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise UserError(tr(refusal))
    if PurePath(name).suffix.lower() in (".json", ".html", ".xml"):
        raise UserError(
            tr(
                "A {suffix} file is not a table. Save the table as CSV or .xlsx.",
                suffix=PurePath(name).suffix,
            )
        )
