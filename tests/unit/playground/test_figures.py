"""What goes into a saved figure or a GIF. The browser tests look at the files themselves."""

import base64
import io
import re
import typing

import numpy as np
import pytest
from PIL import Image

from core import UserError
from playground.exports import figures, gif
from playground.exports.figures import Wanted
from playground.lessons import LESSONS
from playground.picture.blocks import Board, Chart, Group, Legend, Note, to_json, within
from playground.scene import ViewName
from playground.training.fitting import unwatched
from tests.harness.scenes import frozen, generated, placed, posed

COLOUR = re.compile(r'"#(\w\w)(\w\w)(\w\w)"|"rgba\((\d+),(\d+),(\d+),')


def sheet(scene, **wanted):
    return figures.of_scene(scene, None, Wanted(**wanted), unwatched)


def found(drawn, kind):
    return [each for each in within(Group(drawn.blocks)) if isinstance(each, kind)]


def words(drawn):
    return " ".join(f"{note.title} {note.text} {note.hint}" for note in found(drawn, Note))


def assert_ready_for_print(drawn):
    text = to_json(drawn).decode()
    assert not re.search(r'"kind":"(buttons|select|slider|copy)"|Click', text)
    assert {len({*channels} - {""}) for channels in COLOUR.findall(text)} == {1}


@pytest.mark.parametrize("name", ["moons", "weather", "wave", "doses"])
@pytest.mark.parametrize("view", typing.get_args(ViewName))
def test_every_view_has_its_credit_and_in_print_has_no_control_and_no_colour(name, view):
    drawn = sheet(generated(name, degree=2, lam=0.1, view=view, credit="Someone, CC BY"), greyscale=True)
    assert drawn.blocks[-1].text == "Someone, CC BY"
    assert_ready_for_print(drawn)


@pytest.mark.parametrize("slug", LESSONS)
def test_every_step_of_a_lesson_has_a_figure(slug):
    lesson = LESSONS[slug]
    for step in range(len(lesson.steps) + 1):
        scene = lesson.at_step(step)
        for part in ("all", "plot", "view"):
            drawn = figures.of_lesson(
                lesson.picture(scene), lesson.question, scene, Wanted(part=part, greyscale=True)
            )
            assert found(drawn, Board | Chart)
            assert_ready_for_print(drawn)


@pytest.mark.parametrize(
    ("view", "wanted", "boards", "charts"),
    [
        ("curves", {}, 1, 3),
        ("curves", {"part": "plot"}, 1, 0),
        ("curves", {"part": "view"}, 0, 3),
        ("curves", {"part": "view", "moving": True}, 1, 1),
        ("three", {}, 3, 0),
        ("three", {"part": "plot"}, 1, 0),
    ],
)
def test_it_holds_the_part_that_was_asked_for(view, wanted, boards, charts):
    drawn = sheet(generated("moons", view=view), **wanted)
    assert (len(found(drawn, Board)), len(found(drawn, Chart))) == (boards, charts)


def test_a_fit_that_is_held_back_stays_so_and_so_does_a_concealed_score():
    (board,) = found(sheet(generated("moons"), held=True), Board)
    assert (board.field, board.marks.wrong) == (None, "")
    assert "test" not in words(sheet(posed(generated("moons", view="three"), conceal=True))).replace(
        "test score", ""
    )


def test_points_with_nothing_to_fit_are_saved_alone_and_make_no_gif():
    scene = placed([(0, 0, 0)])
    assert len(found(sheet(scene), Board)) == 1
    with pytest.raises(UserError, match="Nothing plays"):
        sheet(scene, moving=True)


def test_a_frozen_panel_brings_its_own_credit_and_classes():
    drawn = sheet(
        generated("moons", view="three", credit="First", panels=frozen(generated("weather", credit="Second")))
    )
    assert [note.text for note in drawn.blocks[-2:]] == ["First", "Second"]
    assert [key.swatches[0].name for key in found(drawn, Legend)] == ["Overcast", "A"]


def test_in_print_each_class_has_a_grey_of_its_own_which_the_key_shows():
    scene = placed(
        [(label / 2 - 2, label % 2, label) for label in range(8)], classes=tuple("ABCDEFGH"), lam=0.01
    )
    drawn = sheet(scene, greyscale=True)
    greys = found(drawn, Board)[0].field.colours
    assert (np.diff([int(grey[1:3], 16) for grey in greys]) <= -20).all()
    assert [each.ground for each in found(drawn, Legend)[0].swatches[:8]] == greys


def still(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=0)
    return base64.b64encode(file.getvalue()).decode()


def test_a_gif_that_would_be_too_large_loses_frames_and_still_ends_on_the_last():
    noise = np.random.default_rng(0).integers(0, 256, (11, 500, 800), dtype=np.uint8)
    data = gif.join((*map(still, noise), still(np.zeros_like(noise[0]))), unwatched)
    film = Image.open(io.BytesIO(data))
    assert len(data) < gif.MOST_BYTES
    assert 2 < film.n_frames < 12
    film.seek(film.n_frames - 1)
    assert np.asarray(film.convert("L")).max() < 30


def test_a_pale_region_of_an_early_frame_keeps_its_hue():
    ramp = np.linspace(0, 1, 200)[:, None, None] * np.ones((1, 50, 1))
    green, blue = ((255 - ramp * depth).astype(np.uint8) for depth in ([20, 8, 14], [200, 120, 50]))
    film = Image.open(io.BytesIO(gif.join(tuple(map(still, (blue, green, blue[::-1], blue))), unwatched)))
    film.seek(1)
    assert np.abs(np.asarray(film.convert("RGB")).astype(int) - green).max() <= 1


def test_a_preset_that_cannot_earn_its_name_goes_by_its_verdict():
    said = words(sheet(placed([(0, 0, 0), (1, 1, 1), (2, 0, 0)], view="three")))
    assert "Too few points to say" in said
    assert not re.search("Overfit|Add more", said)


def test_a_still_that_is_no_picture_or_a_huge_one_is_refused():
    with pytest.raises(UserError, match="damaged"):
        gif.join(("bm90IGEgcGljdHVyZQ==",), unwatched)
    with pytest.raises(UserError, match="limit"):
        gif.join((still(np.zeros((2000, 2000), np.uint8)),), unwatched)
