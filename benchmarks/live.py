"""Live questions: a hall of simulated phones, and the projector in a real browser."""

import asyncio
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import aiohttp
import numpy as np
from playwright.sync_api import Browser, expect

from benchmarks.report import Row
from benchmarks.scenes import generated
from playground.live.visit import QUESTIONS
from playground.scene import limits
from tests.harness.page import Tab, chromium
from tests.harness.server import Server

STUDENTS, SECONDS, POLL_SECONDS = 200, 5, 1.5
WATCH_COUNT = """() => {
  window.counts = [];
  const note = document.querySelector('[data-slot="verdict"]');
  const push = () => counts.push([parseInt(note.textContent), Date.now() / 1000]);
  const record = () => requestAnimationFrame(push);
  new MutationObserver(record).observe(note, { subtree: true, childList: true, characterData: true });
}"""


def _reply() -> dict[str, Any]:
    """Each question takes its own fields of this."""
    across = np.linspace(-2.5, 2.5, limits.MAX_STROKE)
    line = np.column_stack([across, random.gauss(-0.7, 0.3) * np.sin(random.gauss(1.4, 0.2) * across)])
    setting = {"degree": random.randint(1, 12), "lam": random.choice(limits.LAM_DECADES)}
    return {"number": 1, "sketch": [line.round(3).tolist()], **setting}


async def _hall(url: str) -> list[float]:
    """When each answer was sent. Every phone polls the room meanwhile, as its page does."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:

        async def poll() -> None:
            await asyncio.sleep(random.uniform(0, POLL_SECONDS))
            for _ in range(4):
                await (await http.get(url)).read()
                await asyncio.sleep(POLL_SECONDS)

        async def answer(student: int) -> float:
            wait = random.uniform(0, SECONDS)
            due = time.time() + wait
            await asyncio.sleep(wait)
            body = {"student": str(student), "scene": _reply(), "edits": [{"op": "act", "action": "send"}]}
            await (await http.post(f"{url}/picture", json=body)).read()
            return due

        polling = asyncio.gather(*(poll() for _ in range(STUDENTS)))
        sent = await asyncio.gather(*map(answer, range(STUDENTS)))
        await polling
    return sorted(sent)


def _question(browser: Browser, server: Server, name: str) -> Iterator[Row]:
    tab, question = Tab(browser, server.url), QUESTIONS[name]
    scene = generated("moons", 100, degree=6, lam=0.01).model_dump(mode="json")
    asking = {"question": name, "scene": scene, "address": server.url}
    room = tab.page.request.post(f"{server.url}stage/rooms", data=asking).json()
    tab.page.goto(f"{server.url}join/{room['code']}#{room['key']}")
    expect(tab.verdict).to_contain_text("0 answers")
    tab.page.evaluate(WATCH_COUNT)
    with ThreadPoolExecutor() as thread:  # Playwright has this one's event loop.
        sent = thread.submit(asyncio.run, _hall(f"{server.url}stage/rooms/{room['code']}")).result()
    expect(tab.verdict).to_contain_text(f"{STUDENTS} answers")
    counts = tab.page.evaluate("new Promise(requestAnimationFrame).then(() => counts)")
    waits = [next(seen for count, seen in counts if count > index) - due for index, due in enumerate(sent)]
    yield Row(f"{question.title} The slowest of {STUDENTS} answers to the projector", max(waits), goal=1)
    for step in question.steps:
        started = time.perf_counter()
        tab.button(step).click()
        tab.page.wait_for_function("text => !document.body.innerText.includes(text)", arg=step)
        yield Row(f"Then {step}", time.perf_counter() - started)
    tab.close()


def measure() -> Iterator[Row]:
    with Server() as server, chromium() as browser:
        for name in QUESTIONS:
            yield from _question(browser, server, name)
