"""The usual mistakes in a cost function, each recognised by the numbers that it gives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_expit

from core.arrays import Floats
from core.costs import linear_cost, logistic_cost

BROADCASTS = "a column meets a flat array, so h and y broadcast to m × m. Keep both flat, of shape (m,)."
UNKNOWN = "?"
Share = tuple[float, Floats]  # Of J, and of ∇J.


class Parts(NamedTuple):
    loss: Share
    penalty: Share

    @classmethod
    def of(cls, cost: Callable[[float], tuple[float, Floats]], lam: float) -> "Parts":
        (loss, slope), (J, gradient) = cost(0.0), cost(lam)
        return cls((loss, slope), (J - loss, gradient - slope))


@dataclass(frozen=True)
class Case:
    theta: Floats
    X: Floats
    y: Floats
    lam: float
    regression: bool

    @classmethod
    def drawn(cls, m: int, n: int, lam: float, regression: bool) -> "Case":
        random = np.random.RandomState(m)
        X = np.column_stack([np.ones(m), random.uniform(-1, 1, (m, n - 1))])
        # Away from 0, or leaving a weight out of the penalty would hardly show.
        theta = random.uniform(0.5, 1.5, n) * (-1) ** np.arange(n)
        y = random.normal(size=m) if regression else np.arange(m) % 2
        return cls(theta, X, y.astype(float), lam, regression)

    def right(self, lam: float) -> tuple[float, Floats]:
        return (linear_cost if self.regression else logistic_cost)(self.theta, self.X, self.y, lam)

    def broadcast_loss(self) -> float:
        """The loss of every h against every y, summed and divided by m."""
        z, y = self.X @ self.theta, self.y[:, None]
        pairs = (z - y) ** 2 / 2 if self.regression else -y * log_expit(z) - (1 - y) * log_expit(-z)
        return float(pairs.sum() / len(y))


def close(theirs: ArrayLike, ours: ArrayLike) -> bool:
    """Loose enough for float32, or for a tiny number added inside a log."""
    return bool(np.allclose(theirs, ours, rtol=1e-4, atol=1e-5))


def _slip(theirs: ArrayLike, ours: ArrayLike, m: int, has_half: bool) -> str:
    """What is wrong with a part that is some multiple of the right one. Nothing, if it is right."""
    factors = {
        1: "",
        0: "is missing",
        -1: "has the wrong sign",
        m: "lacks its 1/m",
        1 / m: "is divided by m twice",
        0.5: "has a ½ that does not belong there",
        2: "lacks its ½" if has_half else "is twice too large",
        2 * m: "lacks both its ½ and its 1/m"
        if has_half
        else "lacks its 1/m, and is twice too large as well",
        -m: "has the wrong sign, and lacks its 1/m",
    }
    return next(
        (slip for factor, slip in factors.items() if close(theirs, np.multiply(factor, ours))), UNKNOWN
    )


def _sentence(part: str, in_J: str, in_gradient: str) -> str:
    """Nothing if either slip has no name, as that one may be the cause of the other."""
    if UNKNOWN in (in_J, in_gradient):
        return ""
    if in_J and in_J == in_gradient:
        return f"The {part} in J and in ∇J {in_J}."
    if {in_J, in_gradient} == {"", "is missing"}:
        return f"The {part} is in {'∇J, but not in J' if in_J else 'J, but not in ∇J'}."
    return " ".join(
        f"The {part} in {where} {slip}." for where, slip in (("J", in_J), ("∇J", in_gradient)) if slip
    )


def name(theirs: Parts, case: Case) -> str:
    """The first mistake, if it is one of the usual ones."""
    ours, m = Parts.of(case.right, case.lam), len(case.y)
    if any(close(theirs.loss[0], case.broadcast_loss() / count) for count in (1, m)):
        return f"In J, {BROADCASTS}"
    if not case.regression and any(close(theirs.loss[0], ours.loss[0] / np.log(base)) for base in (2, 10)):
        return "J uses the wrong logarithm. It should be the natural one."
    slips = [
        _slip(theirs.loss[0], ours.loss[0], m, case.regression),
        _slip(theirs.loss[1], ours.loss[1], m, False),
    ]
    if any(slips):
        return _sentence("loss", *slips)

    with_intercept: Share = (case.lam / (2 * m) * float(case.theta @ case.theta), case.lam / m * case.theta)

    def in_penalty(their: ArrayLike, our: ArrayLike, whole: ArrayLike, has_half: bool) -> str:
        slip = _slip(their, our, m, has_half)
        counts_intercept = slip == UNKNOWN and _slip(their, whole, m, has_half) != UNKNOWN
        return "includes θ₀, which is never penalised" if counts_intercept else slip

    return _sentence(
        "penalty",
        in_penalty(theirs.penalty[0], ours.penalty[0], with_intercept[0], has_half=True),
        in_penalty(theirs.penalty[1], ours.penalty[1], with_intercept[1], has_half=False),
    )
