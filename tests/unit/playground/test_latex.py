import re
import subprocess

import numpy as np
import pytest

from playground.exports import latex
from playground.training import fitting
from tests.harness.programs import require
from tests.harness.scenes import generated, random_scene, with_markup

PYTHON = [("\\\\\n&\\quad", ""), ("\\times", "*"), ("\\,", "*"), ("^{", "**("), ("}", ")")]


def polynomials(fit, x):
    """The value at x of each polynomial, as it is written."""
    found = re.findall(
        r"^(?:h|z_\{.*\}) &= ((?:.*\n&\\quad)*.*?)(?: \\\\)?$", latex.formula_of(fit), re.MULTILINE
    )
    for written, python in PYTHON:
        found = [each.replace(written, python) for each in found]
    names = {"x": x[:, 0], "x_1": x[:, 0], "x_2": x[:, -1]}
    return np.array([eval(each, names) + np.zeros(len(x)) for each in found])


def most_digits(fit):
    weights = re.findall(r"(?<![\d{_.])(?!10\^)[\d.]+(?=\\,| \\times)", latex.formula_of(fit))
    return max(len(weight.replace(".", "").strip("0")) for weight in weights)


@pytest.mark.parametrize("seed", range(30))
def test_the_formula_as_written_makes_the_fits_own_predictions(seed):
    fit = fitting.fit(random_scene(seed))
    x = fit.training.x
    written, z = polynomials(fit, x), fit.z(x)
    if not fit.scene.kind.has_classes:
        assert written == pytest.approx(z, abs=1e-3 * np.ptp(fit.training.y))
    else:
        assert np.tanh(written / 2) / 2 == pytest.approx(np.tanh(z / 2) / 2, abs=0.01)
        assert np.array_equal(*(each.argmax(axis=0) if len(z) > 1 else each > 0 for each in (written, z)))


def test_a_plain_fit_has_few_digits_and_one_whose_weights_cancel_has_more():
    assert most_digits(fitting.fit(generated("moons", degree=6, lam=1))) <= 4
    assert most_digits(fitting.fit(generated("houses", degree=9))) >= 7


def test_users_text_stays_text():
    assert latex.text("a_b%\n\\input{c} $x₁$") == r"\text{a\_b\% \textbackslash{}input\{c\} \$x$_{1}$\$}"
    assert "\\input" not in latex.formula_of(fitting.fit(with_markup(generated("weather"))))


def test_names_that_pdflatex_cannot_set_say_what_can():
    assert "XeLaTeX" in latex.formula_of(fitting.fit(generated("moons", classes=("良性", "恶性"))))


def test_it_compiles_and_fits_across_the_page(tmp_path):
    names = ("Größe (µm²)", "θ ≥ 5°, Δλ ≠ 0", "a\x07 < b – é", "10⁻³ m² & more")
    scenes = [
        generated("moons", degree=10),
        generated("weather", degree=2, lam=0.1, multiclass="softmax", classes=names),
        generated("houses", degree=9),
        generated("doses", degree=3, lam=1e4),
        generated("moons", without=((1, 0), (0, 1))),
    ]
    blocks = [latex.formula_of(fitting.fit(each)) for each in [*scenes, with_markup(generated("weather"))]]
    assert not any("XeLaTeX" in each for each in blocks)

    def compiled(chosen):
        body = "".join(f"\\[\n{each}\\]\n" for each in chosen)
        source = (
            f"\\documentclass{{article}}\\usepackage{{amsmath}}\\begin{{document}}\n{body}\\end{{document}}"
        )
        (tmp_path / "formula.tex").write_text(source, encoding="utf-8")
        command = [require("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "formula.tex"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert result.returncode == 0, result.stdout
        return result.stdout

    compiled(blocks)
    assert "Overfull \\hbox" not in compiled(blocks[:-1])
