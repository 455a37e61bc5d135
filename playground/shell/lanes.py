"""Sharing one processor among a class: edits first, studies after, and nobody's long job in the way.

Python threads take turns anyway, so jobs queue for a lane and run one at a time, which is fastest. A job that
outstays its turn leaves the lane and carries on only while no edit is waiting.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from threading import Event
from time import monotonic, thread_time
from typing import TypeVar

from core.arrays import Progress
from playground.training.fitting import Checkpoint

Result = TypeVar("Result")

# How soon a paused job notices that it was abandoned.
GLANCE_SECONDS = 0.05


class Abandoned(Exception):
    """Nobody is waiting for this job any more."""


class Lane:
    """A queue of jobs. Those of a lane that is `behind` another pause while that one has any."""

    def __init__(self, turn_seconds: float, behind: "Lane | None" = None) -> None:
        self._turn_seconds = turn_seconds
        self._ahead = behind or self
        self._turn = asyncio.Lock()
        self._jobs = 0
        self._empty = Event()
        self._empty.set()
        self._threads = ThreadPoolExecutor(max_workers=64)

    async def run(self, work: Callable[[Checkpoint], Result], progress: Progress) -> Result:
        """Do the work in a thread. Cancelling this stops it at its next checkpoint."""
        job = _Job(progress, self._ahead._empty, self._turn_seconds if self._ahead is self else 0)
        async with AsyncExitStack() as cleanup:
            async with self._take_turn():
                future = asyncio.get_running_loop().run_in_executor(self._threads, job.run, work)
                cleanup.callback(future.cancel)
                cleanup.callback(job.abandoned.set)
                # The clock is kept here, because a large fit can go a long time between reports.
                ends = monotonic() + self._turn_seconds
                while not future.done():
                    # Waiting for another lane does not use up the turn.
                    left = ends + (0 if self._ahead is self else job.seconds_paused) - monotonic()
                    if left <= 0:
                        break
                    await asyncio.wait([future], timeout=left)
            return await future

    @asynccontextmanager
    async def _take_turn(self) -> AsyncIterator[None]:
        self._jobs += 1
        self._empty.clear()
        try:
            async with self._turn:
                yield
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._empty.set()


class _Job:
    """Gives the work a checkpoint, where it reports its progress, and pauses or is stopped."""

    def __init__(self, progress: Progress, way_is_clear: Event, seconds_unhindered: float) -> None:
        self._progress = progress
        self._way_is_clear = way_is_clear
        self._seconds_unhindered = seconds_unhindered
        self.seconds_paused = 0.0
        self.abandoned = Event()

    def run(self, work: Callable[[Checkpoint], Result]) -> Result:
        # Processor time, so that a short edit is not taken for a long one when the machine is busy.
        self._gives_way_from = thread_time() + self._seconds_unhindered
        self._checkpoint(0)
        return work(self._checkpoint)

    def _checkpoint(self, fraction: float) -> None:
        self._progress(fraction)
        while not self.abandoned.is_set():
            if self._way_is_clear.is_set() or thread_time() < self._gives_way_from:
                return
            paused = monotonic()
            self._way_is_clear.wait(GLANCE_SECONDS)
            self.seconds_paused += monotonic() - paused
        raise Abandoned
