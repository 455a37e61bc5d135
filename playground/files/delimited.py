"""Cells from text: CSV, TSV and columns aligned with spaces."""

import csv
import io
import re
import unicodedata
from statistics import mode

import chardet
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core import UserError
from core.arrays import Ints
from core.language import later, tr
from playground.files.cells import TEXT, is_number
from playground.files.grid import CHUNK, MAX_CELLS, MAX_COLUMNS, Grid

ENCODINGS = {
    "utf-8": "UTF-8",
    "ascii": "ASCII",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": later("Western (1252)"),
    "cp1250": later("Central European"),
    "cp1251": later("Cyrillic (1251)"),
    "gb18030": later("Chinese (GBK)"),
    "big5": later("Chinese (Big5)"),
    "cp932": later("Japanese (Shift JIS)"),
    "cp949": later("Korean (949)"),
    "euc_kr": later("Korean (EUC-KR)"),
    "mac-roman": "Mac Roman",
}
SEPARATORS = {
    "\t": later("Tab"),
    ";": later("Semicolon"),
    "|": later("Vertical bar"),
    ",": later("Comma"),
    "，": later("Full-width comma"),
    "  ": later("Tabs or wide gaps"),
    " ": later("Spaces"),
}
GAPS = (" ", "  ")
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 1_000_000
OPENING = 100_000  # The characters by which a file's layout is judged.

# A table has few words, and in few words these four are mistaken for Western text.
_DETECTED = [name for name in ENCODINGS if name not in ("cp1250", "big5", "cp949", "mac-roman")]
# Control characters that count as white space. `split` first clears the text of them.
_ROW_END, _NEVER = "\x1e", "\x1f"


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with plain line ends, and its encoding."""
    encoding = (
        encoding
        or chardet.detect(data, max_bytes=len(data), include_encodings=_DETECTED, compat_names=False)[
            "encoding"
        ]
    )
    if encoding is None:
        raise UserError(tr("The file's encoding is not recognised. Choose it, or save as CSV UTF-8."))
    try:
        text = data.decode(encoding).replace("\ufeff", "").replace("\0", "")
    except UnicodeError, LookupError:
        name = tr(ENCODINGS[encoding]) if encoding in ENCODINGS else encoding
        raise UserError(tr("The file is not {name} text. Choose another encoding.", name=name)) from None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text), encoding


def find_separator(text: str) -> str:
    """The separator that uncovers the most numbers in rows of equal length.

    csv.Sniffer goes by regularity alone, and so splits "1,5;2,5" at its decimal commas.
    """
    lines = text[:OPENING].split("\n")
    opening = "\n".join([line for line in lines if not line.startswith(("#", "%"))][:200] or lines[:200])

    def score(separator: str) -> tuple[int, bool, int]:
        tidy, delimiter = _one_delimiter(opening, separator)
        shapes = []
        for line in tidy.split("\n") if delimiter in tidy else ():
            row = next(csv.reader([line.rstrip(delimiter)], delimiter=delimiter, skipinitialspace=True))
            words = [cell for cell in row if not is_number(cell.strip())]
            if len(row) > max(len(words), 1) and not _miscut(words, separator):
                shapes.append((len(row), len(row) - len(words)))
        usual = mode([length for length, _ in shapes] or [0])
        numbers = sum(count for length, count in shapes if length == usual)
        is_rare_in_text = separator in "\t;|" or (separator == "  " and "\t" in opening)
        return numbers * (1 + is_rare_in_text), separator == "\t", -usual

    if not re.search(r"[^\w,.\n-]", opening):
        return ","
    best = max(SEPARATORS, key=score)
    return best if score(best)[0] else ","


def _miscut(words: list[str], separator: str) -> bool:
    """Whether the separator cut through a quoted value, or through the words of a CSV file."""
    if separator == " " and any("," in word or ";" in word for word in words):
        return True
    return sum(word.count('"') % 2 for word in words) > 1


def _one_delimiter(text: str, separator: str) -> tuple[str, str]:
    """The text with one ASCII character between its cells, and that character."""
    if separator not in GAPS:
        return (text, separator) if separator.isascii() else (text.replace(separator, "\t"), "\t")
    text = text.replace("\xa0", " ").replace("\u3000", " ").replace("\t", "  ")
    while separator + " " in text:  # Several times faster than a regular expression.
        text = text.replace(separator + " " * 8, separator).replace(separator + " ", separator)
    delimiter = " " if separator == " " else "\t"
    text = text.replace(separator, delimiter).strip(" \t")
    return text.replace(f"\n{delimiter}", "\n").replace(f"{delimiter}\n", "\n"), delimiter


def split(text: str, separator: str, quote: str = '"', first_line: int = 1) -> Grid:
    return Grid(*_cells(text, separator, quote, first_line))  # By now the copies of the text are freed.


def _cells(
    text: str, separator: str, quote: str, first_line: int
) -> tuple[pd.Series, NDArray[np.int32], Ints, Ints]:
    """pandas pads short rows and drops long ones unseen, so it is given all the cells as one column.

    The delimiter ends each of its records, and a cell that holds only _ROW_END closes each of our rows.
    That cell also keeps the column text, which pandas reads several times faster than when given a dtype.
    """
    text, delimiter = _one_delimiter(text.rstrip(" \n") + "\n", separator)
    _check_lines(text, delimiter)
    line_break = delimiter + _ROW_END + delimiter
    data = f"\n{text}".replace(_ROW_END, " ").replace(_NEVER, " ").replace("\n", line_break)[1:].encode()
    distinct: list[pd.Series] = []
    numbered = []
    try:
        chunks = pd.read_csv(
            io.BytesIO(data),
            sep=_NEVER,
            lineterminator=delimiter,
            quotechar=quote,
            skipinitialspace=True,
            skip_blank_lines=False,
            na_filter=False,
            chunksize=CHUNK,
        )
        for chunk in chunks:
            chunk_codes, found = pd.factorize(chunk[_ROW_END].astype(TEXT))
            numbered.append(chunk_codes.astype(np.int32) + sum(map(len, distinct)))
            distinct.append(pd.Series(found))
    except pd.errors.ParserError:
        odd = (number for number, line in enumerate(io.StringIO(text), first_line) if line.count(quote) % 2)
        raise _open_quote(next(odd, first_line)) from None
    texts, codes = pd.concat(distinct, ignore_index=True), np.concatenate(numbered)
    ends = np.flatnonzero((texts == _ROW_END).to_numpy(bool)[codes])
    lines = np.arange(first_line, first_line + len(ends))
    if quote in text and len(ends) < text.count("\n"):  # Some quoted cell holds a line break.
        breaks = texts.str.count(re.escape(line_break)).to_numpy(np.int32)
        lines[1:] += np.cumsum(breaks[codes], dtype=np.int32)[ends[:-1]]
        _check_quotes(text.split("\n"), (lines - first_line).tolist(), first_line, delimiter, quote)
        texts = texts.str.replace(line_break, " ", regex=False)
    return texts.str.strip(), codes, ends, lines


def _check_lines(text: str, delimiter: str) -> None:
    if len(text) > MAX_LINES and text.count("\n") > MAX_LINES:
        raise UserError(tr("The file is over the limit of {most:,} lines. Keep fewer rows.", most=MAX_LINES))
    start = 0
    while len(text) - start > MAX_LINE_LENGTH:
        end = text.rfind("\n", start, start + MAX_LINE_LENGTH + 1)
        if end < 0:
            raise UserError(
                tr(
                    "A line is over the limit of {most:,} characters. Give each row its own line.",
                    most=MAX_LINE_LENGTH,
                )
            )
        start = end + 1
    if len(text) > MAX_CELLS and text.count(delimiter) > MAX_CELLS + MAX_LINES:
        raise UserError(
            tr(
                "The table has too many cells: the limit is {most_columns:,} columns and {most_cells:,} "
                "cells. Copy the data to a new file.",
                most_columns=MAX_COLUMNS,
                most_cells=MAX_CELLS,
            )
        )


def _check_quotes(lines: list[str], starts: list[int], first_line: int, delimiter: str, quote: str) -> None:
    """A stray quote swallows the rows up to the next one. Only a strict reader notices."""
    for start, end in zip(starts, [*starts[1:], len(lines) - 1], strict=True):
        if end > start + 1:
            try:
                row = lines[start:end]
                list(
                    csv.reader(row, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True)
                )
            except csv.Error:
                raise _open_quote(start + first_line) from None


def _open_quote(line: int) -> UserError:
    return UserError(tr("Line {line:,} has a quote that is not closed. Correct it.", line=line))
