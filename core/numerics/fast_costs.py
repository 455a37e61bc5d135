"""The logistic cost again, in fewer NumPy calls. Tests hold it equal to the plain one."""

import math

import numpy as np
from scipy.special import expit

from core.arrays import Floats
from core.costs import Cost, LinearCost, LogisticCost, without_intercept
from core.metrics import log_loss, squared_loss
from core.numerics.moments import Moments
from core.softmax import SoftmaxCost

LARGEST_Z = 700


class QuickHessianCost(LogisticCost):
    """The plain cost, but for what fast-forwarding asks for hundreds of times: ∇J alone, and ∇²J."""

    def __init__(self, X: Floats, y: Floats, lam: float, penalty: str, moments: Moments | None) -> None:
        super().__init__(X, y, lam, penalty)
        self.moments = moments
        self.ridge = np.full(X.shape[1], self.l2_lam / self.m)
        self.ridge[0] = 0

    def gradient(self, theta: Floats) -> Floats:
        return (expit(self.X.dot(theta)) - self.y).dot(self.X) / self.m + self.ridge * theta

    def hessian(self, theta: Floats) -> Floats:
        weights = self.slopes(theta) / self.m
        H = self.moments.product(weights) if self.moments else (self.X.T * weights).dot(self.X)
        H.ravel()[:: len(H) + 1] += self.ridge
        return H


class FastLogisticCost(QuickHessianCost):
    """Finds one exponential for each θ, and shares it among J, ∇J and ∇²J."""

    def __init__(self, X: Floats, y: Floats, lam: float, penalty: str, moments: Moments | None) -> None:
        super().__init__(X, y, lam, penalty, moments)
        self.away = 1 - 2 * self.y  # The sign of a z that is on the wrong side.
        self.latest_theta: Floats | None = None

    def without_l1(self, theta: Floats) -> tuple[float, Floats]:
        if theta is not self.latest_theta:
            self.latest_theta, self.latest = theta, self._evaluate(theta)
        return self.latest

    def _evaluate(self, theta: Floats) -> tuple[float, Floats]:
        mistakes = self.away * self.X.dot(theta)
        odds = np.exp(mistakes)  # Of each point's wrong class.
        loss = float(np.add.reduce(np.log1p(odds)))
        if math.isinf(loss):  # eᶻ overflows a little past LARGEST_Z, where log(1 + eᶻ) is z.
            odds = np.exp(np.minimum(mistakes, LARGEST_Z))
            loss = float(np.add.reduce(np.maximum(np.log1p(odds), mistakes)))
        self.right = np.reciprocal(odds + 1.0)
        self.wrong = odds * self.right
        pull = self.ridge * theta
        J = loss / self.m + float(pull.dot(theta)) / 2
        return J, (self.away * self.wrong).dot(self.X) / self.m + pull

    def slopes(self, theta: Floats) -> Floats:
        return self.right * self.wrong if theta is self.latest_theta else super().slopes(theta)


class QuickSoftmaxCost(SoftmaxCost):
    def __init__(self, X: Floats, y: Floats, lam: float, penalty: str, moments: Moments | None) -> None:
        super().__init__(X, y, lam, penalty)
        self.moments = moments

    def weighted_product(self, weights: Floats) -> Floats:
        return self.moments.product(weights) if self.moments else super().weighted_product(weights)


def fast_cost(
    regression: bool, X: Floats, y: Floats, lam: float, penalty: str, moments: Moments | None
) -> Cost:
    """A y with a row for each class is softmax's."""
    if regression:
        return LinearCost(X, y, lam, penalty)
    return (FastLogisticCost if y.ndim == 1 else QuickSoftmaxCost)(X, y, lam, penalty, moments)


def ridge_solutions(X: Floats, y: Floats, lams: Floats) -> Floats:
    """The minimum of the linear cost for each λ, all in one call. No λ may be tiny."""
    penalties = lams[:, None, None] * np.diag(without_intercept(np.ones(X.shape[1])))
    return np.asarray(np.linalg.solve(X.T @ X + penalties, X.T @ y), dtype=float)


def costs_at(cost: Cost, thetas: Floats) -> tuple[Floats, Floats]:
    """J and ∇J for each row of `thetas`, less any L1 penalty."""
    if isinstance(cost, SoftmaxCost):
        costs, gradients = zip(*map(cost.without_l1, thetas), strict=True)
        return np.array(costs), np.array(gradients)
    z, tildes = thetas @ cost.X.T, thetas * without_intercept(np.ones(thetas.shape[1]))
    loss = (log_loss if isinstance(cost, LogisticCost) else squared_loss)(z, cost.y)
    J = loss + cost.l2_lam / (2 * cost.m) * np.vecdot(tildes, tildes)
    return J, ((cost.h(z) - cost.y) @ cost.X + cost.l2_lam * tildes) / cost.m
