"""Checks a student's cost function, and names its mistake without giving the answer.

J and ∇J are each a loss plus a penalty. A call with λ = 0 gives the loss, and a second call the penalty.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.optimize import approx_fprime

from core import mistakes
from core.errors import UserError
from core.language import later, sentences, tr
from core.mistakes import Case, Parts
from core.student_code import StudentCost, call

# (m, n, λ). No m equals n, or 2, so that each slip in a shape or a factor shows in its own way.
SIZES = ((7, 3, 1.7), (12, 5, 0.3), (5, 2, 6.0))
LOG_OF_0 = later(
    "One remark: where h rounds to exactly 0 or 1, as it can in an overfit, J meets log(0) and is lost. "
    "Working from z, with np.logaddexp, avoids that."
)


@dataclass(frozen=True)
class Report:
    ok: bool
    text: str

    def __repr__(self) -> str:
        return self.text


def check_cost(cost: StudentCost, *, regression: bool = False, penalty: bool = True) -> Report:
    """`cost(theta, X, y, lam)` should return J and ∇J. Without `penalty`, only λ = 0 is tried.

    >>> def cost(theta, X, y, lam):
    ...     m, error = len(y), X @ theta - y
    ...     return (error @ error + lam * theta @ theta) / (2 * m), (X.T @ error + lam * theta) / m
    >>> check_cost(cost, regression=True)
    The penalty in J and in ∇J includes θ₀, which is never penalised.
    """
    if not callable(cost):
        raise UserError(tr("Pass the function itself, as in check_cost(my_cost), and not its result."))
    try:
        for m, n, lam in SIZES:
            case = Case.drawn(m, n, lam * penalty, regression)
            theirs = Parts.of(partial(call, cost, case.theta, case.X, case.y), case.lam)
            if mistake := mistakes.name(theirs, case):
                return Report(False, mistake)
            if difference := _first_difference(cost, case):
                return Report(False, difference)
    except UserError as fault:
        return Report(False, str(fault))
    remark = "" if regression or _survives_certainty(cost) else tr(LOG_OF_0)
    praise = (
        tr("Right: J and ∇J agree with the course's, with and without λ.")
        if penalty
        else tr("Right: J and ∇J agree with the course's, at λ = 0.")
    )
    return Report(True, sentences(praise, remark))


def _first_difference(cost: StudentCost, case: Case) -> str:
    """For a mistake with no name. The slope of their own J tells whether ∇J shares it."""
    for lam in (0.0, case.lam):
        (J, gradient), (right_J, right_gradient) = (
            call(cost, case.theta, case.X, case.y, lam),
            case.right(lam),
        )
        names = ["J", *(tr("entry {index} of ∇J", index=index) for index in range(len(gradient)))]
        for name, theirs, ours in zip(names, [J, *gradient], [right_J, *right_gradient], strict=True):
            if not mistakes.close(theirs, ours):
                slope = approx_fprime(
                    case.theta, lambda theta, lam=lam: call(cost, theta, case.X, case.y, lam)[0]
                )
                difference = tr(
                    "With λ = {lam:g}, on {count} made-up points, {name} is {theirs:.5g} but should "
                    "be {ours:.5g}.",
                    lam=lam,
                    count=len(case.y),
                    name=name,
                    theirs=theirs,
                    ours=ours,
                )
                if np.allclose(slope, gradient, rtol=1e-3, atol=1e-4):
                    return sentences(difference, tr("Your ∇J is the numerical slope of your J."))
                return sentences(difference, tr("Your ∇J is not the numerical slope of your J."))
    return ""


def _survives_certainty(cost: StudentCost) -> bool:
    try:
        call(cost, np.array([0.0, 50.0]), np.array([[1.0, -1], [1, 1], [1, 2]]), np.array([0.0, 1, 0]), 0.0)
    except UserError:
        return False
    return True
