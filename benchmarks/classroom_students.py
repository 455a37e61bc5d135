"""Students for the load test. Each says to the server what a browser would, and draws nothing."""

import asyncio
import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any, Protocol

import aiohttp
import numpy as np
from pydantic_core import from_json
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from playground.edits import Move, OpenLink
from playground.picture import home
from playground.picture.blocks import to_json
from playground.scene import Kind, Scene, limits, links, starters
from playground.training import fitting

POINTS, DEGREE, LAM = 200, 6, 0.01
MOST_HEAVY_EDITS = 20


def long_run(seed: int) -> Scene:
    source = starters.usual_source("moons").replace(seed=seed)
    return starters.generated(Scene(degree=10, max_iter=limits.MAX_ITERATIONS, fast_forward=False), source)


class WrongAnswer(Exception):
    """The server sent something other than this student's own fit."""


class Student(Protocol):
    async def arrive(self) -> None:
        """Open the page and wait for its first picture."""

    async def edit(self) -> None:
        """Move a point and wait for the new picture."""

    async def await_verdict(self) -> None:
        """Wait for the verdict on the last edit."""

    def check(self) -> None:
        """Raise WrongAnswer unless the pictures were this student's. Slow, so it is left until the end."""

    async def leave(self) -> None: ...


class Page:
    """A Streamlit session."""

    def __init__(self, http: aiohttp.ClientSession, url: str) -> None:
        self._http = http
        self._url = url

    async def open(self) -> dict[str, Element]:
        self._socket = await self._http.ws_connect(self._url + "_stcore/stream", protocols=["streamlit"])
        return await self.rerun()

    async def rerun(self, pressed: str = "") -> dict[str, Element]:
        """The elements that the run drew, by their kind."""
        request = BackMsg()
        request.rerun_script.context_info.url = self._url
        if pressed:
            request.rerun_script.widget_states.widgets.add(id=pressed, trigger_value=True)
        await self._socket.send_bytes(request.SerializeToString())
        elements = {}
        while not (reply := ForwardMsg.FromString(await self._socket.receive_bytes())).HasField(
            "script_finished"
        ):
            element = reply.delta.new_element
            if element.HasField("exception"):
                raise WrongAnswer(element.exception.message)
            elements[str(element.WhichOneof("type"))] = element
        return elements

    async def close(self) -> None:
        await self._socket.close()


class BaselineStudent:
    def __init__(self, http: aiohttp.ClientSession, url: str, seed: int) -> None:
        self._page = Page(http, url)
        self._charts: list[str] = []

    async def arrive(self) -> None:
        self._button = (await self._page.open())["button"].button.id

    async def edit(self) -> None:
        self._charts.append((await self._page.rerun(self._button))["plotly_chart"].plotly_chart.spec)

    async def await_verdict(self) -> None:
        """The baseline gives no verdict."""

    def check(self) -> None:
        for count, chart in enumerate(self._charts, start=1):
            if json.loads(chart)["layout"]["title"]["text"] != f"edit {count}":
                raise WrongAnswer("The baseline lost count of a student's edits.")

    async def leave(self) -> None:
        await self._page.close()


class PlaygroundStudent:
    def __init__(self, http: aiohttp.ClientSession, url: str, seed: int) -> None:
        self.http = http
        self._url = url
        self._page = Page(http, url)
        self._random = np.random.default_rng(seed)
        source = starters.usual_source("circles").replace(count=POINTS, seed=seed)
        self.scene = starters.generated(Scene(), source).replace(degree=DEGREE, lam=LAM)
        self._drawn: list[tuple[Scene, str]] = []
        self._listening: asyncio.Task[None] | None = None
        self._judged = asyncio.Event()

    async def arrive(self) -> None:
        await self.arrive_by(self.scene)
        await self.await_verdict()

    async def arrive_by(self, scene: Scene) -> None:
        if "bidi_component" not in await self._page.open():
            raise WrongAnswer("The page has no stage.")
        await self.open_link(scene)

    async def open_link(self, scene: Scene) -> None:
        self.scene = scene
        await self._ask({"edits": [OpenLink(link=links.to_link(scene) or "")]})

    async def edit(self) -> None:
        points = self.scene.points
        index = self._random.integers(len(points.x1))
        x1, x2 = (self._random.uniform(axis.low, axis.high) for axis in self.scene.axes)
        # A nudge, so that thousands of edits do not turn the pattern into noise.
        spot = (points.x1[index], points.x2[index])
        to = (0.98 * spot[0] + 0.02 * x1, 0.98 * spot[1] + 0.02 * x2)
        move, before = Move(spot=spot, label=points.label[index], to=to), self.scene
        self.scene = move.apply(before, fitting.unwatched)
        await self._ask({"scene": before, "edits": [move]})

    async def _ask(self, ask: dict[str, Any]) -> None:
        self._stop_listening()
        messages = self._post(to_json(ask))
        async for message in messages:
            if "picture" in message:
                self._picture = message["picture"]
                self._drawn.append((self.scene, self._picture["key"]))
                self._judged.clear()
                self._listening = asyncio.create_task(self._await_verdict(messages))
                return
        raise WrongAnswer("The answer held no picture.")

    async def _post(self, body: bytes) -> AsyncGenerator[dict[str, Any]]:
        async with self.http.post(
            self._url + "stage/picture",
            data=body,
            headers={"Content-Type": "application/json"},
            raise_for_status=True,
            read_bufsize=limits.MAX_SCENE_BYTES,
        ) as response:
            async for line in response.content:
                if "failed" in (message := from_json(line)):
                    raise WrongAnswer(message["failed"])
                yield message

    async def _await_verdict(self, messages: AsyncGenerator[dict[str, Any]]) -> None:
        async with aclosing(messages):
            async for message in messages:
                if "verdict" in message.get("update", {}).get("slots", {}):
                    self._judged.set()

    async def await_verdict(self) -> None:
        await self._judged.wait()

    def _stop_listening(self) -> None:
        """A browser drops the connection at its next edit, which is how the server knows to stop."""
        if self._listening and not self._listening.cancel():
            self._listening.result()
        self._listening = None

    def check(self) -> None:
        for scene, key in self._drawn:
            if key != fitting.fit_key(scene, fitting.split(scene)[0]):
                raise WrongAnswer("A picture was of another scene.")
        expected = json.loads(to_json(home.draw(self._drawn[-1][0])[0]))
        if self._picture["board"] != expected["board"]:
            raise WrongAnswer("A boundary differs from the same fit made here.")

    async def leave(self) -> None:
        self._stop_listening()
        await self._page.close()


class HeavyStudent(PlaygroundStudent):
    """Edits the largest scene allowed."""

    def __init__(self, http: aiohttp.ClientSession, url: str, seed: int) -> None:
        super().__init__(http, url, seed)
        label = self._random.integers(limits.MAX_CLASSES, size=limits.MAX_POINTS)
        angle = 2 * np.pi * label / limits.MAX_CLASSES
        x = np.column_stack([np.cos(angle), np.sin(angle)]) + self._random.normal(0, 0.4, (len(label), 2))
        names = [f"Class {each}" for each in range(limits.MAX_CLASSES)]
        table = starters.tabulated(
            x, label, np.zeros(len(label), bool), ("x₁", "x₂"), names, Kind.CLASSIFICATION
        )
        self.scene = table.replace(degree=limits.MAX_DEGREE, lam=LAM)

    async def work(self) -> None:
        """Keep the server busy with one new fit after another, until cancelled."""
        for step in range(1, MOST_HEAVY_EDITS + 1):
            self.scene = self.scene.replace(lam=LAM * (1 + step / 100))
            await self._ask({"scene": self.scene})
            await self.await_verdict()
