"""What the page asserts, checked against the numbers."""

import re
from pathlib import Path

import numpy as np
import pytest

import core
from playground import edits
from playground.exports import latex
from playground.files import columns, tables
from playground.files.samples import SAMPLES
from playground.picture import formula, home, notation, status, verdict
from playground.picture.blocks import Chart, Group, Note, Table, within
from playground.picture.measures import measure_of
from playground.picture.playback import Playback
from playground.picture.views import VIEWS
from playground.scene import Panel, points, starters
from playground.training import fitting, judging
from tests.harness.scenes import from_arrays, frozen, generated, placed, random_scene
from tests.harness.shared import shared

AWKWARD = Path(__file__).parents[2] / "fixtures" / "awkward"


def note(scene):
    return verdict.note(fitting.fit(scene))


def curve(name, **settings):
    return from_arrays(*np.loadtxt(AWKWARD / name, delimiter=",", skiprows=1).T, regression=True, **settings)


def view(scene, name, kind):
    blocks = VIEWS[name].draw(fitting.fit(scene), fitting.unwatched).slots["view"]
    return next(block for block in blocks if isinstance(block, kind))


class TestTheVerdict:
    def test_a_line_through_a_smooth_curve_is_underfit_and_a_close_fit_is_good(self):
        titles = [note(curve("log_curve.csv", degree=degree)).title for degree in (1, 6)]
        assert titles == ["Underfit", "Good fit"]

    @pytest.mark.parametrize("name", SAMPLES)
    @pytest.mark.parametrize("holdout", [0, 0.2, 0.3])
    def test_a_line_on_the_real_data_sets_is_good(self, name, holdout):
        found = columns.extract(SAMPLES[name].load(), SAMPLES[name].choice)
        scene = edits.Set(values={"holdout": holdout}).apply(from_arrays(found.x, found.label), None)
        assert note(scene).title == "Good fit"

    def test_a_fit_that_finds_no_defaulter_is_not_green(self):
        frame = tables.read_table(shared("as_saved/bankloan.xlsx").read_bytes(), "bankloan.xlsx")
        said = note(from_arrays(frame[["age", "employ"]].to_numpy(float), frame["default"]))
        assert (said.title, said.tone) == ("No better than guessing", "warn")
        assert "no better than always guessing “0”" in said.text
        assert "finds 0 of the 183 “1”" in said.text

    def test_random_labels_have_no_pattern(self):
        random = np.random.default_rng(0)
        assert note(from_arrays(random.normal(size=(80, 2)), random.integers(0, 2, 80))).title == "No pattern"

    def test_a_class_of_one_point_is_too_few_to_say(self):
        scene = placed([(step / 10, 0, 0) for step in range(20)] + [(0, 1, 1)], lam=1)
        assert note(scene).title == "Too few points to say"

    def test_test_points_do_not_sway_it(self):
        scene = generated("moons", degree=3, lam=0.01, source=None)
        misleading = edits.Add(spots=[(-2, 2)] * 50, label=1, test=True).apply(scene, None)
        assert judging.diagnose(misleading) == core.diagnose(
            *(getattr(fitting.training_points(scene), name) for name in "xy"), 3, 0.01, scale=scene.ranges
        )

    @pytest.mark.parametrize("preset", ["underfit", "good", "overfit"])
    def test_the_presets_quote_one_held_out_score(self, preset):
        scene = edits.UsePreset(name=preset).apply(generated("moons"), fitting.unwatched)
        for each, name in ((scene, "test"), (scene.replace(source=None), "validation")):
            assert re.findall(r"(test|validation) \d", note(each).text) == [name]

    @pytest.mark.parametrize("seed", range(80))
    def test_its_words_match_the_readouts(self, seed):
        fit = fitting.fit(random_scene(seed))
        said, found = verdict.note(fit), judging.diagnose(fit.scene)
        *_, training, test = (texts[-1] for texts in Playback.of(fit).readouts().values.values())
        validation = measure_of(fit.scene).write(verdict.validation_error(found))
        quoted = (f" is {training}, test {test}.", f" is {training}, validation {validation}, test {test}.")
        assert any(each in said.text for each in quoted) != (found.verdict == "unclear")
        assert found.verdict == "unclear" or f"It gives {validation} " in said.terms[0].meaning
        assert said.title.startswith(verdict.TITLES[found.verdict][0]) or "than guessing" in said.title
        if "learnt" in said.text:
            held_out = validation if quoted[1] in said.text else test
            seen, unseen = (
                float(text.rstrip("%").replace(",", "").split("×")[0]) for text in (training, held_out)
            )
            assert "×" in training + held_out or (
                seen < unseen if fit.scene.kind == "regression" else seen > unseen
            )
        if bounds := re.search(r"between ([\d.]+) and ([\d.]+)\.", said.text):
            h = fit.model.h(fit.training.x)
            assert float(bounds[1]) <= h.min() <= h.max() <= float(bounds[2])


class TestWhyItStopped:
    def status(self, scene):
        return status.why_it_stopped(fitting.fit(scene))

    @pytest.mark.parametrize("seed", range(120))
    def test_each_phrase_is_true_of_the_run(self, seed):
        settings = {
            "optimizer": list(core.OPTIMIZERS)[seed % 7],
            "alpha": [None, None, 0.5, 5, 50][seed % 5],
            "max_iter": [1, 10, 300][seed % 3],
            "scale": seed % 4 > 0,
        }
        fit = fitting.fit(random_scene(seed, **settings))
        said, late = status.why_it_stopped(fit), np.diff(fit.costs[-12:])
        right = fit.model.predict(fit.training.x) == fit.training.y
        claims = {
            "going downhill": len(late) and late[-1] < 0 and (late < 1e-9 * fit.costs.max()).all(),
            "not all of its last steps": (late > 0).any(),
            "first step": len(fit.costs) == 1,
            "The classes can be split": right.all(),
            "α is too large": fit.scene.alpha is not None,
            "reached the minimum": fitting.missed_minimum(fit, fitting.unwatched) is None,
        }
        assert [phrase for phrase, true in claims.items() if phrase in said and not true] == []

    @pytest.mark.parametrize(
        "settings",
        [{"optimizer": "sgd", "alpha": 5, "degree": 2}, {"optimizer": "momentum", "max_iter": 10, "lam": 10}],
    )
    def test_a_bouncing_run_is_not_going_downhill(self, settings):
        assert "not all of its last steps lowered J" in self.status(generated("circles", **settings))

    def test_partial_separation_is_not_a_split(self):
        scene = placed([(-1, 0, 0), (0, 0, 0), (0, 0, 1), (0, 0, 0), (0, 0, 1), (1, 0, 1)])
        assert self.status(scene).startswith("Some of the points can be split off")

    def test_l1_is_named_when_it_removes_the_boundary(self):
        assert "L1 holds every weight at 0" in self.status(generated("blobs", penalty="l1", lam=1000))

    def test_it_says_when_newton_stands_in_for_descent(self):
        scene = generated("weather", degree=4, lam=1e-6, scale=False)
        assert "so Newton is shown" in self.status(scene)
        assert "Newton" not in self.status(scene.replace(optimizer="gd"))


def test_a_source_stops_supplying_test_points_once_most_of_its_own_are_gone():
    scene = generated("moons")
    erasures = [edits.Move(spot=row[:2], label=row[2], to=None) for row in points.rows(scene.points)]
    few, most = (edits.apply_all(scene, erasures[:count])[0] for count in (10, 40))
    assert [len(fitting.split(each)[1]) for each in (few, most)] == [1000, 0]
    assert edits.MoreData.count(most) == 0


def evaluate(text, **inputs):
    """The value of a formula as a student would read it."""
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: f"**({power[0].translate(PLAIN_DIGITS)})", text)
    text = text.replace("−", "-").replace(",", "").replace("×", "*").replace("\u202f", "*")
    text = re.sub(r"(?<=[)₁])(?=[(x])", "*", text).replace("x₁", "x1").replace("x₂", "x2")
    return eval(re.sub(r"(?<!\d)10\*\*", "10.0**", text), inputs)


PLAIN_DIGITS = {mark: digit for digit, mark in notation.SUPERSCRIPTS.items()}


class TestTheFormula:
    def test_far_from_zero_it_is_centred(self):
        fit = fitting.fit(curve("years.csv", degree=2))
        shown = formula.as_text(fit)[-1].splitlines()[0].removeprefix("h = ")
        assert "(x − 2010)²" in shown
        assert evaluate(shown, x=2010) == pytest.approx(22.4, abs=0.05)
        assert "(x - 2010)^{2}" in latex.formula_of(fit)

    def test_in_tiny_units_it_does_not_overflow(self):
        x = np.linspace(-1, 2, 30)
        fit = fitting.fit(from_arrays(1e-30 * x, np.sin(x), regression=True, degree=12, lam=0.01))
        shown = formula.as_text(fit)[-1].splitlines()[0].removeprefix("h = ")
        assert evaluate(shown, x=1e-30) == pytest.approx(np.sin(1), abs=0.05)

    @pytest.mark.parametrize("seed", range(40))
    def test_as_written_it_gives_the_fit_at_its_frame(self, seed):
        scene = random_scene(seed, source=None)
        shift = [0, 40, -1e5][seed % 3]
        moved = scene.points.replace(x1=[x + shift for x in scene.points.x1])
        fit = fitting.fit(scene.replace(points=moved, axes=starters.axes_around(moved, "ab", scene.kind)))
        x, texts = fit.training.x, formula.as_text(fit)
        for frame in (0, len(texts) // 2, -1):
            z = fit.model.features.design(x) @ fit.thetas[frame, 0]
            shown = texts[frame].splitlines()[0].partition(" = ")[2].removeprefix("g")
            slack = 1e-3 * np.ptp(fit.training.y) if scene.kind == "regression" else 0.03
            value = evaluate(shown, x=x[:, 0], x1=x[:, 0], x2=x[:, -1]) + 0 * z
            assert value == pytest.approx(z, abs=slack, rel=0.02)


def test_the_threshold_view_follows_the_playback():
    scene = generated("circles", degree=2, lam=0.01, threshold=0.3)
    accuracies = 1 - Playback.of(fitting.fit(scene)).test.error
    cells = np.char.replace(view(scene, "threshold", Table).frames, ",", "").astype(int)
    np.testing.assert_allclose((cells[:, 0] + cells[:, 3]) / 1000, accuracies)
    assert {len(track.values) for track in view(scene, "threshold", Group).blocks[1].tracks} == {
        len(accuracies)
    }


@pytest.mark.parametrize("seed", range(500, 520))
def test_the_maps_star_is_on_a_good_fit(seed):
    scene = random_scene(seed)
    stars = [mark for mark in view(scene, "map", Chart).figure["data"] if mark.get("name") == "A good fit"]
    settings = [{"degree": star["x"][0], "lam": 10 ** star["y"][0] * (star["y"][0] > -9)} for star in stars]
    verdicts = [judging.diagnose(scene.replace(**setting)).verdict for setting in settings]
    assert verdicts == ["good"] or (not stars and judging.diagnose(scene).verdict == "no_pattern")


@pytest.mark.parametrize("seed", range(520, 526))
def test_each_cell_of_the_map_is_coloured_by_its_verdict_and_each_name_stands_in_its_region(seed):
    scene = random_scene(seed)
    figure = view(scene, "map", Chart).figure
    cells = figure["data"][0]
    names = np.array(
        [
            [verdict.TITLES[judging.diagnose(edit.apply(scene, None)).verdict][0] for edit in row]
            for row in cells["customdata"]
        ]
    )
    np.testing.assert_array_equal(np.unique(names)[cells["z"].astype(int)], names)
    tags = figure["layout"]["annotations"]
    under = [names[cells["y"].index(round(tag["y"])), round(tag["x"]) - 1] for tag in tags]
    assert [tag["text"] for tag in tags] == [f"<b>{name}</b>" for name in under]
    assert set(under) == set(names.flat)


def test_the_map_tells_overfit_cells_apart():
    cells = view(generated("moons"), "map", Chart).figure["data"][0]
    overfit = cells["z"][np.char.startswith(cells["text"], "<b>Overfit")]
    assert np.count_nonzero(np.histogram(overfit % 1, bins=10, range=(0, 1))[0]) >= 6


def side_by_side(scene):
    update = VIEWS["three"].draw(fitting.fit(scene), fitting.unwatched)
    return [
        each
        for each in within(Group(update.slots["view"]))
        if isinstance(each, Note) and "Training" in each.text
    ]


def test_a_frozen_fit_of_the_other_kind_names_its_own_score():
    before, now = side_by_side(generated("wave", panels=frozen(generated("moons"))))
    assert ("accuracy" in before.text, "RMS error" in now.text) == (True, True)


@pytest.mark.parametrize("seed", range(8))
def test_a_panel_says_what_the_playground_says_at_its_setting(seed):
    scene = random_scene(seed, panels=(Panel(lam=1), Panel(degree=8, lam=0)))
    for said, setting in zip(side_by_side(scene), ({"lam": 1}, {"degree": 8, "lam": 0}), strict=True):
        fit = fitting.fit(scene.replace(**setting))
        assert said.title == home.judge(fit, fitting.unwatched).slots["verdict"][0].title + "."
        assert said.text.endswith(f"test {[*Playback.of(fit).readouts().values.values()][-1][-1]}.")
