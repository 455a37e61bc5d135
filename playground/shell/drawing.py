"""Doing an answer's work in this process, a turn at a time, as lines of JSON."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from core.language import speaking
from playground import answer
from playground.picture.blocks import to_json
from playground.shell.turns import Job, Turns
from playground.training.fitting import Checkpoint

# A stage waits for its picture until it hears of progress. After that, a newer edit replaces the request.
HEARTBEAT_SECONDS = 0.4
# Studies wait this long, so that a burst of clicks starts none.
SETTLE_SECONDS = 0.1
HANDICAP_SECONDS = 0.12, 0.3
LARGE_SCENE_BYTES = 200_000  # Roughly 10,000 points.

TURNS = Turns()


class Line(NamedTuple):
    kind: str
    text: bytes

    @classmethod
    def of(cls, kind: str, value: Any) -> Line:
        return cls(kind, to_json({kind: value}) + b"\n")


Publish = Callable[[Line], None]


def sender(publish: Publish) -> answer.Send:
    """For use from any thread."""
    loop = asyncio.get_running_loop()

    def send(kind: str, value: Any) -> None:
        loop.call_soon_threadsafe(publish, Line.of(kind, value))

    return send


async def take_turns[Result](work: Callable[[Checkpoint], Result], publish: Publish, job: Job) -> Result:
    task = asyncio.create_task(TURNS.run(job, work))
    try:
        while not (await asyncio.wait([task], timeout=HEARTBEAT_SECONDS))[0]:
            publish(Line.of("progress", job.fraction))
        return task.result()
    finally:
        task.cancel()


async def draw(order: answer.Order, publish: Publish) -> None:
    with speaking(order.language):
        await _draw(order, publish)


async def _draw(order: answer.Order, publish: Publish) -> None:
    large = len(order.scene) > LARGE_SCENE_BYTES
    try:
        studies = await take_turns(partial(answer.draw, order, sender(publish)), publish, Job(0, large))
        if studies:
            await asyncio.sleep(SETTLE_SECONDS)
        # Everyone's verdict comes before anyone's cures or slow view.
        for place, study in enumerate(studies):
            await take_turns(study, publish, Job(HANDICAP_SECONDS[min(place, 1)], large))
    except Exception:
        publish(Line.of("failed", answer.report_bug()))
