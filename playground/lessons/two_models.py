"""The house prices and the rings of points on which both models can be made to overfit."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.language import later
from playground.scene import Scene, starters


@dataclass(frozen=True)
class Example:
    points: Scene
    sound_degree: int
    usual_weight: float
    score: Callable[[ArrayLike], Floats]  # What lesson 9 plots and reads out, from the loss.
    chart_title: str
    readout: str


def _drawn(name: str, count: int, seed: int) -> Scene:
    """The seeds were searched for, so that each verdict agrees with the test points."""
    source = starters.usual_source(name).replace(count=count, seed=seed)
    return starters.generated(Scene(optimizer="newton"), source)


HOUSES = Example(
    points=_drawn("houses", count=14, seed=861),
    sound_degree=3,
    usual_weight=10,
    score=lambda loss: np.sqrt(2 * np.asarray(loss, dtype=float)),
    chart_title=later("The error"),
    readout=later("Validation error"),
)
RINGS = Example(
    points=_drawn("circles", count=60, seed=542),
    sound_degree=2,
    usual_weight=0.1,
    score=np.asarray,
    chart_title=later("The loss"),
    readout=later("Validation loss"),
)


def example_of(scene: Scene) -> Example:
    return RINGS if scene.kind.has_classes else HOUSES
