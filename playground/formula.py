"""The fitted polynomial, written out in the data's own units."""

import math
import re
from collections.abc import Callable, Sequence

import numpy as np

from playground import notation
from playground.fitting import Fit, Floats
from playground.scene import Axis

MOST_DIGITS = 17
CHECKED_POINTS = 300
LATEX_ESCAPES = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
} | {special: "\\" + special for special in "&%$#_{}"}


def _origin(axis: Axis) -> float:
    """0, or a round number mid-axis if the axis is far from 0, where powers of x would all but cancel."""
    middle, width = (axis.low + axis.high) / 2, axis.high - axis.low
    return round(middle, -math.floor(math.log10(width / 2))) if abs(middle) > width else 0.0


def _in_own_units(fit: Fit) -> tuple[Floats, Floats]:
    """Each input's origin, and θ at each frame as a polynomial in x − origin."""
    origins = np.array([_origin(axis) for axis in fit.scene.axes[: fit.training.x.shape[1]]])
    return origins, fit.model.features.unscale(fit.thetas, origins)


def _terms(fit: Fit, origins: Floats, symbols: Sequence[str], power: Callable[[int], str]) -> list[list[str]]:
    """The factors of each term, such as x₁² and (x₂ - 2010)."""
    bases = [
        f"({symbol} {'-' if origin > 0 else '+'} {np.format_float_positional(abs(origin), trim='-')})"
        if origin
        else symbol
        for symbol, origin in zip(symbols, origins, strict=True)
    ]
    return [
        [base + (power(each) if each > 1 else "") for base, each in zip(bases, powers, strict=True) if each]
        for powers in fit.model.features.exponents.tolist()
    ]


def _signed(theta: Sequence[float], write: Callable[[float, int], str]) -> list[str]:
    """One polynomial's terms, leaving out those that are exactly 0."""
    pairs = enumerate(theta)
    return [f"{'-' if weight < 0 else '+'} {write(abs(weight), j)}" for j, weight in pairs if weight] or ["0"]


def _rounded(thetas: Floats, digits: int) -> Floats:
    unit = 10.0 ** (np.floor(np.log10(np.where(thetas == 0, 1, np.abs(thetas)))) + 1 - digits)
    return np.asarray(np.round(thetas / unit) * unit)


def _digits(fit: Fit, origins: Floats, thetas: Floats) -> list[int]:
    """For each frame, the fewest digits with which the formula still gives the fit at the points."""
    x = fit.training.x[:: 1 + len(fit.training) // CHECKED_POINTS]
    exponents = fit.model.features.exponents
    columns = np.prod((x - origins)[:, None] ** exponents, axis=-1).T
    z = thetas @ columns
    slack = 5e-4 * np.ptp(fit.training.y) + 1e-12 * abs(z) if fit.scene.regression else 0.02 + 0.01 * abs(z)
    enough = np.full(len(thetas), MOST_DIGITS)
    for digits in range(3, MOST_DIGITS):
        left = enough == MOST_DIGITS
        close = abs(_rounded(thetas[left], digits) @ columns - z[left]) <= slack[left]
        enough[left] = np.where(close.all(axis=(1, 2)), digits, MOST_DIGITS)
    return [int(digits) for digits in enough]


def _inputs(fit: Fit, symbols: Sequence[str]) -> list[tuple[str, str]]:
    return list(zip(symbols, (axis.name for axis in fit.scene.axes), strict=False))


def as_text(fit: Fit) -> list[str]:
    """For each frame: a formula for each run, rounded for reading, then what the symbols stand for."""
    scene = fit.scene
    symbols = ("x",) if scene.regression else ("x₁", "x₂")
    origins, thetas = _in_own_units(fit)
    factors = _terms(fit, origins, symbols, lambda power: str(power).translate(notation.SUPERSCRIPTS))
    terms = ["\u202f" * bool(term) + "".join(term) for term in factors]
    meanings = "; ".join(f"{symbol} is {name}" for symbol, name in _inputs(fit, symbols) if symbol != name)

    def line(label: int, theta: Floats, digits: int) -> str:
        signed = _signed(theta.tolist(), lambda weight, j: notation.number(weight, digits) + terms[j])
        z = " ".join(signed).removeprefix("+ ").replace("-", "−")
        return f"h = {z}" if scene.regression else f"h ({scene.classes[label]}) = g({z})"

    return [
        "\n".join(
            [
                line(label, theta, digits)
                for label, theta in zip(fit.run_labels, _rounded(frame, digits), strict=True)
            ]
            + [meanings] * bool(meanings)
        )
        for frame, digits in zip(thetas, _digits(fit, origins, thetas), strict=True)
    ]


def latex_text(text: str) -> str:
    # LaTeX's default fonts have no subscript digits, and the axes are often called x₁ and x₂.
    escaped = "".join(LATEX_ESCAPES.get(character, character) for character in " ".join(text.split()))
    digits = {mark: digit for digit, mark in notation.SUBSCRIPTS.items()}
    return r"\text{" + re.sub("[₀-₉]+", lambda marks: f"$_{{{marks[0].translate(digits)}}}$", escaped) + "}"


def as_latex(fit: Fit) -> str:
    """An `aligned` block, with enough digits to redraw the fit: high powers' weights nearly cancel."""
    symbols = ("x",) if fit.scene.regression else ("x_1", "x_2")
    digits = min(4 + 2 * fit.scene.degree, MOST_DIGITS)
    origins, thetas = _in_own_units(fit)
    factors = _terms(fit, origins, symbols, lambda power: f"^{{{power}}}")

    def write(weight: float, j: int) -> str:
        mantissa, _, exponent = f"{weight:.{digits}g}".partition("e")
        return r"\,".join([mantissa + (rf" \times 10^{{{int(exponent)}}}" if exponent else ""), *factors[j]])

    lines = []
    for label, theta in zip(fit.run_labels, thetas[-1].tolist(), strict=True):
        terms = _signed(theta, write)
        rows = [" ".join(terms[start : start + 3]) for start in range(0, len(terms), 3)]
        polynomial = " \\\\\n&\\quad ".join(rows).removeprefix("+ ")
        if fit.scene.regression:
            lines.append(f"h &= {polynomial}")
        else:
            name = latex_text(fit.scene.classes[label])
            lines += [f"h_{{{name}}} &= 1 / (1 + e^{{-z_{{{name}}}}})", f"z_{{{name}}} &= {polynomial}"]
    lines += [
        f"{symbol} &= {latex_text(name)}"
        for symbol, name in _inputs(fit, symbols)
        if name not in ("x", "x₁", "x₂")
    ]
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"
