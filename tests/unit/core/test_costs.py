"""Each derivative is checked against finite differences of the function above it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import LinearCost, LogisticCost, linear_cost, logistic_cost, polynomial_features, sigmoid

random = np.random.default_rng(0)
X = polynomial_features(random.uniform(-1, 1, (30, 2)), degree=3)
Y = random.integers(0, 2, 30).astype(float)
THETA = random.normal(size=10)

both_costs = pytest.mark.parametrize("cost_type", [LogisticCost, LinearCost])
both_functions = pytest.mark.parametrize("function", [logistic_cost, linear_cost])


def assert_is_derivative(derivative, function, theta, step=1e-6):
    slopes = [(function(theta + nudge) - function(theta - nudge)) / (2 * step) for nudge in step * np.eye(10)]
    assert_allclose(derivative, slopes, rtol=1e-6, atol=1e-8)


@both_costs
@pytest.mark.parametrize("lam", [0, 3])
def test_gradient_and_hessian(cost_type, lam):
    cost = cost_type(X, Y, lam)
    assert_is_derivative(cost(THETA)[1], lambda theta: cost(theta)[0], THETA)
    assert_is_derivative(cost.hessian(THETA), cost.gradient, THETA)
    assert_allclose(cost.gradient(THETA), cost(THETA)[1])


def test_the_check_rejects_a_gradient_that_penalises_the_intercept():
    cost = LogisticCost(X, Y, lam=3)
    wrong = X.T @ (sigmoid(X @ THETA) - Y) / 30 + 3 / 30 * THETA
    with pytest.raises(AssertionError):
        assert_is_derivative(wrong, lambda theta: cost(theta)[0], THETA)


def test_logistic_cost_is_the_formula_of_the_course():
    h = 1 / (1 + np.exp(-X @ THETA))
    expected = -np.mean(Y * np.log(h) + (1 - Y) * np.log(1 - h)) + 3 / 60 * np.sum(THETA[1:] ** 2)
    assert logistic_cost(THETA, X, Y, lam=3)[0] == pytest.approx(expected)


def test_l1_adds_the_sizes_of_the_weights_but_not_the_intercept():
    extra = LogisticCost(X, Y, 3, "l1")(THETA)[0] - LogisticCost(X, Y)(THETA)[0]
    assert extra == pytest.approx(3 / 30 * np.abs(THETA[1:]).sum())


@pytest.mark.parametrize("z", [800, 1e6])
def test_a_confident_mistake_costs_exactly_its_z(z):
    assert logistic_cost([z], [[1]], [0]) == (z, [1])
    assert logistic_cost([-z], [[1]], [1]) == (z, [-1])
    assert logistic_cost([z], [[1]], [1]) == (0, [0])


def test_a_tiny_cost_keeps_its_digits():
    assert logistic_cost([50], [[1]], [1])[0] == pytest.approx(np.exp(-50), rel=1e-12, abs=0)


@both_costs
def test_batch_gradients_average_to_the_whole_gradient(cost_type):
    cost = cost_type(X, Y, lam=3)
    batches = [cost.batch_gradient(THETA, rows) for rows in np.arange(30).reshape(5, 6)]
    assert_allclose(np.mean(batches, axis=0), cost.gradient(THETA))


@both_functions
def test_y_may_be_a_column(function):
    assert function(THETA, X, Y[:, None])[0] == function(THETA, X, Y)[0]


@both_functions
def test_bad_arguments_are_named(function):
    with pytest.raises(ValueError, match="Shapes"):
        function(THETA, X, Y[:5])
    with pytest.raises(ValueError, match="negative"):
        function(THETA, X, Y, lam=-1)
