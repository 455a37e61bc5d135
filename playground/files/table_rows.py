"""Tell a table's header and data from the titles, notes and broken rows around them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import mode

from core import UserError
from playground.files.cells import is_number, is_word, to_number, unprotect

# A sheet is held in memory as a full rectangle, however few of its cells are filled.
MAX_CELLS = 10_000_000
MAX_COLUMNS = 2_000

Rows = dict[int, Sequence[str]]
"""The cells of each row that is not empty, by the line on which it starts."""

_ROWS_TO_JUDGE = 200
_UNIT = re.compile(r"[(\[].*[)\]]|[-:=]*|[kcmµμn]?(?:m|g|s|l|L|V|A|W|N|Hz|Pa)[23²³]?(?:/\w+)?|°[CF]?|[%$€£]")
_TOTAL = re.compile(r"(?:grand )?totals?|sum|mean|average|summe|gesamt|合计|总计|平均值?", re.IGNORECASE)
_LABEL_HEADINGS = {"label", "class", "target", "category"}


@dataclass(frozen=True)
class TableRows:
    names: list[str]
    """One per column; empty where the file gives none."""
    header_row: int
    body: Rows
    skipped: tuple[str, ...]


def find_rows(rows: Rows, header_row: int | None, by_position: bool) -> TableRows:
    """Sort the rows. `by_position` says that an empty cell leaves no trace, as between spaces."""
    sample = {line: row for line, row in islice(rows.items(), _ROWS_TO_JUDGE) if line > (header_row or 0)}
    data = [row for row in sample.values() if any(map(is_number, row[:MAX_COLUMNS]))]
    if header_row and header_row not in rows:
        raise UserError(f"Line {header_row:,} is empty or past the end. Choose another header row.")
    if not data:
        raise UserError(
            "No rows of numbers were found. Check the separator and the header row, "
            "and that the numbers have no units beside them."
        )
    usual = mode(map(len, data))
    check_size(len(rows), usual)
    numeric = _numeric_columns([row for row in data if len(row) == usual])
    if header_row is None:
        header_row = _find_header(sample, data, numeric, usual)
    header = list(rows.get(header_row, ()))
    names = _names(header, header_row, data, usual, by_position)
    check_size(len(rows), len(names))

    named = max((column + 1 for column, name in enumerate(names) if name), default=usual)
    shortest = usual if by_position else max(numeric, default=0) + 1
    total = _total_line(rows)
    body: Rows = {}
    left_out: dict[str, list[int]] = defaultdict(list)
    for line, row in rows.items():
        if line == header_row:
            continue
        if line < header_row:
            left_out["above the header"].append(line)
        elif header and not body and all(map(_UNIT.fullmatch, row)):
            names = _with_units(names, row)
            left_out["under the header with units instead of data"].append(line)
        elif usual > 1 and not any(row[1:]) and is_word(row[0]):
            left_out["with only a title or a note"].append(line)
        elif header and _repeats(row, header, line):
            left_out["repeating the header"].append(line)
        elif len(row) < shortest or (len(row) > len(names) and any(row[named:])):
            left_out[f"with more or fewer cells than the table's {len(names)}"].append(line)
        elif line == total:
            left_out["with a total or an average"].append(line)
        else:
            body[line] = row
    if not body:
        raise UserError("No row fits the table's columns. Check the separator and the header row.")
    skipped = tuple(left_out_sentence(lines, reason) for reason, lines in left_out.items())
    return TableRows(names, header_row, body, skipped)


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise UserError(
            f"The cells reach to column {columns:,} and row {rows:,}, and the limit is {MAX_COLUMNS:,} "
            f"columns and {MAX_CELLS:,} cells. Copy the columns you need into a new file."
        )


def left_out_sentence(places: Sequence[int], reason: str, unit: str = "line") -> str:
    """For example: Left out 2 rows above the header (lines 1, 2)."""
    plural = "s" * (len(places) > 1)
    listed = ", ".join(map(str, places[:5])) + ", …" * (len(places) > 5)
    return f"Left out {len(places):,} row{plural} {reason} ({unit}{plural} {listed})."


def _numeric_columns(data: list[Sequence[str]]) -> list[int]:
    columns = enumerate(zip(*data, strict=True))
    return [index for index, cells in columns if sum(map(is_number, cells)) > sum(map(is_word, cells))]


def _find_header(sample: Rows, data: list[Sequence[str]], numeric: list[int], usual: int) -> int:
    """The fullest row of words above the first ordinary row of numbers, or 0."""
    usual_numbers = mode(sum(map(is_number, row)) for row in data)
    usual_filled = mode(sum(map(bool, row)) for row in data)
    candidates = {}
    for line, row in sample.items():
        over_numbers = [row[column] for column in numeric if column < len(row)]
        if any(map(is_word, over_numbers)) or not numeric or _is_header_of_numbers(row, sample.values()):
            measured = any(to_number(cell) % 1 > 0 for cell in over_numbers)  # Data with a slip in it.
            if 2 * sum(map(bool, row)) > usual_filled and not measured:
                words = len(set(filter(is_word, row[:usual])))
                candidates[line] = (not all(map(_UNIT.fullmatch, row)), words, line if numeric else -line)
        elif sum(map(is_number, row)) >= usual_numbers:
            break
    return max(candidates, key=candidates.__getitem__, default=0)


def _is_header_of_numbers(row: Sequence[str], sample: Iterable[Sequence[str]]) -> bool:
    """Whether the row is like "2019, 2020, label", or like the "0, 1, 2" that pandas writes."""
    headings = {cell for cell in row if cell.lower() in _LABEL_HEADINGS}
    others = [other for other in sample if other is not row]
    if headings:
        return all(headings.isdisjoint(other) for other in others)
    filled = [cell for cell in row if cell]
    counts_up = len(filled) > 2 and filled == [str(column) for column in range(len(filled))]
    return counts_up and not any(other[-1] == row[-1] for other in others)


def _names(
    header: list[str], line: int, data: list[Sequence[str]], usual: int, by_position: bool
) -> list[str]:
    if header and header[0].startswith("# "):  # NumPy writes its header as a comment.
        header = [header[0][2:], *header[1:]]
    elif by_position and header[:1] == ["#"] and len(header) > usual:
        header = header[1:]
    overhanging = sum(any(row[len(header) :]) for row in data) > len(data) / 2
    if header and overhanging and len(header) == usual - 1 and _has_row_names(data):
        header = ["", *header]  # R leaves out the heading of its row names.
    elif header and (overhanging or (by_position and len(header) > usual)):
        raise UserError(
            f"The header on line {line:,} has {len(header)} names, but most rows have {usual} cells. Check "
            "the separator and the header row, and put quotes around any value that contains the separator."
        )
    return [unprotect(name) for name in header] + [""] * (usual - len(header))


def _has_row_names(data: list[Sequence[str]]) -> bool:
    first = [row[0] for row in data]
    if all(cell.isdecimal() for cell in first):
        return first == [str(number + 1) for number in range(len(first))]
    return len(set(first)) == len(first) and all(map(is_word, first))


def _with_units(names: list[str], row: Sequence[str]) -> list[str]:
    units = [cell.strip("()[]-:=") for cell in row] + [""] * len(names)
    return [
        f"{name} ({unit})" if unit and f"({unit})" not in name else name
        for name, unit in zip(names, units, strict=False)
    ]


def _repeats(row: Sequence[str], header: list[str], line: int) -> bool:
    if row[0] not in header and row[0].lower() != header[0].lower():
        return False
    cells, names = ([cell.lower() for cell in cells if cell] for cells in (row, header))
    if cells != names and sorted(cells) == sorted(names) and all(map(is_word, names)):
        raise UserError(
            f"Line {line:,} starts a second table with the columns in another order. "
            "Put them in the same order, or keep one table in the file."
        )
    return cells == names and any(map(is_word, names))


def _total_line(rows: Rows) -> int | None:
    """The last line, if it starts with a word like "Total" that is not also a class."""
    line = next(reversed(rows))
    first = next(cell for cell in rows[line] if cell)
    if _TOTAL.fullmatch(first) and sum(first in row for row in rows.values()) == 1:
        return line
    return None
