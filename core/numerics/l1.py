"""Steps for the L1 penalty, whose corner at 0 holds weak weights at exactly 0."""

import numpy as np
from scipy.linalg.lapack import dposv

from core.arrays import Floats
from core.costs import Cost, CostFunction
from core.errors import UserError
from core.language import tr
from core.numerics import tolerances


def refuse_l1(cost: CostFunction, method: str) -> None:
    if isinstance(cost, Cost) and cost.l1_lam:
        raise UserError(
            tr("{method} needs a smooth J, and the L1 penalty has corners. Use gd or newton.", method=method)
        )


def l1_strengths(cost: Cost) -> Floats:
    """How hard the penalty pulls each entry of θ towards 0."""
    return cost.l1_lam / cost.m * cost.penalised


def steepest_slope(cost: Cost, theta: Floats, gradient: Floats) -> Floats:
    """∇J with the L1 penalty's pull included. It is zero at the minimum."""
    if not cost.l1_lam:
        return gradient
    pull = l1_strengths(cost)
    return np.where(theta == 0, soft_threshold(gradient, pull), gradient + pull * np.sign(theta))


def soft_threshold(values: Floats, amount: Floats) -> Floats:
    """Move each value towards 0 by the amount, but never past it.

    >>> soft_threshold(np.array([-3.0, 0.5, 2.0]), np.ones(3)).tolist()
    [-2.0, 0.0, 1.0]
    """
    return np.asarray(values - np.minimum(np.maximum(values, -amount), amount))


def l1_step(H: Floats, gradient: Floats, theta: Floats, cost: Cost) -> Floats:
    """The change for which θ − change minimises Newton's parabola plus the L1 penalty.

    While no weight changes sign the penalty is linear, so one solve moves all of the free weights.
    A weight that reaches 0 on the way is held there, and is freed if its slope outgrows the penalty.
    """
    H = H + np.diag(tolerances.L1_RIDGE * H.diagonal() + tolerances.TINY)
    strength, intercepts = cost.l1_lam / cost.m, cost.penalised == 0
    point, signs = theta.copy(), np.sign(theta * cost.penalised)
    slope = gradient
    for _ in range(10 * len(theta)):
        is_free = (signs != 0) | intercepts
        free = is_free.nonzero()[0]
        _, move, failed = dposv(H[free][:, free], (slope + strength * signs)[free])
        if failed:
            break
        crossing = (signs[free] * (point[free] - move) < 0).nonzero()[0]
        if len(crossing):
            shares = point[free[crossing]] / move[crossing]
            first = free[crossing[shares.argmin()]]
            if point[first] == 0:
                break  # Only rounding error can send a weight that was just freed the wrong way.
            point[free] -= shares.min() * move
            point[first] = signs[first] = 0
        else:
            point[free] -= move
        slope = gradient + H @ (point - theta)
        if not len(crossing):
            held = np.abs(slope) * ~is_free
            steepest = held.argmax()
            if held[steepest] <= strength * (1 + tolerances.L1_SLACK):
                break
            signs[steepest] = -np.sign(slope[steepest])
    return theta - point
