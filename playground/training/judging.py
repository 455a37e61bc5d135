"""`core`'s verdict on a scene's training points. The playground, the presets and the lessons all ask here."""

import hashlib
from threading import Lock

from cachetools import LRUCache, cached

import core
from core.arrays import part_of
from playground.scene import Scene
from playground.training import fitting
from playground.training.fitting import Checkpoint, Sample


def points_key(scene: Scene, training: Sample, checkpoint: Checkpoint) -> bytes:
    """Equal for two scenes whose verdicts are equal at each degree and λ, with every term on."""
    settings = repr((scene.kind, scene.scale and scene.ranges, scene.penalty, scene.multiclass)).encode()
    return hashlib.sha256(settings + training.place.tobytes() + training.label.tobytes()).digest()


# A judge depends only on the points, so a change of degree or λ does not fit its rivals again.
@cached(LRUCache(10_000_000, lambda judge: 50_000 + 150 * len(judge.x)), key=points_key, lock=Lock())
def _judge(scene: Scene, training: Sample, checkpoint: Checkpoint) -> core.Judge:
    scale = fitting.family(scene)["scale"]
    return core.Judge(
        training.x, training.y, not scene.kind.has_classes, scale, scene.penalty, checkpoint, scene.multiclass
    )


def _setting_key(scene: Scene, training: Sample, checkpoint: Checkpoint) -> object:
    return points_key(scene, training, checkpoint), scene.degree, scene.lam, scene.without


@cached(LRUCache(20_000), key=_setting_key, lock=Lock())
def _diagnose(scene: Scene, training: Sample, checkpoint: Checkpoint) -> core.Diagnosis:
    try:
        judge = _judge(scene, training, part_of(checkpoint, 0, 2))
    except core.TooFewPoints:
        return core.Diagnosis(core.Verdict.UNCLEAR)
    return judge.diagnose(scene.degree, scene.lam, scene.without, part_of(checkpoint, 1, 2))


def diagnose(scene: Scene, checkpoint: Checkpoint = fitting.unwatched) -> core.Diagnosis:
    return _diagnose(scene, fitting.training_points(scene), checkpoint)
