"""The claims of lessons 1 to 3, on their own data."""

import numpy as np
import pytest

import core
from playground.lessons.l1_why_not_a_line import figures as line_lesson
from playground.lessons.l3_the_boundary import figures as boundary_lesson
from playground.picture.blocks import Chart
from playground.training import fitting
from playground.training.fitting import unwatched
from tests.unit.lessons.reader import Reader


class TestWhyNotALine:
    @pytest.fixture
    def reader(self):
        return Reader("why-not-a-line")

    def test_the_line_works_at_first(self, reader):
        assert reader.read("Mistakes", "status") == reader.read("Mistakes", "readouts") == "0"

    @pytest.mark.parametrize("size", [9, 10.5, 12])
    def test_one_huge_tumour_fools_the_line_and_leaves_the_sigmoid_alone(self, reader, size):
        line, curve = line_lesson.fits(reader.scene, unwatched)
        assert line @ [1, size] > 2
        assert core.sigmoid(curve @ [1, size]) > 0.999
        cut = reader.number("Cut-off", "status")

        reader.add(size, 1, 1)
        assert reader.number("Cut-off", "status") > cut
        assert reader.read("Mistakes", "status") == "1"
        assert reader.read("Mistakes", "readouts") == "0"
        np.testing.assert_allclose(line_lesson.fits(reader.scene, unwatched)[1], curve, rtol=1e-5)

    def test_a_few_huge_tumours_meet_the_challenge(self, reader):
        assert not reader.add(11, 1, 1).done
        assert reader.add(11.5, 1, 1).add(10, 1, 1).done

    def test_moving_the_threshold_does_not(self, reader):
        reader.slide("Threshold", 0.75)
        assert (reader.read("Mistakes", "status"), reader.read("Mistakes", "readouts")) == ("2", "0")
        assert not reader.done


class TestTheSigmoid:
    @pytest.fixture
    def reader(self):
        return Reader("the-sigmoid")

    def test_theta_0_slides_the_curve_without_changing_its_shape(self, reader):
        before = reader.set_theta(-4, 2).read("h at 2 cm")
        assert reader.set_theta(-6, 2).read("h at 3 cm") == before == "0.50"
        assert reader.read("Cut-off") == "3.0 cm"

    def test_a_larger_theta_1_is_steeper(self, reader):
        assert reader.set_theta(-2, 1).number("h at 3 cm") < reader.set_theta(-6, 3).number("h at 3 cm")

    def test_a_lower_threshold_trades_misses_for_alarms_and_keeps_the_curve(self, reader):
        missed, alarms = reader.number("Cancers missed"), reader.number("False alarms")
        curve = reader.picture.board.field.theta
        reader.slide("Threshold", 0.3)
        assert reader.number("Cancers missed") < missed
        assert reader.number("False alarms") > alarms
        assert reader.picture.board.field.theta == curve

    def test_two_features_give_a_surface_of_h(self, reader):
        sheet = reader.press("Two features").set_theta(-4, 1, 2).blocks(Chart, "view")[0].figure["data"][0]
        corners = sheet["z"][[0, 0, -1], [0, -1, 0]]
        np.testing.assert_allclose(corners, core.sigmoid([-4, 0, 4]), atol=1e-3)

    def test_the_challenge_needs_both_the_place_and_the_steepness(self, reader):
        assert not reader.set_theta(-4, 2).done
        assert not reader.set_theta(-5, 3).done
        assert reader.set_theta(-6, 3).done


class TestTheBoundary:
    @pytest.fixture
    def reader(self):
        return Reader("the-boundary")

    def test_it_starts_from_the_notes_line_and_circle(self, reader):
        assert (reader.status.title, reader.status.text) == ("A line:", "−3 + x₁ + x₂ = 0")
        reader.press("Circle")
        assert (reader.status.title, reader.status.text) == ("A circle:", "−1 + x₁² + x₂² = 0")
        assert reader.slide("θ₅", -1).status.title == "A hyperbola:"

    def test_doubling_theta_changes_no_decision(self, reader):
        wrong = reader.picture.board.marks.wrong
        assert reader.set_theta(-6, 2, 2).picture.board.marks.wrong == wrong
        assert reader.set_theta(-6, 1, 1).picture.board.marks.wrong != wrong

    @pytest.mark.parametrize(
        ("theta", "name"),
        [
            ((-1, 0, 0, 2, 0, 1), "An ellipse"),
            ((1, 0, 0, -1, 0, -1), "A circle"),
            ((-1, 0, 1, 1, 0, 0), "A parabola"),
            ((-1, 0, 0, 0, 1, 0), "A hyperbola"),
            ((1, 0, 0, 1, 0, 1), "No boundary"),
            ((0, 0, 0, 1, 0, -1), "A collapsed curve"),
            ((2, 0, 0), "No boundary"),
        ],
    )
    def test_it_names_the_shape(self, theta, name):
        assert boundary_lesson.shape(np.array(theta, dtype=float)) == name

    @pytest.mark.parametrize(
        ("example", "theta"), [("Line", (-6, 1, 2)), ("Circle", (-5, -1.5, 1, 3, 0.5, 4.5))]
    )
    def test_descent_can_be_beaten_only_because_it_stopped_early(self, reader, example, theta):
        assert reader.press(example).set_theta(*theta).done
        finished = fitting.fit(reader.scene.replace(optimizer="gd")).model
        assert reader.read("Lowest possible") == f"{finished.cost:.3f}"
        assert finished.cost < reader.number("Your J") < reader.number("Descent's J")
