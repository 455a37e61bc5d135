"""The sigmoid, and the two costs with their gradient and Hessian.

X is (m, n) with a column of ones first, y is (m,) and θ is (n,). The intercept θ₀ is never penalised.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_expit

from core.arrays import Floats, Ints, as_cost_arrays, check_lam, check_penalty

# Any function from θ to J and ∇J.
CostFunction = Callable[[Floats], tuple[float, Floats]]


@np.errstate(over="ignore")  # e⁻ᶻ may overflow to ∞, and 1 / ∞ = 0 is the right answer.
def sigmoid(z: ArrayLike) -> Floats:
    """g(z) = 1 / (1 + e⁻ᶻ)

    >>> sigmoid([-1000, 0, 1000]).tolist()
    [0.0, 0.5, 1.0]
    """
    z = np.asarray(z, dtype=float)
    return 1 / (1 + np.exp(-z))


def logistic_cost(theta: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> tuple[float, Floats]:
    """J and ∇J of logistic regression."""
    theta, X, y = as_cost_arrays(theta, X, y, lam)
    m = len(y)
    z = X @ theta
    h = sigmoid(z)
    # These are log(h) and log(1 − h), but they stay exact where h rounds to 0 or 1.
    log_h, log_1_minus_h = log_expit(z), log_expit(-z)
    loss = -(y @ log_h + (1 - y) @ log_1_minus_h) / m
    J = loss + lam / (2 * m) * (theta[1:] @ theta[1:])
    return float(J), gradient(theta, X, y, h, lam)


def linear_cost(theta: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> tuple[float, Floats]:
    """J and ∇J of linear regression."""
    theta, X, y = as_cost_arrays(theta, X, y, lam)
    m = len(y)
    h = X @ theta
    loss = np.sum((h - y) ** 2) / (2 * m)
    J = loss + lam / (2 * m) * (theta[1:] @ theta[1:])
    return float(J), gradient(theta, X, y, h, lam)


def gradient(theta: Floats, X: Floats, y: Floats, h: Floats, lam: float) -> Floats:
    """∇J, for both models: only h differs."""
    m = len(y)
    return X.T @ (h - y) / m + lam / m * without_intercept(theta)


def hessian(X: Floats, slopes: Floats, lam: float) -> Floats:
    """∇²J, for both models. `slopes` is dh/dz at each point."""
    m, n = X.shape
    return (X.T * slopes) @ X / m + lam / m * np.diag(without_intercept(np.ones(n)))


def without_intercept(theta: Floats) -> Floats:
    """θ̃: a copy of θ with θ₀ set to 0."""
    tilde = theta.copy()
    tilde[0] = 0
    return tilde


class Cost(ABC):
    """A cost function tied to its points: `cost(theta)` returns J and ∇J.

    The L1 penalty has no gradient at 0. It is counted in J, and left out of ∇J for the optimiser to handle.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, lam: float = 0.0, penalty: str = "l2") -> None:
        check_lam(lam)
        check_penalty(penalty)
        self.X = np.asarray(X, dtype=float)
        self.y: Floats = np.asarray(y, dtype=float).ravel()
        self.m, self.lam, self.penalty = len(self.y), lam, penalty
        self.l2_lam, self.l1_lam = (lam, 0.0) if penalty == "l2" else (0.0, lam)

    def __call__(self, theta: Floats) -> tuple[float, Floats]:
        J, gradient = self.without_l1(theta)
        return (J + self.l1_penalty(theta) if self.l1_lam else J), gradient

    @abstractmethod
    def without_l1(self, theta: Floats) -> tuple[float, Floats]:
        """J and ∇J, less any L1 penalty."""

    @abstractmethod
    def h(self, z: Floats) -> Floats:
        """The hypothesis, from z = Xθ."""

    @abstractmethod
    def slopes(self, theta: Floats) -> Floats:
        """dh/dz at each point."""

    @cached_property
    def penalised(self) -> Floats:
        """1 for each entry of θ that the penalty applies to, and 0 for an intercept."""
        return without_intercept(np.ones(self.X.shape[1]))

    def z(self, theta: Floats) -> Floats:
        return self.X @ theta

    def l1_penalty(self, theta: Floats) -> float:
        return float(self.l1_lam / self.m * (np.abs(theta) @ self.penalised))

    def gradient(self, theta: Floats) -> Floats:
        return gradient(theta, self.X, self.y, self.h(self.X @ theta), self.l2_lam)

    def hessian(self, theta: Floats) -> Floats:
        return hessian(self.X, self.slopes(theta), self.l2_lam)

    def batch_gradient(self, theta: Floats, rows: Ints) -> Floats:
        """An estimate of ∇J from some of the points, which bear their share of the penalty."""
        X = self.X[rows]
        return gradient(theta, X, self.y[rows], self.h(X @ theta), self.l2_lam * len(rows) / self.m)


class LogisticCost(Cost):
    """
    >>> cost = LogisticCost(X=[[1, -1], [1, 1]], y=[0, 1])
    >>> J, gradient = cost(np.zeros(2))
    >>> round(J, 4), gradient.tolist()
    (0.6931, [0.0, -0.5])
    """

    def without_l1(self, theta: Floats) -> tuple[float, Floats]:
        return logistic_cost(theta, self.X, self.y, self.l2_lam)

    def h(self, z: Floats) -> Floats:
        return sigmoid(z)

    def slopes(self, theta: Floats) -> Floats:
        h = sigmoid(self.X @ theta)
        return h * (1 - h)

    def margins(self, theta: Floats) -> Floats:
        """How far each point's z is on its own class's side."""
        return self.z(theta) * (2 * self.y - 1)


class LinearCost(Cost):
    def without_l1(self, theta: Floats) -> tuple[float, Floats]:
        return linear_cost(theta, self.X, self.y, self.l2_lam)

    def h(self, z: Floats) -> Floats:
        return z

    def slopes(self, theta: Floats) -> Floats:
        return np.ones(self.m)
