"""A file's cells, in rows of any length. Each distinct text is stored, and judged, only once."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core import UserError
from core.arrays import Ints
from core.language import tr
from playground.files import cells

MAX_CELLS = 10_000_000
MAX_COLUMNS = 2_000
# Cells at a time, to keep the working copies small. More than any row has, so each chunk holds a row's end.
CHUNK = 30_000

Mask = NDArray[np.bool_]


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise UserError(
            tr(
                "The cells reach to column {columns:,} and row {rows:,}, and the limit is {most_columns:,} "
                "columns and {most_cells:,} cells. Copy the data to a new file.",
                columns=columns,
                rows=rows,
                most_columns=MAX_COLUMNS,
                most_cells=MAX_CELLS,
            )
        )


class Grid:
    def __init__(self, texts: pd.Series, codes: NDArray[np.int32], ends: Ints, lines: Ints) -> None:
        """`codes` indexes `texts`, cell after cell. Each row closes with one empty cell, found at `ends`."""
        self.texts, self.codes, self.lines = texts, codes, lines
        self.lengths = (np.diff(ends, prepend=-1) - 1).astype(np.int32)
        if (longest := int(self.lengths.max())) > 10 * MAX_COLUMNS or np.median(self.lengths) > MAX_COLUMNS:
            check_size(len(ends), longest)
        self.starts = (ends - self.lengths).astype(np.int32)
        # One entry for each text.
        self.readings = np.empty((2, len(texts)))
        for start in range(0, len(texts), CHUNK):
            self.readings[:, start : start + CHUNK] = cells.readings(texts.iloc[start : start + CHUNK])
        self.is_number: Mask = ~np.isnan(np.fmax(*self.readings))
        self.is_filled: Mask = (texts != "").to_numpy(bool)
        others = texts[~self.is_number].str.lower()
        self.is_word, is_comment = np.zeros((2, len(texts)), dtype=bool)
        self.is_word[~self.is_number] = ~others.isin(cells.NO_NUMBER)
        is_comment[~self.is_number] = cells.matches(others, "(?:[#%]|//).*")
        # One entry for each row.
        self.filled, self.numbers = self.count(self.is_filled), self.count(self.is_number)
        self.commented = (is_comment & self.is_word)[self.column(0)]

    def count(self, which: Mask) -> NDArray[np.uint16]:
        """How many cells of each row hold one of these texts."""
        return np.add.reduceat(which[self.codes], self.starts, dtype=np.uint16)

    def column(self, index: int | Ints, rows: Ints | np.intp | slice = slice(None)) -> NDArray[np.int32]:
        """The codes of these rows' cells. A short row gives an empty one."""
        return np.asarray(self.codes[self.starts[rows] + np.minimum(index, self.lengths[rows])])

    def row(self, row: int | np.intp) -> list[str]:
        codes = self.codes[self.starts[row] :][: self.lengths[row]]
        return [self.texts.array[code] for code in codes.tolist()]
