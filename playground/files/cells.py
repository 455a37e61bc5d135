"""What the text of a cell means: a number, a missing value or a name."""

import math
import re
import unicodedata
from contextlib import suppress

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.arrays import Floats

# Kept in Arrow, a column of text is searched and converted without a Python loop.
TEXT = "string[pyarrow]"
MARKS = ".,"

MISSING = {"", "?", "NA", "N/A", "n/a", "na", "NaN", "nan", "NULL", "null", "<NA>", "#N/A"}
MISSING |= {"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
# "None" and "-" are good class names, so they mean "missing" only among numbers.
NO_NUMBER = {"-", "--", "–", "—", ".", "none", "null", "na", "n/a", "n.a.", "nan", "missing"}
NO_NUMBER |= {marker.lower() for marker in MISSING}

_OTHER = {".": ",", ",": "."}
_CURRENCY = "[$€£¥]"


def _digits(mark: str, gaps: str = "") -> str:
    whole = f"(?:[0-9]+|[1-9][0-9]?[0-9]?(?:[{_OTHER[mark]}{gaps}][0-9]{{3}})+)"
    return f"(?:{whole}{'[.]?' if mark == '.' else ''}|{whole}?[{mark}][0-9]+)"


_BARE = {mark: f"[-+]?(?:{_digits(mark)}(?:[eE][-+]?[0-9]+)?|[Ii]nf(?:inity)?|INF)" for mark in MARKS}
_DRESSED = {
    mark: re.compile(
        f"{_BARE[mark]}|[-+]?(?:{_CURRENCY} ?)?" + _digits(mark, " '’") + f"(?: ?%| ?{_CURRENCY})?"
    )
    for mark in MARKS
}
_PERHAPS_DRESSED = "[^A-DF-Za-df-z:/]*[0-9０-９][^A-DF-Za-df-z:/]*"
_UNDRESS = str.maketrans({"%": "e-2"} | dict.fromkeys(" '’$€£¥", ""))
# Not (1) or 1-, which are likelier to be names.
_ACCOUNTING_NEGATIVE = re.compile(r"\(([^()]{2,})\)|([\d.,]{2,})-")
_FORMULA_OR_DATE = re.compile(r"\s*[-=+@＝＋－＠#]|\d+[-/:]\d")


def matches(texts: pd.Series, pattern: str) -> NDArray[np.bool_]:
    return np.array(texts.str.fullmatch(f"(?:{pattern})"), dtype=bool)


def readings(texts: pd.Series) -> Floats:
    """(2, n): each text's value, or NaN, if the decimal mark is a point and if it is a comma."""
    values = np.full((2, len(texts)), np.nan)
    # In a clean file all that starts like a number is one, and few of them have a second reading.
    likely = ((texts >= "+") & (texts < ":")).to_numpy(bool)
    with suppress(ValueError):
        values[0, likely] = _floats(texts[likely])
    size = np.abs(values[0]).clip(max=1000)
    rest = np.flatnonzero(np.isnan(size) | (size == np.round(size, 3)))
    if len(rest) > 100:  # Enough to repay Arrow for compiling the patterns.
        for row, mark in zip(values, MARKS, strict=True):
            unread = rest[np.isnan(row[rest])]
            bare = unread[matches(texts.iloc[unread], _BARE[mark])]
            digits = texts.iloc[bare].str.replace(_OTHER[mark], "", regex=False)
            row[bare] = _floats(digits.str.replace(",", ".", regex=False))
        rest = rest[np.isnan(values[:, rest]).all(axis=0)]
        rest = rest[matches(texts.iloc[rest], _PERHAPS_DRESSED)]
    dressed = [_plain(text) for text in texts.iloc[rest].tolist()]
    values[:, rest] = [[_reading(text, mark) for text in dressed] for mark in MARKS]
    return values


def to_numbers(column: pd.Series) -> Floats:
    """Each cell's value, or NaN."""
    if pd.api.types.is_numeric_dtype(column):
        return np.asarray(column.to_numpy(dtype=float, na_value=np.nan))
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    return np.asarray(np.take([to_number(str(cell)) for cell in distinct.tolist()], codes), dtype=float)


def to_number(cell: str) -> float:
    point, comma = (_reading(_plain(cell), mark) for mark in MARKS)
    return comma if math.isnan(point) else point


def is_number(cell: str) -> bool:
    cell = _plain(cell)
    return bool(_DRESSED["."].fullmatch(cell) or _DRESSED[","].fullmatch(cell))


def is_word(cell: str) -> bool:
    return cell.lower() not in NO_NUMBER and not is_number(cell)


def number_text(value: float) -> str:
    """The shortest exact spelling: 1 rather than 1.0."""
    return repr(float(value) + 0).removesuffix(".0")


def protect(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet, or our reader, would not take for text."""
    return f"'{name}" if _needs_protection(name) else name


def unprotect(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_protection(cell) else cell


def _needs_protection(name: str) -> bool:
    bare = name.lstrip("'")
    return bool(_FORMULA_OR_DATE.match(bare)) or not is_word(bare.strip())


def _floats(texts: pd.Series) -> Floats:
    """Arrow rounds correctly, which pandas.to_numeric does not do in every version."""
    return np.asarray(texts.astype("float64[pyarrow]").to_numpy(float, na_value=np.nan))


def _reading(cell: str, mark: str) -> float:
    if not _DRESSED[mark].fullmatch(cell):
        return math.nan
    return float(cell.replace(_OTHER[mark], "").replace(",", ".").translate(_UNDRESS))


def _plain(cell: str) -> str:
    """Full-width digits, no-break spaces and the other ways to write a minus, as plain ASCII."""
    if cell.endswith((")", "-")) and (negative := _ACCOUNTING_NEGATIVE.fullmatch(cell)):
        cell = f"-{negative[1] or negative[2]}"
    if cell.isascii() or any(unicodedata.category(character) == "No" for character in cell):
        return cell  # Normalising would turn 10² into 102.
    return unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
