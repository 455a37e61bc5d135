"""A sheet of an .xlsx, .xls or .ods workbook, as CSV text.

Calamine allocates a sheet's whole rectangle and ends the process if it cannot, so one stray value in the far
corner, or one damaged byte, would stop the server. It therefore runs in a process of its own.
"""

import io
import json
import lzma
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from core import UserError
from core.language import later, tr
from playground.files.grid import MAX_CELLS, MAX_COLUMNS, check_size
from playground.scene.limits import MAX_UNPACKED_BYTES

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_SECONDS = 60
_SUFFIXES = {"xl/workbook.xml": ".xlsx", "xl/workbook.bin": ".xlsb", "content.xml": ".ods"}
_DAMAGED = later(
    "The file is damaged, has a password, or is not a workbook. Save the table again as .xlsx or CSV."
)


def read_sheet(data: bytes, sheet: str | None, settings: dict[str, Any]) -> str:
    """By default the first sheet with numbers. `settings` is given `sheet` and `sheets`, even on failure."""
    settings.update(sheets=())
    suffix, unpacked = _look_inside(data) if data.startswith(ZIP) else (".xls", len(data))
    # Calamine takes 32 bytes for each cell of the rectangle, and more for each one that is filled.
    memory = 36 * MAX_CELLS + 8 * unpacked
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"book{suffix}")  # Given only bytes, calamine does not say why it failed.
        path.write_bytes(data)
        output, errors, code = _convert(path, sheet, memory)
    reports, _, text = output.partition(b"\n\n")
    facts = {name: fact for line in reports.splitlines() for name, fact in json.loads(line).items()}
    settings.update(sheet=facts.get("sheet"), sheets=tuple(facts.get("sheets", ())))
    check_size(*facts.get("size", (0, 0)))
    if code is None or re.search(b"(?i)memory|limit exceeded", errors):
        raise UserError(
            tr(
                "A sheet is damaged, or its cells reach too far: the limit is {most_columns:,} columns and "
                "{most_cells:,} cells. Copy the data to a new file.",
                most_columns=MAX_COLUMNS,
                most_cells=MAX_CELLS,
            )
        )
    if code or not settings["sheets"]:
        raise UserError(tr(_DAMAGED))
    if not settings["sheet"]:
        raise UserError(tr("The workbook has no sheet named “{sheet}”. Choose another.", sheet=sheet))
    return unicodedata.normalize("NFC", text.decode().replace("\0", ""))


def _look_inside(data: bytes) -> tuple[str, int]:
    """The archive's true suffix, and its size unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            suffix = next((_SUFFIXES[name] for name in archive.namelist() if name in _SUFFIXES), None)
            # This also catches a member that is larger than it declares.
            if suffix and size <= MAX_UNPACKED_BYTES and archive.testzip():
                raise zipfile.BadZipFile
    except zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError:
        raise UserError(tr(_DAMAGED)) from None
    if not suffix:
        raise UserError(tr("This archive is not a workbook. Unpack it, or save the table as .xlsx or CSV."))
    if size > MAX_UNPACKED_BYTES:
        raise UserError(
            tr(
                "Unpacked, the workbook is over the limit of {most:.0f} MB. "
                "Copy the columns you need into a new file.",
                most=MAX_UNPACKED_BYTES / 1e6,
            )
        )
    return suffix, size


def _convert(path: Path, sheet: str | None, memory: int) -> tuple[bytes, bytes, int | None]:
    """The program's output, errors and exit code, which is None if it had to be stopped."""
    program = Path(__file__).with_name("sheet_to_csv.py")
    task = json.dumps([str(path), sheet, memory, MAX_COLUMNS, MAX_CELLS])
    child = psutil.Popen(
        [sys.executable, "-P", program, task], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    deadline = time.monotonic() + MAX_SECONDS
    # Only Linux lets the program cap its own memory, so it is watched as well.
    while time.monotonic() < deadline and _memory(child) < memory:
        with suppress(subprocess.TimeoutExpired):
            output, errors = child.communicate(timeout=0.05)
            return output, errors, child.returncode
    child.kill()
    output, errors = child.communicate()
    return output, errors, None


def _memory(child: psutil.Process) -> int:
    """With its children's, because on Windows a virtual environment's python is only a launcher."""
    with suppress(psutil.Error):
        return sum(each.memory_info().rss for each in (child, *child.children()))
    return 0
