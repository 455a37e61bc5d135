import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import core
from core.problem import Problem
from core.validation import make_folds

SOFTMAX = {"multiclass": "softmax"}


def test_the_gradient_and_the_hessian_match_numerical_ones(sample):
    problem = Problem.of(*sample("weather"), 2, False, True, ())
    cost, theta = core.SoftmaxCost(problem.X, problem.y, lam=3), np.random.default_rng(0).normal(size=24)
    assert_allclose(cost(theta)[1], approx_fprime(theta, lambda at: cost(at)[0]), atol=1e-6)
    assert_allclose(cost.hessian(theta), approx_fprime(theta, cost.gradient), atol=1e-6)
    halves = [cost.batch_gradient(theta, rows) for rows in np.arange(80).reshape(2, 40)]
    assert_allclose(np.mean(halves, axis=0), cost(theta)[1])


@pytest.mark.parametrize(
    ("optimizer", "penalty"), [(name, each) for each in ("l2", "l1") for name in core.optimizers_for(each)]
)
def test_every_optimiser_reaches_newtons_minimum(sample, optimizer, penalty):
    settings = {"degree": 2, "lam": 1, "penalty": penalty, "without": [(1, 1)]} | SOFTMAX
    best = core.fit_classifier(*sample("weather"), **settings)
    model = core.fit_classifier(*sample("weather"), optimizer=optimizer, **settings)
    assert model.cost == pytest.approx(best.cost, rel=1e-3 if optimizer == "sgd" else 1e-6)
    assert model.history.theta.shape == (len(model.history.cost), 4, 6)
    assert not model.theta[:, 4].any()
    assert model.history.cost[0] == pytest.approx(np.log(4))


def test_fast_forward_follows_the_literal_steps(sample):
    settings = {"degree": 3, "lam": 1e-3, "optimizer": "gd", "max_iter": 20_000} | SOFTMAX
    fast, slow = (
        core.fit_classifier(*sample("weather"), fast_forward=on, **settings) for on in (True, False)
    )
    assert fast.runs[0].literal_steps is not None
    assert np.linalg.norm(fast.theta - slow.theta) < 0.01 * np.linalg.norm(slow.theta)
    assert (np.diff(slow.history.cost) < 0).all()


@pytest.mark.parametrize("optimizer", ["gd", "newton", "bfgs"])
def test_classes_that_can_be_split_have_no_minimum_even_where_one_vs_all_has(optimizer):
    x, y = np.arange(9.0), np.repeat([0, 1, 2], 3)
    model = core.fit_classifier(x, y, optimizer=optimizer, **SOFTMAX)
    assert model.stop == "separable"
    assert model.predict(x).tolist() == y.tolist()
    assert core.fit_classifier(x, y).runs[1].stop == "converged"


def test_h_adds_up_to_one_and_two_classes_take_one_sigmoid(sample):
    x, y = sample("weather")
    assert_allclose(core.fit_classifier(x, y, lam=1, **SOFTMAX).h(x).sum(axis=1), 1)
    assert_allclose(
        core.fit_classifier(x, y > 1, lam=1, **SOFTMAX).theta, core.fit_classifier(x, y > 1, lam=1).theta
    )


def test_validation_matches_scikit_learn_on_the_same_folds(sample):
    x, y = sample("weather")
    problem = Problem.of(x, y, 2, False, True, ())
    folds, X = make_folds(problem), problem.X[:, 1:]
    peers = [
        LogisticRegression(alpha=0.1, tol=1e-10, max_iter=9999).fit(X[rows], y[rows])
        for rows in folds.training
    ]
    h = np.vstack([peer.predict_proba(X[rows]) for peer, rows in zip(peers, folds.validation, strict=True)])
    expected = pytest.approx(log_loss(y[folds.held_back], h), rel=1e-3)
    assert core.validation_map(x, y, [1, 2], [0.1], **SOFTMAX).validation[1, 0] == expected
    assert core.diagnose(x, y, 2, 0.1, **SOFTMAX).validation_loss == expected
    assert core.learning_curve(x, y, 2, 0.1, **SOFTMAX).validation[-1] == expected
    assert core.resample_fits(x, y, 2, 0.1, count=3, **SOFTMAX).shape == (3, 4, 6)


def test_an_unknown_method_is_refused(sample):
    with pytest.raises(core.UserError, match="one_vs_all, softmax"):
        core.fit_classifier(*sample("weather"), multiclass="ovr")
