"""Sharing one processor among a class: whoever has had the least of it goes first.

Python's threads cannot run at once anyway, so one job runs and the others wait at their checkpoints. A short
job therefore never queues behind long ones, however many of those there are.
"""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from time import monotonic, sleep

from core import language
from playground.training.fitting import Checkpoint

REVIEW_SECONDS = 0.01
# A job drops a rank after this long, and again each time that its total doubles. Equals go in order of
# arrival, which finishes most of them sooner than swapping would.
FIRST_RANK_SECONDS = 0.04
# A job whose progress forecasts a long run drops at once, as if it had already had a while.
LONG_RUN_SECONDS, A_WHILE_SECONDS = 5, 0.6
# NumPy drops and retakes Python's lock so fast that the server's own thread can wait most of a second for it.
# So a job that has gone on for a while really lets go of it, this often and for this long.
REST_EVERY_SECONDS, REST_SECONDS = 0.002, 0.00005
MOST_LARGE_JOBS = 8  # A paused one keeps its matrices, of up to a few hundred megabytes.
MOST_THREADS = 10_000  # A waiting job keeps its thread, so these must not run out.


class Abandoned(Exception):
    """Nobody is waiting for this job any more."""


class Job:
    def __init__(self, handicap: float = 0, large: bool = False) -> None:
        """`handicap` is in seconds, and puts it behind the jobs that have had less."""
        self.handicap, self.large = handicap, large
        self.seconds = self.fraction = 0.0
        self.may_start, self.may_run = asyncio.Event(), Event()
        self.abandoned = False
        self.language = language.current()
        self._next_rest = math.inf

    def do[Result](self, work: Callable[[Checkpoint], Result]) -> Result:
        self._next_rest = monotonic() + FIRST_RANK_SECONDS
        with language.speaking(self.language):
            return work(self.checkpoint)

    def checkpoint(self, fraction: float) -> None:
        self.fraction = fraction
        if monotonic() > self._next_rest:
            sleep(REST_SECONDS)
            self._next_rest = monotonic() + REST_EVERY_SECONDS
        if not self.may_run.is_set():
            self.may_run.wait()
        if self.abandoned:
            raise Abandoned

    def rank(self) -> int:
        looks_long = 0 < self.fraction < self.seconds / LONG_RUN_SECONDS
        had = self.handicap + self.seconds + A_WHILE_SECONDS * looks_long
        return int(math.log2(1 + had / FIRST_RANK_SECONDS))


class Turns:
    loop: asyncio.AbstractEventLoop  # The server's, once it has started.

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._running: Job | None = None
        self._since = 0.0
        self._review: asyncio.TimerHandle | None = None
        self._threads = ThreadPoolExecutor(MOST_THREADS)

    async def run[Result](self, job: Job, work: Callable[[Checkpoint], Result]) -> Result:
        """Do the work in a thread. Cancelling this stops it at its next checkpoint."""
        self._jobs.append(job)
        self._choose()
        try:
            await job.may_start.wait()
            return await asyncio.get_running_loop().run_in_executor(self._threads, job.do, work)
        finally:
            self._jobs.remove(job)
            self._choose()
            job.abandoned = True
            job.may_run.set()

    def submit[Result](self, job: Job, work: Callable[[Checkpoint], Result]) -> Future[Result]:
        """As `run`, for a caller in another thread."""
        return asyncio.run_coroutine_threadsafe(self.run(job, work), self.loop)

    def _choose(self) -> None:
        """The clock is kept here and not in the jobs, because a large fit can go long without a report."""
        now, last = monotonic(), self._running
        if last:
            last.seconds += now - self._since
        room = sum(job.large and job.may_start.is_set() for job in self._jobs) < MOST_LARGE_JOBS
        able = [job for job in self._jobs if room or not job.large or job.may_start.is_set()]
        self._running, self._since = min(able, key=Job.rank, default=None), now
        if last and last is not self._running:
            last.may_run.clear()
        if self._running:
            self._running.may_start.set()
            self._running.may_run.set()
        if self._review:
            self._review.cancel()
        if len(self._jobs) > 1:
            self._review = asyncio.get_running_loop().call_later(REVIEW_SECONDS, self._choose)
