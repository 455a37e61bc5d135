"""The program that workbooks.py runs. It writes lines of JSON, an empty line, and one sheet as CSV.

It imports nothing of ours, so that it starts at once.
"""

import csv
import json
import re
import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_TYPED_NUMBER = re.compile(r"\W*\d[\d\W]*")


def main(path: str, sheet: str | None, memory: int, most_columns: int, most_cells: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    book = CalamineWorkbook.from_path(path)
    sheets = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
    _report(sheets=[entry.name for entry in sheets])
    best = None
    for entry in sorted(sheets, key=lambda entry: entry.visible != SheetVisibleEnum.Visible):
        if sheet in (None, entry.name):
            _report(sheet=entry.name)
            cells = book.get_sheet_by_name(entry.name, load_merged_cells=False)
            rows, columns = (place + 1 for place in cells.end or (0, 0))
            if columns > most_columns or rows * columns > most_cells:
                return _report(size=[rows, columns])
            numbers = _numbers_in_a_row(cells)
            if best is None or numbers > best[0]:
                best = numbers, cells
            if numbers > 1:
                break
    if best:
        _report(sheet=best[1].name)
        with open(1, "w", encoding="utf-8", newline="") as out:
            out.write("\n")
            csv.writer(out, lineterminator="\n").writerows(map(_text, row) for row in _rows(best[1]))
    return None


def _report(**facts: Any) -> None:
    """Said as soon as known, because the next step may end the process."""
    sys.stdout.buffer.write(json.dumps(facts).encode() + b"\n")
    sys.stdout.buffer.flush()


def _rows(cells: CalamineSheet) -> Iterable[Sequence[object]]:
    return cells.iter_rows() if cells.end else ()


def _numbers_in_a_row(cells: CalamineSheet) -> int:
    rows = islice((row for row in _rows(cells) if any(row)), 1000)
    counts = (sum(bool(_TYPED_NUMBER.fullmatch(str(value))) for value in row if value != "") for row in rows)
    return max(counts, default=0)


def _text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return f"{text}0" if text[-4:-3] == "." and "e" not in text else text  # 1.234 is never a thousand.
    return " ".join(str(value).splitlines())


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
