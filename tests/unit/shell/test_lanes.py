import asyncio
from threading import Event
from time import thread_time

import pytest

from playground.shell.lanes import Abandoned, Lane
from playground.training.fitting import unwatched

ENDLESS = 3600
BRIEF = 0.01


class Held:
    """Work that stays in one step until it is let go, then reports its progress and ends."""

    def __init__(self, seconds_of_work=0):
        self.seconds_of_work = seconds_of_work
        self.started, self.let_go, self.reported, self.ended = (Event() for _ in range(4))
        self.outcome = None

    def __call__(self, progress):
        enough = thread_time() + self.seconds_of_work
        while thread_time() < enough:
            pass
        self.started.set()
        self.let_go.wait(60)
        try:
            progress(0.5)
            self.outcome = "finished"
        except Abandoned:
            self.outcome = "abandoned"
        self.ended.set()

    async def start_in(self, lane):
        task = asyncio.create_task(lane.run(self, lambda fraction: fraction and self.reported.set()))
        await until(self.started)
        return task


async def until(event):
    assert await asyncio.to_thread(event.wait, 60)


async def stays_unset(event):
    return not await asyncio.to_thread(event.wait, 0.2)


def test_jobs_run_one_at_a_time_in_order_of_arrival(run):
    async def story():
        lane, first, order = Lane(ENDLESS), Held(), []
        tasks = [await first.start_in(lane)]
        tasks += [
            asyncio.create_task(lane.run(lambda _, n=n: order.append(n), unwatched)) for n in range(100)
        ]
        assert await stays_unset(first.ended) and order == []
        first.let_go.set()
        await asyncio.gather(*tasks)
        return order

    assert run(story()) == list(range(100))


def test_a_job_that_fails_frees_the_lane(run):
    async def story():
        lane = Lane(ENDLESS)
        with pytest.raises(ZeroDivisionError):
            await lane.run(lambda _: 1 / 0, unwatched)
        return await lane.run(lambda _: "next", unwatched)

    assert run(story()) == "next"


def test_an_abandoned_job_stops_at_its_next_report(run):
    async def story():
        work = Held()
        task = await work.start_in(Lane(ENDLESS))
        task.cancel()
        await asyncio.wait([task])
        work.let_go.set()
        await until(work.ended)
        return work.outcome

    assert run(story()) == "abandoned"


def test_a_job_abandoned_in_the_queue_never_starts(run):
    async def story():
        lane, first, ran = Lane(ENDLESS), Held(), []
        await first.start_in(lane)
        abandoned, kept = (
            asyncio.create_task(lane.run(lambda _, name=name: ran.append(name), unwatched))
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
        lane, silent = Lane(BRIEF), Held()
        task = await silent.start_in(lane)
        assert await lane.run(lambda _: "served", unwatched) == "served"
        assert not silent.ended.is_set()
        silent.let_go.set()
        await task
        return silent.outcome

    assert run(story()) == "finished"


def test_a_long_edit_pauses_while_others_wait_and_then_finishes(run):
    async def story():
        lane, long = Lane(BRIEF), Held(seconds_of_work=2 * BRIEF)
        task = await long.start_in(lane)
        # Stands for a steady stream of edits, which keeps the lane from emptying.
        async with lane._take_turn():
            long.let_go.set()
            await until(long.reported)
            assert await stays_unset(long.ended)
        await task
        return long.outcome

    assert run(story()) == "finished"


@pytest.mark.parametrize("outcome", ["finished", "abandoned"])
def test_a_study_pauses_for_an_edit(run, outcome):
    async def story():
        edits, study, edit = Lane(ENDLESS), Held(), Held()
        studying = await study.start_in(Lane(ENDLESS, behind=edits))
        editing = await edit.start_in(edits)
        study.let_go.set()
        await until(study.reported)
        assert await stays_unset(study.ended)
        if outcome == "abandoned":
            studying.cancel()
            await until(study.ended)
        edit.let_go.set()
        await asyncio.wait([editing, studying])
        return study.outcome

    assert run(story()) == outcome
