"""The classes in a column of labels, however each was spelled."""

import math
import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core import UserError
from core.language import listed, tr
from playground.files.cells import number_text, to_number
from playground.files.spreadsheet import EXPORTED
from playground.scene import Kind
from playground.scene.labels import label_key, spelling_key
from playground.scene.limits import MAX_CLASSES, MAX_NAME

_MOST_SPELLINGS = 200
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")


def merges_case(frame: pd.DataFrame, name: str) -> bool | None:
    """Whether labels that differ only by case are merged unless the user objects. None if there are none."""
    return _merges(_spellings(frame[name]) or [], EXPORTED in frame.attrs)


def count_classes(column: pd.Series) -> float:
    spellings = _spellings(column)
    if spellings is None:
        return math.inf
    return len(set(map(label_key if _merges(spellings, False) else spelling_key, spellings)))


def find_classes(
    column: pd.Series, merge_case: bool | None, kind: Kind
) -> tuple[NDArray[np.int64], tuple[str, ...], list[str]]:
    """Each row's class, the classes under their commonest spellings, and what was done about case."""
    codes, values = pd.factorize(column)
    spellings = [_spelled(value) for value in values[: _MOST_SPELLINGS + 1].tolist()]
    if merge_case is None:
        merge_case = bool(_merges(spellings, EXPORTED in column.attrs))
    key = label_key if merge_case else spelling_key
    names: dict[str, str] = {}
    for code in np.argsort(-np.bincount(codes)[: len(spellings)], kind="stable"):
        names.setdefault(key(spellings[code]), spellings[code])
    if len(names) > MAX_CLASSES or len(values) > _MOST_SPELLINGS:
        raise UserError(
            tr(
                "“{name}” has {count:,} different values, and the limit is {most} classes. "
                "Choose another label, merge some classes, or switch to regression.",
                name=column.name,
                count=len(values),
                most=MAX_CLASSES,
            )
        )
    if kind is Kind.ONE_INPUT and len(names) > 2:
        raise UserError(
            tr(
                "“{name}” has {count} classes, and one input can tell only two apart. "
                "Choose another label or another model.",
                name=column.name,
                count=len(names),
            )
        )
    keys = sorted(names, key=lambda each: _natural_order(names[each]))
    classes = tuple(short_name(names[each]) for each in keys)
    if len(set(map(spelling_key, classes))) < len(classes):
        raise UserError(
            tr(
                "Two classes in “{name}” share their first {length} characters. Shorten them.",
                name=column.name,
                length=MAX_NAME,
            )
        )
    indices = np.array([keys.index(key(spelling)) for spelling in spellings], dtype=np.int64)
    return indices[codes], classes, _about_case(spellings, merge_case)


def short_name(text: str) -> str:
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text).strip() or "?"
    return text if len(text) <= MAX_NAME else text[: MAX_NAME - 1] + "…"


def _spellings(column: pd.Series) -> list[str] | None:
    """The distinct labels, or None where there are far too many."""
    if len(column.iloc[:1000].unique()) > _MOST_SPELLINGS or len(values := column.unique()) > _MOST_SPELLINGS:
        return None
    return [_spelled(value) for value in values.tolist() if not pd.isna(value)]


def _merges(spellings: list[str], exported: bool) -> bool | None:
    keys = set(map(label_key, spellings))
    if len(keys) == len(set(map(spelling_key, spellings))):
        return None
    return not (exported or len(keys) == 1 or all(map(_GENOTYPE.fullmatch, keys)))


def _spelled(value: object) -> str:
    return number_text(value) if isinstance(value, float) else str(value)


def _about_case(spellings: list[str], merged: bool) -> list[str]:
    groups: dict[str, dict[str, str]] = {}
    for spelling in spellings:
        groups.setdefault(label_key(spelling), {}).setdefault(spelling_key(spelling), short_name(spelling))
    alike = [listed(f"“{name}”" for name in group.values()) for group in groups.values() if len(group) > 1]
    if not alike:
        return []
    labels = tr("; ").join(alike)
    if merged:
        return [tr("Merged labels that differ only by case: {labels}.", labels=labels)]
    return [tr("Kept apart labels that differ only by case: {labels}.", labels=labels)]


def _natural_order(name: str) -> tuple[float, list[float | str], str]:
    """Numbers by value, then words, with "week 2" before "week 10"."""
    value = to_number(name)
    parts = [float(part) if i % 2 else part for i, part in enumerate(re.split(r"(\d+)", name.casefold()))]
    return math.inf if math.isnan(value) else value, parts, name
