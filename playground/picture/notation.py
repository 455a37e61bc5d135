"""Numbers, terms and names as they are written on screen."""

import math
from collections.abc import Callable, Iterable, Sequence

from core.language import commas, later, one_of, tr
from playground.scene import Preset, Scene, locks

SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

OPTIMIZERS = {
    "gd": later("Gradient descent"),
    "momentum": later("Momentum"),
    "sgd": later("Mini-batch SGD"),
    "cg": later("Conjugate gradient"),
    "bfgs": "BFGS",
    "lbfgs": "L-BFGS",
    "newton": later("Newton"),
}
MULTICLASS = {"one_vs_all": later("One-vs-all"), "softmax": later("Softmax")}
PRESETS: dict[Preset, str] = {
    "underfit": later("Underfit"),
    "good": later("Good fit"),
    "overfit": later("Overfit"),
}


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
    return str(10**exponent) if 0 <= exponent <= 2 else "10" + superscript(exponent)


def symbols(inputs: int) -> tuple[str, ...]:
    return ("x",) if inputs == 1 else ("x₁", "x₂")


def superscript(power: int) -> str:
    return str(power).translate(SUPERSCRIPTS)


def term(
    powers: Sequence[int],
    bases: Sequence[str] = (),
    raised: Callable[[int], str] = superscript,
    times: str = "",
) -> str:
    """
    >>> term((2, 1)), term((0, 0)), term((3,), ["(x − 5)"])
    ('x₁²x₂', '1', '(x − 5)³')
    """
    pairs = zip(bases or symbols(len(powers)), powers, strict=True)
    return times.join(base + (raised(power) if power > 1 else "") for base, power in pairs if power) or "1"


def polynomial(
    theta: Iterable[float], terms: Sequence[str], write: Callable[[float], str], times: str
) -> list[str]:
    """Each term that is not 0, with its sign and its weight.

    >>> polynomial([-3, 1, 0, 2.5], ["1", "x", "x²", "x³"], number, "")
    ['−3', '+ x', '+ 2.5x³']
    """
    written: list[str] = []
    for weight, name in zip(theta, terms, strict=True):
        if weight:
            sign = ("− " if weight < 0 else "+ ") if written else ("−" if weight < 0 else "")
            factors = [factor for factor in (write(abs(weight)), name) if factor != "1"]
            written.append(sign + (times.join(factors) or "1"))
    return written or ["0"]


def setting(scene: Scene) -> str:
    return tr("degree {degree}, λ = {lam}", degree=scene.degree, lam=number(scene.lam))


def as_heading(text: str) -> str:
    """λ must not become Λ.

    >>> as_heading("degree 2, λ = 1"), as_heading("λ = 1")
    ('Degree 2, λ = 1', 'λ = 1')
    """
    return text[:1].upper() + text[1:] if text[:1].isascii() else text


def every_setting(scene: Scene, also_hidden: bool = False) -> str:
    """The degree, λ, and whatever else is not at its default."""
    off = [term(powers) for powers in scene.without if sum(powers) <= scene.degree]
    if off:
        degree = tr("degree {degree} without {terms}", degree=scene.degree, terms=one_of(off))
    else:
        degree = tr("degree {degree}", degree=scene.degree)
    words = {
        "degree": degree,
        "lam": f"λ = {number(scene.lam)}",
        "multiclass": tr("softmax"),
        "penalty": tr("L1 penalty"),
        "scale": tr("raw units"),
        "optimizer": tr(OPTIMIZERS.get(scene.optimizer or "", "")),
        "alpha": f"α = {number(scene.alpha or 0)}",
        "max_iter": tr("at most {count:,} iterations", count=scene.max_iter or 0),
        "fast_forward": tr("no fast-forward"),
        "batch_size": tr("batches of {size}", size=scene.batch_size),
        "threshold": tr("threshold {threshold:g}", threshold=scene.threshold),
    }
    return commas(
        words[field]
        for control, (_, fields) in locks.CONTROLS.items()
        if also_hidden or not locks.is_hidden(scene, control)
        for field in fields
        if field in words
        and (control != "model" or getattr(scene, field) != Scene.model_fields[field].default)
    )
