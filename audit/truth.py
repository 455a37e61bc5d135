"""What a fit really is, from its scores on fresh points beside those of every other degree and λ."""

from dataclasses import dataclass

import numpy as np

import core
from core import Verdict, metrics
from core.arrays import Bools, Floats, Labels
from playground.scene import Scene
from playground.training import fitting

DEGREES = (1, 2, 3, 4, 6, 8, 10, 12)
LAMS = (0.0, 1e-6, 1e-4, 1e-3, 1e-2, 0.1, 1.0, 10.0, 100.0, 1000.0)
SETTINGS = [(degree, lam) for degree in DEGREES for lam in LAMS]
# It has the gap of an overfit, but is no better on its own points than the best setting is on fresh ones.
STIFF_AND_LUCKY = "stiff and lucky"


@dataclass(frozen=True)
class Errors:
    """For each of SETTINGS: the share misclassified or the RMS error, and a classifier's log loss."""

    error: Floats
    loss: Floats

    @classmethod
    def of(cls, models: list[core.Model], x: Floats, y: Labels) -> Errors:
        z = np.array([model.z(x) for model in models])
        if isinstance(models[0], core.Regressor):
            loss = metrics.squared_loss(z[:, 0], y)
            return cls(np.sqrt(2 * loss), loss)
        own_class = metrics.probabilities(z)[:, y, np.arange(len(y))]
        return cls((metrics.decide(z) != y).mean(axis=1), -np.log(own_class + 1e-300).mean(axis=1))


def truths(scene: Scene, fresh_x: Floats, fresh_y: Labels) -> list[str]:
    """For each of SETTINGS, the verdict that it plainly deserves, or "" if that is open to argument."""
    points = fitting.training_points(scene)
    fit = fitting.fitter(scene)
    models = [fit(points.x, points.y, *setting, scale=scene.ranges) for setting in SETTINGS]
    own, fresh = Errors.of(models, points.x, points.y), Errors.of(models, fresh_x, fresh_y)
    best = fresh.error.min()
    if not scene.kind.has_classes:
        learnt = 1.5 * best <= fresh_y.std()
        gap = (fresh.error >= 1.4 * best) & (fresh.error >= 5 / 3 * own.error)
        cases: dict[str, Bools] = {
            Verdict.UNDERFIT: np.minimum(own.error, fresh.error) >= 1.5 * best,
            Verdict.OVERFIT: gap & (own.error < best),
            STIFF_AND_LUCKY: gap,
            Verdict.GOOD: fresh.error <= 1.1 * best,
        }
    else:
        learnt = best + 0.08 <= 1 - np.bincount(fresh_y).max() / len(fresh_y)
        gap = (fresh.error >= best + 0.06) & (fresh.error >= own.error + 0.1)
        cases = {
            Verdict.UNDERFIT: np.minimum(own.error, fresh.error) >= best + 0.08,
            Verdict.OVERFIT: gap & (own.error < best) & (own.loss <= fresh.loss.min()),
            STIFF_AND_LUCKY: gap,
            Verdict.GOOD: (fresh.error <= best + 0.015) & (fresh.loss <= 1.25 * fresh.loss.min() + 0.05),
        }
    # Where no setting plainly beats a guess, these points have nothing to fit well or badly.
    return [str(name) for name in np.select([learnt & case for case in cases.values()], list(cases), "")]
