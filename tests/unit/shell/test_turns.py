import asyncio
from threading import Event

import pytest

from playground.shell import turns
from playground.shell.turns import Abandoned, Job, Turns


class Held:
    """Work that stays in one step until it is let go, then reports its progress and ends."""

    def __init__(self):
        self.started, self.let_go, self.ended = (Event() for _ in range(3))
        self.outcome = None

    def __call__(self, checkpoint):
        self.started.set()
        self.let_go.wait(60)
        try:
            checkpoint(0.5)
            self.outcome = "finished"
        except Abandoned:
            self.outcome = "abandoned"
        self.ended.set()

    async def start_in(self, queue, handicap=0):
        task = asyncio.create_task(queue.run(Job(handicap), self))
        await until(self.started)
        return task


@pytest.fixture
def patient(monkeypatch):
    """No job drops a rank, however slow the machine."""
    monkeypatch.setattr(turns, "FIRST_RANK_SECONDS", 3600)


async def until(event):
    assert await asyncio.to_thread(event.wait, 60)


async def stays_unset(event):
    return not await asyncio.to_thread(event.wait, 0.2)


def test_short_jobs_run_one_at_a_time_in_order_of_arrival(run, patient):
    async def story():
        queue, first, order = Turns(), Held(), []
        tasks = [await first.start_in(queue)]
        tasks += [asyncio.create_task(queue.run(Job(), lambda _, n=n: order.append(n))) for n in range(100)]
        assert await stays_unset(first.ended) and order == []
        first.let_go.set()
        await asyncio.gather(*tasks)
        return order

    assert run(story()) == list(range(100))


def test_a_job_that_fails_gives_up_its_turn(run, patient):
    async def story():
        queue = Turns()
        with pytest.raises(ZeroDivisionError):
            await queue.run(Job(), lambda _: 1 / 0)
        return await queue.run(Job(), lambda _: "next")

    assert run(story()) == "next"


def test_a_job_abandoned_in_the_queue_never_starts(run, patient):
    async def story():
        queue, first, ran = Turns(), Held(), []
        await first.start_in(queue)
        abandoned, kept = (
            asyncio.create_task(queue.run(Job(), lambda _, name=name: ran.append(name)))
            for name in ("abandoned", "kept")
        )
        await asyncio.sleep(0)
        abandoned.cancel()
        first.let_go.set()
        await kept
        return ran

    assert run(story()) == ["kept"]


def test_a_long_job_loses_its_turn_even_if_it_never_reports(run):
    async def story():
        queue, silent = Turns(), Held()
        task = await silent.start_in(queue)
        assert await queue.run(Job(), lambda _: "served") == "served"
        assert not silent.ended.is_set()
        silent.let_go.set()
        await task
        return silent.outcome

    assert run(story()) == "finished"


@pytest.mark.parametrize("outcome", ["finished", "abandoned"])
def test_a_job_pauses_for_one_that_has_had_less(run, patient, outcome):
    async def story():
        queue, study, edit = Turns(), Held(), Held()
        studying = await study.start_in(queue, handicap=10_000)
        editing = await edit.start_in(queue)
        study.let_go.set()
        assert await stays_unset(study.ended)
        if outcome == "abandoned":
            studying.cancel()
            await until(study.ended)
        edit.let_go.set()
        await asyncio.wait([editing, studying])
        return study.outcome

    assert run(story()) == outcome


def test_a_short_job_is_done_while_a_hundred_endless_ones_are_going(run):
    async def story():
        queue, started = Turns(), []

        def endless(checkpoint):
            started.append(1)
            while True:
                checkpoint(1e-9)
                Event().wait(0.001)

        tasks = [asyncio.create_task(queue.run(Job(), endless)) for _ in range(100)]
        while len(started) < 100:
            await asyncio.sleep(0.05)
        answer = await queue.run(Job(), lambda _: "served")
        assert all(task.cancel() for task in tasks)
        return answer

    assert run(story()) == "served"


def test_only_a_few_large_jobs_hold_their_memory_at_once_and_small_ones_pass_them(run):
    async def story():
        queue, held = Turns(), [Held() for _ in range(turns.MOST_LARGE_JOBS + 1)]
        tasks = [asyncio.create_task(queue.run(Job(large=True), each)) for each in held]
        await until(held[-2].started)
        assert await queue.run(Job(), lambda _: "served") == "served"
        assert await stays_unset(held[-1].started)
        for each in held:
            each.let_go.set()
        await asyncio.gather(*tasks)
        return held[-1].outcome

    assert run(story()) == "finished"


def test_a_job_that_forecasts_a_long_run_drops_behind_the_studies():
    long, short, study = Job(), Job(), Job(handicap=0.12)
    long.seconds = short.seconds = 0.01
    long.fraction, short.fraction = 0.0004, 0.1
    assert short.rank() < study.rank() < long.rank()
