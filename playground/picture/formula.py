"""The fitted polynomial, written out in the data's own units."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from playground.picture import notation
from playground.scene import Axis
from playground.training.fitting import Fit

SOFTMAX = "Each class's h is its exp(z), divided by the sum of them all."
MOST_DIGITS = 17
CHECKED_POINTS = 300
SMALLEST_DECADE = -12
LATEX_ESCAPES = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
} | {special: "\\" + special for special in "&%$#_{}"}


class Input(NamedTuple):
    """What the formula raises to powers: (x − origin) / unit."""

    origin: float  # Far from 0, powers of x itself would all but cancel.
    unit: float  # 1, unless the weights would then overflow.

    @classmethod
    def of(cls, axis: Axis) -> "Input":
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


def _in_own_units(fit: Fit) -> tuple[list[Input], Floats]:
    """The inputs, and θ at each frame as a polynomial in them."""
    inputs = [Input.of(axis) for axis in fit.scene.axes[: fit.scene.kind.inputs]]
    origins, units = np.transpose(inputs)
    features = replace(
        fit.features, center=fit.features.center / units, half_range=fit.features.half_range / units
    )
    return inputs, features.unscale(fit.thetas, origins / units)


def _rounded(thetas: Floats, digits: int) -> Floats:
    unit = 10.0 ** (np.floor(np.log10(np.where(thetas == 0, 1, np.abs(thetas)))) + 1 - digits)
    return np.asarray(np.round(thetas / unit) * unit)


def _digits(fit: Fit, inputs: Sequence[Input], thetas: Floats) -> list[int]:
    """For each frame, the fewest digits with which the formula still gives the fit at the points."""
    x = fit.training.x[:: 1 + len(fit.training) // CHECKED_POINTS]
    exponents = fit.features.exponents
    origins, units = np.transpose(inputs)
    columns = np.prod(((x - origins) / units)[:, None] ** exponents, axis=-1).T
    z = thetas @ columns
    slack = (
        0.02 + 0.01 * abs(z) if fit.scene.kind.has_classes else 5e-4 * np.ptp(fit.training.y) + 1e-12 * abs(z)
    )
    enough = np.full(len(thetas), MOST_DIGITS)
    for digits in range(3, MOST_DIGITS):
        left = enough == MOST_DIGITS
        close = abs(_rounded(thetas[left], digits) @ columns - z[left]) <= slack[left]
        enough[left] = np.where(close.all(axis=(1, 2)), digits, MOST_DIGITS)
    return [int(digits) for digits in enough]


def _named(fit: Fit, symbols: Sequence[str]) -> list[tuple[str, str]]:
    return list(zip(symbols, (axis.name for axis in fit.scene.axes), strict=False))


def as_text(fit: Fit) -> list[str]:
    """For each frame: a formula for each run, rounded for reading, then what the symbols stand for."""
    scene = fit.scene
    symbols = notation.symbols(scene.kind.inputs)
    inputs, thetas = _in_own_units(fit)
    bases = [*map(Input.written, inputs, symbols)]
    terms = [notation.term(powers, bases) for powers in fit.features.exponents.tolist()]
    meanings = "; ".join(f"{symbol} is {name}" for symbol, name in _named(fit, symbols) if symbol != name)

    def line(label: int, theta: Floats, digits: int) -> str:
        z = " ".join(
            notation.polynomial(theta.tolist(), terms, partial(notation.number, digits=digits), "\u202f")
        )
        if fit.softmax:
            return f"z ({scene.classes[label]}) = {z}"
        return f"h ({scene.classes[label]}) = g({z})" if scene.kind.has_classes else f"h = {z}"

    def frame_text(frame: Floats, digits: int) -> str:
        lines = [line(*run, digits) for run in zip(fit.run_labels, _rounded(frame, digits), strict=True)]
        return "\n".join(filter(None, [*lines, SOFTMAX * fit.softmax, meanings]))

    return list(map(frame_text, thetas, _digits(fit, inputs, thetas)))


def latex_text(text: str) -> str:
    # LaTeX's default fonts have no subscript digits, and the axes are often called x₁ and x₂.
    escaped = "".join(LATEX_ESCAPES.get(character, character) for character in " ".join(text.split()))
    digits = {mark: digit for digit, mark in notation.SUBSCRIPTS.items()}
    return r"\text{" + re.sub("[₀-₉]+", lambda marks: f"$_{{{marks[0].translate(digits)}}}$", escaped) + "}"


def as_latex(fit: Fit) -> str:
    """An `aligned` block, with enough digits to redraw the fit: high powers' weights nearly cancel."""
    symbols = [
        symbol.replace("₁", "_1").replace("₂", "_2") for symbol in notation.symbols(fit.scene.kind.inputs)
    ]
    digits = min(4 + 2 * fit.scene.degree, MOST_DIGITS)
    inputs, thetas = _in_own_units(fit)
    bases, exponents = [*map(Input.written, inputs, symbols)], fit.features.exponents.tolist()
    names = [notation.term(powers, bases, lambda power: f"^{{{power}}}", r"\,") for powers in exponents]

    def write(weight: float) -> str:
        mantissa, _, exponent = f"{weight:.{digits}g}".partition("e")
        return mantissa + (rf" \times 10^{{{int(exponent)}}}" if exponent else "")

    lines = []
    for label, theta in zip(fit.run_labels, thetas[-1].tolist(), strict=True):
        terms = notation.polynomial(theta, names, write, r"\,")
        rows = [" ".join(terms[start : start + 3]) for start in range(0, len(terms), 3)]
        polynomial = " \\\\\n&\\quad ".join(rows).replace("−", "-")
        if not fit.scene.kind.has_classes:
            lines.append(f"h &= {polynomial}")
        else:
            name = latex_text(fit.scene.classes[label])
            z = f"z_{{{name}}}"
            h = rf"e^{{{z}}} / \textstyle\sum_k e^{{z_k}}" if fit.softmax else f"1 / (1 + e^{{-{z}}})"
            lines += [f"h_{{{name}}} &= {h}", f"{z} &= {polynomial}"]
    lines += [
        f"{symbol} &= {latex_text(name)}"
        for symbol, name in _named(fit, symbols)
        if name not in ("x", "x₁", "x₂")
    ]
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"
