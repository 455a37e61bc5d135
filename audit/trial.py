"""One sample of one shape, put through the playground's own verdict and cures."""

from typing import NamedTuple

import numpy as np

from audit import truth
from audit.shapes import SHAPES
from core import Verdict
from playground.picture import cures
from playground.scene import Scene
from playground.training import fitting, judging
from tests.harness.scenes import from_arrays

FRESH_POINTS = 2000
MISFITS = (Verdict.UNDERFIT, Verdict.OVERFIT)
CURES_TRIED = 4  # For each sample, on misfits drawn at random.


class Outcome(NamedTuple):
    regression: bool
    points: int
    truth: str
    verdict: str
    cured: bool | None  # Whether the first cure ends on Good, where it was tried.


def outcomes(name: str, count: int, seed: int) -> list[Outcome]:
    """One for each setting whose truth is plain."""
    shape, random = SHAPES[name], np.random.RandomState(seed)
    noise = random.uniform(0.6, 1.4)
    (x, y), (fresh_x, fresh_y) = (shape.draw(size, noise, random) for size in (count, FRESH_POINTS))
    if not shape.regression and np.bincount(y, minlength=fresh_y.max() + 1).min() < 2:
        return []  # The playground asks for more points.
    base = from_arrays(x, y, shape.regression, multiclass=shape.multiclass)
    plain = [
        pair for pair in zip(truth.SETTINGS, truth.truths(base, fresh_x, fresh_y), strict=True) if pair[1]
    ]
    results, tried = [], 0
    for (degree, lam), right in (plain[index] for index in random.permutation(len(plain))):
        scene, cured = base.replace(degree=degree, lam=lam), None
        if right in MISFITS and tried < CURES_TRIED:
            cured, tried = _first_cure_works(scene), tried + 1
        results.append(Outcome(shape.regression, count, right, judging.diagnose(scene).verdict, cured))
    return results


def _first_cure_works(scene: Scene) -> bool:
    """A misfit that is offered no cure counts as a failure."""
    offered = cures.find(scene)
    return (
        bool(offered) and judging.diagnose(offered[0].edit.apply(scene, fitting.unwatched)).verdict == "good"
    )
