"""A sketch as a classifier. Crossing any of its lines changes the class, so two lines can draw XOR."""

import numpy as np

from core.arrays import Bools, Floats
from playground.scene import Kind, Scene, Sketch
from playground.training.fitting import Sample, training_points

# The sums are done on a plot from −0.5 to 0.5 each way.
FAR = 3
CLOSED = 0.3  # A line is a loop if the gap between its ends is under this share of its length.
BACK_HOME = 0.2  # As a share of the furthest that it has been.
AT_THE_EDGE = 0.46
HEADING = 0.08  # The length of line that sets the direction in which an end carries on.


def can_sketch(scene: Scene) -> bool:
    return scene.kind is Kind.CLASSIFICATION and len(np.unique(training_points(scene).label)) == 2


def is_on(scene: Scene) -> bool:
    return scene.sketch is not None and can_sketch(scene)


def _frame(scene: Scene) -> tuple[Floats, Floats]:
    low, high = np.transpose(scene.ranges)
    return (low + high) / 2, high - low


def _beyond(line: Floats) -> Floats:
    """Far past its last point, in the direction in which it was going."""
    away = np.linalg.norm(line - line[-1], axis=1)
    behind = np.flatnonzero(away >= min(HEADING, away.max()))[-1]
    return np.asarray(line[-1] + FAR * (line[-1] - line[behind]) / away[behind])


def _one_lap(line: Floats) -> Floats:
    """A line that comes back to its start ends there. A second lap would undo the first."""
    away = np.linalg.norm(line - line[0], axis=1)
    home = (away < BACK_HOME * np.maximum.accumulate(away)) & (away <= np.append(away[1:], 0))
    return line[: home.argmax() + 1] if home.any() else line


def completed(scene: Scene, sketch: Sketch) -> list[Floats]:
    """Each line, closed into a loop or carried on out of the plot. A dot is no line."""
    (centre, size), lines = _frame(scene), []
    for stroke in sketch:
        line = _one_lap((np.array(stroke) - centre) / size)
        length = np.linalg.norm(np.diff(line, axis=0), axis=1).sum()
        if length < 1e-6:
            continue
        leaves = (np.abs(line[[0, -1]]).max(axis=1) > AT_THE_EDGE).all()
        gap = np.linalg.norm(line[0] - line[-1])
        is_loop = gap < CLOSED * length * (0.3 if leaves else 1)
        whole = np.vstack([line, line[0]] if is_loop else [_beyond(line[::-1]), line, _beyond(line)])
        lines.append(centre + size * whole)
    return lines


def _inside(line: Floats, places: Floats) -> Bools:
    """A ray from within crosses it an odd number of times. An open line is first joined round the outside."""
    if (line[0] != line[-1]).any():
        last, first = np.arctan2(line[[-1, 0], 1], line[[-1, 0], 0])
        turn = np.linspace(last, first, 12)
        line = np.vstack([line, FAR * np.column_stack([np.cos(turn), np.sin(turn)]), line[0]])
    (x, y), (x0, y0), (x1, y1) = places.T[:, :, None], line[:-1].T, line[1:].T
    to_the_left = ((x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)) == (y1 > y0)
    return np.asarray((((y0 > y) != (y1 > y)) & to_the_left).sum(axis=1) % 2 == 1)


def mistakes(scene: Scene, sketch: Sketch, training: Sample, sample: Sample) -> Bools:
    """Its sides take the classes in whichever way round suits the training points."""
    centre, size = _frame(scene)
    places = (np.vstack([training.place, sample.place]) - centre) / size
    side = np.zeros(len(places), bool)
    for line in completed(scene, sketch):
        side ^= _inside((line - centre) / size, places)
    called = np.unique(training.label)[np.array([side, ~side], int)]
    better = (called[:, : len(training)] == training.label).sum(axis=1).argmax()
    return np.asarray(called[better, len(training) :] != sample.label)
