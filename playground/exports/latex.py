"""The fitted formula as LaTeX, with as few digits as reproduce the fit."""

import re
import unicodedata

import numpy as np

from core.arrays import Floats
from core.language import tr
from playground.picture import formula, notation
from playground.picture.figures.board import drawn_rows
from playground.training.fitting import Fit

GRID_SIZE = 21
ROW_CHARACTERS = 55  # About what fits across a page, of weights and terms as they are printed.
GREEK = {
    letter: "\\" + case(unicodedata.name(letter).split()[-1]).replace("amda", "ambda")
    for letters, case in (("αβγδεζηθικλμνξπρστυφχψω", str.lower), ("ΓΔΘΛΞΠΣΦΨΩ", str.capitalize))
    for letter in letters
}
SIGNS = {
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "−": "-",
    "<": "<",
    ">": ">",
    "|": "|",
    "µ": r"\mu",
    "°": r"^\circ",
}
ESCAPES = (
    {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {special: "\\" + special for special in "&%$#_{}"}
    | {sign: f"${command}$" for sign, command in (GREEK | SIGNS).items()}
)
# Beside ASCII, what LaTeX's default fonts can set: most of Latin-1's letters, dashes and quotation marks.
BEYOND_PDFLATEX = re.compile("[^ -~À-ÏÑ-Ýß-ïñ-ýÿ–—‘’“”…]")


def text(name: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    escaped = "".join(ESCAPES.get(letter, letter) for letter in " ".join(printable.split()))
    for marks, sign in ((notation.SUBSCRIPTS, "_"), (notation.SUPERSCRIPTS, "^")):
        plain = {mark: digit for digit, mark in marks.items()}
        for run in sorted(re.findall(f"[{''.join(map(chr, plain))}]+", escaped), key=len, reverse=True):
            escaped = escaped.replace(run, f"${sign}{{{run.translate(plain)}}}$")
    return rf"\text{{{escaped}}}"


def _checked_at(fit: Fit) -> Floats:
    """The training points, and a grid over the whole plot."""
    ticks = [np.linspace(*ends, GRID_SIZE) for ends in fit.scene.ranges]
    grid = np.stack(np.meshgrid(*ticks), axis=-1).reshape(-1, len(ticks))
    return np.vstack([fit.training.x[drawn_rows(len(fit.training))], grid])


def formula_of(fit: Fit) -> str:
    """An `aligned` block, in the data's own units."""
    scene = fit.scene
    symbols = [each.replace("₁", "_1").replace("₂", "_2") for each in notation.symbols(scene.kind.inputs)]
    inputs, thetas = formula.in_own_units(fit)
    (digits,) = formula.digits_needed(fit, inputs, thetas[-1:], _checked_at(fit), least=1)
    bases, exponents = (
        [*map(formula.Input.written, inputs, symbols, strict=True)],
        fit.features.exponents.tolist(),
    )
    names = [notation.term(powers, bases, lambda power: f"^{{{power}}}", r"\,") for powers in exponents]

    def write(weight: float) -> str:
        short = float(f"{weight:.{digits}g}")
        if 1e-3 <= short < 1e6:
            return np.format_float_positional(short, trim="-")
        mantissa, exponent = np.format_float_scientific(short, trim="-").split("e")
        return rf"{mantissa} \times 10^{{{int(exponent)}}}"

    lines = []
    for label, theta in zip(fit.run_labels, thetas[-1].tolist(), strict=True):
        polynomial = _in_rows(notation.polynomial(theta, names, write, r"\,")).replace("−", "-")
        if not scene.kind.has_classes:
            lines.append(f"h &= {polynomial}")
        else:
            name = text(scene.classes[label])
            z = f"z_{{{name}}}"
            h = rf"e^{{{z}}} / \textstyle\sum_k e^{{z_k}}" if fit.softmax else f"1 / (1 + e^{{-{z}}})"
            lines += [f"h_{{{name}}} &= {h}", f"{z} &= {polynomial}"]
    meanings = [
        (symbol, name) for symbol, name in formula.named(fit, symbols) if name not in ("x", "x₁", "x₂")
    ]
    lines += [f"{symbol} &= {text(name)}" for symbol, name in meanings]
    if not scene.kind.has_classes and scene.axes[1].name not in ("y", "x₂"):
        lines.append(rf"h &\approx {text(scene.axes[1].name)}")
    body = " \\\\\n".join(lines)
    return "\n".join([*_remarks(body), r"\begin{aligned}", body, r"\end{aligned}", ""])


def _remarks(body: str) -> list[str]:
    amsmath, ctex = r"\usepackage{amsmath}", r"\usepackage{ctex}"
    said = [tr("Needs {package}. Put it between {start} and {end}.", package=amsmath, start=r"\[", end=r"\]")]
    if BEYOND_PDFLATEX.search(body.replace("\n", " ")):
        said.append(
            tr(
                "pdfLaTeX lacks some of these names' letters. Use XeLaTeX, with {package} for Chinese.",
                package=ctex,
            )
        )
    return [f"% {each}" for each in said]


def _in_rows(terms: list[str]) -> str:
    rows = [terms[0]]
    for term in terms[1:]:
        if len(re.sub(r"\\times|\\,|[_^{}]", "", rows[-1] + term)) > ROW_CHARACTERS:
            rows.append(term)
        else:
            rows[-1] += f" {term}"
    return " \\\\\n&\\quad ".join(rows)
