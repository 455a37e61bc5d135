"""The claims of lessons 4 to 7, on their own data."""

import re

import numpy as np
import pytest

import core
from playground import edits
from playground.lessons import knobs, tumours, walks
from playground.lessons.l4_the_cost import figures as cost_lesson
from playground.picture.blocks import Board, Chart, Note, Readouts, Table
from tests.unit.lessons.reader import Reader


def design_and_labels(scene):
    x, y = tumours.columns(scene)
    return core.polynomial_features(x, 1), y


class TestTheCost:
    @pytest.fixture
    def reader(self):
        return Reader("the-cost")

    def test_each_tumour_is_on_its_minus_log_curve_and_j_is_their_average(self, reader):
        curves, shares = (chart.figure["data"] for chart in reader.blocks(Chart, "view"))
        for benign, malignant in (curves[:2], curves[2:]):
            np.testing.assert_allclose(benign["y"], -np.log(1 - benign["x"]))
            np.testing.assert_allclose(malignant["y"], -np.log(malignant["x"]))
        each = np.concatenate([trace["y"] for trace in curves[2:]])
        assert reader.number("Log cost") == pytest.approx(each.mean(), abs=5e-4)
        np.testing.assert_allclose(shares[0]["y"], each / each.sum())

    def test_the_log_cost_is_convex_and_squared_error_is_not(self, reader):
        ends = np.random.RandomState(0).uniform([-8, -2], [4, 6], (2, 500, 2))
        bulge = {
            name: (cost(ends.mean(axis=0)) - cost(ends).mean(axis=0)).max()
            for name, cost in cost_lesson.rival_costs(reader.scene).items()
        }
        assert bulge["Log cost"] < 0 < 0.01 < bulge["½ squared error"]

    def test_the_drawn_cut_of_squared_error_is_flat_where_the_model_is_most_wrong(self, reader):
        charts = reader.press("Both surfaces").blocks(Chart, "view")
        log, squared = (chart.figure["data"][0]["y"] for chart in charts[2:])
        assert squared[0] == squared.max()
        assert abs(squared[5] - squared[0]) < 0.01 * np.ptp(squared)
        assert log[0] - log[5] > 0.1 * np.ptp(log)

    def test_one_confident_mistake_meets_the_challenge(self, reader):
        share = reader.number("Largest share of J")
        reader.edit(edits.Move(spot=(2.45, 0), label=0, to=(4, 0)))
        assert reader.number("Largest share of J") > share
        assert not reader.done
        assert reader.set_theta(-6, 3.5).done

    def test_a_costly_tumour_that_is_no_mistake_does_not(self, reader):
        reader.edit(edits.Clear()).add(2.1, 1, 1)
        for step in range(5):
            reader.add(0.1 * step, 0, 0).add(4 - 0.1 * step, 1, 1)
        assert reader.set_theta(-8, 4).number("Largest share of J") > 50
        assert not reader.done

    def test_a_test_point_does_not_count(self, reader):
        cost = reader.set_theta(-6, 3.5).read("Log cost")
        assert reader.edit(edits.Add(spots=[(4, 0)], label=0, test=True)).read("Log cost") == cost

    def test_erasing_the_other_tumours_does_not(self, reader):
        reader.edit(edits.Clear()).add(4, 0, 0).add(4, 1, 1)
        assert reader.number("Largest share of J") > 50
        assert not reader.done


class TestGradientDescent:
    @pytest.fixture
    def reader(self):
        return Reader("gradient-descent")

    @pytest.mark.parametrize(
        ("model", "alpha", "title"),
        [
            ("Logistic", 0.1, "Crawling."),
            ("Logistic", 1.5, "Nearly there."),
            ("Logistic", 2, "Just right."),
            ("Logistic", 3, "Zig-zagging."),
            ("Logistic", 10, "Bouncing."),
            ("Linear", 0.2, "Just right."),
            ("Linear", 0.3, "Zig-zagging."),
            ("Linear", 0.45, "Diverging."),
            ("Linear", 10, "Diverging."),
        ],
    )
    def test_each_alpha_behaves_as_the_lesson_says(self, reader, model, alpha, title):
        assert reader.press(model).slide("α", alpha).status.title == title
        assert reader.done == (title == "Just right.")

    @pytest.mark.parametrize(("alpha", "stop"), [(0.1, "max_iter"), (10, "oscillating")])
    def test_the_walk_is_cores_own_descent(self, reader, alpha, stop):
        X, y = design_and_labels(reader.scene)
        cost, start = core.LogisticCost(X, y), knobs.theta_of(reader.scene)
        run = core.OPTIMIZERS["gd"](cost, start, core.Options(alpha, walks.MOST_STEPS))
        np.testing.assert_allclose(walks.walk(cost, start, alpha).thetas[-1], run.theta)
        assert run.stop == stop

    def test_each_worked_step_adds_up_and_leads_to_the_next(self, reader):
        (worked,) = reader.slide("α", 3).blocks(Readouts, "readouts")
        for lines in list(worked.values.values())[1:]:
            numbers = [re.findall(r"−?[\d.]+", line) for line in lines]
            old, alpha, slope, new = np.char.replace(numbers, "−", "-").astype(float).T
            np.testing.assert_allclose(old - alpha * slope, new, atol=3e-3)
            np.testing.assert_array_equal(old[1:], new[:-1])

    def test_the_trail_grows_and_its_name_waits_for_its_end(self, reader):
        contours, cost = reader.slide("α", 2).blocks(Chart, "view")
        assert [track.grows for track in contours.tracks if track.trace == 1] == [True, True]
        assert (cost.cursor[0], cost.cursor[-1]) == (0, 1)
        slots = reader.picture.slots
        early, late = slots["verdict"][1:]
        assert (slots["status"][0].style, early.style, late.style) == ("late", "early", "late")
        assert [early.blocks[0].title, late.blocks[0].title] == ["Challenge", "✓ Done"]

    @pytest.mark.parametrize("model", ["Logistic", "Linear"])
    def test_each_label_on_the_contours_is_j_at_that_place(self, reader, model):
        *labels, _ = reader.press(model).blocks(Chart, "view")[0].figure["layout"]["annotations"]
        cost = core.logistic_cost if model == "Logistic" else core.linear_cost
        assert len(labels) >= 3
        for label in labels:
            J, _ = cost(np.array([label["x"], label["y"]]), *design_and_labels(reader.scene))
            assert float(label["text"]) == pytest.approx(J, rel=0.1)

    def test_starting_at_the_star_does_not_meet_the_challenge(self, reader):
        assert reader.set_theta(-3.5, 2).status.title == "Just right."
        assert not reader.done

    def test_tumours_that_can_be_split_have_no_lowest_j(self, reader):
        reader.edit(edits.Clear()).add(1, 0, 0).add(3, 1, 1)
        for alpha in knobs.ALPHAS:
            assert reader.slide("α", alpha).status.title == "No bottom."
            assert not reader.done


class TestFasterOptimisers:
    @pytest.fixture
    def reader(self):
        return Reader("faster-optimisers")

    def test_the_fast_three_arrive_while_descent_creeps(self, reader):
        descent, *fast = reader.slide("Iteration limit", 25).blocks(Table, "readouts")[0].rows
        assert [row[-1] for row in fast] == ["Converged"] * 3
        assert all(int(row[1]) < int(row[2]) for row in fast)
        assert float(descent[3]) > float(fast[0][3]) + 0.1

    def test_exactly_one_limit_meets_the_challenge(self, reader):
        assert sum(reader.slide("Iteration limit", limit).done for limit in range(1, 26)) == 1

    def test_a_start_beside_the_star_does_not(self, reader):
        reader.set_theta(-3.5, 2)
        assert not any(reader.slide("Iteration limit", limit).done for limit in range(1, 26))

    def test_the_printed_python_runs_and_finds_the_minimum(self, reader):
        X, y = design_and_labels(reader.scene)
        names = {"X": X, "y": y, "start": knobs.theta_of(reader.scene)}
        exec(re.search(r"```python\n(.*?)```", reader.lesson.prose(), re.DOTALL)[1], names)
        best = core.fit_classifier(X[:, 1], y, scale=False)
        np.testing.assert_allclose(names["theta"], best.theta, atol=1e-2)
        assert "success" in names["why_it_stopped"]


class TestOneVsAll:
    @pytest.fixture
    def reader(self):
        return Reader("one-vs-all")

    def compared(self, reader):
        (table,) = reader.blocks(Table, "readouts")
        return {name: [float(cell.rstrip("%")) for cell in cells] for name, *cells in table.rows}

    def test_under_softmax_the_h_add_up_to_one_so_every_day_is_wanted(self, reader):
        reader.slide("Temperature", 10).slide("Humidity", 62).press("Softmax")
        h = [float(note.text.split()[2]) for note in reader.blocks(Note, "view")]
        assert self.compared(reader)["Softmax"][:2] == [max(h), 1]
        assert sum(h) == pytest.approx(1, abs=0.02)
        assert not reader.done

    def test_the_forecast_is_the_class_with_the_largest_h(self, reader):
        forecasts = []
        for temperature, humidity in ((0, 30), (25, 20), (20, 85), (-10, 85)):
            reader.slide("Temperature", temperature).slide("Humidity", humidity)
            h = {note.title: float(note.text.split()[2]) for note in reader.blocks(Note, "view")}
            forecasts.append(reader.read("Forecast at the cross"))
            assert forecasts[-1] == max(h, key=h.get)
            assert self.compared(reader)["One-vs-all"][1] == pytest.approx(sum(h.values()), abs=0.025)
        assert forecasts == ["Overcast", "Sunny", "Rain", "Snow"]
        assert len(reader.blocks(Board, "view")) == 4

    def test_two_can_say_yes(self, reader):
        reader.slide("Temperature", 35).slide("Humidity", 50)
        assert reader.read("Saying yes (h ≥ 0.5)") == "2"
        assert self.compared(reader)["One-vs-all"][1] > 1.2

    def test_all_can_say_no_which_meets_the_challenge(self, reader):
        assert reader.slide("Temperature", 10).slide("Humidity", 62).done
        assert self.compared(reader)["One-vs-all"][1] < 0.8
