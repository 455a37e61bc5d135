"""Every degree and λ on one set of points. Each result is kept, as a change of either moves only a marker."""

from threading import Lock

from cachetools import LRUCache, cached

import core
from core import Verdict
from core.arrays import Floats, part_of
from playground.scene import Scene, limits
from playground.training import fitting, judging
from playground.training.fitting import Checkpoint

DEGREES = list(range(1, limits.MAX_DEGREE + 1))
LAMS = limits.LAM_DECADES

_verdicts: LRUCache[object, list[list[Verdict]]] = LRUCache(256)
_lock = Lock()


def _key(scene: Scene, checkpoint: Checkpoint) -> object:
    return judging.points_key(scene, fitting.training_points(scene), checkpoint), scene.without


@cached(LRUCache(256), key=_key, lock=Lock())
def losses(scene: Scene, checkpoint: Checkpoint) -> Floats:
    """The validation loss: (degrees, λs)."""
    found: core.ValidationMap = fitting.study(
        core.validation_map, scene, checkpoint, degrees=DEGREES, lams=LAMS
    )
    return found.validation


@cached(_verdicts, key=_key, lock=_lock)
def verdicts(scene: Scene, checkpoint: Checkpoint) -> list[list[Verdict]]:
    """The verdict that each setting would get: (degrees, λs)."""
    cells = len(DEGREES) * len(LAMS)
    return [
        [
            judging.diagnose(
                scene.replace(degree=degree, lam=lam), part_of(checkpoint, row * len(LAMS) + column, cells)
            ).verdict
            for column, lam in enumerate(LAMS)
        ]
        for row, degree in enumerate(DEGREES)
    ]


def is_judged(scene: Scene) -> bool:
    key = _key(scene, fitting.unwatched)
    with _lock:
        return key in _verdicts
