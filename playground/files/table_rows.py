"""Tell a table's data from the notes, totals and broken rows among it."""

import re
from typing import Any

import numpy as np

from core import UserError
from core.arrays import Ints
from core.language import later, listed, tr, tr_count
from playground.files.cells import is_word
from playground.files.grid import Grid, Mask
from playground.files.header import UNIT, Header

LEFT_OUT = later("Left out {rows} ({places}).")
_TOTAL = (
    "(?i:(?:grand )?total[se]?|sum|mean|average|avg|median|sd|std|stdev"
    "|summe|gesamt|mittelwert|moyenne|итого|合计|合計|总计|平均值?):?"
)


def find_rows(grid: Grid, header: Header) -> tuple[Ints, list[str], list[str]]:
    """The rows of data, the columns' names with any units, and sentences about the other rows."""
    empty = grid.filled == 0
    body = ~empty & (grid.lines != header.line)
    skipped = []

    def leave_out(rows: Mask, reason: str, **slots: Any) -> None:
        if (body & rows).any():
            skipped.append(left_out_sentence(grid.lines[body & rows], reason, **slots))
            body[rows] = False

    names = header.names
    starts_with_word = grid.is_word[grid.column(0)]
    fits = _fits(grid, header)
    is_data = fits & (grid.numbers > 0) & (0 not in header.numeric)  # As in "#12, 1.5, 2.5".
    leave_out(grid.lines < header.line, later("{rows} above the header"))
    leave_out(grid.commented & ~is_data, later("{rows} with a comment"))
    if header.line and all(map(UNIT.fullmatch, units := grid.row(int(body.argmax())))):
        names = _with_units(names, units)
        leave_out(
            grid.lines == grid.lines[body.argmax()],
            later("{rows} under the header with units instead of data"),
        )
    leave_out(
        (grid.filled == 1) & starts_with_word & (len(names) > 1), later("{rows} with only a title or a note")
    )
    leave_out(_repeated_headers(grid, header, body), later("{rows} repeating the header"))
    leave_out(~fits, later("{rows} with more or fewer cells than the table's {width}"), width=len(names))
    totals, notes = _closing_rows(grid, header, body)
    leave_out(totals, later("{rows} with a total or an average"))
    leave_out(notes, later("{rows} with a closing note"))
    if not body.any():
        raise UserError(tr("No row fits the table's columns. Check the separator and the header row."))
    if len(between := grid.lines[empty & (grid.lines < grid.lines[~empty][-1])]):
        skipped.append(left_out_sentence(between, later("{rows} with nothing in any cell")))
    return np.flatnonzero(body), names, skipped


def left_out_sentence(
    places: Ints, reason: str, in_file: bool = True, account: str = LEFT_OUT, **slots: object
) -> str:
    """For example: Left out 2 rows above the header (lines 1, 2)."""
    count = len(places)
    rows = tr_count("{count:,} row", "{count:,} rows", count)
    numbers = listed([*map(str, places[:5]), "…" * (count > 5)])
    if in_file:
        where = tr_count("line {numbers}", "lines {numbers}", count, numbers=numbers)
    else:
        where = tr_count("row {numbers}", "rows {numbers}", count, numbers=numbers)
    which = tr(reason, rows=rows, **slots)
    return tr(account, rows=which, places=where)


def _fits(grid: Grid, header: Header) -> Mask:
    """Whether each row has enough cells, and none but empty ones to spare."""
    fits = grid.lengths >= header.shortest
    long = np.flatnonzero(grid.lengths > len(header.names))
    named = max((column + 1 for column, name in enumerate(header.names) if name), default=len(header.names))
    fits[long] = grid.filled[long] == sum(grid.is_filled[grid.column(index, long)] for index in range(named))
    return fits


def _with_units(names: list[str], row: list[str]) -> list[str]:
    units = [cell.strip("()[]-:=") for cell in row] + [""] * len(names)
    return [
        f"{name} ({unit})" if unit and f"({unit})" not in name else name
        for name, unit in zip(names, units, strict=False)
    ]


def _repeated_headers(grid: Grid, header: Header, body: Mask) -> Mask:
    repeats = np.zeros_like(body)
    if not header.line:
        return repeats
    top = int(np.searchsorted(grid.lines, header.line))
    names = [cell.lower() for cell in grid.row(top) if cell]
    alike = np.flatnonzero(body & (grid.numbers == grid.numbers[top]) & (grid.filled == grid.filled[top]))
    for row in alike[:1000] if any(map(is_word, names)) else ():
        cells = [cell.lower() for cell in grid.row(row) if cell]
        if cells != names and sorted(cells) == sorted(names):
            raise UserError(
                tr(
                    "Line {line:,} starts a second table with the columns in another order. "
                    "Put them in the same order, or keep one table in the file.",
                    line=grid.lines[row],
                )
            )
        repeats[row] = cells == names
    return repeats


def _closing_rows(grid: Grid, header: Header, body: Mask) -> tuple[Mask, Mask]:
    """The totals and the notes after the last row of data. "Average" is a total unless it is also a class."""
    totals, notes = np.zeros_like(body), np.zeros_like(body)
    for row in np.flatnonzero(body)[:-20:-1]:
        first = next(filter(None, grid.row(row)))
        measured = grid.column(header.numeric, row)
        if re.fullmatch(_TOTAL, first) and grid.count((grid.texts == first).to_numpy(bool))[body].sum() == 1:
            totals[row] = True
        elif grid.is_word[measured].any() and not grid.is_number[measured].any():
            notes[row] = True
        else:
            break
    return totals, notes
