"""Each student's own sample of the teacher's points."""

import hashlib

import numpy as np

from playground.scene import TEST, TRAINING, Scene, limits, points, sources, starters

KEPT = 0.8


def own_points(scene: Scene, student: str) -> Scene:
    """Starting data is drawn afresh. Otherwise each class gives four fifths of its training points."""
    seed = int.from_bytes(hashlib.sha256(student.encode()).digest()[:8]) % (limits.MAX_SEED + 1)
    if scene.source and sources.untouched(scene):
        scene = starters.redrawn(scene, scene.source.replace(seed=seed))
        dropped = set()
    else:
        label, training = np.array(scene.points.label), np.array(scene.points.role) == TRAINING
        shuffled = np.random.RandomState(seed).permutation(np.flatnonzero(training))
        classes = (shuffled[label[shuffled] == each] for each in range(len(scene.classes)))
        dropped = {row for members in classes for row in members[round(KEPT * len(members)) :].tolist()}
    # The test points are settled now, so that adding a point never holds one out.
    rows = [
        (x1, x2, each, role if role == TRAINING else TEST)
        for index, (x1, x2, each, role) in enumerate(points.rows(scene.points))
        if index not in dropped
    ]
    own = scene.replace(points=points.from_rows(rows), holdout=0)
    return own.replace(source=sources.in_use(own))
