"""Which columns of a table to offer first as the inputs and the target."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import UserError
from playground.files.cells import to_numbers
from playground.scene.labels import label_key
from playground.scene.limits import MAX_CLASSES

_ID_NAME = re.compile(
    r"(?i:(?:.*[ _.])?id|index|row|no\.?|nr\.?|#|unnamed: \d+|编号|序号|学号)|.*[a-z]I[dD]",
)
_TARGET_NAME = re.compile(
    r"(?:label|class|classes|target|outcome|result|species|diagnosis|survived|类别|标签)(?: \(\d+\))?",
    re.IGNORECASE,
)
_ROLE_NAME = re.compile(r"role(?: \(\d+\))?", re.IGNORECASE)


@dataclass(frozen=True)
class Choice:
    inputs: tuple[str, ...]
    target: str


def suggest(frame: pd.DataFrame, regression: bool) -> Choice:
    """Two inputs and a label, or for regression one input and a numeric target."""
    numeric = _numeric(frame)
    if len(numeric) < 2:
        raise UserError(_too_few_numbers(frame, numeric))
    if regression:
        target = max(reversed(numeric), key=lambda name: _as_target(frame[name]) if len(numeric) > 2 else 0)
        return Choice(_best_inputs(frame, numeric, target, 1), target)
    labels = _possible_labels(frame, numeric)
    if not labels:
        raise UserError(
            "Classification needs two columns of numbers and a third with the class. "
            "Add one, or switch to regression."
        )
    target = max(reversed(labels), key=lambda name: _as_label(frame[name]))
    return Choice(_best_inputs(frame, numeric, target, 2), target)


def suits_regression(frame: pd.DataFrame) -> bool:
    """Whether the table has two columns of numbers but nothing that looks like a class."""
    numeric = _numeric(frame)
    return len(numeric) >= 2 and not any(
        _has_classes(frame[name]) for name in _possible_labels(frame, numeric)
    )


def role_column(frame: pd.DataFrame) -> str | None:
    """The column that says "train" or "test", as in an exported file."""
    for name in reversed(frame.columns):
        if _ROLE_NAME.fullmatch(name):
            roles = {label_key(str(role)) for role in frame[name].dropna().unique()}
            if roles and roles <= {"train", "test"}:
                return str(name)
    return None


def _numeric(frame: pd.DataFrame) -> list[str]:
    return [name for name, column in frame.items() if _holds_numbers(column)]


def _holds_numbers(column: pd.Series) -> bool:
    return bool(column.count() and np.isnan(to_numbers(column.dropna().head(100))).mean() < 0.5)


def _possible_labels(frame: pd.DataFrame, numeric: list[str]) -> list[str]:
    taken = {role_column(frame), *(numeric if len(numeric) == 2 else ())}
    return [name for name, column in frame.items() if name not in taken and column.notna().any()]


def _best_inputs(frame: pd.DataFrame, numeric: list[str], target: str, count: int) -> tuple[str, ...]:
    others = [name for name in numeric if name != target]
    best = sorted(others, key=lambda name: _as_input(frame[name]), reverse=True)[:count]
    return tuple(name for name in others if name in best)


def _as_input(column: pd.Series) -> tuple[bool, ...]:
    distinct = column.nunique()
    is_calendar = column.name.lower() in ("day", "month", "year")
    mostly_filled = column.notna().mean() > 0.5
    return not _is_identifier(column), distinct > 1, mostly_filled, distinct > MAX_CLASSES, not is_calendar


def _as_target(column: pd.Series) -> tuple[bool, ...]:
    return bool(_TARGET_NAME.fullmatch(column.name)) and column.nunique() > MAX_CLASSES, *_as_input(column)


def _as_label(column: pd.Series) -> tuple[bool, ...]:
    classes = _class_count(column)
    return (
        _has_classes(column),
        bool(_TARGET_NAME.fullmatch(column.name)),
        classes > 1,
        not pd.api.types.is_numeric_dtype(column),
        classes == 2,
    )


def _has_classes(column: pd.Series) -> bool:
    classes = _class_count(column)
    if classes > MAX_CLASSES:
        return False
    if _TARGET_NAME.fullmatch(column.name):
        return True
    # In a short table every column has few values, so they must repeat too.
    fractional = pd.api.types.is_float_dtype(column) and (column.dropna() != column.dropna().round()).any()
    return classes > 1 and not fractional and (classes < column.count() or classes == 2)


def _class_count(column: pd.Series) -> int:
    values = column.dropna().unique()
    if pd.api.types.is_numeric_dtype(column):
        return len(values)
    return len({label_key(str(value)) for value in values})


def _is_identifier(column: pd.Series) -> bool:
    if _ID_NAME.fullmatch(column.name):
        return True
    return pd.api.types.is_integer_dtype(column) and len(column) > 2 and bool(np.all(np.diff(column) == 1))


def _too_few_numbers(frame: pd.DataFrame, numeric: list[str]) -> str:
    message = f"Two columns of numbers are needed, and the table has {len(numeric)}."
    for name, column in frame.drop(columns=numeric).items():
        for value in column.dropna().head(1):
            if re.search(r"\d", str(value)):
                message += f" “{name}” holds text such as “{str(value)[:40]}”."
                return f"{message} Check the separator, and keep units out of the cells."
    return f"{message} Check the separator and the header row."
