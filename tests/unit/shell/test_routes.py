"""The routes in a real server, without Streamlit."""

import gzip
import http.client
import json
import socket
import time
from contextlib import closing
from threading import Event, Thread

import pytest
import uvicorn
from starlette.applications import Starlette

from playground.picture import home
from playground.scene import limits
from playground.shell import scripts
from playground.shell.routes import routes
from playground.shell.turns import Abandoned
from playground.training import presets

JSON = {"Content-Type": "application/json"}
ADD = {"op": "add", "spots": [[0.5, 0.25]], "label": 1}


@pytest.fixture(scope="module")
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(
            uvicorn.Config(Starlette(routes=routes("/stage")), log_config=None, ws="none")
        )
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield listener.getsockname()[1]
        server.should_exit = True
        thread.join()


@pytest.fixture
def connection(port):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as opened:
        yield opened


@pytest.fixture
def scene():
    return presets.opening_scene().model_dump(mode="json")


def post(connection, body, headers=JSON):
    connection.request("POST", "/stage/picture", body, headers)
    return connection.getresponse()


def answer(connection, **ask):
    """The answer's messages by kind, in order, less the reports of progress."""
    pairs = [pair for line in post(connection, json.dumps(ask)) for pair in json.loads(line).items()]
    return {kind: value for kind, value in pairs if kind != "progress"}


def test_an_edit_is_confirmed_then_drawn_then_judged(connection, scene):
    messages = answer(connection, scene=scene, edits=[ADD])
    assert list(messages) == ["edited", "picture", "update"]
    assert list(messages["edited"]["changes"]) == ["points"]
    assert messages["edited"]["changes"]["points"]["x1"] == [*scene["points"]["x1"], 0.5]
    assert messages["picture"]["fitted_points"] == len(scene["points"]["x1"]) + 1


def test_the_verdict_does_not_wait_for_its_cures(connection, scene):
    messages = map(json.loads, post(connection, json.dumps({"scene": scene})))
    assert [list(each["update"]["slots"]) for each in messages if "update" in each] == [
        ["verdict"],
        ["cures"],
    ]


def test_a_drag_starts_no_study(connection, scene):
    assert list(answer(connection, scene=scene, edits=[ADD], live=True)) == ["edited", "picture"]


def test_a_new_tab_gets_the_whole_opening_scene(connection, scene):
    edited = answer(connection, live=True)["edited"]
    assert (edited["whole"], edited["changes"]) == (True, scene)


def test_a_scene_past_a_limit_is_replaced_with_a_reason(connection, scene):
    edited = answer(connection, scene=scene | {"degree": limits.MAX_DEGREE + 1}, live=True)["edited"]
    assert edited["changes"] == scene
    assert "degree" in edited["notice"]


def test_a_bad_edit_is_refused_and_the_rest_are_kept(connection, scene):
    edited = answer(connection, scene=scene, edits=[ADD | {"label": 5}, ADD], live=True)["edited"]
    assert "class" in edited["notice"]
    assert edited["changes"]["points"]["label"] == [*scene["points"]["label"], 1]


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        pytest.param("{}", {"Content-Type": "text/plain"}, 415, id="a form"),
        pytest.param(None, JSON | {"Transfer-Encoding": "chunked"}, 411, id="no length"),
        pytest.param(None, JSON | {"Content-Length": limits.MAX_SCENE_BYTES + 1}, 413, id="too large"),
        pytest.param('{"scene": ', JSON, 400, id="cut short"),
        pytest.param("[]", JSON, 400, id="not an object"),
        pytest.param(json.dumps({"edits": [{}] * 5001}), JSON, 400, id="too many edits"),
        pytest.param('{"scene": [' + "[]," * 3_000_000 + "0]}", JSON, 400, id="too many lists"),
    ],
)
def test_a_bad_request_is_refused_in_a_sentence(connection, body, headers, status):
    response = post(connection, body, headers)
    assert response.status == status
    assert 0 < len(response.read()) < 200


def test_a_fault_is_logged_and_told_without_its_details(connection, monkeypatch, caplog):
    monkeypatch.setattr(home, "draw", lambda *arguments: 1 / 0)
    messages = answer(connection)
    assert list(messages) == ["edited", "failed"]
    assert "division" in caplog.text and "division" not in messages["failed"]


@pytest.mark.parametrize(
    ("broken", "edits"),
    [("core.fit_classifier", []), ("core.Judge", []), ("playground.scene.points.add", [ADD])],
)
def test_a_value_error_from_a_library_is_a_fault_and_not_advice(
    connection, scene, monkeypatch, caplog, broken, edits
):
    monkeypatch.setattr(broken, lambda *args, **options: int("broadcast"))
    scene["axes"][0]["high"] = 3.21  # So that no cache has the answer.
    messages = answer(connection, scene=scene | {"lam": len(broken)}, edits=edits)
    assert "failed" in messages
    assert "broadcast" in caplog.text and "broadcast" not in json.dumps(messages)


def test_long_work_shows_progress_and_stops_when_the_student_leaves(connection, monkeypatch):
    stopped = Event()

    def slow(scene, progress, table):
        try:
            for _ in range(6000):
                progress(0.25)
                time.sleep(0.01)
        except Abandoned:
            stopped.set()
            raise

    monkeypatch.setattr(home, "draw", slow)
    assert {"progress": 0.25} in map(json.loads, post(connection, "{}"))
    assert not stopped.is_set()
    connection.close()
    assert stopped.wait(60)


@pytest.mark.parametrize(("encoding", "decode"), [("gzip", gzip.decompress), ("identity", bytes)])
def test_scripts_are_served_for_keeps(connection, encoding, decode):
    connection.request(
        "GET", f"/stage/scripts/{scripts.digest()}/shell/web/mount.js", headers={"Accept-Encoding": encoding}
    )
    response = connection.getresponse()
    assert decode(response.read()).decode() == scripts.by_path()["shell/web/mount.js"]
    assert "immutable" in response.headers["Cache-Control"]


def test_only_scripts_are_served(connection):
    connection.request("GET", f"/stage/scripts/{scripts.digest()}/stage/web/stage.html")
    assert connection.getresponse().status == 404
