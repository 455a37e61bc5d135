"""`core`'s verdict on a scene's training points. The playground, the presets and the lessons all ask here."""

import hashlib
from threading import Lock

from cachetools import LRUCache, cached

import core
from playground import fitting
from playground.fitting import Progress, Sample
from playground.scene import Scene


def _points_key(scene: Scene, training: Sample, progress: Progress) -> bytes:
    settings = repr((scene.regression, scene.scale and scene.ranges, scene.penalty)).encode()
    return hashlib.sha256(settings + training.place.tobytes() + training.label.tobytes()).digest()


# A judge depends only on the points, so a change of degree or λ does not fit its rivals again.
@cached(LRUCache(10_000_000, lambda judge: 50_000 + 150 * len(judge.x)), key=_points_key, lock=Lock())
def _judge(scene: Scene, training: Sample, progress: Progress) -> core.Judge:
    scale = scene.ranges if scene.scale else False
    return core.Judge(training.x, training.y, scene.regression, scale, scene.penalty, progress)


def _setting_key(scene: Scene, training: Sample, progress: Progress) -> object:
    return _points_key(scene, training, progress), scene.degree, scene.lam, scene.without


@cached(LRUCache(1024), key=_setting_key, lock=Lock())
def _diagnose(scene: Scene, training: Sample, progress: Progress) -> core.Diagnosis:
    try:
        judge = _judge(scene, training, fitting.part(progress, 0, 2))
    except core.TooFewPoints:
        return core.Diagnosis(core.Verdict.UNCLEAR)
    return judge.diagnose(scene.degree, scene.lam, scene.without, fitting.part(progress, 1, 2))


def diagnose(scene: Scene, progress: Progress = fitting.unwatched) -> core.Diagnosis:
    return _diagnose(scene, fitting.training_points(scene), progress)
