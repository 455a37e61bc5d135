"""More cores for a class. Once this process is crowded, workers start and take a share of the drawing.

A worker is this module run as a program. It reads numbered orders, and writes their numbered lines. None in
place of an order cancels it, and None in place of a line ends it. The worker ends when the server does.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from threading import Thread
from typing import IO, Any

from threadpoolctl import threadpool_limits

from playground.answer import Order
from playground.shell import drawing
from playground.shell.drawing import Line, Publish

MOST_WORKERS = 3
# Drawings under way. Below this they all stay here, where a lone user's last fits are cached.
CROWDED = 3
READY = -1


class Pipe:
    """Numbered messages to and from another process. Neither direction ever blocks the event loop."""

    def __init__(self, reading: IO[bytes], writing: IO[bytes], receive: Callable[[int, Any], None]) -> None:
        self.closed = asyncio.Event()
        self._writing, self._writer = writing, ThreadPoolExecutor(1)
        Thread(target=self._read, args=[reading, receive, asyncio.get_running_loop()], daemon=True).start()

    def send(self, number: int, message: Any) -> None:
        self._writer.submit(self._write, pickle.dumps((number, message)))

    def _write(self, data: bytes) -> None:
        self._writing.write(data)
        self._writing.flush()

    def _read(
        self, reading: IO[bytes], receive: Callable[..., None], loop: asyncio.AbstractEventLoop
    ) -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                loop.call_soon_threadsafe(receive, *pickle.load(reading))
        with suppress(BrokenPipeError):
            self._writing.close()
        with suppress(RuntimeError):  # The loop has closed first.
            loop.call_soon_threadsafe(self.closed.set)


class Worker:
    def __init__(self) -> None:
        self.ready = False
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
        )
        assert self.process.stdin and self.process.stdout
        self._pipe = Pipe(self.process.stdout, self.process.stdin, self._receive)
        self._numbers = count()
        self._listeners: dict[int, tuple[Publish, asyncio.Event]] = {}

    def _receive(self, number: int, line: Line | None) -> None:
        self.ready = True
        if number in self._listeners:
            publish, ended = self._listeners[number]
            publish(line) if line else ended.set()

    async def draw(self, order: Order, publish: Publish) -> None:
        number, ended = next(self._numbers), asyncio.Event()
        self._listeners[number] = publish, ended
        self._pipe.send(number, order)
        ends = [asyncio.create_task(event.wait()) for event in (ended, self._pipe.closed)]
        try:
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            del self._listeners[number]
            for end in ends:
                end.cancel()
            if not ended.is_set():
                self._pipe.send(number, None)
        if not ended.is_set():
            raise RuntimeError("A worker stopped in the middle of a drawing.")


class Crew:
    """This process and its workers. Each order goes to whichever has the fewest."""

    def __init__(self, most_workers: int = min((os.cpu_count() or 1) - 1, MOST_WORKERS)) -> None:
        self.workers: list[Worker] = []
        self._most_workers = most_workers
        self._under_way: list[Callable[[Order, Publish], Awaitable[None]]] = []

    async def draw(self, order: Order, publish: Publish) -> None:
        places: list[Callable[[Order, Publish], Awaitable[None]]] = [drawing.draw]
        if len(self._under_way) >= CROWDED:
            self.workers = [worker for worker in self.workers if worker.process.poll() is None]
            self.workers += [Worker() for _ in range(self._most_workers - len(self.workers))]
            places += [worker.draw for worker in self.workers if worker.ready]
        place = min(places, key=self._under_way.count)
        self._under_way.append(place)
        try:
            await place(order, publish)
        finally:
            self._under_way.remove(place)


async def _work(reading: IO[bytes], writing: IO[bytes]) -> None:
    tasks: dict[int, asyncio.Task[None]] = {}

    def end(number: int, task: asyncio.Task[None]) -> None:
        del tasks[number]
        pipe.send(number, None)

    def receive(number: int, order: Order | None) -> None:
        if order:
            tasks[number] = asyncio.create_task(drawing.draw(order, partial(pipe.send, number)))
            tasks[number].add_done_callback(partial(end, number))
        elif number in tasks:
            tasks[number].cancel()

    pipe = Pipe(reading, writing, receive)
    pipe.send(READY, None)
    await pipe.closed.wait()


if __name__ == "__main__":
    threadpool_limits(1)
    # Ctrl+C is for the server, and anything that a library prints must stay out of the pipe.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as pipe_out:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        asyncio.run(_work(sys.stdin.buffer, pipe_out))
