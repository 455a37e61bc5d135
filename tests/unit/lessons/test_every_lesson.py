"""What holds for every lesson, including one that is added later."""

import ast
import inspect
import re
from pathlib import Path

import pytest

from core.language import speaking
from playground import edits
from playground.lessons import LESSONS
from playground.lessons.listing import listing
from playground.picture import home
from playground.picture.blocks import Note, Slider, to_json
from playground.scene import links
from playground.training import fitting
from tests.unit.lessons.reader import Reader

GUIDE = Path(__file__).parents[3] / "docs" / "teaching.md"
# Each lesson as it opens, and after each button that switches its example, model or view.
STATES = [
    (slug, text)
    for slug in LESSONS
    for text in [None, *(option.text for option in Reader(slug).options if option.chosen is False)]
]


@pytest.fixture(params=STATES, ids=str)
def reader(request):
    slug, text = request.param
    return Reader(slug).press(text) if text else Reader(slug)


def assert_drawable(reader):
    picture = reader.picture
    assert picture.slots["others"] and picture.slots["view"] and picture.slots["verdict"]
    assert len(picture.board.marks.x) == len(reader.scene.points.x1)
    assert to_json(picture)
    assert links.to_link(reader.lesson.for_playground(reader.scene))


def test_the_challenge_is_not_met_on_arrival(reader):
    assert not reader.done
    assert reader.lesson.challenge in reader.text


def test_each_slider_starts_on_a_stop_and_changes_the_picture_at_both_ends(reader):
    sliders = reader.blocks(Slider, "controls", "others")
    assert sliders
    for slider in sliders:
        assert slider.texts[slider.position] == slider.text
        before = reader.slide(slider.label, slider.values[0]).picture
        assert_drawable(reader)
        after = reader.slide(slider.label, slider.values[-1]).picture
        assert_drawable(reader)
        assert before.key != after.key
        drawn = [[each.board, each.slots["view"], each.slots["status"]] for each in (before, after)]
        assert to_json(drawn[0]) != to_json(drawn[1])


def test_it_survives_losing_its_points_and_gaining_awkward_ones(reader):
    across, up = reader.scene.axes
    rails = reader.picture.pen.rails

    def add(x, label):
        assert_drawable(reader.add(x, rails[label] if rails else up.high, label))

    add(across.high, 0)
    assert_drawable(reader.edit(edits.Clear()))
    assert not reader.done
    for x, label in ((across.low, 0), (across.low, 0), (across.low, 1), (across.high, 1), (across.high, 0)):
        add(x, 0 if reader.scene.kind == "regression" else label)


def test_it_survives_classes_that_can_be_split(reader):
    across, up = reader.scene.axes
    rails = reader.picture.pen.rails or (up.low, up.high)
    reader.edit(edits.Clear()).add(across.low, rails[0], 0).add(across.high, rails[1], 1)
    assert_drawable(reader)


def test_it_says_which_class_is_missing():
    reader = Reader("the-cost").edit(edits.Clear()).add(1, 1, 1)
    assert "add some benign tumours" in reader.blocks(Note, "view")[0].text


def test_the_playground_can_fit_and_draw_its_scene(reader):
    scene = reader.lesson.for_playground(reader.scene)
    assert scene.points.x1 == reader.scene.points.x1
    assert not scene.knobs
    assert home.draw(scene)[0].fitted_points == len(scene.points.x1)


@pytest.mark.parametrize(
    "slug", ["why-not-a-line", "the-sigmoid", "the-cost", "gradient-descent", "faster-optimisers"]
)
def test_tumours_reach_the_playground_as_they_are(slug):
    lesson = LESSONS[slug]
    handed = lesson.for_playground(lesson.start())
    assert (handed.kind, handed.points) == ("one_input", lesson.start().points)
    assert fitting.fit(handed).model.stop == "converged"


@pytest.mark.parametrize("function", [each for lesson in LESSONS.values() for each in lesson.code])
def test_the_code_shown_is_the_real_code_less_its_examples(function):
    def body(source):
        return [ast.dump(statement) for statement in ast.parse(source).body[0].body[1:]]

    assert function.__module__.startswith("core.")
    assert ">>>" not in listing(function)
    assert body(listing(function)) == body(inspect.getsource(function))


@pytest.mark.parametrize("slug", LESSONS)
def test_the_challenge_finds_controls_of_the_names_that_it_needs(slug):
    reader = Reader(slug)
    assert bool(reader.picture.slots["controls"]) == bool(reader.lesson.needs)


@pytest.mark.parametrize("slug", LESSONS)
def test_the_text_is_translated_with_the_same_code_or_else_is_english(slug):
    def text(language):
        with speaking(language):
            return LESSONS[slug].prose()

    def code(language):
        return re.findall(r"```.*?```", text(language), re.DOTALL)

    assert text("tlh") == text("en") != text("zh")
    assert not text("zh").startswith("<!--")
    assert code("zh") == code("en")


def test_five_lessons_make_the_short_route():
    assert sum(lesson.on_short_route for lesson in LESSONS.values()) == 5


@pytest.mark.parametrize("slug", LESSONS)
def test_the_guide_has_each_lessons_address_and_challenge(slug):
    guide = GUIDE.read_text(encoding="utf-8")
    assert f"`/{slug}`" in guide
    assert LESSONS[slug].challenge in guide
