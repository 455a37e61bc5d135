"""The fitted polynomial, written out in the data's own units."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.language import later, tr
from core.metrics import decide
from playground.picture import notation
from playground.scene import Axis
from playground.training.fitting import Fit

SOFTMAX = later("Each class's h is its exp(z), divided by the sum of them all.")
MOST_DIGITS = 17
CHECKED_POINTS = 300
SMALLEST_DECADE = -12


class Input(NamedTuple):
    """What the formula raises to powers: (x − origin) / unit."""

    origin: float  # Far from 0, powers of x itself would all but cancel.
    unit: float  # 1, unless the weights would then overflow.

    @classmethod
    def of(cls, axis: Axis) -> Input:
        middle, width = (axis.low + axis.high) / 2, axis.high - axis.low
        decade = math.floor(math.log10(width / 2))
        return cls(
            round(middle, -decade) if abs(middle) > width else 0.0,
            10.0**decade if decade < SMALLEST_DECADE else 1.0,
        )

    def written(self, symbol: str) -> str:
        if self.origin:
            size = np.format_float_positional(abs(self.origin), trim="-")
            symbol = f"({symbol} {'−' if self.origin > 0 else '+'} {size})"
        return symbol if self.unit == 1 else f"({symbol}/{self.unit:g})"


def in_own_units(fit: Fit) -> tuple[list[Input], Floats]:
    """The inputs, and θ at each frame as a polynomial in them."""
    inputs = [Input.of(axis) for axis in fit.scene.axes[: fit.scene.kind.inputs]]
    origins, units = np.transpose(inputs)
    features = replace(
        fit.features, center=fit.features.center / units, half_range=fit.features.half_range / units
    )
    return inputs, features.unscale(fit.thetas, origins / units)


def rounded(thetas: Floats, digits: int) -> Floats:
    unit = 10.0 ** (np.floor(np.log10(np.where(thetas == 0, 1, np.abs(thetas)))) + 1 - digits)
    return np.asarray(np.round(thetas / unit) * unit)


def digits_needed(fit: Fit, inputs: Sequence[Input], thetas: Floats, x: Floats, least: int) -> list[int]:
    """For each frame, the fewest digits with which the formula still gives the fit at `x`.

    A classifier keeps its h to about 0.01, and its prediction. A curve keeps its height to a part in 2,000.
    """
    origins, units = np.transpose(inputs)
    columns = np.prod(((x - origins) / units)[:, None] ** fit.features.exponents, axis=-1).T
    z, y, classifies = thetas @ columns, fit.training.y, fit.scene.kind.has_classes
    slack = (
        0.02 + 0.01 * abs(z)
        if classifies
        else 5e-4 * np.maximum(np.ptp(y), abs(z - y.mean())) + 1e-12 * abs(z)
    )
    predicted = decide(z, fit.scene.threshold)
    enough = np.full(len(thetas), MOST_DIGITS)
    for digits in range(least, MOST_DIGITS):
        if not (left := enough == MOST_DIGITS).any():
            break
        written = rounded(thetas[left], digits) @ columns
        close = (abs(written - z[left]) <= slack[left]).all(axis=1)
        if classifies:
            close &= decide(written, fit.scene.threshold) == predicted[left]
        enough[left] = np.where(close.all(axis=1), digits, MOST_DIGITS)
    return [int(digits) for digits in enough]


def named(fit: Fit, symbols: Sequence[str]) -> list[tuple[str, str]]:
    return list(zip(symbols, (axis.name for axis in fit.scene.axes), strict=False))


def as_text(fit: Fit) -> list[str]:
    """For each frame: a formula for each run, rounded for reading, then what the symbols stand for."""
    scene = fit.scene
    symbols = notation.symbols(scene.kind.inputs)
    inputs, thetas = in_own_units(fit)
    bases = [*map(Input.written, inputs, symbols, strict=True)]
    terms = [notation.term(powers, bases) for powers in fit.features.exponents.tolist()]
    meanings = tr("; ").join(
        tr("{symbol} is {name}", symbol=symbol, name=name)
        for symbol, name in named(fit, symbols)
        if symbol != name
    )

    def line(label: int, theta: Floats, digits: int) -> str:
        z = " ".join(
            notation.polynomial(theta.tolist(), terms, partial(notation.number, digits=digits), "\u202f")
        )
        if fit.softmax:
            return f"z ({scene.classes[label]}) = {z}"
        return f"h ({scene.classes[label]}) = g({z})" if scene.kind.has_classes else f"h = {z}"

    def frame_text(frame: Floats, digits: int) -> str:
        lines = [line(*run, digits) for run in zip(fit.run_labels, rounded(frame, digits), strict=True)]
        return "\n".join(filter(None, [*lines, tr(SOFTMAX) * fit.softmax, meanings]))

    x = fit.training.x[:: 1 + len(fit.training) // CHECKED_POINTS]
    return list(map(frame_text, thetas, digits_needed(fit, inputs, thetas, x, least=3), strict=True))
