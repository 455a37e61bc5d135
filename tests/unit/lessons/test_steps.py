"""Each step asks before it tells, can be done with what it offers, and then says what is so."""

import base64

import numpy as np
import pytest

import core
from playground import edits
from playground.lessons import LESSONS, knobs, tumours
from playground.lessons.l1_why_not_a_line import figures as line_lesson
from playground.lessons.l4_the_cost import figures as cost_lesson
from playground.lessons.steps import CHARTS, POINTS
from playground.picture.blocks import Board, Chart, Slider, Table
from playground.picture.figures import landscape
from playground.training import fitting
from playground.training.scores import final_error
from tests.unit.lessons.reader import Reader

STEPS = [(slug, number + 1) for slug, lesson in LESSONS.items() for number in range(len(lesson.steps))]
every_step = pytest.mark.parametrize(("slug", "number"), STEPS)


def finished(slug, number, label):
    """The reader at every stop of this slider that completes the step."""
    reader = Reader(slug, number).guess()
    (slider,) = reader.blocks(Slider, "controls")
    stops = [value for value in slider.values if reader.slide(label, value).done]
    assert stops
    return (reader.slide(label, value) for value in stops)


@every_step
def test_it_asks_first_and_then_offers_only_its_own_controls(slug, number):
    reader = Reader(slug, number)
    step = reader.lesson.steps[number - 1]
    assert step.question in reader.text and step.outcome not in reader.text
    assert (reader.picture.slots["controls"], reader.picture.pen.locked) == ([], True)

    offered = [block.name for block in reader.guess().picture.slots["controls"]]
    offered += [POINTS] * (not reader.picture.pen.locked)
    offered += [CHARTS] * any(chart.picks for chart in reader.blocks(Chart, "view"))
    assert offered == list(step.controls)
    assert (step.outcome in reader.text) == (not step.action)


@every_step
def test_a_wrong_guess_is_told_so(slug, number):
    step = LESSONS[slug].steps[number - 1]
    right, wrong = step.choices[step.right], step.choices[step.right - 1]
    reader = Reader(slug, number).press(wrong)
    assert f"You said “{wrong}”" in reader.text
    answer = step.answer(step.choices.index(wrong))
    assert (answer.tone, right.lower() in answer.title.lower()) == ("warn", True)


@pytest.mark.parametrize("slug", LESSONS)
def test_the_links_lead_back_and_on_and_the_challenge_has_every_control(slug):
    reader = Reader(slug, 1)
    assert reader.press("Skip").scene == Reader(slug, 2).scene
    assert reader.guess().press("Reset").scene == Reader(slug, 2).scene
    assert reader.press("Back").press("Go to the challenge").scene == reader.lesson.start()
    slots = reader.picture.slots
    assert len(slots["controls"]) + len(slots["others"]) == len(reader.lesson.controls(reader.scene))


@pytest.mark.parametrize("size", [9.5, 12])
def test_a_huge_tumour_fools_the_line_on_a_small_one_and_hardly_moves_the_sigmoid(size):
    for number in (1, 2):
        reader = Reader("why-not-a-line", number).guess()
        _, before = line_lesson.fits(reader.scene, fitting.unwatched)
        line, curve = line_lesson.fits(reader.add(size, 1, 1).scene, fitting.unwatched)
        assert reader.done
        assert tumours.columns(reader.scene)[0][tumours.mistakes(reader.scene, line, False)].max() < 3
        assert curve == pytest.approx(before, rel=1e-3)


@pytest.mark.parametrize(("slug", "number"), [("why-not-a-line", 1), ("why-not-a-line", 2), ("the-cost", 2)])
def test_after_a_stray_click_the_reader_can_try_again_and_the_marked_spot_works(slug, number):
    reader = Reader(slug, number).guess()
    *_, mark = reader.picture.board.backdrop.figure["layout"]["annotations"]
    x, y = mark["x"], mark["y"]
    assert not reader.add(x, 1 - y, 1 - y).done
    assert reader.press("Try again").add(x, y, y).done


def test_the_sigmoids_sliders_do_what_the_steps_say():
    def cut_off(reader):
        return tumours.cut_off(reader.scene, knobs.theta_of(reader.scene))

    assert min(map(cut_off, finished("the-sigmoid", 2, "θ₀"))) > cut_off(Reader("the-sigmoid", 2))
    assert max(map(cut_off, finished("the-sigmoid", 3, "θ₁"))) < cut_off(Reader("the-sigmoid", 3))
    before = Reader("the-sigmoid", 4)
    for reader in finished("the-sigmoid", 4, "Threshold"):
        assert reader.number("Cancers missed") < before.number("Cancers missed")
        assert reader.number("False alarms") > before.number("False alarms")


@pytest.mark.parametrize(
    ("number", "label", "shape"), [(1, "θ₀", "A line:"), (2, "θ₁", "A line:"), (3, "θ₅", "A hyperbola:")]
)
def test_the_boundary_has_the_shape_that_the_step_names(number, label, shape):
    assert {reader.status.title for reader in finished("the-boundary", number, label)} == {shape}


def test_the_costs_are_as_the_steps_say():
    z = np.log([[1 / 9], [1 / 99]])
    assert core.metrics.log_loss(z, 1) == pytest.approx([2.3, 4.6], abs=0.01)
    reader = Reader("the-cost", 2).guess()
    assert len(reader.scene.points.x1) == 16
    assert not reader.add(1, 0, 0).done and reader.add(3.7, 0, 0).done
    for reader in finished("the-cost", 3, "θ₁"):
        ends = knobs.theta_of(reader.scene) + np.array([[0, 0], [0, 0.1]])
        log, squared = (-np.diff(cost(ends))[0] for cost in cost_lesson.rival_costs(reader.scene).values())
        assert 0 < squared < log / 100


class TestGradientDescent:
    def cost(self, reader):
        x, y = tumours.columns(reader.scene)
        return core.LogisticCost(tumours.LINE.design(x), y)

    def test_the_bars_are_the_errors_and_their_mean_is_the_slope(self):
        start = Reader("gradient-descent", 1)
        for reader in finished("gradient-descent", 1, "θ₀"):
            _, slope = self.cost(reader)(knobs.theta_of(reader.scene))
            assert reader.blocks(Chart, "view")[0].figure["data"][0]["y"].mean() == pytest.approx(slope[0])
            assert reader.number("Mean of h − y") == pytest.approx(slope[0], abs=0.005)
            assert reader.number("Cost J") < start.number("Cost J")
        assert start.number("Mean of h − y") > 0

    def test_the_arrow_waits_for_the_guess_and_points_uphill_everywhere(self):
        def arrows():
            return [each for each in reader.blocks(Chart, "view")[0].figure["data"] if "text" in each]

        reader = Reader("gradient-descent", 2)
        assert not arrows()
        reader.guess()
        for theta in np.stack(np.meshgrid(landscape.THETA_0[::8], landscape.THETA_1[::8]), -1).reshape(-1, 2):
            reader.edit(*(edits.Slide(name=f"θ{j}", value=at) for j, at in zip("₀₁", theta, strict=True)))
            ((tail, head),) = (np.transpose([each["x"], each["y"]]) for each in arrows())
            assert self.cost(reader)(head)[0] > self.cost(reader)(tail)[0]
            assert reader.done

    def test_each_press_adds_one_shorter_step_to_the_trail(self):
        reader = Reader("gradient-descent", 3).guess()
        for taken in range(1, 6):
            assert not reader.done
            contours, cost = reader.press("Take a step").blocks(Chart, "view")
            trail = contours.figure["data"][1]
            assert len(trail["x"]) == len(cost.figure["data"][0]["y"]) == taken + 1
        assert reader.done
        assert (np.diff(np.hypot(np.diff(trail["x"]), np.diff(trail["y"]))) < 0).all()
        assert (np.diff(cost.figure["data"][0]["y"]) < 0).all()

    def test_a_small_alpha_falls_short_and_a_large_one_bounces(self):
        def changes():
            return np.diff(reader.blocks(Chart, "view")[1].figure["data"][0]["y"])

        reader = Reader("gradient-descent", 4).guess().press("Take 100 steps")
        assert reader.done and (changes() < 0).all()
        assert Reader("gradient-descent").slide("α", reader.scene.alpha).status.title == "Crawling."
        (reader,) = finished("gradient-descent", 5, "α")
        assert reader.status.title == "Bouncing." and (changes()[-10:] > 0).any()


def test_all_but_descent_arrive_and_take_more_evaluations_than_iterations():
    for reader in finished("faster-optimisers", 1, "Iteration limit"):
        rows = (
            Reader("faster-optimisers")
            .slide("Iteration limit", reader.scene.max_iter)
            .blocks(Table, "readouts")
        )
        assert [row[-1] for row in rows[0].rows] == ["Limit", *["Converged"] * 3]
    descent, *fast = Reader("faster-optimisers", 2).guess().blocks(Table, "readouts")[0].rows
    # The start takes one evaluation.
    assert int(descent[2]) == int(descent[1]) + 1
    assert all(int(row[2]) > int(row[1]) + 1 for row in fast)


def test_two_of_the_four_can_say_yes_until_softmax_is_chosen():
    assert len(Reader("one-vs-all", 1).guess().blocks(Board, "view")) == 4
    assert Reader("one-vs-all", 2).guess().slide("Temperature", 30).done
    reader = Reader("one-vs-all", 3).guess()
    assert reader.read("Saying yes (h ≥ 0.5)") == "2"
    assert reader.press("Softmax").done and reader.read("Saying yes (h ≥ 0.5)") == "1"


class TestOverAndUnderfitting:
    def test_degree_10_gets_none_of_its_own_wrong_and_a_fifth_of_the_fresh(self):
        (reader,) = finished("over-and-underfitting", 1, "Degree")
        fit = fitting.fit(reader.scene)
        assert final_error(fit, fit.training) == 0
        assert final_error(fit, fit.test[:100]) == pytest.approx(0.2, abs=0.025)

    def test_the_u_is_drawn_only_as_far_as_the_reader_has_come(self):
        reader = Reader("over-and-underfitting", 3).guess().slide("Degree", 4)
        assert reader.blocks(Chart, "view")[0].figure["data"][1]["x"] == [1, 2, 3, 4]
        assert not reader.done and reader.slide("Degree", 10).done

    def test_the_nudge_moves_the_largest_houses_price_by_over_a_half(self):
        for reader in finished("over-and-underfitting", 4, "Nudge"):
            fit = fitting.fit(reader.scene)
            theta = np.frombuffer(base64.b64decode(reader.picture.board.field.theta))
            largest = [[fit.training.x.max()]]
            assert abs(fit.at(theta).z(largest) / fit.z(largest) - 1) > 0.5

    @pytest.mark.parametrize("cure", ["More data", "Fewer features", "Regularise"])
    def test_each_cure_works(self, cure):
        reader = Reader("over-and-underfitting", 5).guess()
        assert reader.status.title == "Overfit"
        assert reader.press(cure).done


def test_lambda_tames_degree_10_then_levels_it_and_outgrows_the_factor():
    assert all(reader.scene.lam > 0 for reader in finished("regularisation", 1, "λ"))
    for reader in finished("regularisation", 2, "λ"):
        fit = fitting.fit(reader.scene)
        assert fit.z(fit.training.x) == pytest.approx(fit.training.y.mean(), rel=0.02)
    for reader in finished("regularisation", 3, "λ"):
        assert (reader.scene.knobs["α"], len(reader.scene.points.x1)) == (0.1, 14)
        assert float(reader.status.title.split(" = ")[-1].replace("−", "-")) < 0
