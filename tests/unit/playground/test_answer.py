import json
from pathlib import Path

from playground.answer import Ask, answer
from playground.scene import Scene, links
from playground.training.fitting import unwatched

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format-1.json"


def messages(**ask):
    """With no server, no event loop and no threads."""
    sent = []
    for study in answer(Ask(**ask), lambda *message: sent.append(message)):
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
