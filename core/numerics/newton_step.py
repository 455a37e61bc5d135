"""One step of Newton's method, and what its size says about the distance to the minimum."""

import numpy as np
from scipy.linalg import lstsq
from scipy.linalg.lapack import dposv

from core.arrays import Floats
from core.costs import Cost, LogisticCost, without_intercept
from core.history import Stop
from core.numerics import tolerances
from core.numerics.l1 import l1_step
from core.softmax import SoftmaxCost


def newton_step(
    cost: Cost,
    theta: Floats,
    H: Floats,
    gradient: Floats,
    damping: Floats | None = None,
    trusted: bool = False,
) -> tuple[Floats, float]:
    """Solve H · step = ∇J, and return the step and twice the fall in J that it promises.

    `damping` is added to H's diagonal, in place. A `trusted` H is far from singular, and is overwritten.
    """
    if damping is not None:
        H.ravel()[:: len(H) + 1] += damping
    if isinstance(cost, SoftmaxCost):
        _pin(H, cost)
    if cost.l1_lam:
        step = l1_step(H, gradient, theta, cost)
        return step, float(gradient @ step) + cost.l1_penalty(theta) - cost.l1_penalty(theta - step)
    factor, step, failed = dposv(H.T, gradient, True, trusted)
    if isinstance(cost, SoftmaxCost):
        if failed and trusted:
            return newton_step(cost, theta, cost.hessian(theta), gradient, damping)
        step = _lifted_step(H, gradient) if failed else step
    elif failed or not (trusted or (factor.diagonal() ** 2 / H.diagonal()).min() > tolerances.SMALLEST_PIVOT):
        step = _least_squares_step(cost, theta, 0.0 if damping is None else damping)
    return step, float(gradient.dot(step))


def _pin(H: Floats, cost: SoftmaxCost) -> None:
    """Adding one number to every class's weight for a term leaves h the same, so H is singular.

    ∇J has no part in that direction, so curving H along it changes no other part of the step.
    """
    free = np.arange(1 if cost.lam else cost.n)
    sizes = H.diagonal().reshape(cost.K, cost.n).mean(axis=0)
    H.reshape(cost.K, cost.n, cost.K, cost.n)[:, free, :, free] += sizes[free, None, None] / cost.K


def _lifted_step(H: Floats, gradient: Floats) -> Floats:
    """With the least lift of the diagonal that rounding allows. Least squares on K · m rows is too slow."""
    for lift in tolerances.LIFTS:
        _, step, failed = dposv(H + np.diag(lift * H.diagonal() + tolerances.TINY), gradient)
        if not failed:
            break
    return step


def _least_squares_step(cost: Cost, theta: Floats, damping: Floats | float) -> Floats:
    """The same step without forming XᵀX, which loses half of the digits when terms are nearly collinear."""
    X, lam = cost.X, cost.l2_lam
    errors = cost.h(X @ theta) - cost.y
    floor = tolerances.SMALLEST_SLOPE * np.abs(errors).clip(max=1) + tolerances.TINY
    weights = np.sqrt(np.maximum(cost.slopes(theta), floor))
    ridge = np.sqrt(lam * without_intercept(np.ones(len(theta))) + cost.m * damping)
    A = np.vstack([X * weights[:, None], np.diag(ridge)])
    b = np.concatenate([errors / weights, np.sqrt(lam) * without_intercept(theta)])
    units = np.maximum(np.abs(X).max(axis=0), ridge)
    units[units == 0] = 1
    return lstsq(A / units, b, cond=tolerances.SINGULAR, lapack_driver="gelsy", check_finite=False)[0] / units


def may_lack_minimum(cost: Cost) -> bool:
    """Whether J would fall for ever if the classes could be separated."""
    return isinstance(cost, LogisticCost) and cost.lam == 0


def hidden_by_rounding(cost: Cost) -> float:
    """A change in J that cannot show, even where J is near 0."""
    if isinstance(cost, LogisticCost):
        return tolerances.LOGISTIC_FLOOR
    return tolerances.LINEAR_FLOOR * float(cost.y @ cost.y) / cost.m


def separates(cost: Cost, theta: Floats) -> bool:
    """Whether every point is on its own side of the boundary."""
    return isinstance(cost, LogisticCost) and bool((cost.margins(theta) > 0).all())


def has_separated(cost: Cost, theta: Floats, J: float) -> bool:
    """Whether a run with no minimum to reach has gone far enough."""
    return J < tolerances.SEPARATED_COST and may_lack_minimum(cost) and separates(cost, theta)


def runs_away(cost: Cost, theta: Floats, step: Floats) -> bool:
    """Whether a step would still move some z a long way.

    If it gains nothing by that, some of the points are separable and their z will grow for ever.
    """
    far = tolerances.RUNAWAY_Z + tolerances.RUNAWAY_SHARE * np.abs(cost.z(theta))
    return may_lack_minimum(cost) and bool((np.abs(cost.z(step)) > far).any())


def arrival(cost: Cost, theta: Floats, tolerance: float) -> Stop | None:
    """CONVERGED if θ is at the minimum, SEPARABLE if θ shows that there is none, otherwise None."""
    if may_lack_minimum(cost) and separates(cost, theta):
        return Stop.SEPARABLE
    J, gradient = cost(theta)
    step, gain = newton_step(cost, theta, cost.hessian(theta), gradient)
    if not gain <= tolerance * J + hidden_by_rounding(cost):
        return None
    return Stop.SEPARABLE if runs_away(cost, theta, step) else Stop.CONVERGED
