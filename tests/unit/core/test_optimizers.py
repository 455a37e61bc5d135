import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog

from core import (
    OPTIMIZERS,
    LogisticCost,
    Options,
    UserError,
    fit_classifier,
    fit_regressor,
    logistic_cost,
    metrics,
    optimizers_for,
    polynomial_features,
)

every_optimizer = pytest.mark.parametrize("optimizer", OPTIMIZERS)


@every_optimizer
@pytest.mark.parametrize(("fit", "name"), [(fit_classifier, "moons"), (fit_regressor, "wave")])
def test_every_optimizer_finds_an_easy_minimum(sample, optimizer, fit, name):
    model, best = (fit(*sample(name), degree=3, lam=1, optimizer=method) for method in (optimizer, "newton"))
    assert model.stop == ("max_iter" if optimizer == "sgd" else "converged")
    assert model.cost == pytest.approx(best.cost, rel=1e-3 if optimizer == "sgd" else 1e-8)


@every_optimizer
@pytest.mark.parametrize("lam", [0, 1e-8, 1e-3])
def test_converged_is_never_claimed_short_of_a_hard_minimum(sample, optimizer, lam):
    x, y = sample("blobs", 250, seed=3)
    model = fit_classifier(x, y, degree=10, lam=lam, optimizer=optimizer)
    gap = model.cost - fit_classifier(x, y, degree=10, lam=lam).cost
    assert model.stop != "converged" or gap < 1e-7
    assert model.stop != "max_iter" or gap > 0


@every_optimizer
def test_a_history_runs_from_the_start_to_the_result(sample, optimizer):
    x, y = sample("moons")
    model = fit_classifier(x, y, degree=6, lam=1e-4, optimizer=optimizer)
    history = model.history
    assert history.iterations[:8].tolist() == list(range(8))
    assert len(history.iterations) <= 130
    assert (np.diff(history.iterations) > 0).all()
    assert (np.diff(history.evaluations) > 0).all()
    X = model.features.design(x)
    assert_allclose(history.cost, [logistic_cost(theta, X, y, 1e-4)[0] for theta in history.theta])
    assert (model.runs[0].alpha is not None) == (optimizer in ("gd", "momentum", "sgd"))


@every_optimizer
@pytest.mark.parametrize("limit", [0, 3])
def test_the_iteration_limit_is_kept(sample, optimizer, limit):
    model = fit_classifier(*sample("moons"), degree=6, lam=1e-3, optimizer=optimizer, max_iter=limit)
    assert (model.stop, model.history.iterations[-1]) == ("max_iter", limit)


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "cg", "bfgs", "lbfgs"])
def test_most_methods_need_only_a_function(optimizer, sample):
    run = OPTIMIZERS[optimizer](lambda theta: (np.sum((theta - 5) ** 2), 2 * (theta - 5)), [0, 0])
    assert run.stop == "converged"
    assert_allclose(run.theta, [5, 5], rtol=1e-6)

    x, y = sample("moons")
    X, best = polynomial_features(x, 1), fit_classifier(x, y, lam=1, scale=False)
    run = OPTIMIZERS[optimizer](lambda theta: logistic_cost(theta, X, y, 1), [0, 0, 0])
    assert_allclose(run.theta, best.theta, atol=1e-4)


@pytest.mark.parametrize(("alpha", "stop"), [(0.001, "max_iter"), (1, "oscillating"), (1.5, "diverged")])
def test_descent_on_a_bare_function_says_how_it_ended(alpha, stop):
    assert (
        OPTIMIZERS["gd"](lambda theta: (theta @ theta, 2 * theta), [1, 1], Options(alpha, 100)).stop == stop
    )


@pytest.mark.parametrize(
    ("optimizer", "cost", "message"),
    [
        ("newton", lambda theta: (0, theta), "needs the Hessian"),
        ("sgd", lambda theta: (0, theta), "needs the points"),
        ("momentum", LogisticCost([[1, 2]], [1], 1, "l1"), "L1"),
        ("bfgs", LogisticCost([[1, 2]], [1], 1, "l1"), "L1"),
        ("gd", lambda theta: (0, theta[:, None]), r"shape \(2,\)"),
    ],
)
def test_a_method_that_needs_more_says_what(optimizer, cost, message):
    with pytest.raises(UserError, match=message):
        OPTIMIZERS[optimizer](cost, [0, 0])


def test_descent_really_runs_the_cost_as_it_is_written(sample, monkeypatch):
    calls = []
    monkeypatch.setattr("core.costs.logistic_cost", lambda *args: calls.append(1) or logistic_cost(*args))
    fit_classifier(*sample("moons"), optimizer="gd", max_iter=20)
    assert len(calls) > 20


@every_optimizer
def test_progress_rises_to_one_and_can_cancel(sample, optimizer, capfd):
    def fit(progress):
        return fit_classifier(*sample("weather"), degree=2, lam=0.01, optimizer=optimizer, progress=progress)

    def cancel(fraction):
        if fraction >= seen[len(seen) // 6]:
            raise InterruptedError

    seen = []
    expected = fit(seen.append).theta
    assert seen == sorted(seen)
    assert (seen[0], seen[-1]) == (0, 1)
    with pytest.raises(InterruptedError):
        fit(cancel)
    assert_array_equal(fit(None).theta, expected)
    assert capfd.readouterr() == ("", "")


class TestSeparableData:
    @every_optimizer
    def test_has_no_minimum(self, optimizer):
        assert fit_classifier([1, 2, 3, 4], [0, 0, 1, 1], optimizer=optimizer).stop == "separable"

    @every_optimizer
    def test_has_none_either_when_only_some_points_are_separable(self, optimizer):
        stop = fit_classifier([1, 2, 2, 3], [0, 0, 1, 1], optimizer=optimizer).stop
        assert stop == "separable" or (stop == "max_iter" and optimizer in ("momentum", "sgd"))

    def test_is_told_apart_as_a_linear_programme_would(self):
        answers = []
        for seed in range(150):
            random = np.random.default_rng(seed)
            x, y = random.integers(-3, 4, (random.integers(6, 40), 2)), np.arange(40) % 2
            y = y[: len(x)]
            model = fit_classifier(x, y, degree=int(random.integers(1, 5)))
            # Is there a direction that raises some margins and lowers none?
            margins = model.features.design(x) * (2 * y - 1)[:, None]
            best = linprog(-margins.sum(axis=0), -margins, np.zeros(len(y)), bounds=(-1, 1))
            assert model.stop == ("separable" if best.fun < -1e-7 else "converged"), seed
            answers.append(model.stop)
        assert 30 < answers.count("separable") < 120

    def test_descent_runs_on_until_the_test_loss_has_turned_upward(self, sample):
        model = fit_classifier(*sample("moons", 70, seed=1), degree=10, optimizer="gd")
        x, y = sample("moons", 1000, seed=2)
        losses = metrics.log_loss(model.history.theta @ model.features.design(x).T, y)
        assert model.stop == "separable"
        assert model.cost < 1e-3
        assert losses[-1] > 2 * losses.min()

    def test_newton_ends_about_as_well_as_descent(self, sample):
        x, y = sample("moons", 1000, seed=99)

        def accuracy(optimizer):
            fits = [fit_classifier(*sample("moons", 60, seed), 9, optimizer=optimizer) for seed in range(12)]
            return np.mean([model.predict(x) == y for model in fits])

        assert accuracy("newton") > accuracy("gd") - 0.02


class TestALargeAlpha:
    @pytest.mark.parametrize("fit", [fit_classifier, fit_regressor])
    @pytest.mark.parametrize("shrink", [2.0001, 3, 1e6, 1e200])
    def test_diverges_when_alpha_lam_over_m_passes_two(self, sample, fit, shrink):
        model = fit(*sample("moons", 80), degree=3, lam=80, optimizer="gd", alpha=shrink)
        assert model.stop == "diverged"
        assert np.isfinite(model.history.cost).all()
        assert np.isfinite(model.history.theta).all()

    def test_oscillates_and_the_record_shows_it(self, sample):
        model = fit_classifier(*sample("blobs"), lam=1, optimizer="gd", alpha=40)
        moves = np.diff(model.history.theta[-40:-1], axis=0)
        assert model.stop == "oscillating"
        assert model.runs[0].literal_steps is None
        assert (np.vecdot(moves[1:], moves[:-1]) < 0).all()

    @pytest.mark.parametrize("optimizer", ["gd", "momentum", "sgd"])
    def test_is_blamed_by_every_method_that_has_one(self, sample, optimizer):
        assert fit_classifier(*sample("moons"), optimizer=optimizer, alpha=1e4).stop == "oscillating"
        assert fit_regressor(*sample("wave"), optimizer=optimizer, alpha=1e4).stop == "diverged"


def test_bad_scaling_slows_descent_and_not_newton(sample):
    x, y = sample("blobs")

    def iterations(optimizer, scale):
        model = fit_classifier(x * [100, 1], y, scale=scale, optimizer=optimizer)
        assert model.stop == "converged"
        return model.history.iterations[-1]

    assert iterations("gd", scale=False) > 100 * iterations("gd", scale=True)
    assert iterations("newton", scale=False) <= iterations("newton", scale=True) + 2


def test_sgd_depends_on_its_seed_and_nothing_else(sample):
    first, again, other = (
        fit_classifier(*sample("moons"), optimizer="sgd", max_iter=50, seed=seed).theta for seed in (1, 1, 2)
    )
    assert_array_equal(first, again)
    assert not np.allclose(first, other)


def test_sgd_with_one_big_batch_is_plain_descent(sample):
    options = {"degree": 2, "lam": 1, "alpha": 0.5, "max_iter": 50, "batch_size": 1000}
    assert_allclose(
        *(fit_classifier(*sample("moons"), optimizer=name, **options).theta for name in ("sgd", "gd"))
    )


@pytest.mark.parametrize("optimizer", optimizers_for("l1"))
def test_l1_keeps_only_the_terms_of_a_circle(sample, optimizer):
    model = fit_classifier(*sample("circles", 200), degree=3, lam=4, penalty="l1", optimizer=optimizer)
    assert model.stop == "converged"
    assert model.features.exponents[model.theta != 0].tolist() == [[0, 0], [2, 0], [0, 2]]


@pytest.mark.parametrize("lam", [1e-8, 1e-5, 1e-2])
def test_l1_newton_meets_the_conditions_for_a_minimum_at_degree_12(sample, lam):
    x, y = sample("moons", 150)
    model = fit_classifier(x, y, degree=12, lam=lam, penalty="l1")
    pull = -LogisticCost(model.features.design(x), y).gradient(model.theta)[1:] * len(y) / lam
    weights = model.theta[1:]
    assert_allclose(pull[weights != 0], np.sign(weights[weights != 0]), atol=1e-2)
    assert np.abs(pull[weights == 0]).max() <= 1.01
