"""Generated data: the points that a source draws, and whether it still speaks for a scene."""

from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from core.arrays import Floats, Ints
from core.datasets import DATASETS
from playground.scene import TRAINING, Scene, Source, points

FRESH_POINTS = 1000
# Added to the source's seed. No training seed reaches a million, so fresh points are never those again.
TEST, VALIDATION = 1_000_000, 2_000_000


def _sample(source: Source, count: int, seed: int) -> tuple[Floats, Ints]:
    """Each point's place on the plot, and its label."""
    dataset = DATASETS[source.name]
    x, y = dataset.sample(count, source.noise, seed)
    place = np.column_stack([x, y]).astype(float) if x.ndim == 1 else x
    return place, np.zeros(count, np.intp) if dataset.regression else y.astype(np.intp)


def fresh_points(source: Source, purpose: int) -> tuple[Floats, Ints]:
    return _sample(source, FRESH_POINTS, source.seed + purpose)


@cached(LRUCache(100_000, getsizeof=len), lock=Lock())
def draw(source: Source) -> tuple[points.Row, ...]:
    place, label = _sample(source, source.count, source.seed)
    return tuple(
        (x1, x2, each, TRAINING) for (x1, x2), each in zip(place.tolist(), label.tolist(), strict=True)
    )


def untouched(scene: Scene) -> bool:
    """Whether the points are still exactly those that the source drew. Some may be held out."""
    source = scene.source
    return (
        source is not None
        and len(scene.points.x1) == source.count
        and [row[:3] for row in points.rows(scene.points)] == [row[:3] for row in draw(source)]
    )


def in_use(scene: Scene) -> Source | None:
    """The scene's source, until most of its points are gone. After that it would test another pattern."""
    if not scene.source:
        return None
    spots = set(zip(scene.points.x1, scene.points.x2, strict=True))
    left = sum(row[:2] in spots for row in draw(scene.source))
    return scene.source if 2 * left >= scene.source.count else None
