"""An answer as a stream of JSON lines. Everyone who asks for the same scene shares one drawing of it."""

import asyncio
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any

from core.language import ENGLISH, speaking
from playground import answer
from playground.shell.drawing import Line, Publish, sender, take_turns
from playground.shell.turns import Job
from playground.shell.workers import Crew

CREW = Crew()


class SharedDrawing:
    """It starts for its first listener, and is cancelled when its last one leaves."""

    def __init__(self, order: answer.Order) -> None:
        self.listeners: list[Publish] = []
        self.so_far: list[Line] = []
        self.task = asyncio.create_task(CREW.draw(order, self._publish))

    def _publish(self, line: Line) -> None:
        if line.kind != "progress":
            self.so_far.append(line)
        for listener in self.listeners:
            listener(line)


_under_way: dict[answer.Order, SharedDrawing] = {}
_answers: set[asyncio.Task[None]] = set()


async def _listen(order: answer.Order, publish: Publish) -> None:
    shared = _under_way[order] = _under_way.get(order) or SharedDrawing(order)
    for line in shared.so_far:
        publish(line)
    shared.listeners.append(publish)
    try:
        await asyncio.shield(shared.task)
    finally:
        shared.listeners.remove(publish)
        if not shared.listeners:
            _under_way.pop(order).task.cancel()


def stream(ask: answer.Ask, language: str = ENGLISH) -> AsyncIterator[bytes]:
    async def work(publish: Publish) -> None:
        order = await take_turns(partial(answer.edit, ask, sender(publish)), publish, Job())
        await _listen(order, publish)

    return lines_of(work, language)


async def lines_of(work: Callable[[Publish], Awaitable[None]], language: str) -> AsyncIterator[bytes]:
    """What the work publishes. It is cancelled when the reader leaves."""
    lines: asyncio.Queue[Line | None] = asyncio.Queue()

    async def work_through(publish: Publish) -> None:
        try:
            await work(publish)
        except Exception:
            publish(Line.of("failed", answer.report_bug()))
        finally:
            lines.put_nowait(None)

    with speaking(language):
        task = asyncio.create_task(work_through(lines.put_nowait))
    _answers.add(task)
    try:
        while line := await lines.get():
            yield line.text
    finally:
        _answers.remove(task)
        task.cancel()


def end_with_the_server() -> None:
    """uvicorn waits for every answer before it stops, and a long fit would keep it waiting for hours."""
    loop = asyncio.get_running_loop()

    def end_answers(stop_server: Any, *details: Any) -> None:
        for task in _answers:
            loop.call_soon_threadsafe(task.cancel)
        stop_server(*details)

    for each in (signal.SIGINT, signal.SIGTERM):
        if callable(handler := signal.getsignal(each)):
            signal.signal(each, partial(end_answers, handler))
