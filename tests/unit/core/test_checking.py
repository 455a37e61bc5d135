"""check_cost on homework as students write it."""

import math

import numpy as np
import pytest

import core
from core import check_cost


def homework(regression=False, **slips):
    """The notes' own formulas, with any part of them replaced."""

    def cost(theta, X, y, lam):
        m, z = len(y), X @ theta
        h = z if regression else 1 / (1 + np.exp(-z))
        tilde = np.append(0, theta[1:])
        parts = {
            "loss": np.sum((h - y) ** 2) / (2 * m)
            if regression
            else -np.sum(y * np.log(h) + (1 - y) * np.log(1 - h)) / m,
            "slope": X.T @ (h - y) / m,
            "penalty": lam / (2 * m) * tilde @ tilde,
            "pull": lam / m * tilde,
        }
        known = {"m": m, "h": h, "y": y, "X": X, "theta": theta, "lam": lam, "np": np, **parts}
        parts |= {name: eval(formula, known) for name, formula in slips.items()}
        return parts["loss"] + parts["penalty"], parts["slope"] + parts["pull"]

    return cost


def with_loops(theta, X, y, lam):
    m, n = len(X), len(theta)
    J, gradient = 0, [0] * n
    for i in range(m):
        h = 1 / (1 + math.exp(-sum(theta[j] * X[i][j] for j in range(n))))
        J -= math.log(h if y[i] == 1 else 1 - h) / m
        for j in range(n):
            gradient[j] += (h - y[i]) * X[i][j] / m
    for j in range(1, n):
        J += lam * theta[j] ** 2 / (2 * m)
        gradient[j] += lam * theta[j] / m
    return J, gradient


def with_columns(theta, X, y, lam):
    theta, y, m = theta.reshape(-1, 1).copy(), y.reshape(-1, 1), len(y)
    h = np.clip(core.sigmoid(X @ theta), 1e-7, 1 - 1e-7)
    theta[0] = 0
    J = (-y.T @ np.log(h) - (1 - y).T @ np.log(1 - h) + lam / 2 * theta.T @ theta) / m
    return J, ((X.T @ (h - y) + lam * theta) / m).ravel()


def in_float32(theta, X, y, lam):
    J, gradient = core.logistic_cost(theta, X, y, lam)
    return np.float32(J), gradient.astype(np.float32)


@pytest.mark.parametrize("cost", [core.logistic_cost, with_loops, with_columns, in_float32])
def test_right_answers_pass_in_any_style(cost):
    report = check_cost(cost)
    assert report.ok and ("log(0)" in str(report)) == (cost is with_loops)


def test_the_notes_own_formula_passes_with_a_remark():
    assert check_cost(homework()).ok and "log(0)" in str(check_cost(homework()))
    assert check_cost(homework(regression=True), regression=True).ok


WHOLE = {"penalty": "lam / (2 * m) * theta @ theta", "pull": "lam / m * theta"}


@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize(
    ("slips", "said"),
    [
        (WHOLE, "The penalty in J and in ∇J includes θ₀, which is never penalised."),
        ({"pull": WHOLE["pull"]}, "The penalty in ∇J includes θ₀, which is never penalised."),
        ({"penalty": "lam * theta @ theta"}, "The penalty in J includes θ₀, which is never penalised."),
        ({"loss": "m * loss", "slope": "m * slope"}, "The loss in J and in ∇J lacks its 1/m."),
        ({"slope": "m * slope"}, "The loss in ∇J lacks its 1/m."),
        ({"penalty": "m * penalty"}, "The penalty in J lacks its 1/m."),
        ({"penalty": "2 * penalty"}, "The penalty in J lacks its ½."),
        ({"pull": "pull / 2"}, "The penalty in ∇J has a ½ that does not belong there."),
        ({"loss": "-loss"}, "The loss in J has the wrong sign."),
        ({"slope": "X.T @ (y - h) / m"}, "The loss in ∇J has the wrong sign."),
        ({"pull": "-pull"}, "The penalty in ∇J has the wrong sign."),
        ({"pull": "0 * pull"}, "The penalty is in J, but not in ∇J."),
        ({"penalty": "0"}, "The penalty is in ∇J, but not in J."),
        ({"penalty": "0", "pull": "0"}, "The penalty in J and in ∇J is missing."),
        (
            {"loss": "-loss", "slope": "m * slope"},
            "The loss in J has the wrong sign. The loss in ∇J lacks its 1/m.",
        ),
    ],
)
def test_the_usual_mistakes_are_named(slips, said, regression):
    report = check_cost(homework(regression, **slips), regression=regression)
    assert (report.ok, str(report)) == (False, said)


@pytest.mark.parametrize(
    ("regression", "slips", "words"),
    [
        (True, {"loss": "2 * loss"}, "The loss in J lacks its ½"),
        (False, {"loss": "loss / np.log(10)"}, "wrong logarithm"),
        (True, {"loss": "np.sum((h - y[:, None]) ** 2) / (2 * m)"}, "broadcast"),
        (False, {"loss": "-np.mean(y[:, None] * np.log(h) + (1 - y[:, None]) * np.log(1 - h))"}, "broadcast"),
        (False, {"slope": "X.T @ (h - y[:, None]) / m", "pull": "pull[:, None]"}, "broadcast"),
        (False, {"slope": "X.T @ (h - y[:, None]) / m"}, "broadcast"),
        (False, {"slope": "slope[:, None]", "pull": "pull[:, None]"}, "∇J has shape (3, 1)"),
        (False, {"loss": "-y * np.log(h) / m"}, "J should be one number"),
        (False, {"loss": "np.sum(np.log(h - 1))"}, "J is NaN"),
        (False, {"slope": "slope * [1, 1, 3]"}, "entry 2 of ∇J is"),
        (False, {"slope": "slope * [1, 1, 3]"}, "is not the numerical slope"),
        (False, {"loss": "loss + 1"}, "With λ = 0, on 7 made-up points, J is"),
        (False, {"loss": "loss + 1"}, "is the numerical slope"),
        (False, {"penalty": "lam / m * abs(theta[1:]).sum()"}, "With λ = 1.7"),
        (False, {"loss": "loss * m / 7"}, "on 12 made-up points"),
    ],
)
def test_other_mistakes_are_described(regression, slips, words):
    report = check_cost(homework(regression, **slips), regression=regression)
    assert not report.ok and words in str(report)


def test_changing_the_callers_theta_is_caught_though_the_numbers_are_right():
    def cost(theta, X, y, lam):
        J, gradient = core.logistic_cost(theta, X, y, lam)
        tilde = theta
        tilde[0] = 0
        return J, gradient

    assert "changes the caller's θ" in str(check_cost(cost))


def test_an_exception_is_shown_at_the_students_own_line():
    def cost(theta, X, y, lam):
        return np.linalg.solve(X, y), theta

    assert "of cost, `return np.linalg.solve(X, y), theta`, raises LinAlgError" in str(check_cost(cost))


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        (lambda theta, X, y, lam: None, "returns nothing"),
        (lambda theta, X, y, lam: 0.5, "two things"),
        (lambda *given: core.logistic_cost(*given)[::-1], "other way round"),
        (lambda theta, X, y: (0, theta), "cannot be called as"),
    ],
)
def test_a_function_of_the_wrong_form_is_told_so(cost, words):
    assert words in str(check_cost(cost))


def test_a_result_in_place_of_a_function_is_refused():
    with pytest.raises(ValueError, match="the function itself"):
        check_cost((0.5, [0, 0]))
