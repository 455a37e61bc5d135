import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import fit_classifier, fit_regressor, learning_curve, metrics, resample_fits, validation_map
from core.problem import Problem
from core.validation import make_folds

DEGREES = range(1, 13)
LAMS = [0, *10.0 ** np.arange(-8, 5)]


def folds_of(x, y, regression=False):
    """(training, validation) rows for each fold."""
    folds = make_folds(Problem.of(x, y, 1, regression, True, ()))
    return list(zip(folds.training, folds.validation, strict=True))


def test_folds_hold_back_each_point_once_and_share_out_each_class():
    labels = np.random.default_rng(0).permutation(np.repeat([0, 1, 2], [2, 11, 30]))
    folds = folds_of(range(43), labels)
    assert sorted(np.concatenate([validation for _, validation in folds])) == list(range(43))
    for training, validation in folds:
        assert set(training) == set(range(43)) - set(validation)
        assert set(labels[training]) == {0, 1, 2}
        assert np.sum(labels[validation] == 2) == 6


def test_large_data_needs_only_one_fold():
    ((training, _),) = folds_of(range(50_000), np.arange(50_000) % 8)
    assert len(training) == 40_000


def test_copies_of_a_point_are_held_back_together():
    x = np.r_[0:20, 0:20, 0:7]
    for training, validation in folds_of(x, x % 2):
        assert not set(x[training]) & set(x[validation])


@pytest.mark.parametrize("name", ["moons", "weather", "wave"])
@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_the_map_is_what_ordinary_fits_of_each_fold_would_give(sample, name, penalty):
    x, y = sample(name, 60)
    regression = name == "wave"
    fit, loss = (fit_regressor, metrics.squared_loss) if regression else (fit_classifier, metrics.log_loss)
    targets = y[None] if regression else metrics.targets(y, y.max() + 1)
    ranges = np.column_stack([x.min(axis=0), x.max(axis=0)])
    options = {"penalty": penalty, "without": [(2,) if regression else (0, 2)]}
    folds = folds_of(x, y, regression)

    degrees, lams = [1, 7, 3], [0.1, 0, 1e-5]
    result = validation_map(x, y, degrees, lams, regression=regression, **options)
    for i, j in np.ndindex(3, 3):
        losses = []
        for seen, unseen in folds:
            z = fit(x[seen], y[seen], degrees[i], lams[j], ranges, **options).z(x)
            losses.append([loss(z[:, rows], targets[:, rows]).mean() for rows in (seen, unseen)])
        assert_allclose([result.training[i, j], result.validation[i, j]], np.mean(losses, axis=0), rtol=0.01)


@pytest.mark.parametrize(
    ("seed", "options", "worst"), [(904, {"scale": False}, 10), (0, {"penalty": "l1"}, np.inf)]
)
def test_starting_from_a_neighbouring_cell_does_not_stall_a_hard_fit(sample, seed, options, worst):
    x, y = sample("moons", 100, seed)
    alone = {"scale": np.column_stack([x.min(axis=0), x.max(axis=0)])} | options
    folds = folds_of(x, y)
    result = validation_map(x, y, DEGREES, LAMS, **options).validation
    # Unscaled, the loss in the very worst cells turns on rounding, in an ordinary fit too.
    for i, j in np.argwhere(result < worst):
        losses = [
            metrics.log_loss(
                fit_classifier(x[seen], y[seen], DEGREES[i], LAMS[j], **alone).z(x[unseen])[0], y[unseen]
            )
            for seen, unseen in folds
        ]
        assert result[i, j] == pytest.approx(np.mean(losses), rel=0.01)


def test_the_best_cell_is_nearly_the_best_on_test_points(sample):
    test_x, test_y = sample("moons", 1000, seed=999)
    shortfalls = []
    for seed in range(700, 707):
        x, y = sample("moons", 80, seed)
        accuracy = {
            (degree, lam): np.mean(fit_classifier(x, y, degree, lam).predict(test_x) == test_y)
            for degree in DEGREES
            for lam in LAMS
        }
        result = validation_map(x, y, DEGREES, LAMS)
        assert np.isfinite(result.validation).all()
        shortfalls.append(max(accuracy.values()) - accuracy[result.best])
    assert np.median(shortfalls) <= 0.03


@pytest.mark.parametrize("y", [[0, 1] * 3, [0] * 19 + [1], [0] * 20])
def test_too_few_points_are_refused_in_plain_words(y):
    with pytest.raises(ValueError, match=r"too few points|only one class"):
        validation_map(range(len(y)), y, [1], [1])


def test_more_points_close_the_gap_between_training_and_validation(sample):
    x, y = sample("moons", 400)
    curve = learning_curve(x, y, degree=6, lam=1e-3)
    gap = curve.validation - curve.training
    assert 0 < gap[-1] < gap[0] / 2
    assert curve.validation[-1] == pytest.approx(validation_map(x, y, [6], [1e-3]).validation[0, 0])


@pytest.mark.parametrize("name", ["weather", "wave"])
def test_a_learning_curve_works_on_the_fewest_points(sample, name):
    curve = learning_curve(*sample(name, 10), degree=12, regression=name == "wave")
    assert curve.sizes[-1] == 8
    assert np.isfinite(curve.validation).all()


def test_resampled_fits_agree_when_underfit_and_scatter_when_overfit(sample):
    (x, y), (grid, _) = sample("blobs"), sample("blobs", 500, seed=1)

    def disagreement(degree, lam):
        model = fit_classifier(x, y, degree, lam)
        z = resample_fits(x, y, degree, lam) @ model.features.design(grid).T
        return np.mean(metrics.decide(z) != model.predict(grid))

    assert 0 < 2 * disagreement(1, 1) < disagreement(10, 0)


def test_resampled_fits_centre_on_the_full_fit(sample):
    options = {"degree": 3, "lam": 0.1, "without": [(2,)]}
    thetas = resample_fits(*sample("wave"), count=200, regression=True, **options)
    assert (thetas[..., 2] == 0).all()
    assert_allclose(thetas.mean(axis=0)[0], fit_regressor(*sample("wave"), **options).theta, atol=0.05)
