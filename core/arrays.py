"""Array types, and the checks that turn a caller's data into clean arrays."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.errors import UserError
from core.language import tr

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Labels = NDArray[Any]

# Told the fraction of the work that is done. It may raise to cancel the work.
Progress = Callable[[float], None]


@overload
def part_of(progress: Progress, index: int, count: int) -> Progress: ...
@overload
def part_of(progress: None, index: int, count: int) -> None: ...
def part_of(progress: Progress | None, index: int, count: int) -> Progress | None:
    """Report one of `count` equal parts of a job as progress through the whole."""
    return None if progress is None else lambda fraction: progress((index + fraction) / count)


def as_numbers(values: ArrayLike, name: str) -> Floats:
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise UserError(
            tr("{name} must hold only numbers, in rows of equal length: {error}", name=name, error=error)
        ) from error
    if not np.isfinite(numbers).all():
        raise UserError(tr("{name} contains NaN or infinity.", name=name))
    return numbers


def as_inputs(x: ArrayLike) -> Floats:
    """Return x with a row per point and a column per input."""
    inputs = as_numbers(x, "x")
    if inputs.ndim == 1:
        return inputs[:, None]
    if inputs.ndim != 2 or inputs.shape[1] == 0:
        raise UserError(
            tr("x must have shape (points,) or (points, inputs), not {shape}.", shape=inputs.shape)
        )
    return inputs


def as_column(y: ArrayLike, length: int) -> Labels:
    """Return y as a flat array with one entry per point."""
    column = np.asarray(y)
    if column.ndim == 0 or column.shape[1:] not in ((), (1,)):
        raise UserError(tr("y must have shape (points,) or (points, 1), not {shape}.", shape=column.shape))
    if len(column) != length:
        raise UserError(
            tr("x and y have different lengths: {length} and {other}.", length=length, other=len(column))
        )
    return column.ravel()


def as_classes(labels: Labels) -> tuple[Labels, Ints]:
    """Return the sorted classes, and each label's index among them."""
    try:
        classes = np.unique(labels)
    except TypeError as error:
        raise UserError(tr("y has missing labels, or mixes labels of different types.")) from error
    if any(isinstance(label, float) and not np.isfinite(label) for label in classes.tolist()):
        raise UserError(tr("y contains NaN or infinity."))
    fractional = classes.dtype.kind == "f" and bool((classes % 1).any())
    if len(classes) > (10 if fractional else max(20, len(labels) // 4)):
        raise UserError(
            tr(
                "y has {count} different values, so it looks continuous. "
                "Use fit_regressor, or pass regression=True.",
                count=len(classes),
            )
        )
    return classes, np.searchsorted(classes, labels)


def check_count(value: int, name: str, least: int) -> None:
    if not isinstance(value, int | Integral) or value < least:
        raise UserError(
            tr(
                "{name} must be a whole number of at least {least}, not {value!r}.",
                name=name,
                least=least,
                value=value,
            )
        )


def check_lam(lam: float) -> None:
    if not isinstance(lam, (float, Real)) or not 0 <= lam < np.inf:
        raise UserError(tr("lam (λ) must be a finite number that is not negative, not {lam!r}.", lam=lam))


def check_penalty(penalty: str) -> None:
    if penalty not in ("l2", "l1"):
        raise UserError(tr("Unknown penalty {penalty!r}. Choose from l2, l1.", penalty=penalty))


def as_cost_arrays(theta: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float) -> tuple[Floats, Floats, Floats]:
    theta, X, y = np.asarray(theta, float), np.asarray(X, float), np.asarray(y, float)
    if y.shape[1:] == (1,):
        y = y[:, 0]  # As a column, y would broadcast h − y to an m × m table.
    if X.shape != y.shape + theta.shape or X.ndim != 2:
        raise UserError(
            tr(
                "Shapes must be X (m, n), y (m,), θ (n,), not {X}, {y}, {theta}.",
                X=X.shape,
                y=y.shape,
                theta=theta.shape,
            )
        )
    check_lam(lam)
    return theta, X, y
