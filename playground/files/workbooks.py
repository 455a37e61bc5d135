"""Rows from an Excel workbook, with its size checked before it is loaded."""

import io
import re
import unicodedata
import zipfile
import zlib
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from core import UserError
from playground.files.cells import is_ambiguous, is_number, number_text
from playground.files.table_rows import Rows, check_size
from playground.scene.limits import MAX_UNPACKED_BYTES

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, expat.ExpatError, CalamineError)
_REFERENCE = re.compile(r"([A-Z]*)(\d*)")


def read_sheet(data: bytes, sheet: str | None) -> tuple[Rows, str, tuple[str, ...]]:
    """The filled rows of a sheet (by default the first with numbers), its name, and all the names."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
        names = tuple(entry.name for entry in sheets)
        if sheet is not None:
            if sheet not in names:
                raise UserError(f"The workbook has no sheet named “{sheet}”. Choose another.")
            return _rows(book, sheet), sheet, names
        for entry in sorted(sheets, key=lambda entry: entry.visible != SheetVisibleEnum.Visible):
            rows = _rows(book, entry.name)
            if any(sum(map(is_number, row)) > 1 for row in rows.values()):
                return rows, entry.name, names
    except _DAMAGE:
        raise UserError("The workbook is damaged. Open it in Excel and save it again.") from None
    raise UserError("No sheet has two columns of numbers. Keep units and words out of the numbers' cells.")


def _rows(book: CalamineWorkbook, name: str) -> Rows:
    cells = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    return {line: row for line, values in enumerate(cells, 1) if any(row := tuple(map(_text, values)))}


def _text(value: object) -> str:
    if isinstance(value, float):
        text = number_text(value)
        return f"{text}0" if is_ambiguous(text) else text  # A stored 1.234 is never a thousand.
    return unicodedata.normalize("NFC", str(value).strip())


def _check_archive(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise UserError(
            f"Unpacked, the workbook is over the limit of {MAX_UNPACKED_BYTES / 1e6:.0f} MB. "
            "Copy the columns you need into a new file."
        )
    if "xl/workbook.xml" not in archive.namelist():
        raise UserError("This is not an .xlsx workbook. Unpack it, or save the table as .xlsx or CSV.")
    if archive.testzip():  # Also catches a member that is larger than it declares.
        raise zipfile.BadZipFile
    for name in archive.namelist():
        if "sheet" in name.lower() and name.lower().endswith(".xml"):
            parser = expat.ParserCreate()
            parser.StartElementHandler = _Extent().visit
            with archive.open(name) as part:
                parser.ParseFile(part)


class _Extent:
    """Follows how far a sheet's values reach.

    Calamine allocates the whole rectangle, so one stray value in the far corner would end the process.
    The size that a sheet declares is no guide: it counts cells that are only formatted.
    """

    def __init__(self) -> None:
        self.row = self.column = self.rows = self.columns = 0

    def visit(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "row":
            self.row, self.column = self.row + 1, 0
        elif tag == "c":
            self.column += 1
        elif tag in ("v", "is") and (self.row > self.rows or self.column > self.columns):
            self.rows, self.columns = max(self.rows, self.row), max(self.columns, self.column)
            check_size(self.rows, self.columns)
        if tag in ("row", "c") and (place := _REFERENCE.fullmatch(attributes.get("r", "").upper())):
            self.row = int(place[2] or self.row)
            self.column = _column_number(place[1]) or self.column


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
