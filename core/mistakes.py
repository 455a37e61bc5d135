"""The usual mistakes in a cost function, each recognised by the numbers that it gives."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_expit

from core.arrays import Floats
from core.costs import linear_cost, logistic_cost
from core.language import later, sentences, tr

Share = tuple[float, Floats]  # Of J, and of ∇J.


class Slip(Enum):
    NONE = ""
    UNKNOWN = "?"
    MISSING = later("{part} is missing.")
    SIGN = later("{part} has the wrong sign.")
    NO_MEAN = later("{part} lacks its 1/m.")
    MEAN_TWICE = later("{part} is divided by m twice.")
    HALVED = later("{part} has a ½ that does not belong there.")
    NO_HALF = later("{part} lacks its ½.")
    DOUBLED = later("{part} is twice too large.")
    NO_HALF_OR_MEAN = later("{part} lacks both its ½ and its 1/m.")
    DOUBLED_AND_NO_MEAN = later("{part} lacks its 1/m, and is twice too large as well.")
    SIGN_AND_NO_MEAN = later("{part} has the wrong sign, and lacks its 1/m.")
    INTERCEPT = later("{part} includes θ₀, which is never penalised.")


class Wording(NamedTuple):
    in_J: str
    in_gradient: str
    in_both: str
    only_in_J: str
    only_in_gradient: str


LOSS = Wording(
    later("The loss in J"),
    later("The loss in ∇J"),
    later("The loss in J and in ∇J"),
    later("The loss is in J, but not in ∇J."),
    later("The loss is in ∇J, but not in J."),
)
PENALTY = Wording(
    later("The penalty in J"),
    later("The penalty in ∇J"),
    later("The penalty in J and in ∇J"),
    later("The penalty is in J, but not in ∇J."),
    later("The penalty is in ∇J, but not in J."),
)


class Parts(NamedTuple):
    loss: Share
    penalty: Share

    @classmethod
    def of(cls, cost: Callable[[float], tuple[float, Floats]], lam: float) -> Parts:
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
    def drawn(cls, m: int, n: int, lam: float, regression: bool) -> Case:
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


def _slip(theirs: ArrayLike, ours: ArrayLike, m: int, has_half: bool) -> Slip:
    """What is wrong with a part that is some multiple of the right one."""
    factors = {
        1: Slip.NONE,
        0: Slip.MISSING,
        -1: Slip.SIGN,
        m: Slip.NO_MEAN,
        1 / m: Slip.MEAN_TWICE,
        0.5: Slip.HALVED,
        2: Slip.NO_HALF if has_half else Slip.DOUBLED,
        2 * m: Slip.NO_HALF_OR_MEAN if has_half else Slip.DOUBLED_AND_NO_MEAN,
        -m: Slip.SIGN_AND_NO_MEAN,
    }
    return next(
        (slip for factor, slip in factors.items() if close(theirs, factor * np.asarray(ours))), Slip.UNKNOWN
    )


def _sentence(wording: Wording, in_J: Slip, in_gradient: Slip) -> str:
    """Nothing if either slip has no name, as that one may be the cause of the other."""
    if Slip.UNKNOWN in (in_J, in_gradient):
        return ""
    if {in_J, in_gradient} == {Slip.NONE, Slip.MISSING}:
        return tr(wording.only_in_J) if in_J is Slip.NONE else tr(wording.only_in_gradient)
    if in_J is in_gradient:
        slips = [(tr(wording.in_both), in_J)]
    else:
        slips = [(tr(wording.in_J), in_J), (tr(wording.in_gradient), in_gradient)]
    return sentences(*(tr(slip.value, part=part) for part, slip in slips))


def name(theirs: Parts, case: Case) -> str:
    """The first mistake, if it is one of the usual ones."""
    ours, m = Parts.of(case.right, case.lam), len(case.y)
    if any(close(theirs.loss[0], case.broadcast_loss() / count) for count in (1, m)):
        return tr(
            "In J, a column meets a flat array, so h and y broadcast to m × m. Keep both flat, of shape (m,)."
        )
    if not case.regression and any(close(theirs.loss[0], ours.loss[0] / np.log(base)) for base in (2, 10)):
        return tr("J uses the wrong logarithm. It should be the natural one.")
    slips = [
        _slip(theirs.loss[0], ours.loss[0], m, case.regression),
        _slip(theirs.loss[1], ours.loss[1], m, False),
    ]
    if any(slip is not Slip.NONE for slip in slips):
        return _sentence(LOSS, *slips)

    with_intercept: Share = (case.lam / (2 * m) * float(case.theta @ case.theta), case.lam / m * case.theta)

    def in_penalty(their: ArrayLike, our: ArrayLike, whole: ArrayLike, has_half: bool) -> Slip:
        slip = _slip(their, our, m, has_half)
        counts_intercept = slip is Slip.UNKNOWN and _slip(their, whole, m, has_half) is not Slip.UNKNOWN
        return Slip.INTERCEPT if counts_intercept else slip

    return _sentence(
        PENALTY,
        in_penalty(theirs.penalty[0], ours.penalty[0], with_intercept[0], has_half=True),
        in_penalty(theirs.penalty[1], ours.penalty[1], with_intercept[1], has_half=False),
    )
