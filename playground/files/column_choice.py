"""Which model to offer first for a table, and on which columns."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import UserError
from core.language import sentences, tr
from playground.files.cells import to_numbers
from playground.files.classes import count_classes
from playground.files.spreadsheet import EXPORTED
from playground.scene import Kind
from playground.scene.labels import label_key
from playground.scene.limits import MAX_CLASSES

_ID_NAME = re.compile(
    r"(?i:(?:.*[ _.])?(?:id|code|no\.?|nr\.?)|index|row[ _.]?(?:names?|number)?|#|unnamed: \d+"
    r"|(?:sample|serial|student|case) number|ticket|zip|zipcode|postcode|phone|编号|序号|学号)|.*[a-z]I[dD]",
)
# These are identifiers only if they count up.
_COUNTER_NAME = re.compile(r"(?i)column 1|student|pupil|subject|patient|participant|person|case|obs|sample")
_LABEL_NAME = re.compile(
    r"(?i)(?:label|class|classes|target|outcome|result|species|diagnosis|survived|类别|标签)(?: \(\d+\))?"
)
_TARGET_NAME = re.compile(r"(?i)target|outcome|result|(?:sale ?)?price|salary|sales|charges|medv")
_BACKGROUND_NAME = re.compile(r"(?i)sex|gender|geschlecht|sexe|sexo|性别|date|day|month|year")
_ROLE_NAME = re.compile(r"(?i)role(?: \(\d+\))?")


@dataclass(frozen=True)
class Choice:
    kind: Kind
    inputs: tuple[str, ...]
    target: str


@dataclass(frozen=True)
class _Column:
    name: str
    is_numeric: bool
    is_identifier: bool
    classes: float
    """0 unless it looks like a label."""
    # Merits for each role, the weightiest first.
    as_input: tuple[bool, ...]
    as_label: tuple[bool, ...]
    as_target: tuple[bool, ...]


def suggest(frame: pd.DataFrame, kind: Kind | None = None) -> Choice:
    """The likeliest columns for this kind of model, or for the kind that suits the table."""
    exported = frame.attrs.get(EXPORTED)
    if exported and kind in (None, exported) and len(frame.columns) > exported.inputs:
        return Choice(exported, tuple(frame.columns[: exported.inputs]), frame.columns[exported.inputs])
    role = role_column(frame)
    names = [name for name, count in frame.count().items() if count and name != role]
    columns = [_judge(frame, name, is_last=name == names[-1]) for name in names]
    numeric = [column for column in columns if column.is_numeric]
    labels = sorted(columns, key=lambda column: column.as_label)[::-1]  # Of equals, the last comes first.
    kind = kind or _likeliest_kind(numeric, labels)
    if len(numeric) < (1 if kind is Kind.ONE_INPUT else 2):
        raise UserError(_too_few_numbers(frame, [column.name for column in numeric]))
    if kind is Kind.REGRESSION:
        merits = None if len(numeric) > 2 else 2  # Of two columns the second, unless a name objects.
        targets = sorted(numeric, key=lambda column: column.as_target[:merits])[::-1]
    else:
        targets = sorted(labels, key=lambda column: kind is Kind.ONE_INPUT and column.classes != 2)
    for target in targets:
        others = [column for column in numeric if column is not target]
        best = sorted(others, key=lambda column: column.as_input, reverse=True)[: kind.inputs]
        if len(best) == kind.inputs:
            return Choice(kind, tuple(column.name for column in others if column in best), target.name)
    raise UserError(tr("The table needs another column for this model. Add one, or choose another model."))


def possible_inputs(frame: pd.DataFrame) -> list[str]:
    """The columns of numbers that vary and are not identifiers."""
    columns = [_judge(frame, name, is_last=False) for name, count in frame.count().items() if count]
    return [
        each.name
        for each in columns
        if each.is_numeric and not each.is_identifier and frame[each.name].nunique() > 1
    ]


def role_column(frame: pd.DataFrame) -> str | None:
    """The column that says "train" or "test", as in an exported file."""
    for name in reversed(frame.columns):
        if _ROLE_NAME.fullmatch(name):
            roles = {label_key(str(role)) for role in frame[name].dropna().unique()[:100]}
            if roles and roles <= {"train", "test"}:
                return str(name)
    return None


def _likeliest_kind(numeric: list[_Column], labels: list[_Column]) -> Kind:
    ends_in_target = bool(numeric) and numeric[-1].as_target[0] and len(numeric) > 1
    for label in labels:
        inputs = [column for column in numeric if column is not label]
        measured = sum(not column.is_identifier for column in inputs)
        if not label.classes or (ends_in_target and not _LABEL_NAME.fullmatch(label.name)):
            continue
        if label.classes == 2 and measured == 1:
            return Kind.ONE_INPUT
        if len(inputs) > 1:
            return Kind.CLASSIFICATION
    return Kind.REGRESSION


def _judge(frame: pd.DataFrame, name: str, is_last: bool) -> _Column:
    column = frame[name]
    values = column.dropna().head(1000)
    is_text = not pd.api.types.is_numeric_dtype(column)
    numbers = to_numbers(values.head(100) if is_text else values)
    is_whole = not is_text and bool(np.all(numbers == np.round(numbers)))
    # Row numbers may have gaps where rows were deleted.
    steps = np.diff(numbers.clip(-1e18, 1e18)) if is_whole and len(numbers) > 2 else np.zeros(1)
    counts_up = bool(np.all(steps > 0) and np.mean(steps == 1) > 0.7)
    is_unnamed = name == "Column 1" and "Column 2" not in frame.columns
    is_counter = counts_up and bool(_COUNTER_NAME.fullmatch(name))
    is_identifier = is_counter or ((is_whole or is_text) and (is_unnamed or bool(_ID_NAME.fullmatch(name))))
    count, is_named = count_classes(column), bool(_LABEL_NAME.fullmatch(name))
    # In a short table every column has few values, so they must repeat too.
    repeats = count < len(values) or (count == 2 and (is_text or set(numbers) == {0, 1}))
    has_classes = count <= MAX_CLASSES and (is_named or (count > 1 and (is_text or is_whole) and repeats))
    is_useful = count > 1, 2 * column.count() > len(column)
    is_main = not _BACKGROUND_NAME.fullmatch(name)
    as_input = not is_identifier, not counts_up, *is_useful, count > MAX_CLASSES, not is_text, is_main
    as_label = has_classes, is_named, *is_useful, is_main, is_last and count == 2, is_text, count == 2
    as_target = bool(_TARGET_NAME.fullmatch(name)) and not has_classes, name in ("y", "Y"), *as_input
    is_numeric, classes = bool(np.isnan(numbers).mean() < 0.5), count if has_classes else 0
    return _Column(name, is_numeric, is_identifier, classes, as_input, as_label, as_target)


def _too_few_numbers(frame: pd.DataFrame, numeric: list[str]) -> str:
    message = (
        tr("The table has only one column of numbers. It needs two, or one and a label with two classes.")
        if numeric
        else tr("The table has no column of numbers. It needs two, or one and a label with two classes.")
    )
    for name, column in frame.drop(columns=numeric).items():
        for value in column.dropna().head(1):
            if re.search(r"\d", str(value)):
                found = tr("“{name}” holds text such as “{example}”.", name=name, example=str(value)[:40])
                return sentences(message, found, tr("Check the separator, and keep units out of the cells."))
    return sentences(message, tr("Check the separator and the header row."))
