"""Fast-forwarding must give the path that a student's own loop would."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import fit_classifier, fit_regressor, sigmoid
from core.numerics import fast_forward


def own_loop(X, y, lam, alpha, steps, h=sigmoid):
    """θ at every iteration, by the course's entry-by-entry rule."""
    m, n = X.shape
    shrink = np.r_[1, np.full(n - 1, 1 - alpha * lam / m)]
    path = [np.zeros(n)]
    for _ in range(steps):
        path.append(path[-1] * shrink - alpha / m * X.T @ (h(X @ path[-1]) - y))
    return np.array(path)


@pytest.mark.parametrize(
    ("name", "degree", "lam", "scale", "boldness"),
    [
        ("moons", 9, 0, True, 1),
        ("spiral", 12, 1e-6, True, 1),
        ("circles", 3, 0.01, False, 1),
        ("xor", 6, 1e-4, True, 1.98),
        ("wave", 9, 0, True, 1.98),
    ],
)
def test_every_row_is_within_one_percent_of_the_literal_run(sample, name, degree, lam, scale, boldness):
    x, y = sample(name, 60)
    fit, h = (fit_regressor, lambda z: z) if name == "wave" else (fit_classifier, sigmoid)
    alpha = boldness * fit(x, y, degree, lam, scale, optimizer="gd", max_iter=0).runs[0].alpha
    model = fit(x, y, degree, lam, scale, optimizer="gd", alpha=alpha, max_iter=100_000)
    literal = own_loop(model.features.design(x), y, lam, alpha, 100_000, h)[model.history.iterations]
    assert model.runs[0].literal_steps < 1000
    assert model.history.iterations[-1] == 100_000
    errors = np.linalg.norm(model.history.theta - literal, axis=1)
    assert (errors <= 0.01 * np.linalg.norm(literal, axis=1)).all()


@pytest.mark.parametrize("options", [{"max_iter": 10_000}, {"max_iter": 12_000, "fast_forward": False}])
def test_a_short_run_takes_every_step(sample, options):
    x, y = sample("moons")
    model = fit_classifier(x, y, degree=5, lam=1e-3, optimizer="gd", alpha=0.3, **options)
    assert model.runs[0].literal_steps is None
    assert_allclose(
        model.theta, own_loop(model.features.design(x), y, 1e-3, 0.3, options["max_iter"])[-1], rtol=1e-10
    )


def test_the_history_has_no_long_tail(sample):
    history = fit_classifier(*sample("moons"), degree=6, lam=0.01, optimizer="gd").history
    distance = np.linalg.norm(history.theta - history.theta[-1], axis=1)
    assert np.mean(distance < 1e-3 * distance[0]) < 0.12


def test_a_trillion_steps_need_not_be_enough(sample):
    x, y = sample("wave", 15)
    model = fit_regressor(x, y, degree=12, scale=[(-3, 9)], optimizer="gd")
    assert (model.stop, model.history.iterations[-1]) == ("max_iter", 10**12)


@pytest.mark.parametrize("degree", [2, 6, 12])
def test_unscaled_data_never_raises_the_cost(sample, degree):
    x, y = sample("weather")
    model = fit_classifier(x, y == 0, degree, scale=False, optimizer="gd")
    assert (np.diff(model.history.cost) <= 1e-12).all()


def test_rows_after_a_failure_of_the_solver_are_dropped(sample, monkeypatch):
    def fit(**options):
        return fit_classifier(*sample("moons"), degree=6, lam=1e-4, optimizer="gd", **options)

    odeint = fast_forward.odeint
    with monkeypatch.context() as patch:
        patch.setattr(
            fast_forward, "odeint", lambda *args, **options: odeint(*args, **options | {"mxstep": 2})
        )
        failed = fit()
    assert failed.stop == "max_iter"
    assert_allclose(failed.theta, fit(max_iter=int(failed.history.iterations[-1])).theta, rtol=1e-2)


def test_fits_in_threads_do_not_disturb_each_other(sample):
    def fit(seed):
        return fit_classifier(*sample("moons", 300, seed), degree=6, lam=1e-3, optimizer="gd").theta

    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(list(pool.map(fit, range(8))), [fit(seed) for seed in range(8)])


def test_a_hard_run_reaches_the_last_iteration(sample):
    model = fit_classifier(*sample("moons", 400, seed=1), degree=12, optimizer="gd")
    assert model.history.iterations[-1] == 10**12
