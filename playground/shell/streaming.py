"""An answer as a stream of JSON lines, with its work shared out among the lanes."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

from playground.answer import Ask, answer, report_bug
from playground.picture.blocks import to_json
from playground.shell.lanes import Lane
from playground.training.fitting import Checkpoint

# A stage waits for its picture until it hears of progress. After that, a newer edit replaces the request.
HEARTBEAT_SECONDS = 0.4
# Studies wait this long, so that a burst of clicks starts none.
SETTLE_SECONDS = 0.1

EDITS = Lane(turn_seconds=0.1)
STUDIES = Lane(turn_seconds=0.5, behind=EDITS)


async def stream(ask: Ask) -> AsyncIterator[bytes]:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes | None] = asyncio.Queue()

    def send(kind: str, value: Any) -> None:
        loop.call_soon_threadsafe(lines.put_nowait, _line(kind, value))

    async def run(lane: Lane, work: Callable[[Checkpoint], Any]) -> Any:
        fractions = deque([0.0], maxlen=1)
        job = asyncio.create_task(lane.run(work, fractions.append))
        try:
            while not (await asyncio.wait([job], timeout=HEARTBEAT_SECONDS))[0]:
                send("progress", fractions[0])
            return job.result()
        finally:
            job.cancel()

    async def work_through() -> None:
        try:
            studies = await run(EDITS, partial(answer, ask, send))
            if studies:
                await asyncio.sleep(SETTLE_SECONDS)
                for study in studies:
                    await run(STUDIES, study)
        except Exception:
            report_bug(send)
        finally:
            loop.call_soon(lines.put_nowait, None)

    worker = asyncio.create_task(work_through())
    try:
        while line := await lines.get():
            yield line
    finally:
        worker.cancel()


def _line(kind: str, value: Any) -> bytes:
    return to_json({kind: value}) + b"\n"
