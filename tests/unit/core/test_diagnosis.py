import numpy as np
import pytest

from core import Diagnosis, Verdict, diagnose, fit_classifier, learning_curve, resample_fits, validation_map


@pytest.mark.parametrize(
    ("name", "degree", "lam", "expected"),
    [
        ("circles", 1, 0, "underfit"),
        ("moons", 10, 0, "overfit"),
        ("moons", 10, 1000, "underfit"),
        ("blobs", 1, 0, "good"),
        ("weather", 2, 0.01, "good"),
        ("weather", 3, 1000, "underfit"),
        ("wave", 1, 0, "underfit"),
        ("wave", 5, 0, "good"),
    ],
)
def test_clear_cases_hold_for_18_of_20_seeds(sample, name, degree, lam, expected):
    samples = [sample(name, 60 + 2 * i, seed=5000 + i) for i in range(20)]
    verdicts = [diagnose(x, y, degree, lam, regression=name == "wave").verdict for x, y in samples]
    assert verdicts.count(expected) >= 18


def test_more_points_cure_an_overfitted_curve(sample):
    verdicts = [diagnose(*sample("wave", count), 12, 0, regression=True).verdict for count in (16, 400)]
    assert verdicts == ["overfit", "good"]


@pytest.mark.parametrize(("degree", "lam"), [(1, 0), (3, 0.01), (10, 0)])
@pytest.mark.parametrize("classes", [0, 2, 4])
def test_random_labels_have_no_pattern(classes, degree, lam):
    verdicts = []
    for seed in range(20):
        random, m = np.random.default_rng(seed), 40 + 5 * seed
        y = random.integers(0, classes, m) if classes else random.normal(size=m)
        x = random.uniform(size=(m, 2 if classes else 1))
        verdicts.append(diagnose(x, y, degree, lam, regression=not classes).verdict)
    assert verdicts.count(Verdict.NO_PATTERN) >= 18


def test_a_weak_pattern_in_many_points_is_still_a_pattern():
    random = np.random.default_rng(0)
    x = random.normal(size=(4000, 2))
    found = diagnose(x, random.logistic(size=4000) < 0.3 * x[:, 0])
    assert (found.verdict, found.validation_accuracy < 0.58) == ("good", True)


def test_a_line_between_two_clusters_is_good():
    verdicts = []
    for seed in range(60):
        random, y = np.random.default_rng(seed), np.arange(10 + seed // 3) % 2
        verdicts.append(diagnose(random.normal(y[:, None] * [2.4, 1.6], 0.7), y).verdict)
    assert verdicts.count("good") >= 58
    assert "overfit" not in verdicts


def test_the_courses_microchips(published):
    *x, y = np.loadtxt(published / "ex2data2.txt", delimiter=",", unpack=True)
    verdicts = [diagnose(np.transpose(x), y, 6, lam, scale=False).verdict for lam in (0, 1, 100)]
    assert verdicts == ["overfit", "good", "underfit"]


@pytest.mark.parametrize(
    ("name", "degrees"), [("ex5data1_train.csv", (1, 3, 8)), ("prml_curvefitting.csv", (1, 3, 9))]
)
def test_the_textbooks_curves(published, name, degrees):
    x, y = np.loadtxt(published / name, delimiter=",", skiprows=1, unpack=True)
    verdicts = [diagnose(x, y, degree, regression=True).verdict for degree in degrees]
    assert verdicts == ["underfit", "good", "overfit"]


@pytest.mark.parametrize("name", ["moons", "weather", "wave"])
def test_the_order_of_the_rows_changes_nothing(sample, name):
    x, y = sample(name, 43)
    x = x.round(1)  # With ties.
    order = np.random.default_rng(0).permutation(43)
    for setting in [(1, 0), (4, 0.01), (10, 0)]:
        first, second = (
            diagnose(x[rows], y[rows], *setting, regression=name == "wave") for rows in (..., order)
        )
        assert first == second


@pytest.mark.parametrize("copied", [70, 35])
def test_copies_of_rows_do_not_hide_overfitting(sample, copied):
    rows = np.r_[0:70, 0:copied]
    samples = [sample("moons", 70, seed) for seed in range(10)]
    assert [diagnose(x[rows], y[rows], 10).verdict for x, y in samples].count("overfit") >= 9


def test_many_answers_on_a_coarse_scale_are_not_taken_for_copies():
    random = np.random.default_rng(0)
    x = random.integers(0, 3, (600, 2))
    found = diagnose(x, random.logistic(size=600) < x.sum(axis=1) - 2, degree=4)
    assert found.verdict == "good"
    assert found.validation_accuracy == pytest.approx(found.training_accuracy, abs=0.03)


@pytest.mark.parametrize(("name", "column"), [("houses", 0), ("houses", 1), ("moons", 0), ("circles", 1)])
@pytest.mark.parametrize("wild", [99999, -99999])
def test_a_wild_point_that_flattens_the_model_is_blamed(sample, name, column, wild):
    x, y = sample(name, 60)
    place = np.column_stack([x, y]) if name == "houses" else x
    place[7, column] = wild
    x, y = place.T if name == "houses" else (place, y)
    found = diagnose(x, y, 3, 0.01, regression=name == "houses")
    assert (found.verdict, found.wild_points, found.blames_wild_points) == ("underfit", (7,), True)


def test_a_far_point_that_does_no_harm_is_not_blamed():
    x = np.r_[0:20, 500.0]
    found = diagnose(x, 2 * x + np.cos(5 * x), regression=True)
    assert (found.verdict, found.wild_points, found.blames_wild_points) == ("good", (20,), False)


def test_a_small_class_far_away_is_not_wild():
    x = np.r_[0:30, 900:903]
    assert diagnose(x, x > 100).wild_points == ()


def test_points_in_a_corner_of_their_scale_still_show_their_pattern(sample):
    assert diagnose(*sample("circles"), 2, 0.01, scale=[(-3, 3000)] * 2).verdict == "underfit"


def test_switching_off_the_terms_that_matter_is_underfitting(sample):
    assert diagnose(*sample("xor"), 2, 0.01, without=[(1, 1)]).verdict == "underfit"


def test_a_right_boundary_with_a_huge_lambda_is_timid(sample):
    assert diagnose(*sample("blobs"), 1, 1000).timid
    assert not diagnose(*sample("circles"), 1, 1000).timid


@pytest.mark.parametrize("slope", [0, 3])
def test_a_perfect_fit_is_good(slope):
    assert diagnose(range(20), slope * np.arange(20) - 7, degree=2, regression=True).verdict == "good"


@pytest.mark.parametrize("name", ["moons", "spiral", "weather", "houses"])
@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_the_recommended_setting_is_itself_good(sample, name, penalty):
    options = {"regression": name == "houses", "penalty": penalty}
    advice = diagnose(*sample(name), 12, 1e4, **options)
    followed = diagnose(*sample(name), advice.best_degree, advice.best_lam, **options)
    assert (advice.verdict, followed.verdict) == ("underfit", "good")
    assert followed.validation_loss == pytest.approx(advice.best_loss, rel=0.01)


def test_the_training_numbers_are_those_of_the_ordinary_fit(sample):
    x, y = sample("moons")
    model, diagnosis = fit_classifier(x, y, degree=3), diagnose(x, y, degree=3)
    assert diagnosis.training_loss == pytest.approx(model.cost)
    assert diagnosis.training_accuracy == np.mean(model.predict(x) == y)


def test_many_inputs_are_compared_at_low_degrees_only():
    x = np.random.default_rng(0).normal(size=(200, 20))
    assert diagnose(x, x[:, 0] > 0, degree=1, lam=1e4).best_degree == 1


@pytest.mark.parametrize("y", [[], [0, 1], [0, 1] * 4, [0] * 30, [0] * 29 + [1], [0, 1] * 15 + [2]])
def test_too_few_points_are_unclear(y):
    assert diagnose(range(len(y)), y, degree=2, lam=0.1) == Diagnosis(Verdict.UNCLEAR)


@pytest.mark.parametrize("rounded", [False, True])
def test_a_continuous_y_names_the_fix(sample, rounded):
    x, y = sample("houses")
    with pytest.raises(ValueError, match="regression=True"):
        diagnose(x, y.round() if rounded else y)


@pytest.mark.parametrize(
    ("work", "setting"),
    [
        (diagnose, (3, 0.1)),
        (learning_curve, (3, 0.1)),
        (resample_fits, (3, 0.1)),
        (validation_map, ([1, 3], [0, 1])),
    ],
)
def test_progress_rises_and_can_cancel(sample, work, setting):
    def cancel(fraction):
        raise InterruptedError

    seen = []
    work(*sample("moons"), *setting, progress=seen.append)
    assert seen == sorted(seen)
    assert 0 <= seen[0] < seen[-1] <= 1
    with pytest.raises(InterruptedError):
        work(*sample("moons"), *setting, progress=cancel)
