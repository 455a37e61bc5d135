"""Checks a student's cost function, and names its mistake without giving the answer.

J and ∇J are each a loss plus a penalty. A call with λ = 0 gives the loss, and a second call the penalty.
"""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.optimize import approx_fprime

from core import mistakes
from core.arrays import Floats
from core.errors import UserError
from core.mistakes import Case, Parts

StudentCost = Callable[[Floats, Floats, Floats, float], Any]

# (m, n, λ). No m equals n, or 2, so that each slip in a shape or a factor shows in its own way.
SIZES = ((7, 3, 1.7), (12, 5, 0.3), (5, 2, 6.0))
LOG_OF_0 = (
    "One remark: where h rounds to exactly 0 or 1, as it can in an overfit, J meets log(0) and is lost. "
    "Working from z, with np.logaddexp, avoids that."
)


@dataclass(frozen=True)
class Report:
    ok: bool
    text: str

    def __repr__(self) -> str:
        return self.text


def check_cost(cost: StudentCost, *, regression: bool = False) -> Report:
    """`cost(theta, X, y, lam)` should return J and ∇J.

    >>> def cost(theta, X, y, lam):
    ...     m, error = len(y), X @ theta - y
    ...     return (error @ error + lam * theta @ theta) / (2 * m), (X.T @ error + lam * theta) / m
    >>> check_cost(cost, regression=True)
    The penalty in J and in ∇J includes θ₀, which is never penalised.
    """
    if not callable(cost):
        raise UserError("Pass the function itself, as in check_cost(my_cost), and not its result.")
    try:
        for size in SIZES:
            case = Case.drawn(*size, regression)
            theirs = Parts.of(partial(call, cost, case.theta, case.X, case.y), case.lam)
            if mistake := mistakes.name(theirs, case):
                return Report(False, mistake)
            if difference := _first_difference(cost, case):
                return Report(False, difference)
    except UserError as fault:
        return Report(False, str(fault))
    remark = "" if regression or _survives_certainty(cost) else LOG_OF_0
    return Report(True, f"Right: J and ∇J agree with the course's, with and without λ. {remark}".strip())


def call(cost: StudentCost, theta: Floats, X: Floats, y: Floats, lam: float) -> tuple[float, Floats]:
    """A student's J and ∇J. Whatever goes wrong in getting them is a UserError that says what."""
    given = {"θ": theta, "X": X, "y": y}
    copies = [array.copy() for array in given.values()]
    try:
        with np.errstate(all="ignore"):
            result = cost(copies[0], copies[1], copies[2], lam)
    except Exception as error:
        raise UserError(_explain(error)) from error
    for (name, array), copy in zip(given.items(), copies, strict=True):
        if not np.array_equal(array, copy):
            raise UserError(
                f"It changes the caller's {name}. Assigning an array to a new name does not copy it."
            )
    try:
        J, gradient = (np.asarray(each, dtype=float) for each in result)
    except (TypeError, ValueError):
        what = "nothing" if result is None else "something else"
        raise UserError(f"It should return two things, J and then ∇J, but it returns {what}.") from None
    _check_shapes(J, gradient, *X.shape)
    for name, value in (("J", J), ("∇J", gradient)):
        if not np.isfinite(value).all():
            raise UserError(f"{name} is NaN or infinite. Look for a log of 0 or less, or a division by 0.")
    return J.item(), gradient


def _check_shapes(J: Floats, gradient: Floats, m: int, n: int) -> None:
    if J.shape == (n,) and gradient.size == 1 < n:
        raise UserError("It returns ∇J and then J. They go the other way round.")
    if J.size == m * m > 1 or (gradient.ndim == 2 and gradient.size == m * n > n):
        wrong, shape = ("J", J.shape) if J.size > 1 else ("∇J", gradient.shape)
        raise UserError(f"{wrong} has shape {shape}. Is a sum missing? If not, {mistakes.BROADCASTS}")
    if J.size != 1:
        raise UserError(f"J should be one number, but it has shape {J.shape}. Is a sum missing?")
    if gradient.shape != (n,):
        raise UserError(f"∇J has shape {gradient.shape}, but it should have θ's, which is {(n,)}.")


def _explain(error: Exception) -> str:
    """The error, at the last line that ran in the student's own file or cell."""
    _, *frames = traceback.extract_tb(error.__traceback__)
    if not frames:
        return f"It cannot be called as cost(theta, X, y, lam): {error}"
    own = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    line = f", `{own.line}`" if own.line else ""
    return f"Line {own.lineno} of {own.name}{line}, raises {type(error).__name__}: {error}".strip()


def _first_difference(cost: StudentCost, case: Case) -> str:
    """For a mistake with no name. The slope of their own J tells whether ∇J shares it."""
    for lam in (0.0, case.lam):
        (J, gradient), (right_J, right_gradient) = (
            call(cost, case.theta, case.X, case.y, lam),
            case.right(lam),
        )
        names = ["J", *(f"entry {index} of ∇J" for index in range(len(gradient)))]
        for name, theirs, ours in zip(names, [J, *gradient], [right_J, *right_gradient], strict=True):
            if not mistakes.close(theirs, ours):
                slope = approx_fprime(
                    case.theta, lambda theta, lam=lam: call(cost, theta, case.X, case.y, lam)[0]
                )
                agrees = "is" if np.allclose(slope, gradient, rtol=1e-3, atol=1e-4) else "is not"
                return (
                    f"With λ = {lam:g}, on {len(case.y)} made-up points, {name} is {theirs:.5g} but should "
                    f"be {ours:.5g}. Your ∇J {agrees} the numerical slope of your J."
                )
    return ""


def _survives_certainty(cost: StudentCost) -> bool:
    try:
        call(cost, np.array([0.0, 50.0]), np.array([[1.0, -1], [1, 1], [1, 2]]), np.array([0.0, 1, 0]), 0.0)
    except UserError:
        return False
    return True
