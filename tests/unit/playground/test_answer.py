import base64
import json
from pathlib import Path

import pytest

import core
from playground import answer
from playground.exports.files import FILES
from playground.lessons import LESSONS
from playground.scene import Scene, links
from playground.training.fitting import unwatched
from tests.harness.scenes import generated, placed, posed

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format-1.json"


def messages(**ask):
    """With no server, no event loop and no threads."""
    sent = []

    def send(*message):
        sent.append(message)

    for study in answer.draw(answer.edit(answer.Ask(**ask), send), send):
        study(unwatched)
    return sent


def test_an_ask_is_answered_by_plain_calls():
    sent = messages(edits=[{"op": "preset", "name": "overfit"}])
    assert [kind for kind, _ in sent] == ["edited", "picture", "update", "update"]
    assert sent[2][1].slots["verdict"][0].title == "Overfit"


def test_a_tab_that_was_open_across_an_upgrade_gets_its_whole_scene_back():
    edited = dict(messages(scene=json.loads(FORMAT_1.read_bytes()), live=True))["edited"]
    assert edited["whole"]
    assert Scene(**edited["changes"]) == links.from_file(FORMAT_1.read_bytes())


def test_a_file_is_of_the_scene_after_the_edits():
    sent = dict(messages(edits=[{"op": "slide", "name": "degree", "value": 7}], file="scene.json"))
    assert links.from_file(base64.b64decode(sent["file"])).degree == 7


def test_a_file_that_needs_a_fit_says_what_is_missing():
    assert "place some" in dict(messages(edits=[{"op": "clear"}], file="formula.tex"))["failed"]


@pytest.mark.parametrize(
    ("page", "file"), [(slug, "") for slug in LESSONS] + [("home", name) for name in ["", *FILES]]
)
def test_every_fit_reports_its_progress_and_so_can_be_cancelled(page, file, monkeypatch):
    reports, real = [], core.numerics.recorder.Logbook.__init__

    def spy(self, limit, options):
        before = len(reports)
        assert options.progress, "a fit has no checkpoint"
        options.progress(0)
        assert len(reports) > before, "a fit's checkpoint is not the caller's"
        real(self, limit, options)

    scene = LESSONS[page].start() if page in LESSONS else generated("moons", degree=9)
    # A scene that no cache has seen.
    axis = scene.axes[0].replace(high=scene.axes[0].high + (1 + len(file)) / 997)
    scene = scene.replace(axes=(axis, scene.axes[1]))
    if file in ("assignment.json", "answers.json"):
        scene = posed(scene, marked=True, student="anyone")
    order = answer.Order(page, links.to_file(scene), False, file)
    monkeypatch.setattr(core.numerics.recorder.Logbook, "__init__", spy)
    sent = []
    for study in answer.draw(order, lambda kind, value: sent.append(kind), reports.append):
        study(reports.append)
    assert sent[0] == ("file" if file else "picture")


@pytest.mark.parametrize(
    ("scene", "title", "blank", "own"),
    [
        (generated("xor", degree=2), "XOR: 80 points, degree 2, λ = 0", False, False),
        (placed([(0, 0, 0)]), "Your own points: 1 point, degree 1, λ = 0", False, True),
        (Scene(), "Your own points: 0 points, degree 1, λ = 0", True, False),
    ],
)
def test_the_summary_tells_own_points_from_starting_data(scene, title, blank, own):
    summary = dict(messages(scene=scene.model_dump(mode="json"), live=True))["edited"]["summary"]
    assert (summary.title, summary.blank, summary.own) == (title, blank, own)
