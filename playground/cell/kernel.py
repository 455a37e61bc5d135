"""Answering a stage from inside a kernel's message handler, as some hosts drop what other threads send.

A handler cannot hear of a newer edit, so the stage asks for each study in turn, while it still wants them.
"""

import time
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from cachetools import LRUCache

from core import language
from core.language import later, speaking, tr
from playground import answer
from playground.picture.blocks import to_json
from playground.picture.figures import style
from playground.stage import assets, standalone, words
from playground.training.fitting import Checkpoint

WEB = files("playground.cell") / "web"
HEARTBEAT_SECONDS = 0.4
INTERRUPTED = later("The kernel was interrupted, so this fit was given up. Your points are safe.")

Answer = Callable[[answer.Ask, answer.Send, Checkpoint], list[answer.Study]]


def web_file(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def frame_texts() -> dict[str, tuple[str, str]]:
    texts = {}
    for code in language.available():
        with speaking(code):
            texts[code] = (
                tr("Logistic regression playground"),
                tr("The playground will appear when the kernel is free."),
            )
    return texts


@cache
def _page() -> bytes:
    given = to_json({"templates": style.templates(), "languages": words.languages()})
    scripts = {name: web_file(name) for name in ("main.js", "comm.js")}
    # A cell as narrow as marimo's still has room for two columns, so the phone's layout starts later.
    css = assets.text("stage.css") + f"@media (max-width: 600px) {{ {assets.text('phone.css')} }}"
    with speaking(language.ENGLISH):  # It is shared, and chooses its language as it opens.
        return standalone.page(scripts, given, css + web_file("cell.css")).encode()


class Answerer:
    def __init__(self, draw: Answer) -> None:
        self.draw = draw
        self.studies: LRUCache[str, list[answer.Study]] = LRUCache(8)
        self.language = language.ENGLISH

    def __call__(self, widget: Any, request: dict[str, Any], buffers: object) -> None:
        """Each request wants the page, or has an ask, or wants the next study of the ask with its id."""
        name = request["id"]
        if request.get("page"):
            widget.send({"id": name}, [_page()])
            return
        wanted = language.nearest(request.get("language"))
        if wanted != self.language:  # `check_cost` and the errors in cells then follow the stage.
            language.set_language(wanted)
        self.language = wanted
        with speaking(wanted):
            self._answer(widget, name, request)

    def _answer(self, widget: Any, name: str, request: dict[str, Any]) -> None:
        due = time.monotonic() + HEARTBEAT_SECONDS

        def send(kind: str, value: Any) -> None:
            widget.send({"id": name, "line": to_json({kind: value}).decode()})

        def checkpoint(fraction: float) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + HEARTBEAT_SECONDS
                send("progress", fraction)

        try:
            if "ask" in request:
                self.studies[name] = self.draw(answer.Ask.model_validate(request["ask"]), send, checkpoint)
            elif self.studies.get(name):
                self.studies[name].pop(0)(checkpoint)
        except KeyboardInterrupt:
            self.studies.pop(name, None)
            send("failed", tr(INTERRUPTED))
        except Exception:
            send("failed", answer.report_bug())
        widget.send({"id": name, "more": bool(self.studies.get(name))})
