"""Softmax regression: one model for all K classes, whose h add up to 1.

θ has a row for each class, (K, n). y is (K, m), with a 1 in the row of each point's class.
"""

from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints
from core.costs import LogisticCost


def log_softmax(z: Floats) -> Floats:
    """log hₖ, where hₖ = exp(zₖ) / Σ exp(z), from z (..., K, m).

    >>> np.exp(log_softmax(np.array([[0.0, 900.0], [0.0, 0.0]]))).tolist()
    [[0.5, 1.0], [0.5, 0.0]]
    """
    z = z - z.max(axis=-2, keepdims=True)  # h is the same, and exp cannot overflow.
    return z - np.log(np.exp(z).sum(axis=-2, keepdims=True))


def softmax_cost(theta: Floats, X: Floats, y: Floats, lam: float = 0.0) -> tuple[float, Floats]:
    """J and ∇J, which is shaped like θ."""
    m = len(X)
    log_h = log_softmax(theta @ X.T)
    tilde = theta.copy()
    tilde[:, 0] = 0
    J = -np.vdot(y, log_h) / m + lam / (2 * m) * np.vdot(tilde, tilde)
    return float(J), (np.exp(log_h) - y) @ X / m + lam / m * tilde


class SoftmaxCost(LogisticCost):
    """Optimisers take one vector, so here θ's rows are laid end to end.

    >>> cost = SoftmaxCost(X=[[1, -1], [1, 0], [1, 1]], y=np.eye(3))
    >>> round(cost(np.zeros(6))[0], 4)  # log 3
    1.0986
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, lam: float = 0.0, penalty: str = "l2") -> None:
        super().__init__(X, y, lam, penalty)
        self.m, self.n = self.X.shape
        self.y = self.y.reshape(-1, self.m)
        self.K = len(self.y)

    @cached_property
    def penalised(self) -> Floats:
        return np.tile(np.arange(self.n) > 0, self.K).astype(float)

    def z(self, theta: Floats) -> Floats:
        return theta.reshape(self.K, self.n) @ self.X.T

    def h(self, z: Floats) -> Floats:
        return np.exp(log_softmax(z))

    def margins(self, theta: Floats) -> Floats:
        z = self.z(theta)
        return (z * self.y).sum(axis=0) - np.where(self.y, -np.inf, z).max(axis=0)

    def without_l1(self, theta: Floats) -> tuple[float, Floats]:
        J, gradient = softmax_cost(theta.reshape(self.K, self.n), self.X, self.y, self.l2_lam)
        return J, gradient.ravel()

    def gradient(self, theta: Floats) -> Floats:
        return self.without_l1(theta)[1]

    def batch_gradient(self, theta: Floats, rows: Ints) -> Floats:
        lam = self.l2_lam * len(rows) / self.m
        return softmax_cost(theta.reshape(self.K, self.n), self.X[rows], self.y[:, rows], lam)[1].ravel()

    def hessian(self, theta: Floats) -> Floats:
        """Each pair of classes pulls on each other, as hard as both claim the same points."""
        h, H = self.h(self.z(theta)), np.zeros((self.K, self.n, self.K, self.n))
        for j, k in combinations(range(self.K), 2):
            block = self.weighted_product(h[j] * h[k] / self.m)
            H[j, :, j] += block
            H[k, :, k] += block
            H[j, :, k] = H[k, :, j] = -block
        H.ravel()[:: len(theta) + 1] += self.l2_lam / self.m * self.penalised  # The diagonal.
        return H.reshape(len(theta), -1)

    def weighted_product(self, weights: Floats) -> Floats:
        """Xᵀ diag(weights) X"""
        return (self.X.T * weights) @ self.X
