"""Scenes to time, on a fresh seed each run."""

import random
from typing import Any

import numpy as np

from playground.scene import Kind, Scene, limits, starters


def generated(name: str, count: int, **settings: Any) -> Scene:
    source = starters.usual_source(name).replace(count=count, seed=random.randint(0, limits.MAX_SEED))
    return starters.generated(Scene(), source).replace(**settings)


def worst_scene() -> Scene:
    """The most points, classes and terms allowed: overlapping blobs round a ring."""
    label = np.arange(limits.MAX_POINTS) % limits.MAX_CLASSES
    angle = 2 * np.pi * label / limits.MAX_CLASSES
    x = np.column_stack([np.cos(angle), np.sin(angle)]) + np.random.default_rng().normal(
        0, 0.3, (len(label), 2)
    )
    scene = starters.tabulated(
        x, label, np.zeros(len(label), bool), ("x₁", "x₂"), "ABCDEFGH", Kind.CLASSIFICATION
    )
    return scene.replace(degree=limits.MAX_DEGREE, lam=0.01)
