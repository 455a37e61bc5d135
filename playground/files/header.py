"""Find a table's header among the titles and comments above its rows, and name the columns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import mode

import numpy as np

from core import UserError
from core.arrays import Ints
from core.language import tr
from playground.files.cells import is_word, to_number, unprotect
from playground.files.delimited import GAPS
from playground.files.grid import MAX_COLUMNS, Grid, check_size

UNIT = re.compile(r"[(\[].*[)\]]|[-:=]*|[kcmµμn]?(?:m|g|s|l|L|V|A|W|N|Hz|Pa)[23²³]?(?:/\w+)?|°[CF]?|[%$€£]")
_LABEL_HEADINGS = {"label", "class", "target", "category"}
_YEAR = re.compile(r"(?:1[89]|20)\d\d")


@dataclass(frozen=True, eq=False)
class Header:
    line: int
    """0 when there is none."""
    names: list[str]
    """One per column; empty where the file gives none."""
    numeric: Ints
    """The columns that hold mostly numbers."""
    shortest: int
    """The fewest cells that a row needs."""


def find_header(grid: Grid, line: int | None, separator: str | None, opening: str) -> Header:
    """`line` is the user's choice. The spacing and quotes in `opening`, the text's start, give hints."""
    if line and not grid.filled[grid.lines == line].any():
        raise UserError(tr("Line {line:,} is empty or past the end. Choose another header row.", line=line))
    data = np.flatnonzero((grid.numbers > 0) & (grid.lines > (line or 0)))[:1000]
    data = data if grid.commented[data].all() else data[~grid.commented[data]]
    if not len(data):
        raise UserError(
            tr(
                "No rows of numbers were found. "
                "Check the separator and the header row, and that the numbers have no units beside them."
            )
        )
    usual = mode(grid.lengths[data].tolist())
    height = int(np.count_nonzero(grid.filled))
    check_size(height, usual)
    block = grid.column(np.arange(usual)[:, None], data[grid.lengths[data] == usual])
    numeric = np.flatnonzero(grid.is_number[block].sum(axis=1) > grid.is_word[block].sum(axis=1))
    if line is None:
        line = _likeliest_line(grid, data, numeric, usual, opening)
    names = _unmarked(grid.row(int(np.searchsorted(grid.lines, line))), usual) if line else []
    check_size(height, len(names))

    beyond = grid.column(
        np.arange(len(names), min(int(grid.lengths[data].max()), MAX_COLUMNS))[:, None], data
    )
    overhanging = bool(names) and grid.is_filled[beyond].any(axis=0).mean() > 0.5
    if overhanging and len(names) == usual - 1 and _are_row_names(grid, block[0], separator, opening):
        names = ["", *names]  # R leaves out the heading of its row names.
    elif overhanging or (separator in GAPS and len(names) > usual):
        raise UserError(
            tr(
                "The header on line {line:,} has {count} names, but most rows have {usual} cells. Check the "
                "separator and the header row, and put quotes around any value that contains the separator.",
                line=line,
                count=len(names),
                usual=usual,
            )
        )
    # Between gaps an empty cell leaves no trace, so any short row may have shifted.
    shortest = usual if separator in GAPS else int(numeric.max(initial=0)) + 1
    return Header(line, [*map(unprotect, names)] + [""] * (usual - len(names)), numeric, shortest)


def _likeliest_line(grid: Grid, data: Ints, numeric: Ints, usual: int, opening: str) -> int:
    """The fullest row of words above the first ordinary row of numbers, or 0."""
    usual_numbers, usual_filled = mode(grid.numbers[data].tolist()), mode(grid.filled[data].tolist())
    candidates = {}
    for row in np.flatnonzero((2 * grid.filled > usual_filled) & (grid.lengths <= 2 * MAX_COLUMNS))[:300]:
        line, cells = int(grid.lines[row]), grid.row(row)
        if grid.commented[row] and not grid.commented[data[0]] and _is_remark(cells, usual, opening):
            continue
        over_numbers = [cells[column] for column in numeric if column < len(cells)]
        below = map(grid.row, data[data > row][:20])
        if any(map(is_word, over_numbers)) or not len(numeric) or _is_of_numbers(cells, over_numbers, below):
            if not _is_data_with_a_slip(cells, over_numbers, below):
                words = len(set(filter(is_word, cells[:usual])))
                candidates[line] = (
                    not all(map(UNIT.fullmatch, cells)),
                    words,
                    line if len(numeric) else -line,
                )
        elif grid.numbers[row] >= usual_numbers:
            break
    return max(candidates, key=candidates.__getitem__, default=0)


def _is_data_with_a_slip(cells: list[str], over_numbers: list[str], below: Iterable[list[str]]) -> bool:
    """Like "about 3, 2.5", or "about 3, yes" above another "yes"."""
    if any(to_number(cell) % 1 > 0 for cell in over_numbers):
        return True
    is_figure = any(re.search(r"\b\d", cell) for cell in over_numbers)
    return is_figure and any(is_word(cell) and cell in cells for row in below for cell in row)


def _is_remark(cells: list[str], usual: int, opening: str) -> bool:
    """Whether a comment is just that. NumPy writes its header as one, and "% fat" only looks like one."""
    names = [name for name in _unmarked(cells, usual) if name]
    has_phrase = any(re.search(r"\w \w", name) for name in names)
    is_sentence = has_phrase and ", ".join(cells) in opening
    return (
        is_sentence or len(cells) < usual or len(names) > usual or not any(map(str.isalpha, "".join(names)))
    )


def _unmarked(cells: list[str], usual: int) -> list[str]:
    """A header without the "#" or "Data:" before it."""
    if len(cells) == usual + 1 and cells[-1] and re.fullmatch(r"[#%]|//|\w+:", cells[0]):
        return cells[1:]
    return [re.sub(r"^# (?!of )", "", cells[0]), *cells[1:]]


def _is_of_numbers(cells: list[str], over_numbers: list[str], rows: Iterable[list[str]]) -> bool:
    """Whether the row is a header like "Plot, 2019, 2020", "10, 20, label", or pandas' "0, 1, 2"."""
    words, below = set(filter(is_word, cells)), list(rows)
    if not below or any(not words.isdisjoint(row) for row in below):
        return False
    years = [int(cell) for cell in over_numbers if _YEAR.fullmatch(cell)]
    if len(years) == len(over_numbers) and len(years) + len(words) > 1:
        like_it = [row for row in below if sum(bool(_YEAR.fullmatch(cell)) for cell in row) >= len(years)]
        return bool(years) and 4 * len(like_it) < len(below) and all(0 < abs(s) <= 25 for s in np.diff(years))
    filled = [cell for cell in cells if cell]
    if len(filled) > 2 and filled == [str(column) for column in range(len(filled))]:
        return not any(row[-1] == cells[-1] for row in below)
    return any(word.lower() in _LABEL_HEADINGS for word in words)


def _are_row_names(grid: Grid, codes: Ints, separator: str | None, opening: str) -> bool:
    if len(set(codes.tolist())) < len(codes):
        return False
    if grid.is_word[codes].all() or '\n"' in opening:
        return True
    # Without quotes, "3,5,a" under two names is likelier to hold a decimal comma.
    steps = np.diff(grid.readings[0, codes], prepend=0)
    return bool(np.all(steps == 1 if separator == "," else (steps > 0) & (steps == np.round(steps))))
