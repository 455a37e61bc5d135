"""The claims of lessons 8 and 9, on their own data and in both models."""

import numpy as np
import pytest

import core
from playground import edits
from playground.lessons.l9_regularisation import figures as regularisation_lesson
from playground.picture import verdict
from playground.picture.blocks import Chart
from playground.training import fitting
from tests.unit.lessons.reader import Reader

both_models = pytest.mark.parametrize("model", ["Linear", "Logistic"])


class TestOverAndUnderfitting:
    @pytest.fixture
    def reader(self):
        return Reader("over-and-underfitting")

    @both_models
    def test_raising_the_degree_goes_from_underfit_through_good_to_overfit(self, reader, model):
        reader.press(model)
        titles = [reader.slide("Degree", degree).status.title for degree in (1, 2, 10)]
        assert titles == ["Underfit", "Good fit", "Overfit"]

    @both_models
    def test_at_every_degree_the_playground_and_the_test_points_agree_with_it(self, reader, model):
        reader.press(model)
        scores = {True: [], False: []}
        for degree in range(1, 11):
            title = reader.slide("Degree", degree).status.title
            assert verdict.note(fitting.fit(reader.lesson.for_playground(reader.scene))).title == title
            error = reader.number("Test error") if model == "Linear" else -reader.number("Test accuracy")
            scores[title == "Good fit"].append(error)
        assert max(scores[True]) < min(scores[False])

    def test_a_band_of_points_or_two_points_do_not_meet_the_challenge(self, reader):
        reader.press("Linear").slide("Degree", 10).press("More data")
        assert not reader.edit(edits.Add(spots=[(20 + x / 2, 30 + x % 7) for x in range(400)], label=0)).done
        assert not reader.edit(edits.Clear()).add(50, 200, 0).add(150, 400, 0).done

    def test_training_error_only_falls_and_validation_error_turns_back_up(self, reader):
        reader.press("Linear")
        errors = [
            [reader.slide("Degree", degree).number(f"{kind} error") for kind in ("Training", "Validation")]
            for degree in range(1, 11)
        ]
        training, validation = np.transpose(errors)
        assert (np.diff(training) <= 0).all()
        assert validation.argmin() in (1, 2)
        assert validation[-1] > 5 * validation.min()

    def test_it_opens_on_classes_and_draws_the_u_of_the_scores_that_it_reads_out(self, reader):
        training, validation = (trace["y"] for trace in reader.blocks(Chart, "view")[0].figure["data"])
        for name, drawn in (("Training", training), ("Validation", validation)):
            read = [reader.slide("Degree", degree).number(f"{name} accuracy") for degree in range(1, 11)]
            assert read == pytest.approx(100 * (1 - drawn), abs=0.06)
        assert (np.diff(training) <= 0).all()
        assert min(validation[0], validation[-1]) > validation.min() + 0.15

    def test_a_nudge_barely_moves_degree_3_and_wrecks_degree_10(self, reader):
        reader.press("Linear")

        def growth(degree):
            before = reader.slide("Degree", degree).slide("Nudge", 0).number("Training error")
            return reader.slide("Nudge", 1).number("Training error") / before

        assert growth(3) < 1.01
        assert growth(10) > 10
        assert reader.number("Before the nudge") < reader.number("Training error")

    @both_models
    @pytest.mark.parametrize("cure", ["Fewer features", "Regularise"])
    def test_one_press_cures_it_but_does_not_meet_the_challenge(self, reader, model, cure):
        reader.press(model).slide("Degree", 10).press(cure)
        assert reader.status.title == "Good fit"
        assert not reader.done

    @both_models
    def test_more_data_cures_it_and_meets_the_challenge(self, reader, model):
        assert not reader.press(model).slide("Degree", 10).done
        assert reader.press("More data").done


class TestRegularisation:
    @pytest.fixture
    def reader(self):
        return Reader("regularisation")

    @both_models
    def test_a_middling_lambda_beats_both_ends_and_meets_the_challenge(self, reader, model):
        reader.press(model)
        name = "Validation error" if model == "Linear" else "Validation loss"
        training, curve = (trace["y"] for trace in reader.blocks(Chart, "view")[1].figure["data"])
        best = regularisation_lesson.LAMS[curve.argmin()]
        shown, done, titles = [], [], []
        for lam in (0, best, 1e4):
            shown.append(reader.slide("λ", lam).number(name))
            done.append(reader.done)
            titles.append(reader.picture.board.backdrop.label.split(": ")[1])
        assert (np.diff(training) >= -1e-3).all()  # With no λ, a fit that splits the points stops early.
        assert shown == pytest.approx([curve[0], curve.min(), curve[-1]], rel=0.01)
        assert 1.5 * shown[1] < min(shown[0], shown[2])
        assert done == [False, True, False]
        assert titles == ["Overfit", "Good fit", "Underfit"]

    @both_models
    def test_the_weights_shrink_to_nothing_while_theta_0_keeps_the_overall_level(self, reader, model):
        fit = fitting.fit(reader.press(model).scene)
        thetas = regularisation_lesson.sweep(fit, fitting.unwatched).thetas
        assert (np.diff(np.linalg.norm(thetas[1:, 1:], axis=1)) < 0).all()
        assert np.abs(thetas[-1, 1:]).max() < abs(thetas[-1, 0]) / 100
        level = thetas[-1, 0] if fit.scene.kind == "regression" else core.sigmoid(thetas[-1, 0])
        assert level == pytest.approx(fit.training.y.mean(), rel=1e-3)

    def test_the_paths_follow_an_edit(self, reader):
        def heights():
            return reader.blocks(Chart, "view")[0].figure["data"][1]["y"]

        before = heights()
        reader.add(120, 50, 0)
        assert heights()[-1] < before[-1]

    @pytest.mark.parametrize(
        ("alpha", "lam", "title", "tone"),
        [
            (0.1, 0.01, "1 − 0.1 × 0.01 / 14 = 0.999929", "plain"),
            (1, 10, "1 − 1 × 10 / 14 = 0.286", "plain"),
            (1, 20, "1 − 1 × 20 / 14 = −0.429", "warn"),
            (1, 100, "1 − 1 × 100 / 14 = −6.14", "bad"),
        ],
    )
    def test_it_shows_the_real_shrinking_factor(self, reader, alpha, lam, title, tone):
        status = reader.slide("α", alpha).slide("λ", lam).status
        assert (status.title, status.tone) == (f"1 − αλ/m = {title}", tone)
