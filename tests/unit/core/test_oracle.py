"""Random problems, solved here and by scikit-learn. Its C is 1/λ."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures

from core import fit_classifier, fit_regressor


def problem(seed, top_degree, lowest_power):
    """x, a noisy score for each of a few classes, a degree and a λ."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(random.integers(60, 150), random.integers(1, 4)))
    scores = np.sin(x @ random.normal(size=(x.shape[1], random.integers(2, 5))))
    scores += random.normal(0, 0.5, scores.shape)
    return 7 * x + 20, scores, int(random.integers(1, top_degree + 1)), 10 ** random.uniform(lowest_power, 1)


def fit_peer(model, x, y, degree):
    return make_pipeline(MinMaxScaler((-1, 1)), PolynomialFeatures(degree, include_bias=False), model).fit(
        x, y
    )


def theta_of(peer):
    return np.append(peer.intercept_, peer.coef_)


@pytest.mark.parametrize("seed", range(30))
def test_l2_classifier(seed):
    x, scores, degree, lam = problem(seed, top_degree=6, lowest_power=-4)
    y = scores.argmax(axis=1)
    logistic = LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-12)
    peer, model = fit_peer(OneVsRestClassifier(logistic), x, y, degree), fit_classifier(x, y, degree, lam)
    assert model.stop == "converged"
    assert_allclose(np.atleast_2d(model.theta), [theta_of(run) for run in peer[-1].estimators_], atol=1e-4)
    assert_allclose(model.predict_proba(x), peer.predict_proba(x), atol=1e-6)
    assert_allclose(model.predict(x), peer.predict(x))


@pytest.mark.parametrize("seed", range(12))
def test_l1_classifier(seed):
    x, scores, degree, lam = problem(seed, top_degree=3, lowest_power=-1)
    y, lam = scores[:, 0] > 0, lam / 4
    logistic = LogisticRegression(
        alpha=lam, l1_ratio=1, solver="saga", tol=1e-9, max_iter=10**5, random_state=0
    )
    expected = theta_of(fit_peer(logistic, x, y, degree)[-1])
    theta = fit_classifier(x, y, degree, lam, penalty="l1").theta
    assert_allclose(theta, expected, atol=1e-4)
    assert_allclose(theta == 0, expected == 0)


@pytest.mark.parametrize("seed", range(30))
def test_softmax(seed):
    x, scores, degree, lam = problem(seed, top_degree=6, lowest_power=-4)
    y = scores.argmax(axis=1)
    peer = fit_peer(LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-12), x, y, degree)
    model = fit_classifier(x, y, degree, lam, multiclass="softmax")
    assert model.stop == "converged"
    expected = np.column_stack([peer[-1].intercept_, peer[-1].coef_])
    assert_allclose(np.atleast_2d(model.theta), expected, atol=1e-4)
    assert_allclose(model.predict_proba(x), peer.predict_proba(x), atol=1e-6)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("penalty", ["l1", "none"])
def test_softmax_under_l1_and_with_no_penalty(seed, penalty):
    """θ need not be unique here, so compare h."""
    x, scores, degree, lam = problem(seed, top_degree=2, lowest_power=-1)
    y = np.digitize(scores[:, 0], np.quantile(scores[:, 0], np.linspace(0, 1, 4 + seed % 2)[1:-1]))
    lam = lam / 4 * (penalty == "l1")
    settings = {"alpha": lam, "l1_ratio": 1, "solver": "saga"} if lam else {"alpha": 0, "solver": "newton-cg"}
    peer = fit_peer(LogisticRegression(tol=1e-10, max_iter=10**5, random_state=0, **settings), x, y, degree)
    model = fit_classifier(x, y, degree, lam, penalty="l1", multiclass="softmax")
    assert model.stop == "converged"
    assert_allclose(model.predict_proba(x), peer.predict_proba(x), atol=1e-4)


@pytest.mark.parametrize("seed", range(15))
def test_regressor(seed):
    x, scores, degree, lam = problem(seed, top_degree=4, lowest_power=-2)
    y = scores[:, 0]
    for peer, options in [
        (LinearRegression(), {}),
        (Ridge(alpha=lam), {"lam": lam}),
        (Lasso(alpha=lam / len(y), tol=1e-13, max_iter=10**6), {"lam": lam, "penalty": "l1"}),
    ]:
        expected = theta_of(fit_peer(peer, x, y, degree)[-1])
        model = fit_regressor(x, y, degree, **options)
        assert model.stop == "converged"
        assert_allclose(model.theta, expected, atol=1e-6)
        assert_allclose(model.theta == 0, expected == 0)
