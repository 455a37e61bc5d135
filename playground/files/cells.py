"""What the text of one cell means: a number, a missing value or a name."""

import math
import re
import unicodedata
from collections.abc import Collection

import numpy as np
import pandas as pd

from core.arrays import Floats

# "None" and "-" are good class names, so they mean "missing" only among numbers.
_MISSING = {"", "?", "NA", "N/A", "n/a", "na", "NaN", "nan", "NULL", "null", "<NA>", "#N/A"}
_MISSING |= {"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
_NO_NUMBER = {"-", "--", "–", "—", ".", "none", "null", "na", "n/a", "n.a.", "nan", "missing"}

_OTHER_MARK = {".": ",", ",": "."}
_CURRENCIES = "$€£¥"
_NUMBER = {
    decimal: re.compile(
        rf"""[-+]? (?:[{_CURRENCIES}]\ ?)? (?=[{decimal}]?\d)
        (?: \d* | [1-9]\d{{0,2}} (?:[{thousands}\ '’]\d{{3}})+ )
        (?: [{decimal}]\d+ {r"| [.]" if decimal == "." else ""} )?
        (?: e[-+]?\d+ | \ ?[%{_CURRENCIES}] )?
        | [-+]?inf(?:inity)?""",
        re.VERBOSE | re.IGNORECASE | re.ASCII,
    )
    for decimal, thousands in _OTHER_MARK.items()
}
_TO_PYTHON = {
    decimal: str.maketrans({decimal: ".", "%": "e-2"} | dict.fromkeys(f"{thousands} '’{_CURRENCIES}", ""))
    for decimal, thousands in _OTHER_MARK.items()
}
_AMBIGUOUS = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")
# Not (1) or 1-, which are likelier to be names.
_ACCOUNTING_NEGATIVE = re.compile(r"\(([^()]{2,})\)|([\d.,]{2,})-")
_FORMULA_OR_DATE = re.compile(r"\s*[-=+@＝＋－＠]|\d+[-/:]\d")


def to_number(cell: str, decimal: str = ".") -> float:
    """The cell's value, or NaN. `decimal` settles only what can be read both ways, such as 1,234."""
    cell = _plain(cell)
    for mark in (decimal, _OTHER_MARK[decimal]):
        if _NUMBER[mark].fullmatch(cell):
            return float(cell.translate(_TO_PYTHON[mark]))
    return math.nan


def to_numbers(column: pd.Series) -> Floats:
    """Each cell's value, or NaN."""
    if pd.api.types.is_numeric_dtype(column):
        return np.asarray(column.to_numpy(dtype=float, na_value=np.nan))
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    return np.asarray(np.take([to_number(str(cell)) for cell in distinct], codes), dtype=float)


def is_number(cell: str) -> bool:
    return not math.isnan(to_number(cell))


def is_missing(cell: str) -> bool:
    return cell in _MISSING


def is_missing_number(cell: str) -> bool:
    return cell in _MISSING or cell.lower() in _NO_NUMBER


def is_word(cell: str) -> bool:
    return not is_missing_number(cell) and not is_number(cell)


def is_ambiguous(cell: str) -> bool:
    """Whether the cell's one point or comma could mark either decimals or thousands."""
    return bool(_AMBIGUOUS.fullmatch(cell)) and is_number(cell)


def decimal_marks(cells: Collection[str]) -> set[str]:
    """The marks that some cell can only be read with: 1,5 proves the comma, 1,234 proves nothing."""
    proven = set()
    for mark, other in _OTHER_MARK.items():
        marked = (_plain(cell) for cell in cells if mark in cell or cell.count(other) > 1)
        if any(_NUMBER[mark].fullmatch(cell) and not _NUMBER[other].fullmatch(cell) for cell in marked):
            proven.add(mark)
    return proven


def number_text(value: float) -> str:
    """The shortest exact spelling: 1 rather than 1.0."""
    return repr(float(value)).removesuffix(".0")


def protect(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet, or our reader, would not take for text."""
    return f"'{name}" if _needs_protection(name) else name


def unprotect(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_protection(cell) else cell


def _needs_protection(name: str) -> bool:
    bare = name.lstrip("'")
    return bool(_FORMULA_OR_DATE.match(bare)) or not is_word(bare.strip()) or bare.startswith("#")


def _plain(cell: str) -> str:
    """Full-width digits, no-break spaces and the other ways to write a minus, as plain ASCII."""
    if cell.endswith((")", "-")) and (negative := _ACCOUNTING_NEGATIVE.fullmatch(cell)):
        cell = f"-{negative[1] or negative[2]}"
    if cell.isascii() or any(unicodedata.category(character) == "No" for character in cell):
        return cell  # Normalising would turn 10² into 102.
    return unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
