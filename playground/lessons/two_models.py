"""The house prices and the rings of points on which both models can be made to overfit."""

from playground.scene import Scene, starters


def _drawn(name: str, count: int, seed: int) -> Scene:
    source = starters.usual_source(name).replace(count=count, seed=seed)
    return starters.generated(Scene(optimizer="newton"), source)


def houses() -> Scene:
    return _drawn("houses", count=14, seed=861)


def rings() -> Scene:
    return _drawn("circles", count=60, seed=12)
