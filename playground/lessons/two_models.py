"""The house prices and the rings of points on which both models can be made to overfit."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from playground.scene import Scene, starters


@dataclass(frozen=True)
class Example:
    title: str
    points: Scene
    sound_degree: int
    output: str  # What θᵀx is called.
    usual_weight: float
    score_name: str  # What lesson 9 plots, and reads out.
    score: Callable[[ArrayLike], Floats]  # That, from the loss.


def _drawn(name: str, count: int, seed: int) -> Scene:
    """The seeds were searched for, so that each verdict agrees with the test points."""
    source = starters.usual_source(name).replace(count=count, seed=seed)
    return starters.generated(Scene(optimizer="newton"), source)


HOUSES = Example(
    "House prices",
    _drawn("houses", 14, 861),
    3,
    "h",
    10,
    "error",
    lambda loss: np.sqrt(np.multiply(2.0, loss)),
)
RINGS = Example("Two rings", _drawn("circles", 60, 12), 2, "z", 0.1, "loss", np.asarray)


def example_of(scene: Scene) -> Example:
    return RINGS if scene.kind.has_classes else HOUSES
