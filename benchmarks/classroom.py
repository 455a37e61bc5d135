"""A whole class on one server, over loopback: how many it serves, in how much memory, and how fairly."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager
from itertools import count
from typing import Any, TypeVar

import aiohttp
import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from benchmarks import baseline
from benchmarks.classroom_students import BaselineStudent, HeavyStudent, PlaygroundStudent, Student
from benchmarks.report import Row, print_table
from tests.harness.server import Server

SECONDS_BETWEEN_EDITS = 3
EDITS_EACH = 4
SLOWEST_ACCEPTED = 0.5
CLASS_SIZE = 40
MOST_STUDENTS = 320
LONG_RUN_EDITS = 2000
# The fit cache fills during these, and is bounded from then on.
WARM_UP_EDITS = 300
MOST_SECONDS_A_STEP = 240

Kind = TypeVar("Kind", bound=Student)
Result = TypeVar("Result")
Enrol = Callable[[aiohttp.ClientSession, str, int], Kind]
# No two students share a scene, so that none is served from another's cached fit.
_seeds = count(1000)


def _run(step: Coroutine[Any, Any, Result]) -> Result:
    # One BLAS thread, as in the server, so that a fit made here matches to the last bit.
    with threadpool_limits(1):
        return asyncio.run(asyncio.wait_for(step, MOST_SECONDS_A_STEP))


def _connect() -> aiohttp.ClientSession:
    # uvicorn closes a connection that has idled for 5 s. A browser would try again, but aiohttp fails.
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=3))


@asynccontextmanager
async def _seated(server: Server, enrol: Enrol[Kind], size: int) -> AsyncIterator[list[Kind]]:
    async with _connect() as http:
        students = [enrol(http, server.url, next(_seeds)) for _ in range(size)]
        for student in students:
            await student.arrive()
        yield students
        for student in students:
            await student.leave()
    for student in students:
        student.check()


async def _lesson(students: Sequence[Student]) -> list[float]:
    """Each edit's wait, counted from when it was due, so that falling behind cannot hide."""
    start = time.perf_counter()
    offsets = np.random.default_rng(len(students)).uniform(0, SECONDS_BETWEEN_EDITS, len(students))
    waits = []

    async def attend(student: Student, offset: float) -> None:
        for turn in range(EDITS_EACH):
            due = start + offset + turn * SECONDS_BETWEEN_EDITS
            await asyncio.sleep(due - time.perf_counter())
            await student.edit()
            waits.append(time.perf_counter() - due)

    await asyncio.gather(*map(attend, students, offsets))
    return waits


def _percentile(seconds: Sequence[float], percent: int = 95) -> float:
    return float(np.percentile(seconds, percent, method="higher"))


async def _capacity(server: Server, enrol: Enrol[Student], guess: int) -> int:
    """The largest class that was served in time: double until one is not, then halve the gap."""
    served, failed = 0, MOST_STUDENTS + 1
    async with _connect() as http:
        students: list[Student] = []
        size = guess
        while failed - served > max(served // 8, 1):
            while len(students) < size:
                students.append(enrol(http, server.url, next(_seeds)))
                await students[-1].arrive()
            if _percentile(await _lesson(students[:size])) < SLOWEST_ACCEPTED:
                served = size
            else:
                failed = size
            await asyncio.gather(*(student.await_verdict() for student in students))
            size = min(2 * served, MOST_STUDENTS) if failed > MOST_STUDENTS else (served + failed) // 2
        for student in students:
            await student.leave()
    for student in students:
        student.check()
    return served


def _megabytes(server: Server) -> float:
    return float(psutil.Process(server.process.pid).memory_info().rss / 1e6)


async def _usual_class(server: Server) -> list[Row]:
    async with _seated(server, PlaygroundStudent, 1):
        alone = _megabytes(server)
    async with _seated(server, PlaygroundStudent, CLASS_SIZE) as students:
        waits = await _lesson(students)
        await asyncio.gather(*(student.await_verdict() for student in students))
        each = (_megabytes(server) - alone) / CLASS_SIZE
        verdicts = [seconds for student in students for seconds in student.verdict_seconds]

        heavy = HeavyStudent(students[0].http, server.url, next(_seeds))
        burden = asyncio.create_task(heavy.work())
        burdened = await _lesson(students)
        if not burden.cancel():
            burden.result()
    where = f"{CLASS_SIZE} students"
    return [
        Row(f"{where}: edit to picture, median", _percentile(waits, 50)),
        Row(f"{where}: edit to picture, 95th percentile", _percentile(waits), goal=SLOWEST_ACCEPTED),
        Row(f"{where}: edit to verdict, median", _percentile(verdicts, 50)),
        Row(f"{where}: edit to verdict, 95th percentile", _percentile(verdicts)),
        Row(
            f"{where} and one on the worst scene: the others' edits, 95th percentile",
            _percentile(burdened),
            goal=SLOWEST_ACCEPTED,
        ),
        Row("Server memory for each student", each, goal=5, unit="MB"),
    ]


async def _memory_growth(server: Server) -> Row:
    async with _seated(server, PlaygroundStudent, 1) as (student,):

        async def megabytes_after(edits: int) -> float:
            for number in range(edits):
                await student.edit()
                if number % 20 == 0:
                    await student.await_verdict()
            return _megabytes(server)

        before = await megabytes_after(WARM_UP_EDITS)
        growth = await megabytes_after(LONG_RUN_EDITS) - before
    return Row(f"Growth in server memory over {LONG_RUN_EDITS:,} edits", growth, goal=5, unit="MB")


def _students_served() -> Iterator[Row]:
    with Server() as server:
        ours = _run(_capacity(server, PlaygroundStudent, CLASS_SIZE))
    work = f"Students served, 95th percentile under {SLOWEST_ACCEPTED} s"
    yield Row(work, ours, goal=CLASS_SIZE, unit="", more_is_better=True)
    with baseline.server() as server:
        theirs = _run(_capacity(server, BaselineStudent, CLASS_SIZE // 4))
    yield Row("The same, beside the baseline", ours, theirs, 3, "baseline", unit="", more_is_better=True)


def measure() -> Iterator[Row]:
    yield from _students_served()
    with Server() as server:
        yield from _run(_usual_class(server))
        yield _run(_memory_growth(server))


if __name__ == "__main__":
    print_table(measure())
