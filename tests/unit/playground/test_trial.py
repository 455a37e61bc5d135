"""Try it on new points, and the tour that leads up to it."""

import base64
import re

import numpy as np
import pytest

from playground import edits
from playground.picture import home, tour, verdict
from playground.picture.blocks import Tally
from playground.scene import HELD_OUT
from playground.training import fitting, presets
from playground.training.scores import final_error
from tests.harness.scenes import generated, placed, posed, random_scene


def button(scene):
    return home.draw(scene)[0].slots["trial"][0].options[0]


def pressed(scene):
    assert not button(scene).disabled
    after, refusal = edits.apply_all(scene, [button(scene).edit])
    assert not refusal
    return after


def numbers(text):
    return [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", text)]


@pytest.mark.parametrize("seed", range(40))
def test_the_rings_and_the_count_are_the_models_own_mistakes(seed):
    scene = pressed(random_scene(seed, **{"source": None} if seed % 2 else {}))
    fit, picture = fitting.fit(scene), home.draw(scene)[0]
    marks, (tally,) = picture.board.marks, picture.slots["intro"]
    predicted = fit.model.predict(fit.test.x)
    if scene.kind.has_classes:
        wrong = predicted != fit.test.y
    else:
        wrong = abs(predicted - fit.test.y) > float(tally.new[-1].split()[-1])
    bits = np.frombuffer(base64.b64decode(marks.wrong), np.uint8).reshape(len(picture.iterations), -1)
    np.testing.assert_array_equal(np.unpackbits(bits[-1], count=len(wrong)), wrong)
    np.testing.assert_array_equal(marks.x[marks.training :], fit.test.place[:, 0])
    assert numbers(tally.new[-1])[:2] == [wrong.sum(), len(wrong)]
    assert [numbers(text)[:2] for text in tally.arriving] == [
        [wrong[:count].sum(), count] for count in marks.arrivals
    ]


@pytest.mark.parametrize("name", ["moons", "weather", "doses", "wave", "houses"])
def test_a_good_fit_has_fewer_mistakes_than_either_misfit_and_is_shown_finished(name):
    def mistakes(preset):
        picture, _ = home.draw(presets.find(pressed(generated(name)), preset).scene)
        assert picture.after_edit == "final"
        return numbers(picture.slots["intro"][0].new[-1])[0]

    assert mistakes("good") < min(mistakes("underfit"), mistakes("overfit"))


def test_it_leaves_the_fit_alone_where_there_are_test_points():
    scene = generated("moons", degree=10)
    assert pressed(scene) == scene.replace(show_test=True)
    assert pressed(pressed(scene)) == scene


def test_a_third_of_the_users_own_points_are_set_aside_until_it_ends():
    scene = generated("moons", source=None)
    trying = pressed(scene)
    assert trying.points.role.count(HELD_OUT) == 24
    assert "Of your other 46, which it trained on" in home.draw(trying)[0].slots["intro"][0].own[-1]
    assert pressed(trying) == scene
    assert edits.Clear().apply(trying, None) == edits.Clear().apply(scene, None)


def test_the_users_own_hold_out_outlasts_it():
    scene = edits.Set(values={"holdout": 0.2}).apply(generated("moons", source=None), None)
    assert pressed(pressed(scene)) == scene


def test_it_is_off_with_no_points_to_spare_or_where_an_assignment_forbids_it():
    own, start = generated("moons", source=None), generated("moons", show_test=True)
    for scene in (
        placed([(0, 0, 0), (1, 1, 1)]),
        posed(own, question="?", locked=["points"]),
        posed(start, question="?", conceal=True),
    ):
        assert button(scene).disabled
        assert not isinstance(home.draw(scene)[0].slots["intro"][0], Tally)


@pytest.mark.parametrize("start", [presets.opening_scene(), generated("wave", view="map", after_edit="hold")])
def test_the_tour_is_short_and_what_it_says_is_so(start):
    scenes = [start]
    for beat in tour.BEATS:
        scenes.append(beat.edit.apply(scenes[-1], fitting.unwatched))
    _, _, line, free, tried, cured, last = map(fitting.fit, scenes)
    assert [(fit.scene.degree, verdict.note(fit).title) for fit in (line, free, cured)] == [
        (1, "Underfit"),
        (10, "Overfit"),
        (10, "Good fit"),
    ]
    assert final_error(free, free.training) == 0
    assert final_error(cured, cured.test) < final_error(tried, tried.test) / 2
    assert [fit.scene.show_test for fit in (free, tried, cured, last)] == [False, True, True, False]
    assert sum(beat.seconds for beat in tour.BEATS) < 50


def test_an_assignment_has_no_tour_to_give_its_answer_away():
    start = generated("moons")
    assert not home.draw(posed(start, question="?"))[0].tour
