"""Adding, moving and erasing points, and deciding which of them are held out for testing."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from playground.scene import HELD_OUT, TEST, TRAINING, Points, Role

Spot = tuple[float, float]
Row = tuple[float, float, int, Role]


def rows(points: Points) -> list[Row]:
    return list(zip(points.x1, points.x2, points.label, points.role, strict=True))


def from_rows(table: Iterable[Row]) -> Points:
    return Points(**dict(zip(Points.model_fields, zip(*table, strict=True), strict=False)))


def add(points: Points, new: Iterable[Row], holdout: float) -> Points:
    """Append points. One is held out when its class falls short of the share; no older point changes role."""
    table = rows(points)
    counts = Counter(zip(points.label, points.role, strict=True))
    for x1, x2, label, role in new:
        in_class = counts[label, TRAINING] + counts[label, HELD_OUT] + 1
        if role == TRAINING and counts[label, HELD_OUT] < _how_many(holdout, in_class):
            role = HELD_OUT
        counts[label, role] += 1
        table.append((x1, x2, label, role))
    return from_rows(table)


def move(points: Points, spot: Spot, label: int, to: Spot | None) -> Points:
    """Move the topmost such point, or erase it when `to` is None.

    A point is named by its place rather than its index, which an earlier edit in flight could shift.
    """
    table = rows(points)
    for index in reversed(range(len(table))):
        if table[index][:3] == (*spot, label):
            table[index : index + 1] = [(*to, label, table[index][3])] if to else []
            break
    return from_rows(table)


def hold_out(points: Points, share: float) -> Points:
    """Hold out a random share of each class. Points that were placed as test points stay so."""
    label, role = np.array(points.label), np.array(points.role, dtype=int)
    shuffled = np.random.RandomState(0).permutation(np.flatnonzero(role != TEST))
    role[shuffled] = TRAINING
    for each in np.unique(label):
        members = shuffled[label[shuffled] == each]
        role[members[: _how_many(share, len(members))]] = HELD_OUT
    return points.replace(role=role.tolist())


def _how_many(share: float, count: int) -> int:
    """The nearest whole number. Halves round down, so that a class never loses its only training point."""
    return int(share * count + 0.499)
