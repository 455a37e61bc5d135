import base64
import json
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest
from pydantic import ValidationError

from core import UserError
from playground.scene import PRESET_PANELS, Panel, Scene, Source, limits, links, starters
from playground.training import fitting
from tests.harness.scenes import frozen, generated, placed, posed, with_markup

FIXTURES = Path(__file__).parents[2] / "fixtures"


def as_link(data):
    return links.PREFIX + base64.urlsafe_b64encode(zlib.compress(data)).decode()


def changed(**fields):
    return json.dumps(json.loads(links.to_file(generated("moons"))) | fields).encode()


@pytest.mark.parametrize(
    "scene", [Scene(), with_markup(generated("weather")), placed([(0.1 + 0.2, -1e-300, 1)])]
)
def test_a_scene_comes_back_exactly(scene):
    assert links.from_link(links.to_link(scene)) == scene
    assert links.from_file(links.to_file(scene)) == scene


def as_format_1(scene):
    """The JSON that the first release would have written."""
    added = {"multiclass": "one_vs_all", "show_training_loss": False, "sketch": None}
    assert added.items() <= scene.items()
    old = {name: value for name, value in scene.items() if name not in ("kind", "assignment", *added)}
    old |= {"version": 1, "regression": scene["kind"] == "regression", "exercise": None}
    pinned = old.pop("panels")[0]["frozen"]
    old["pinned"] = pinned and as_format_1(pinned)
    if old["view"] == "three" and len(scene["panels"]) == 2:
        old["view"] = "pinned"
    if whole := scene["assignment"]:
        (part,) = whole["parts"]
        assert not (whole["marked"] or part["written"])
        old["exercise"] = {name: part[name] for name in ("question", "target", "locked", "hidden")}
        old["exercise"] |= {name: whole[name] for name in ("conceal", "revealed")}
        old["exercise"]["start"] = as_format_1(part["start"])
    return old


@pytest.mark.parametrize("version", [1, 2])
def test_each_format_opens_whole(version):
    """These files stand for what users have saved. Once released, they must never be regenerated."""
    saved = (FIXTURES / f"format-{version}.json").read_bytes()
    scene = links.from_file(saved)
    assert links.from_link((FIXTURES / f"format-{version}.link").read_text().strip()) == scene
    written = json.loads(links.to_file(scene))
    expected = json.loads(saved)
    if version == 1:  # Its exercise starts on the pinned view, with nothing pinned.
        assert expected["exercise"]["start"]["pinned"] is None
        expected["exercise"]["start"]["view"] = "three"
    assert expected == (as_format_1(written) if version == 1 else written)
    assert (scene.degree, scene.lam, scene.classes[0], scene.assignment.part.target) == (4, 0.05, "阴天", 85)


def test_a_format_1_regression_keeps_its_kind_wherever_it_is_nested():
    wave = generated("wave")
    scene = posed(wave).replace(panels=frozen(wave))
    assert links.from_file(json.dumps(as_format_1(json.loads(links.to_file(scene)))).encode()) == scene


@pytest.mark.parametrize(
    ("view", "opens_on", "beside"),
    [("pinned", "three", (Panel(),)), ("map", "map", (Panel(),)), ("three", "three", PRESET_PANELS)],
)
def test_a_format_1_pin_opens_as_a_frozen_panel_beside_whatever_was_showing(view, opens_on, beside):
    pinned = generated("xor", degree=7, penalty="l1", lam=2)
    old = as_format_1(json.loads(links.to_file(generated("moons", panels=frozen(pinned))))) | {"view": view}
    scene = links.from_file(json.dumps(old).encode())
    assert (scene.view, scene.panels) == (opens_on, (Panel(frozen=pinned), *beside))


@pytest.mark.parametrize("name", json.loads((FIXTURES / "format-1-test-sets.json").read_text()))
def test_format_1_sources_still_give_the_same_test_points(name):
    """A scene stores its source in place of its test points, so the generators are part of the format."""
    saved = json.loads((FIXTURES / "format-1-test-sets.json").read_text())[name]
    _, test = fitting.split(starters.generated(Scene(), Source(**saved["source"])))
    assert test.place.mean(axis=0) == pytest.approx(saved["mean"], abs=1e-5)


def test_a_link_that_is_cut_or_altered_anywhere_is_refused():
    link = (FIXTURES / "format-1.link").read_text().strip()
    for at in range(len(links.PREFIX), len(link) - 1, 37):
        for damaged in (link[:at], link[:at] + ("A" if link[at] != "A" else "B") + link[at + 1 :]):
            with pytest.raises(UserError, match="damaged"):
                links.from_link(damaged)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x,y\n1,2", "damaged"),
        (b"\xff\xfe", "damaged"),
        (b"[" * 50_000, "damaged"),
        (changed(version=3, new_field=1), "newer playground"),
        (changed(degree=99), "The degree must be at most 12"),
        (changed(lam=float("nan")), "finite"),
        (changed(classes=list("ABCDEFGHI")), "There can be at most 8 classes"),
        (changed(source={"name": "nothing", "count": 5, "noise": 0, "seed": 0}), "one of"),
        (changed(points={"x1": [0], "x2": [], "label": [0], "role": [0]}), "differ in length"),
        (changed(points={"label": [0] * 50_001}), "There can be at most 50,000 points"),
        (changed(classes=["A"]), "There must be at least 2 classes"),
        (changed(classes=["A", "B" * 81]), "A class's name can have at most 80 characters"),
        (changed(degree="high"), "The degree must be a whole number"),
        (changed(points=[1]), "“points” is not in the form that a scene has"),
        (changed(colour="red"), "“colour” is not part of a scene"),
        (changed(axes=[{"name": "a", "low": 0}] * 2), "“high” is missing"),
        (b" " * (limits.MAX_SCENE_BYTES + 1), "12 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_and_links_are_refused_for_the_same_named_causes(data, cause):
    with pytest.raises(UserError, match=cause):
        links.from_file(data)
    with pytest.raises(UserError, match=cause):
        links.from_link(as_link(data))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("entry", "count"), [(b"9", 5_900_000), (b"9", 1_000_000), (b"[]", 3_900_000), (b'"a"', 1_200_000)]
)
def test_a_small_link_that_unpacks_to_millions_of_entries_is_refused_in_little_memory(version, entry, count):
    link = as_link(b'{"version":%d,"points":{"label":[%s]}}' % (version, b",".join([entry] * count)))
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match=r"50,000 points|point's class must be") as refusal:
            links.from_link(link)
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()
    # pydantic's own memory is not traced, but it grows with the errors that it collects.
    assert refusal.value.__context__ is None or refusal.value.__context__.error_count() == 1


@pytest.mark.parametrize(
    "field", [*Scene.model_fields, "assignment.parts", "assignment.answers", "points.x1"]
)
@pytest.mark.parametrize("entries", [[None] * 5000, [[None] * 5000]], ids=["flat", "nested"])
def test_no_field_collects_an_error_for_each_wrong_entry(field, entries):
    for name in reversed(field.split(".")):
        entries = {name: entries}
    with pytest.raises(ValidationError) as refusal:
        links.from_json(entries)
    assert refusal.value.error_count() < 5


def test_the_largest_scene_that_can_be_saved_opens():
    full = placed([(1, 2, 0)] * limits.MAX_POINTS)
    scene = posed(full, "," * limits.MAX_QUESTION).replace(panels=frozen(full))
    assert links.from_file(links.to_file(scene)) == scene


def test_a_file_saved_again_by_notepad_opens():
    assert links.from_file(b"\xef\xbb\xbf" + links.to_file(Scene()) + b"\r\n") == Scene()


def test_a_large_scene_has_a_file_but_no_link():
    scene = placed([(x, y, 0) for x, y in np.random.default_rng(0).uniform(-3, 3, (3000, 2))])
    assert links.to_link(scene) is None
    assert links.from_file(links.to_file(scene)) == scene
    with pytest.raises(UserError, match="32,000 characters"):
        links.from_link(as_link(links.to_file(scene)))
