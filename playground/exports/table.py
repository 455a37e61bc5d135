"""The scene's own points as CSV."""

import numpy as np

from playground.files.spreadsheet import points_csv
from playground.scene import TRAINING, Scene


def csv(scene: Scene) -> bytes:
    points = scene.points
    return points_csv(
        np.column_stack([points.x1, points.x2]),
        np.array(points.label, int),
        np.array(points.role) != TRAINING,
        (scene.axes[0].name, scene.axes[1].name),
        scene.classes,
        scene.kind,
    )
