"""The stage as a Streamlit component, and the way that Streamlit's widgets talk to it.

The browser keeps the scene and sends its edits straight to a route, with no rerun. Widgets send their edits
down as numbered commands, which are repeated until the stage acknowledges them. While a menu is open the
stage sends its scene up for the widgets to show.
"""

import json
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any
from uuid import uuid4

import streamlit as st

from playground import edits
from playground.edits import Edit
from playground.exports.figures import Wanted
from playground.picture.blocks import to_json
from playground.picture.figures import style
from playground.scene import Scene
from playground.scene.table import Table
from playground.shell import language, scripts
from playground.stage import HOME, assets, words

KEY = "stage"


def base_path() -> str:
    """Streamlit leaves custom routes out of it."""
    return "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/"))])


def route_prefix() -> str:
    return f"{base_path()}/stage"


@dataclass
class Outbox:
    """A restarted server makes a new one, whose id tells the stage to count commands from 1 again."""

    id: str = field(default_factory=lambda: uuid4().hex)
    sent: int = 0
    waiting: list[dict[str, Any]] = field(default_factory=list)
    # Names this opening of a menu, so that a scene reported to an earlier one is never shown or exported.
    watch: str = ""


def _outbox() -> Outbox:
    outbox: Outbox = st.session_state.setdefault("outbox", Outbox())
    if (report := _report()) and report["outbox"] == outbox.id:
        outbox.waiting = [command for command in outbox.waiting if command["number"] > report["done"]]
    return outbox


def _report() -> dict[str, Any] | None:
    report: dict[str, Any] | None = st.session_state.get(KEY, {}).get("report")
    return report


def _command(**command: Any) -> None:
    outbox = _outbox()
    outbox.sent += 1
    outbox.waiting.append(json.loads(to_json({"number": outbox.sent, **command})))


def send(edit: Edit, table: Table | None = None) -> None:
    """`table` is for the tab to keep beside the points that the edit brings."""
    _command(edit=edit, **{"table": table} if table else {})


def notify(text: str) -> None:
    _command(notice=text)


def save_figure(name: str, wanted: Wanted) -> None:
    """Download what is on screen. The name's ending says in which format."""
    _command(figure={"name": name, "wanted": wanted})


def save_file(name: str) -> None:
    """Download one of exports.files."""
    _command(file=name)


def ask_the_class(question: str) -> None:
    _command(ask=question)


def recall(key: str) -> None:
    _command(recall=key)


def forget(keys: list[str]) -> None:
    _command(forget=keys)


def recent_scenes() -> list[dict[str, str]]:
    """The `key`, `title` and `when` of each scene that the browser keeps, while a menu is open."""
    return list((_report() or {}).get("recent", []))


def watch_scene(watching: bool) -> Scene | None:
    """The stage's scene with the edits on their way to it, once the stage has answered. Call it every run."""
    outbox, report = _outbox(), _report()
    outbox.watch = (outbox.watch or uuid4().hex) if watching else ""
    if not (watching and report and report["watch"] == outbox.watch):
        return None
    unseen = [command["edit"] for command in outbox.waiting if "edit" in command]
    return edits.apply_all(Scene.model_validate_json(report["scene"]), unseen)[0]


def css() -> str:
    return "".join(map(assets.text, ("stage.css", "phone.css", "lesson.css", "sheet.css")))


def page_css() -> str:
    return (files("playground.shell") / "page.css").read_text(encoding="utf-8")


def setup(page: str) -> dict[str, Any]:
    """What it takes to make a page's stage."""
    return {
        "page": page,
        "route": route_prefix(),
        "scripts": f"{route_prefix()}/scripts/{scripts.digest()}",
        "markup": assets.text("stage.html"),
        "templates": style.templates(),
        "languages": words.languages(),
    }


def stage(page: str, address: str = "", next_page: str = HOME) -> None:
    """Mount the stage for the home page or a lesson. The links that it copies start with `address`."""
    # Registering belongs to the running server, so it cannot happen at import. Repeating it changes nothing.
    mount = st.components.v2.component(
        "stage", js=scripts.by_path()["shell/web/loader.js"], css=css(), isolate_styles=False
    )
    outbox, key = _outbox(), KEY if page == HOME else f"{KEY}-{page}"
    mount(
        key=key,
        data=setup(page)
        | {
            "outbox": outbox.id,
            "commands": [each for each in outbox.waiting if page == HOME or "figure" in each],
            "watch": outbox.watch,
            "address": address,
            "language": language.of_session(),
        },
        on_report_change=lambda: None,
        on_reconnected_change=lambda: None,
        on_language_change=lambda: language.choose(st.session_state[key]["language"]),
        on_leave_change=lambda: st.session_state.update(going_to=HOME),
        on_onward_change=lambda: st.session_state.update(going_to=next_page),
    )
