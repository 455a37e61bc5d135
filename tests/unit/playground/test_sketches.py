import numpy as np
import pytest

from playground.edits import Draw, Generate
from playground.picture import home, sketch
from playground.scene import limits, starters
from playground.training import fitting, sketches
from tests.harness.scenes import edited, generated


def right(name, *strokes):
    scene = edited(generated(name, sketch=()), *(Draw(spots=np.array(each).tolist()) for each in strokes))
    return 1 - sketches.mistakes(scene, scene.sketch, *fitting.split(scene)).mean()


@pytest.mark.parametrize("seed", range(20))
def test_a_short_line_scores_as_the_whole_line_does(seed):
    start, end = np.random.default_rng(seed).uniform(-2.9, 2.9, (2, 2))
    training, test = fitting.split(generated("moons"))
    normal = (end - start)[::-1] * (1, -1)
    on_training, on_test = (
        np.mean(((each.place - start) @ normal > 0) == each.label) for each in (training, test)
    )
    expected = {-1: [1 - on_test], 0: [on_test, 1 - on_test], 1: [on_test]}[np.sign(on_training - 0.5)]
    assert any(right("moons", [start, end]) == pytest.approx(each) for each in expected)


@pytest.mark.parametrize("laps", [0.9, 1, 1.1, 1.25, 1.5, 2, 3])
def test_a_loop_may_stop_short_or_run_on(laps):
    turn = np.linspace(0, 2 * np.pi * laps, 200)
    test = fitting.split(generated("circles"))[1]
    circle = np.mean((np.hypot(*test.place.T) < 1.6) == test.label)
    assert right("circles", 1.6 * np.c_[np.cos(turn), np.sin(turn)]) == pytest.approx(
        max(circle, 1 - circle), abs=0.01
    )


def test_two_lines_draw_xor():
    assert right("xor", [(-2, 0), (2, 0)], [(0, 2), (0, -2)]) > 0.9


def test_clicks_make_corners_and_a_long_line_is_thinned():
    clicked = edited(generated("moons", sketch=()), Draw(spots=[(0, 0)]), Draw(spots=[(1, 1)]))
    assert clicked.sketch == (((0, 0), (1, 1)),)
    long = edited(clicked, Draw(spots=[(index / 999, 0) for index in range(1000)])).sketch[1]
    assert (len(long), long[-1]) == (limits.MAX_STROKE, (1, 0))
    assert edited(clicked, Generate(source=starters.usual_source("xor"))).sketch == ()


def test_own_points_are_scored_on_some_that_are_kept_from_view():
    own = generated("moons", degree=3).replace(source=None)
    (group,) = sketch.start_button(own)
    scene = edited(own, group.blocks[0].options[0].edit, Draw(spots=[(-1, 0), (1, 0)]))
    picture, _ = home.draw(scene)
    assert (picture.after_edit, len(picture.board.marks.x)) == ("hold", 46)
    assert "On 24 held-out points" in sketch.result(fitting.fit(scene), scene.sketch).text
    done = picture.slots["banner"][0].blocks[-1].options[-1].edit
    assert edited(scene, done) == own


@pytest.mark.parametrize("name", ["weather", "tumours", "wave"])
def test_it_needs_two_inputs_and_two_classes(name):
    assert not sketch.start_button(generated(name))
    assert not home.draw(generated(name, sketch=()))[0].pen.sketches
