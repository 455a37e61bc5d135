"""The faults that people who write this algorithm keep running into, each with its right answer."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import core
from core import OPTIMIZERS, fit_classifier, fit_regressor, logistic_cost

every_optimizer = pytest.mark.parametrize("optimizer", OPTIMIZERS)
both_models = pytest.mark.parametrize("fit", [fit_classifier, fit_regressor])


@pytest.mark.parametrize("optimizer", ["newton", "gd", "bfgs", "lbfgs"])
def test_a_huge_lam_leaves_the_intercept_alone(sample, optimizer):
    x, _ = sample("moons", 100)
    model = fit_classifier(x, np.arange(100) >= 10, degree=3, lam=1e9, optimizer=optimizer)
    assert_allclose(model.h(x), 0.9, atol=1e-5)


@both_models
@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_every_row_twice_is_the_same_fit_at_twice_the_lam(sample, fit, penalty):
    x, y = sample("moons")
    twice = fit(np.tile(x, (2, 1)), np.tile(y, 2), degree=4, lam=0.2, penalty=penalty)
    assert_allclose(twice.theta, fit(x, y, degree=4, lam=0.1, penalty=penalty).theta, atol=1e-8)


@every_optimizer
def test_the_callers_arrays_are_left_alone_and_history_rows_are_distinct(sample, optimizer):
    (x, y), start = sample("moons"), np.full(6, 0.5)
    for array in (x, y, start):
        array.flags.writeable = False
    model = fit_classifier(x, y, degree=2, lam=0.1, optimizer=optimizer, start=start, max_iter=4)
    assert_array_equal(model.history.theta[0], start)
    assert len(np.unique(model.history.theta, axis=0)) == 5
    assert not np.shares_memory(model.theta, model.history.theta)


@pytest.mark.parametrize("labels", [[10, 2, 1], ["rain", "sun", "fog"], [True, False], [-1.0, 0.5]])
def test_predictions_come_in_the_callers_labels(labels):
    x, y = np.arange(3 * len(labels)), np.repeat(labels, 3)
    predicted = fit_classifier(x, y, degree=2, lam=1e-3).predict(x)
    assert_array_equal(predicted, y, strict=True)


@both_models
def test_any_container_gives_the_same_fit(sample, fit):
    x, y = sample("moons")
    x = (100 * x).astype(int)
    expected = fit(x.astype(float), y.astype(float), 12, 0.1).theta
    for data in [
        (x, y[:, None]),
        (x.tolist(), y.tolist()),
        (pd.DataFrame(x), pd.Series(y)),
        (x, pd.DataFrame(y)),
    ]:
        assert_allclose(fit(*data, 12, 0.1).theta, expected)


@both_models
@pytest.mark.parametrize("optimizer", ["newton", "gd", "bfgs"])
@pytest.mark.parametrize("scale", [True, False])
def test_a_constant_or_repeated_column_adds_nothing(sample, fit, optimizer, scale):
    x, y = sample("blobs")
    x = x[:, 0]
    for extra in (np.full_like(x, 5), x, 2 * x + 1):
        wide = np.column_stack([x, extra])
        model = fit(wide, y, degree=2, scale=scale, optimizer=optimizer)
        assert model.stop == "converged"
        assert np.abs(model.theta).max() < 100
        assert_allclose(model.z(wide), fit(x, y, degree=2).z(x), atol=2e-3)


@both_models
@every_optimizer
def test_a_term_that_is_switched_off_stays_exactly_zero(sample, fit, optimizer):
    model = fit(*sample("xor"), degree=2, lam=0.1, optimizer=optimizer, without=[(1, 1)], max_iter=20)
    assert (model.history.theta[:, 4] == 0).all()
    assert np.count_nonzero(model.theta) == 5


def test_xor_needs_the_product_term(sample):
    assert (
        fit_classifier(*sample("xor"), 2, 0.1).cost
        < fit_classifier(*sample("xor"), 2, 0.1, without=[(1, 1)]).cost / 1.5
    )


@pytest.mark.parametrize("optimizer", ["newton", "gd", "lbfgs"])
def test_one_vs_all_is_one_fit_per_class_on_a_common_timeline(sample, optimizer):
    x, y = sample("weather")
    model = fit_classifier(x, y, degree=2, lam=0.01, optimizer=optimizer)
    history = model.history
    assert history.theta.shape == (len(history.iterations), 4, 6)
    assert len(history.iterations) <= 130
    assert_array_equal(history.theta[-1], model.theta)
    for k, run in enumerate(model.runs):
        assert_allclose(model.h(x)[:, k], fit_classifier(x, y == k, 2, 0.01).h(x)[:, 0], atol=1e-4)
        assert_allclose(
            history.cost[:, k],
            [
                logistic_cost(theta, model.features.design(x), y == k, 0.01)[0]
                for theta in history.theta[:, k]
            ],
        )
        assert (history.theta[history.iterations >= run.history.iterations[-1], k] == run.theta).all()


def test_one_vs_all_reports_its_worst_stop():
    model = fit_classifier([1, 2, 3, 4, 5, 6], list("aabbcc"))
    assert [run.stop for run in model.runs] == ["separable", "converged", "separable"]
    assert model.stop == "separable"


def test_probabilities_sum_to_one_far_from_every_class(sample):
    model = fit_classifier(*sample("weather"), degree=2, lam=1e-3)
    assert_allclose(model.predict_proba([[1e6, -1e6], [0, 1e7]]).sum(axis=1), 1)


@pytest.mark.parametrize("optimizer", ["newton", "gd", "momentum", "cg", "bfgs", "lbfgs"])
@pytest.mark.parametrize("labels", [[0, 1], [0, 1, 1]])
def test_there_is_no_boundary_when_every_spot_has_both_labels(sample, optimizer, labels):
    x, y = sample("moons", 20)
    assert fit_classifier(x.repeat(len(labels), axis=0), labels * 20, degree=3, optimizer=optimizer).flat
    assert not fit_classifier(x, y, degree=3, lam=1e4, optimizer=optimizer).flat


def test_fewer_points_than_terms_are_fitted_exactly():
    x, y = [1, 2, 4], [3, -1, 2]
    model = fit_regressor(x, y, degree=12)
    assert model.stop == "converged"
    assert_allclose(model.theta, np.linalg.pinv(model.features.design(x)) @ y, atol=1e-9)


def test_one_far_away_point_does_not_look_like_separation():
    x, y = [1, 2, 3, 4, 5, 6, 1e6], [0, 0, 1, 0, 1, 1, 1]
    model = fit_classifier(x, y)
    assert model.stop == "converged"
    assert_allclose(model.raw_theta, fit_classifier(x[:-1], y[:-1]).raw_theta, rtol=1e-4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"x": [1, np.nan, 3]}, "x contains NaN"),
        ({"x": [1, np.inf, 3]}, "x contains NaN or infinity"),
        ({"x": ["a", "b", "c"]}, "only numbers"),
        ({"x": np.ones((3, 1, 1))}, "x must have shape"),
        ({"x": [], "y": []}, "no points"),
        ({"x": [1, 2, 1e60], "degree": 12, "scale": False}, "overflow"),
        ({"y": [0, 1]}, "different lengths"),
        ({"y": np.eye(3)}, "y must have shape"),
        ({"y": [0, 1, np.nan]}, "y contains NaN"),
        ({"y": ["a", None, "b"]}, "missing labels"),
        ({"y": [1, 1, 1]}, "only one class"),
        ({"x": np.arange(50), "y": np.arange(50) / 7}, "fit_regressor"),
        ({"lam": -1}, "negative"),
        ({"lam": np.nan}, "lam"),
        ({"degree": 1.5}, "degree"),
        ({"optimizer": "adam"}, "Unknown optimizer 'adam'"),
        ({"penalty": "l3"}, "Unknown penalty 'l3'"),
        ({"penalty": "l1", "optimizer": "bfgs"}, "'bfgs' cannot minimise the 'l1'"),
        ({"alpha": 0}, "alpha"),
        ({"max_iter": -1}, "max_iter"),
        ({"batch_size": 0}, "batch_size"),
        ({"scale": [(1, 1)]}, "low below high"),
        ({"start": [0, 0, 0]}, "start"),
        ({"without": [(0,)]}, "intercept"),
        ({"without": [(1, 1)]}, "one exponent per input"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        fit_classifier(**{"x": [1, 2, 3], "y": [0, 1, 0]} | change)


def test_predicting_needs_the_same_inputs(sample):
    with pytest.raises(ValueError, match="one column per input"):
        fit_classifier(*sample("moons")).predict([1, 2, 3])


def test_core_loads_nothing_of_the_app():
    script = "import sys, core; print({'streamlit', 'plotly', 'pandas', 'playground'} & set(sys.modules))"
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=Path(core.__file__).parents[1]).strip()
        == b"set()"
    )
