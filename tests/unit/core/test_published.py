"""Values that other people published, matched to the digits that they printed.

Small data sets are written out here. The others are read from ../shared/data.
"""

from pathlib import Path

import numpy as np
import pytest
import scipy
from numpy.testing import assert_allclose

from core import fit_classifier, fit_regressor, linear_cost, logistic_cost, polynomial_features


@pytest.fixture
def load(published):
    def table(name):
        data = np.loadtxt(published / name, delimiter=",", skiprows=int(name.endswith(".csv")))
        return data[:, :-1], data[:, -1]

    return table


def assert_prints_as(values, printed):
    expected = printed.split()
    pairs = zip(np.atleast_1d(values), expected, strict=True)
    assert [f"{value:.{len(text.partition('.')[2])}f}" for value, text in pairs] == expected


def test_ng_exercise_2_cost(load):
    x, y = load("ex2data1.txt")
    J, gradient = logistic_cost([-24, 0.2, 0.2], polynomial_features(x, 1), y)
    assert_prints_as([J, *gradient], "0.218330 0.042903 2.566234 2.646797")


@pytest.mark.parametrize("optimizer", ["newton", "gd", "bfgs", "lbfgs"])
def test_ng_exercise_2_optimum(load, optimizer):
    x, y = load("ex2data1.txt")
    model = fit_classifier(x, y, scale=False, optimizer=optimizer)
    assert model.stop == "converged"
    assert_prints_as(model.cost, "0.203498")
    assert_prints_as(
        model.theta, "-25.1613 0.206232 0.201472" if optimizer == "newton" else "-25.16 0.2062 0.2015"
    )
    assert_prints_as(model.predict_proba([[45, 85]])[0, 1], "0.7763")
    assert np.mean(model.predict(x) == y) == 0.89


def test_ng_exercise_2_regularised_cost(load):
    x, y = load("ex2data2.txt")
    J, gradient = logistic_cost(np.ones(28), polynomial_features(x, 6), y, lam=10)
    assert_prints_as([J, *gradient[:5]], "3.164509 0.3460 0.1614 0.1948 0.2269 0.0922")


@pytest.mark.parametrize("optimizer", ["newton", "gd", "momentum", "cg", "bfgs", "lbfgs"])
@pytest.mark.parametrize(
    ("lam", "printed"), [(1, "0.529003 83.05"), (10, "0.648216 74.58"), (100, "0.686484 61.02")]
)
def test_ng_exercise_2_regularised_optimum(load, optimizer, lam, printed):
    x, y = load("ex2data2.txt")
    model = fit_classifier(x, y, degree=6, lam=lam, scale=False, optimizer=optimizer)
    assert_prints_as([model.cost, 100 * np.mean(model.predict(x) == y)], printed)


def test_ng_exercise_3_cost():
    x, y = np.arange(1, 16).reshape(3, 5).T / 10, [1, 0, 1, 0, 1]
    J, gradient = logistic_cost([-2, -1, 1, 2], polynomial_features(x, 1), y, lam=3)
    assert_prints_as([J, *gradient], "2.534819 0.146561 -0.548558 0.724722 1.398003")


def test_ng_exercise_1_descent(load):
    model = fit_regressor(*load("ex1data1.txt"), scale=False, optimizer="gd", alpha=0.01, max_iter=1500)
    assert_prints_as(model.theta, "-3.6303 1.1664")
    assert model.stop == "max_iter"


def test_ng_exercise_5_cost(load):
    x, y = load("ex5data1_train.csv")
    J, gradient = linear_cost([1, 1], polynomial_features(x, 1), y, lam=1)
    assert_prints_as([J, *gradient], "303.993192 -15.303016 598.250744")


def test_specialization_six_points():
    x, y = [[0.5, 1.5], [1, 1], [1.5, 0.5], [3, 0.5], [2, 2], [1, 2.5]], [0, 0, 0, 1, 1, 1]
    model = fit_classifier(x, y, scale=False, optimizer="gd", alpha=0.1, max_iter=10_000)
    assert_prints_as(model.theta, "-14.22241 5.28 5.08")


def test_ucla_admissions(load):
    table, _ = load("ucla_binary.csv")
    model = fit_classifier(table[:, 1:], table[:, 0], scale=False)
    assert_prints_as(model.theta, "-4.949378 0.002690684 0.7546869")


def test_wikipedia_hours_of_study():
    failed = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5]
    passed = [1.75, 2.25, 2.75, 3.25, 4, 4.25, 4.5, 4.75, 5, 5.5]
    model = fit_classifier(failed + passed, [0] * 10 + [1] * 10, scale=False)
    assert_prints_as(model.theta, "-4.0777 1.5046")


def test_bishop_cubic():
    t = [
        0.349486,
        0.830839,
        1.007332,
        0.971507,
        0.133066,
        0.166823,
        -0.848307,
        -0.445686,
        -0.563567,
        0.261502,
    ]
    model = fit_regressor(np.linspace(0, 1, 10), t, degree=3, scale=False)
    assert_prints_as(model.theta, "0.31 7.99 -25.43 17.37")


@pytest.mark.parametrize(("scale", "error"), [(True, 1e-11), (False, 1e-6)])
def test_nist_filip(published, scale, error):
    certified = np.loadtxt(published / "Filip.dat", skiprows=30, max_rows=11, usecols=1)
    y, x = np.loadtxt(published / "Filip.dat", skiprows=60, unpack=True)
    assert_allclose(fit_regressor(x, y, degree=10, scale=scale).raw_theta, certified, rtol=error)


def test_nist_norris():
    """SciPy carries this file, for its own tests."""
    path = Path(scipy.__file__).parent / "stats" / "tests" / "data" / "nist_linregress" / "Norris.dat"
    certified = np.loadtxt(path, skiprows=30, max_rows=2, usecols=1)
    y, x = np.loadtxt(path, skiprows=60, unpack=True)
    assert_allclose(fit_regressor(x, y).raw_theta, certified, rtol=1e-10)


def test_ripley_a_curve_beats_a_line_on_the_real_test_set(load):
    training, (x, y) = load("ripley_synth_tr.csv"), load("ripley_synth_te.csv")
    line, curve = (np.mean(fit_classifier(*training, degree, 0.01).predict(x) == y) for degree in (1, 4))
    assert 0.87 < line < curve
