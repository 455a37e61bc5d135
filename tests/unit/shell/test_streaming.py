"""Sharing one drawing among those who ask for it, and sharing the drawings among processes."""

import asyncio
import json
from threading import Event

import psutil
import pytest

import core
from playground.answer import Ask, Order
from playground.scene import links
from playground.shell import drawing, streaming, workers
from tests.harness.scenes import generated

ENDLESS = generated("moons", degree=10, max_iter=1_000_000, fast_forward=False)


async def kinds(ask):
    return [kind async for line in streaming.stream(ask) for kind in json.loads(line) if kind != "progress"]


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def test_equal_scenes_are_fitted_once_however_they_arrive_and_whoever_leaves(run, monkeypatch):
    fits, let_go, real = [], Event(), core.fit_classifier

    def held(*args, **options):
        fits.append(1)
        let_go.wait(60)
        return real(*args, **options)

    monkeypatch.setattr(core, "fit_classifier", held)
    scene = generated("xor", degree=2, lam=0.0123)
    by_link = Ask(edits=[{"op": "open_link", "link": links.to_link(scene)}])

    async def story():
        first = asyncio.create_task(kinds(by_link))
        await until(lambda: fits)
        asks = [by_link, Ask(scene=scene.model_dump(mode="json"))] * 10
        others = [asyncio.create_task(kinds(ask)) for ask in asks]
        await until(lambda: [len(each.listeners) for each in streaming._under_way.values()] == [21])
        first.cancel()
        await asyncio.wait([first])
        let_go.set()
        return await asyncio.gather(*others)

    assert run(story()) == [["edited", "picture", "update", "update"]] * 20
    assert len(fits) == 1
    assert not streaming._under_way


@pytest.fixture
def crew():
    made = workers.Crew(most_workers=1)
    yield made
    for worker in made.workers:
        worker.process.kill()
        worker.process.wait()


async def crowd(crew):
    """Endless drawings, until a worker is ready."""
    order = Order("home", links.to_file(ENDLESS), False, "")
    tasks = [asyncio.create_task(crew.draw(order, lambda line: None)) for _ in range(workers.CROWDED + 1)]
    await asyncio.sleep(0)
    await until(lambda: crew.workers and crew.workers[0].ready)
    return tasks


def test_a_lone_user_starts_no_worker(run, crew):
    lines = []
    run(crew.draw(Order("home", links.to_file(generated("moons")), True, ""), lines.append))
    assert lines[-1].kind == "picture"
    assert crew.workers == []


def test_a_worker_draws_what_the_server_would(run, crew):
    order = Order("home", links.to_file(generated("weather", degree=2, lam=0.1)), False, "")

    async def story():
        here, there = [], []
        await drawing.draw(order, here.append)
        await crowd(crew)
        await crew.workers[0].draw(order, there.append)
        return [[line.kind for line in lines if line.kind != "progress"] for lines in (here, there)], [
            lines[-2:] for lines in (here, there)
        ]

    (here, there), (verdict_here, verdict_there) = run(story())
    assert here == there == ["picture", "update", "update"]
    assert verdict_here == verdict_there


def test_a_worker_rests_once_its_drawing_is_cancelled_and_is_replaced_if_it_dies(run, crew):
    order = Order("home", links.to_file(ENDLESS), False, "")

    async def story():
        await crowd(crew)
        first, heard = crew.workers[0], []
        process = psutil.Process(first.process.pid)
        task = asyncio.create_task(crew.draw(order, heard.append))
        await until(lambda: heard)
        assert await asyncio.to_thread(process.cpu_percent, 0.5) > 5
        task.cancel()
        await asyncio.sleep(0.5)
        assert await asyncio.to_thread(process.cpu_percent, 0.5) < 5

        task = asyncio.create_task(crew.draw(order, heard.append))
        await asyncio.sleep(0)
        process.kill()
        with pytest.raises(RuntimeError, match="worker stopped"):
            await task
        first.process.wait()
        await crowd(crew)
        return crew.workers[0] is not first

    assert run(story())


def test_a_worker_ends_with_its_server(run, crew):
    async def story():
        await crowd(crew)
        worker = crew.workers[0]
        heard = []
        task = asyncio.create_task(
            worker.draw(Order("home", links.to_file(ENDLESS), False, ""), heard.append)
        )
        await until(lambda: heard)
        worker.process.stdin.close()
        await asyncio.gather(task, return_exceptions=True)
        return await asyncio.to_thread(worker.process.wait)

    assert run(story()) == 0
