"""Calling a student's cost function, so that whatever goes wrong is told at their own line."""

import sys
import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from core.arrays import Floats
from core.errors import UserError
from core.language import sentences, tr

StudentCost = Callable[[Floats, Floats, Floats, float], Any]
LIBRARIES = (*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), str(Path(__file__).parent))


def call(cost: StudentCost, theta: Floats, X: Floats, y: Floats, lam: float) -> tuple[float, Floats]:
    """A student's J and ∇J, or a UserError that says why there are none."""
    given = theta, X, y
    copies = theta.copy(), X.copy(), y.copy()
    try:
        with np.errstate(all="ignore"):
            result = cost(*copies, lam)
    except Exception as error:
        raise UserError(_explain(error)) from error
    for name, array, copy in zip("θXy", given, copies, strict=True):
        if not np.array_equal(array, copy):
            raise UserError(
                tr(
                    "It changes the caller's {name}. Assigning an array to a new name does not copy it.",
                    name=name,
                )
            )
    try:
        J, gradient = _unpack(result, *X.shape)
    except UserError as fault:
        raise UserError(sentences(str(fault), _where_it_returns(cost, *copies, lam))) from None
    for name, value in (("J", J), ("∇J", gradient)):
        if not np.isfinite(value).all():
            place = _where_numbers_fail(cost, *copies, lam) or _where_it_returns(cost, *copies, lam)
            raise UserError(sentences(tr("{name} is NaN or infinite.", name=name), place))
    return J.item(), gradient


def _unpack(result: Any, m: int, n: int) -> tuple[Floats, Floats]:
    try:
        J, gradient = (np.asarray(each, dtype=float) for each in result)
    except TypeError, ValueError:
        raise UserError(
            tr("It should return two things, J and then ∇J, but it returns nothing.")
            if result is None
            else tr("It should return two things, J and then ∇J, but it returns something else.")
        ) from None
    if J.shape == (n,) and gradient.size == 1 < n:
        raise UserError(tr("It returns ∇J and then J. They go the other way round."))
    if J.size == m * m > 1 or (gradient.ndim == 2 and gradient.size == m * n > n):
        wrong, shape = ("J", J.shape) if J.size > 1 else ("∇J", gradient.shape)
        raise UserError(
            tr(
                "{name} has shape {shape}. Is a sum missing? If not, a column meets a flat array, "
                "so h and y broadcast to m × m. Keep both flat, of shape (m,).",
                name=wrong,
                shape=shape,
            )
        )
    if J.size != 1:
        raise UserError(
            tr("J should be one number, but it has shape {shape}. Is a sum missing?", shape=J.shape)
        )
    if gradient.shape != (n,):
        raise UserError(
            tr(
                "∇J has shape {shape}, but it should have θ's, which is {wanted}.",
                shape=gradient.shape,
                wanted=(n,),
            )
        )
    return J, gradient


def _line(frame: traceback.FrameSummary) -> str:
    number, function, code = frame.lineno, frame.name, frame.line
    if code:
        return tr("Line {number} of {function}, `{code}`,", number=number, function=function, code=code)
    return tr("Line {number} of {function}", number=number, function=function)


def _own_line(error: Exception) -> str:
    """The last line that ran outside the installed libraries. A student's helper may be in another cell."""
    _, *frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(LIBRARIES)]
    return _line((own or frames)[-1]) if frames else ""


def _explain(error: Exception) -> str:
    if line := _own_line(error):
        raised = f"{type(error).__name__}: {error}".removesuffix(": ")
        return tr("{line} raises {error}", line=line, error=raised)
    return tr("It cannot be called as cost(theta, X, y, lam): {error}", error=error)


def _where_numbers_fail(cost: StudentCost, *arguments: Any) -> str:
    """Call it again, with NumPy told to stop at the first log of 0 or the like."""
    try:
        with np.errstate(all="ignore", divide="raise", invalid="raise"):
            cost(*arguments)
    except FloatingPointError as error:
        cause = str(error).replace("divide by zero encountered in log", "log(0)")
        return tr("{line} is where it starts: {cause}.", line=_own_line(error), cause=cause)
    return ""


def _where_it_returns(cost: StudentCost, *arguments: Any) -> str:
    """Call it again, and watch for the last return, which is its own."""
    returns: list[traceback.FrameSummary] = []

    def watch(frame: FrameType, event: str, _: Any) -> None:
        if event == "return":
            returns[:] = [
                traceback.FrameSummary(
                    frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name, lookup_line=False
                )
            ]

    earlier = sys.getprofile()
    sys.setprofile(watch)
    try:
        cost(*arguments)
    finally:
        sys.setprofile(earlier)
    return tr("{line} is the last that it runs.", line=_line(returns[0])) if returns else ""
