"""A whole class on one server, over loopback: how many it serves, in how much memory, and how fairly."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Any, NamedTuple

import aiohttp
import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from benchmarks import baseline
from benchmarks.classroom_students import BaselineStudent, HeavyStudent, PlaygroundStudent, Student, long_run
from benchmarks.report import Row, print_table
from tests.harness.server import Server

SECONDS_BETWEEN_EDITS = 3
EDITS_EACH = 6
SLOWEST_PICTURE, SLOWEST_VERDICT = 0.3, 1
SLOWEST_BESIDE_LONG_RUNS = 0.5
CLASS_SIZE, FULL_HALL, LONG_RUNS = 40, 150, 100
MOST_STUDENTS = 320
LONG_RUN_EDITS = 2000
# The fit cache fills during these, and is bounded from then on.
WARM_UP_EDITS = 300
MOST_SECONDS_A_STEP = 240

type Enrol[Kind] = Callable[[aiohttp.ClientSession, str, int], Kind]
# No two students share a scene, so that none is served from another's cached fit.
_seeds = count(1000)


def _run[Result](step: Coroutine[Any, Any, Result]) -> Result:
    # One BLAS thread, as in the server, so that a fit made here matches to the last bit.
    with threadpool_limits(1):
        return asyncio.run(asyncio.wait_for(step, MOST_SECONDS_A_STEP))


def _connect() -> aiohttp.ClientSession:
    # uvicorn closes a connection that has idled for 5 s. A browser would try again, but aiohttp fails.
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=3))


@asynccontextmanager
async def _seated[Kind: Student](server: Server, enrol: Enrol[Kind], size: int) -> AsyncIterator[list[Kind]]:
    async with _connect() as http:
        students = [enrol(http, server.url, next(_seeds)) for _ in range(size)]
        for student in students:
            await student.arrive()
        yield students
        for student in students:
            await student.leave()
    for student in students:
        student.check()


class Waits(NamedTuple):
    pictures: list[float]
    verdicts: list[float]

    def in_time(self) -> bool:
        return _percentile(self.pictures) <= SLOWEST_PICTURE and _percentile(self.verdicts) <= SLOWEST_VERDICT


async def _waits(student: Student, step: Awaitable[None], due: float, waits: Waits) -> None:
    """Counted from when the step was due, so that falling behind cannot hide."""
    await step
    waits.pictures.append(time.perf_counter() - due)
    # The next edit does not wait for a verdict, which then never comes.
    with suppress(TimeoutError):
        await asyncio.wait_for(student.await_verdict(), due + SECONDS_BETWEEN_EDITS - time.perf_counter())
    waits.verdicts.append(time.perf_counter() - due)


async def _lesson(students: Sequence[Student], edits: int = EDITS_EACH) -> Waits:
    start, waits = time.perf_counter(), Waits([], [])
    offsets = np.random.default_rng(len(students)).uniform(0, SECONDS_BETWEEN_EDITS, len(students))

    async def attend(student: Student, offset: float) -> None:
        for turn in range(edits):
            due = start + offset + turn * SECONDS_BETWEEN_EDITS
            await asyncio.sleep(due - time.perf_counter())
            await _waits(student, student.edit(), due, waits)

    await asyncio.gather(*map(attend, students, offsets, strict=True))
    return waits


def _percentile(seconds: Sequence[float], percent: int = 95) -> float:
    return float(np.percentile(seconds, percent, method="higher"))


async def _capacity(server: Server, enrol: Enrol[Student], guess: int) -> int:
    """The largest class that was served in time: double until one is not, then halve the gap."""
    served, failed = 0, MOST_STUDENTS + 1
    async with _connect() as http:
        students: list[Student] = []
        size = guess
        while failed - served > max(served // 12, 1):
            while len(students) < size:
                students.append(enrol(http, server.url, next(_seeds)))
                await students[-1].arrive()
            if (await _lesson(students[:size])).in_time():
                served = size
            else:
                failed = size
            size = min(2 * served, MOST_STUDENTS) if failed > MOST_STUDENTS else (served + failed) // 2
        for student in students:
            await student.leave()
    for student in students:
        student.check()
    return served


def _megabytes(server: Server) -> float:
    return float(psutil.Process(server.process.pid).memory_info().rss / 1e6)


def _rows(where: str, waits: Waits) -> list[Row]:
    return [
        Row(f"{where}: picture, median", _percentile(waits.pictures, 50)),
        Row(f"{where}: picture, 95th percentile", _percentile(waits.pictures), goal=SLOWEST_PICTURE),
        Row(f"{where}: verdict, median", _percentile(waits.verdicts, 50)),
        Row(f"{where}: verdict, 95th percentile", _percentile(waits.verdicts), goal=SLOWEST_VERDICT),
    ]


async def _beside(students: Sequence[Student], burdens: Sequence[Awaitable[None]], what: str) -> list[Row]:
    """One lesson starts with the burdens, and another follows it. None of them may fail."""
    tasks = list(map(asyncio.ensure_future, burdens))
    first, later = await _lesson(students, edits=1), await _lesson(students)
    for task in tasks:
        if not task.cancel():
            task.result()
    work = f"{len(students)} students beside {what}: picture, 95th percentile"
    return [
        Row(work, _percentile(later.pictures), goal=SLOWEST_BESIDE_LONG_RUNS),
        Row(f"The same, in the {SECONDS_BETWEEN_EDITS} s after they start", _percentile(first.pictures)),
    ]


async def _usual_class(server: Server) -> list[Row]:
    async with _seated(server, PlaygroundStudent, 1):
        alone = _megabytes(server)
    async with _seated(server, PlaygroundStudent, CLASS_SIZE) as students:
        rows = _rows(f"{CLASS_SIZE} students", await _lesson(students))
        rows.append(
            Row("Server memory for each", (_megabytes(server) - alone) / CLASS_SIZE, goal=5, unit="MB")
        )
        http, url = students[0].http, server.url
        rows += await _beside(students, [HeavyStudent(http, url, next(_seeds)).work()], "the worst scene")
        for what, seeds in (("equal", [0] * LONG_RUNS), ("different", range(LONG_RUNS))):
            runs = [PlaygroundStudent(http, url, seed).open_link(long_run(seed)) for seed in seeds]
            rows += await _beside(students, runs, f"{LONG_RUNS} {what} runs of a million steps")
    return rows


async def _full_hall(server: Server) -> list[Row]:
    async with _seated(server, PlaygroundStudent, FULL_HALL) as students:
        rows = _rows(f"{FULL_HALL} students", await _lesson(students))
        shared, start, waits = students[0].scene.replace(lam=0.02), time.perf_counter(), Waits([], [])
        await asyncio.gather(*(_waits(each, each.open_link(shared), start, waits) for each in students))
        rows += _rows("They all open one link in their tabs", waits)
    async with _connect() as http:
        students = [PlaygroundStudent(http, server.url, 0) for _ in range(FULL_HALL)]
        shared, start, waits = shared.replace(lam=0.03), time.perf_counter(), Waits([], [])
        await asyncio.gather(*(_waits(each, each.arrive_by(shared), start, waits) for each in students))
        await asyncio.gather(*(each.leave() for each in students))
    return [*rows, *_rows("They all open one link in new tabs", waits)]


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
        ours = _run(_capacity(server, PlaygroundStudent, FULL_HALL))
    work = f"Students served a picture in {SLOWEST_PICTURE} s and a verdict in {SLOWEST_VERDICT} s"
    yield Row(work, ours, goal=FULL_HALL, unit="", more_is_better=True)
    with baseline.server() as server:
        theirs = _run(_capacity(server, BaselineStudent, CLASS_SIZE // 4))
    yield Row("The same, beside the baseline", ours, theirs, 3, "baseline", unit="", more_is_better=True)


def measure() -> Iterator[Row]:
    yield from _students_served()
    with Server() as server:
        yield from _run(_usual_class(server))
        yield from _run(_full_hall(server))
        yield _run(_memory_growth(server))


if __name__ == "__main__":
    print_table(measure())
