"""The live questions, with no server."""

import json
import re
import time

import pytest

from core import UserError
from playground.edits import Set
from playground.live import rooms, visit
from playground.picture.blocks import to_json
from playground.scene import starters
from playground.training.fitting import unwatched
from tests.harness.scenes import edited, generated, placed, posed

MOONS = generated("moons", degree=3, lam=0.01)
SEND, CLOSE = {"op": "act", "action": "send"}, {"op": "act", "action": "close"}
LINE = {"op": "draw", "spots": [[-2.125, -0.5], [2, 0.5]]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGISTIC_PLAYGROUND_ROOMS", str(tmp_path))


def ask(question, scene=MOONS, **last):
    return visit.ask(visit.Asking(question=question, scene=scene, address="http://room/", **last))


def do(room, student, *edits, key="", **reply):
    """Everything that the tab is sent, as text."""
    sent = {}
    asked = visit.Visit(student=student, key=key, scene={"number": room.number, **reply}, edits=list(edits))
    visit.answer(room.code, asked, sent.__setitem__, unwatched)
    return to_json(sent).decode()


def show(room, step, **reply):
    return do(room, "teacher", {"op": "act", "action": "show", "step": step}, key=room.key, **reply)


def test_an_answer_counts_once_and_nobody_sees_it_before_the_reveal():
    room = ask("boundary")
    do(room, "a", LINE | {"spots": [[0, 1], [1, 1]]}, SEND)
    assert "Sent" in do(room, "a", LINE, SEND, sketch=[])
    assert "-2.125" in do(room, "a")
    assert "-2.125" not in do(room, "b", SEND) + do(room, "teacher", key=room.key)
    assert '"1 answer"' in do(room, "teacher", key=room.key)
    assert "-2.125" in show(room, 1)
    assert "not counted" in do(room, "b", LINE, SEND)
    assert rooms.find(room.code).answered == 1


def test_only_the_tab_that_asked_can_reveal_close_or_ask_again():
    room = ask("sample")
    do(room, "a", SEND)
    for act in (CLOSE, {"op": "act", "action": "show", "step": 1}):
        assert "Only the tab that asked" in do(room, "a", act, key="a guess")
    assert ask("setting", code=room.code, key="a guess").code != room.code
    assert room.key not in do(room, "a")
    assert rooms.find(room.code)[2:5] == (1, 0, "sample")
    assert "closed" in do(room, "teacher", CLOSE, key=room.key)
    assert (rooms.find(room.code), rooms.replies(room)) == (None, {})


def test_the_next_question_keeps_the_code_and_drops_late_answers_to_the_last():
    first = ask("setting")
    do(first, "a", SEND)
    second = ask("sample", code=first.code, key=first.key)
    do(first, "b", SEND)
    assert (second.code, rooms.find(first.code).answered) == (first.code, 0)


@pytest.mark.parametrize("question", visit.QUESTIONS)
def test_a_student_is_sent_no_test_point_or_score(question):
    room = ask(question, MOONS.replace(source=None))
    sent = json.loads(do(room, "a", {"op": "set", "values": {"show_test": True, "holdout": 0.1}}))
    marks = sent["picture"]["board"]["marks"]
    assert len(marks["x"]) == marks["training"] == (56 if question == "sample" else 46)
    assert not re.search("[Tt]est|alidation", json.dumps(sent["picture"]["slots"]))


def test_the_contest_counts_those_who_beat_the_machine():
    room = ask("boundary", generated("circles"))
    loop = [[1.6, 0], [1.1, 1.1], [0, 1.6], [-1.1, 1.1], [-1.6, 0], [-1.1, -1.1], [0, -1.6], [1.1, -1.1]]
    do(room, "loop", LINE | {"spots": loop}, SEND)
    do(room, "edge", LINE | {"spots": [[-3, 2.99], [3, 2.99]]}, SEND)
    assert "1 of 2 beat the machine" in show(room, 3)
    assert "You beat the machine" in do(room, "loop")


def test_choices_meet_new_points():
    room = ask("setting")
    for student, degree, lam in (("a", 10, 0), ("b", 10, 0), ("c", 3, 0.01), ("d", 1, 0)):
        do(room, student, SEND, degree=degree, lam=lam)
    assert "The commonest is degree 10, λ = 0." in show(room, 1)
    assert "new points:" not in do(room, "a")
    assert "The class's best: degree 3, λ = 0.01" in show(room, 2)
    assert "2 students did better than it in training" in show(room, 2)
    assert "In training it was 100%" in do(room, "a")


def test_fits_to_other_samples_are_tight_at_degree_1_and_wild_at_10():
    room = ask("sample")
    for student in range(20):
        do(room, str(student), SEND)
    tight, wild = (
        float(re.search(r"about ([\d.]+)%", show(room, 1, degree=each, lam=0))[1]) for each in (1, 10)
    )
    assert 2 * tight < wild


@pytest.mark.parametrize("question", ["setting", "sample"])
@pytest.mark.parametrize("name", [*starters.TITLES, "few"])
def test_every_step_is_drawn_for_any_data(question, name):
    few = placed([(index / 4, index % 3, index % 2) for index in range(7)])
    room = ask(question, few if name == "few" else generated(name))
    for student, degree in (("a", 1), ("b", 12)):
        do(room, student, SEND, degree=degree)
    for step in range(1, len(visit.QUESTIONS[question].steps) + 1):
        if (question, step) != ("setting", 1) or name in ("few", "wave", "tumours"):  # The map is slow.
            assert json.loads(show(room, step))["picture"]["board"]["backdrop"]
    assert "picture" in do(room, "a")


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (generated("weather"), "two classes"),
        (placed([]), "place some"),
        (placed([(0, 0, 0), (1, 1, 1)]), "too few"),
        (placed([(0, 0, 0), (1, 1, 1)] * 1001), "2,000"),
        (posed(MOONS, conceal=True), "Leave the assignment"),
        (edited(generated("wave"), Set(values={"degree": 2})), "two inputs"),
    ],
)
def test_a_scene_that_will_not_do_is_refused(scene, words):
    with pytest.raises(UserError, match=words):
        ask("boundary", scene)


def test_rooms_are_bounded_and_expire(monkeypatch):
    monkeypatch.setattr(rooms, "MOST_ROOMS", 1)
    monkeypatch.setattr(rooms, "MOST_ANSWERS", 1)
    room = ask("setting")
    do(room, "a", SEND)
    assert "its limit" in do(room, "b", SEND)
    assert "Sent" in do(room, "a", SEND, degree=2)
    with pytest.raises(UserError, match="its limit"):
        ask("setting")
    later = time.time() + 3600 * rooms.HOURS_KEPT
    monkeypatch.setattr(time, "time", lambda: later)
    assert "closed" in do(room, "a")
    assert rooms.find(ask("setting").code)
    assert rooms.replies(room) == {}
