"""Each fast form gives what the plain formula does."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

from core import LinearCost, LogisticCost, fit_regressor
from core.features import term_exponents
from core.numerics.curvature import curvature, safe_alpha
from core.numerics.fast_costs import FastLogisticCost, QuickHessianCost, costs_at, ridge_solutions
from core.numerics.refit import refit
from core.numerics.stacked import Stack
from core.numerics.terms import all_terms
from core.problem import Problem
from core.validation import make_folds

both_costs = pytest.mark.parametrize("cost_type", [LogisticCost, LinearCost])


def problem_of(count=30, degree=8, without=()):
    random = np.random.default_rng(0)
    x, y = random.uniform(-1, 1, (count, 2)), random.integers(0, 2, count)
    problem = Problem.of(x, y, degree, regression=False, scale=True, without=without)
    return problem, random.normal(size=problem.X.shape[1])


@pytest.mark.parametrize("fast_type", [QuickHessianCost, FastLogisticCost])
@pytest.mark.parametrize("shape", [{}, {"degree": 2}, {"without": [(1, 1), (8, 0)]}, {"count": 5000}])
@pytest.mark.parametrize("penalty", ["l2", "l1"])
@pytest.mark.parametrize("size", [0, 1, 30, 1e4])
def test_the_fast_logistic_costs(fast_type, shape, penalty, size):
    problem, theta = problem_of(**shape)
    theta *= size
    plain = LogisticCost(problem.X, problem.y[0], 3, penalty)
    fast = fast_type(problem.X, problem.y[0], 3, penalty, problem.moments())
    assert (fast.moments is None) == (shape == {"degree": 2})
    with np.errstate(over="ignore"):
        for ours, theirs in zip(fast(theta), plain(theta), strict=True):
            assert_allclose(ours, theirs, rtol=1e-12, atol=1e-15)
    for at in (theta, -theta):
        assert_allclose(fast.gradient(at), plain.gradient(at), rtol=1e-12, atol=1e-15)
        assert_allclose(fast.hessian(at), plain.hessian(at), atol=1e-15)


@pytest.mark.parametrize("inputs", [1, 2, 4])
@pytest.mark.parametrize("degree", [0, 1, 7])
def test_terms_by_multiplication(inputs, degree):
    x = np.random.default_rng(0).normal(size=(5, inputs))
    assert_allclose(all_terms(x.T, degree), np.prod(x[:, None] ** term_exponents(inputs, degree), axis=-1))


@both_costs
def test_many_thetas_at_once(cost_type):
    problem, theta = problem_of()
    cost = cost_type(problem.X, problem.y[0], 3)
    costs, gradients = costs_at(cost, np.array([theta, -theta]))
    assert_allclose([costs[1], *gradients[1]], np.hstack(cost(-theta)))


def test_many_ridge_fits_at_once(sample):
    x, y = sample("wave")
    models = [fit_regressor(x, y, 6, lam) for lam in (1e-4, 10)]
    thetas = ridge_solutions(models[0].features.design(x), y, np.array([1e-4, 10]))
    assert_allclose(thetas, [model.theta for model in models], rtol=1e-8)


@both_costs
def test_the_curvature_bounds_hold_for_every_theta(cost_type):
    problem, theta = problem_of()
    cost = cost_type(problem.X, problem.y[0], lam=3)
    least, most = curvature(cost)
    for size in (0, 1, 100):
        assert least - 1e-12 <= np.linalg.eigvalsh(cost.hessian(size * theta))[-1] <= most + 1e-12


@both_costs
def test_the_alpha_measured_for_a_bare_function_is_the_one_worked_out_for_its_cost(cost_type):
    problem, theta = problem_of()
    cost = cost_type(problem.X, problem.y[0])
    assert safe_alpha(cost.__call__, 0 * theta) == pytest.approx(safe_alpha(cost, 0 * theta), rel=0.01)


@pytest.mark.parametrize(("name", "degree"), [("moons", 1), ("spiral", 8), ("weather", 5), ("doses", 6)])
def test_stacked_fits_reach_the_same_minima_as_single_ones(sample, name, degree):
    problem = Problem.of(*sample(name), degree, regression=False, scale=True, without=())
    subsets, lams = make_folds(problem).training, [10, 0.01, 1e-6]
    start = np.zeros((len(subsets), len(problem.y), problem.X.shape[1]))
    with np.errstate(over="ignore"):
        stacked = [
            Stack(problem, subsets, problem.moments()).minima(lam, [start], 1e-10, None) for lam in lams
        ]
    single = np.hstack([refit(problem, rows[None], lams, "l2", None) for rows in subsets])
    assert_allclose(expit(stacked @ problem.X.T), expit(single @ problem.X.T), atol=1e-3)
