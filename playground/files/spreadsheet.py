"""Points as a CSV file that a spreadsheet opens safely and the playground reads back."""

import csv
import io
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from playground.files.cells import protect
from playground.scene import Kind

EXPORTED = "exported"
"""The entry of a frame's `attrs` that holds the Kind of a file written here, which needs no guessing."""

_PLAIN_INTEGER = re.compile(r"0|[1-9][0-9]{0,8}")
_NAME, _FLOAT, _ROLE = '"(?:[^"]|"")*+"', r"-?\d+[.e][-+e\d]+", '(?:,"(?:role|train|test)")?\r\n'
_OPENINGS = {
    Kind.CLASSIFICATION: f'{_NAME},{_NAME},"label"{_ROLE}{_FLOAT},{_FLOAT},{_NAME}{_ROLE}',
    Kind.ONE_INPUT: f"{_NAME},{_NAME}{_ROLE}{_FLOAT},{_NAME}{_ROLE}",
    Kind.REGRESSION: f"{_NAME},{_NAME}{_ROLE}{_FLOAT},{_FLOAT}{_ROLE}",
}


def exported_kind(data: bytes) -> Kind | None:
    opening = data[:2000].decode(errors="replace")
    return next((kind for kind, rows in _OPENINGS.items() if re.match(f"\ufeff{rows}", opening)), None)


def points_csv(
    x: ArrayLike,
    label: ArrayLike,
    test: ArrayLike,
    axis_names: Sequence[str],
    classes: Sequence[str],
    kind: Kind,
) -> bytes:
    """The inputs, then the label or the target, then `role` if there are test points."""
    header = [protect(name) for name in axis_names] + ["label"] * (kind is Kind.CLASSIFICATION)
    columns = np.asarray(x, dtype=float).reshape(-1, 2).T.tolist()
    if kind.has_classes:
        names = [as_text(name) for name in classes]
        columns[kind.inputs :] = [[names[index] for index in np.asarray(label)]]
    if np.any(test):
        header.append("role")
        columns.append(["test" if held_out else "train" for held_out in np.asarray(test)])
    return csv_file([header, *zip(*columns, strict=True)])


def as_text(text: str) -> str:
    """A cell that a spreadsheet shows as it was typed."""
    return text if not text or _PLAIN_INTEGER.fullmatch(text) else protect(text)


def csv_file(rows: Sequence[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file for UTF-8 only if it has the mark.
