"""A fit's boundary or curve as a plain line, for pictures that hold a whole class's."""

from typing import Any

import numpy as np
from contourpy import LineType, contour_generator
from scipy.special import logit

from core.arrays import Floats
from playground.picture.blocks import Trace
from playground.picture.figures import style
from playground.training.fitting import Hypothesis

GRID_SIZE = 81
PEN_UP = np.full((1, 2), np.nan)


def joined(lines: list[Floats]) -> Floats:
    """(points, 2), with a row of NaN after each line."""
    return np.vstack([PEN_UP, *(each for line in lines for each in (line, PEN_UP))])[1:]


def trace(lines: list[Floats], colour: str, **stroke: Any) -> Trace:
    x, y = joined(lines).T
    return style.line(x, y, colour=colour, **stroke)


def outline(fit: Hypothesis) -> Floats:
    scene = fit.scene
    across, up = (np.linspace(axis.low, axis.high, GRID_SIZE) for axis in scene.axes)
    if scene.kind.inputs == 1:
        height = (fit.h if scene.kind.has_classes else fit.z)(across[:, None])[0]
        margin = up[-1] - up[0]
        return np.column_stack([across, height.clip(up[0] - margin, up[-1] + margin)])
    if fit.flat:
        return joined([])
    z = fit.z(np.dstack(np.meshgrid(across, up)).reshape(-1, 2)).reshape(-1, GRID_SIZE, GRID_SIZE)
    # Every border between classes has one of the first K − 1 on a side.
    leads = [z[run] - np.delete(z, run, axis=0).max(axis=0) for run in range(len(z) - 1)]
    return joined(
        [
            np.asarray(line)
            for lead in leads or [z[0] - logit(scene.threshold)]
            for line in contour_generator(across, up, lead, line_type=LineType.Separate).lines(0)
        ]
    )
