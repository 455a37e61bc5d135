"""Rows from text: CSV, TSV and columns aligned with spaces."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from statistics import mode

import charset_normalizer

from core import UserError
from playground.files.cells import is_number
from playground.files.table_rows import Rows

ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp932", "cp949"),
    *("cp1252", "cp1250", "cp1251", "mac-roman"),
)
SEPARATORS = {
    "\t": "Tab",
    ";": "Semicolon",
    "|": "Vertical bar",
    ",": "Comma",
    "，": "Full-width comma",
    "  ": "Two or more spaces",
    " ": "Spaces",
}

# GBK is recognised by its common characters, GB2312: the full set also accepts most Western text.
_DETECTED = {"utf_8": "utf-8", "utf_16": "utf-16", "gb2312": "gb18030", "cp1252": "cp1252"}
_GAPS = {" ": re.compile(r"[ \t\xa0\u3000]+"), "  ": re.compile(r"[ \t\xa0\u3000]{2,}|\t")}
_RARE_IN_TEXT = "\t;|"
_LINES_TO_JUDGE = 200
# A line costs memory however short it is.
_MAX_LINES = 2_000_000


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and its encoding."""
    if encoding is None:
        # A table is not prose: scored as prose, "año" in UTF-8 loses to Chinese. So score next to nothing,
        # and let it count which encodings the bytes are valid in.
        match = charset_normalizer.from_bytes(
            data, cp_isolation=list(_DETECTED), steps=1, chunk_size=1, threshold=float("inf")
        ).best()
        if match is None:
            raise UserError("The file's encoding is not recognised. Choose it, or save as CSV UTF-8.")
        encoding = _DETECTED[match.encoding]
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError):
        raise UserError(f"The file is not {encoding} text. Choose another encoding.") from None
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\0", "")), encoding


def find_separator(text: str) -> str:
    """The separator that uncovers the most numbers in rows of equal length.

    csv.Sniffer goes by regularity alone, and so splits "1,5;2,5" at its decimal commas.
    """
    lines = list(islice(io.StringIO(text[: csv.field_size_limit()], newline=None), _LINES_TO_JUDGE))

    def score(separator: str) -> tuple[int, int]:
        rows = [row for _, row in _records(lines, separator) if len(row) > 1 and not _miscut(row, separator)]
        usual = mode([len(row) for row in rows if any(map(is_number, row))] or [0])
        numbers = sum(sum(map(is_number, row)) for row in rows if len(row) == usual)
        return numbers * (2 if separator in _RARE_IN_TEXT else 1), -usual

    best = max(SEPARATORS, key=score)
    return best if score(best)[0] else ","


def _miscut(row: tuple[str, ...], separator: str) -> bool:
    """Whether the separator cut through a quoted value, or through the words of a CSV file."""
    words = [cell for cell in row if not is_number(cell)]
    if separator == " " and any("," in word or ";" in word for word in words):
        return True
    return sum(word.count('"') % 2 for word in words) > 1


def split(text: str, separator: str) -> tuple[Rows, list[int]]:
    """The filled rows, and the lines of the empty ones between them."""
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise UserError(f"The file is over the limit of {_MAX_LINES:,} lines. Keep fewer rows.")
    lines = io.StringIO(text.rstrip(" \r\n"), newline=None).readlines()
    rows: Rows = {}
    empty: list[int] = []
    start = 1
    try:
        for end, row in _records(lines, separator):
            if end > start:  # A stray quote would swallow the rows after it, which only `strict` notices.
                list(_records(lines[start - 1 : end], separator, strict=True))
            if any(row):
                rows[start] = row
            else:
                empty.append(start)
            start = end + 1
    except csv.Error:
        raise UserError(
            f'Line {start:,} has a quote (") that is not closed, or a cell that is far too long. Correct it.'
        ) from None
    return rows, empty


def _records(lines: list[str], separator: str, strict: bool = False) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each row, with the line on which it ends."""
    delimiter = "\t" if separator == "  " else separator
    if gap := _GAPS.get(separator):
        lines = [gap.sub(delimiter, line.strip()) + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    for row in reader:
        yield reader.line_num, tuple(map(str.strip, row))
