"""How sharply J can bend, which decides how large α may be."""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.costs import Cost, CostFunction, LogisticCost
from core.softmax import SoftmaxCost

PROBES = 20  # Rounds of the power method. They find the sharpest bend to a few percent.
PROBE_LENGTH = 1e-6  # Short enough for ∇J to change evenly, and long enough to show above rounding.


class Curvature(NamedTuple):
    """Bounds on the Hessian's largest eigenvalue that hold for every θ. `most` is called L."""

    least: float
    most: float


def _slope_range(cost: Cost) -> tuple[float, float]:
    """The least and the most that dh/dz can be."""
    if isinstance(cost, SoftmaxCost):
        return 0.0, 0.5
    return (0.0, 0.25) if isinstance(cost, LogisticCost) else (1.0, 1.0)


def curvature(cost: Cost) -> Curvature:
    largest = float(np.linalg.eigvalsh(cost.X.T @ cost.X)[-1])
    least, most = _slope_range(cost)
    ridge = cost.l2_lam if cost.X.shape[1] > 1 else 0  # A lone intercept has no penalty.
    return Curvature(max(least * largest, ridge) / cost.m, (most * largest + ridge) / cost.m)


def safe_alpha(cost: CostFunction, theta: Floats) -> float:
    """1/L, with which a step of descent can never raise J. For a bare function, L is measured at θ."""
    if isinstance(cost, Cost):
        return 1 / curvature(cost).most
    length, gradient = PROBE_LENGTH * (1 + np.linalg.norm(theta)), np.ravel(cost(theta)[1])
    direction = np.random.RandomState(0).normal(size=len(theta))
    for _ in range(PROBES):
        direction = (
            np.ravel(cost(theta + length * direction / np.linalg.norm(direction))[1]) - gradient
        ) / length
        if not direction.any():
            return 1.0  # J does not bend here at all.
    return float(1 / np.linalg.norm(direction))


def safe_batch_alpha(cost: Cost, size: int) -> float:
    """1/L for a typical batch: L is the sharpest point's for a batch of one, and nearer J's own for more."""
    sharpest = _slope_range(cost)[1] * float(np.vecdot(cost.X, cost.X).max()) + cost.l2_lam / cost.m
    return 1 / (curvature(cost).most * (1 - 1 / size) + sharpest / size)


def column_sizes(X: Floats) -> Floats:
    """The root mean square of each column, or 1 where that is 0."""
    sizes = np.sqrt(np.vecdot(X.T, X.T) / len(X))
    return np.where(sizes > 0, sizes, 1.0)


def term_sizes(cost: Cost) -> Floats:
    """The size of the column that each entry of θ multiplies."""
    return np.resize(column_sizes(cost.X), len(cost.penalised))
