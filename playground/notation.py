"""Numbers, terms and names as they are written on screen."""

import math
from collections.abc import Sequence

from playground.scene import Preset, Scene

SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

OPTIMIZERS = {
    "gd": "Gradient descent",
    "momentum": "Momentum",
    "sgd": "Mini-batch SGD",
    "cg": "Conjugate gradient",
    "bfgs": "BFGS",
    "lbfgs": "L-BFGS",
    "newton": "Newton",
}
PRESETS: dict[Preset, str] = {"underfit": "Underfit", "good": "Good fit", "overfit": "Overfit"}


def number(value: float, digits: int = 3) -> str:
    """
    >>> number(0.031415), number(-2500.0), number(1e-8), number(3.2e9)
    ('0.0314', '−2,500', '10⁻⁸', '3.2×10⁹')
    """
    if not math.isfinite(value):
        return "∞"
    if value == 0 or 1e-4 < abs(value) < 1e6:
        text = f"{value:,.0f}" if abs(value) >= 10**digits - 0.5 else f"{value + 0:.{digits}g}"
    else:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):.{digits}g}×".removeprefix("1×") + power_of_ten(int(exponent))
    return text.replace("-", "−")


def power_of_ten(exponent: int) -> str:
    return str(10**exponent) if 0 <= exponent <= 2 else "10" + str(exponent).translate(SUPERSCRIPTS)


def quality(value: float | None, regression: bool) -> str:
    """An accuracy or, in regression, an error. Only a perfect score reads 100%."""
    if value is None:
        return "–"
    return (
        number(value)
        if regression
        else f"{value if value == 1 else min(value, 0.999):.1%}".replace(".0%", "%")
    )


def quality_name(regression: bool) -> str:
    return "RMS error" if regression else "accuracy"


def term(powers: Sequence[int]) -> str:
    """
    >>> term((2, 1)), term((0, 0)), term((3,))
    ('x₁²x₂', '1', 'x³')
    """
    names = ("x",) if len(powers) == 1 else ("x₁", "x₂")
    factors = [
        name + (str(power).translate(SUPERSCRIPTS) if power > 1 else "")
        for name, power in zip(names, powers, strict=True)
        if power
    ]
    return "".join(factors) or "1"


def setting(scene: Scene) -> str:
    return f"degree {scene.degree}, λ = {number(scene.lam)}"
