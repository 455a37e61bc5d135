"""The app through a real browser: edits beside the baseline, playback, drags, lessons and the worst scene."""

import json
import random
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Frame, Page, expect

from benchmarks import baseline
from benchmarks.report import Row, print_table
from benchmarks.scenes import generated, worst_scene
from playground.lessons import LESSONS
from playground.picture import notation
from playground.picture.blocks import to_json
from playground.picture.views import VIEWS
from playground.scene import Scene
from tests.harness.page import Tab, chromium
from tests.harness.server import Server

REVISION = "document.querySelector('[data-testid=stage]').dataset.revision"
BASELINE_TITLE = "document.querySelector('.gtitle')?.textContent"
EDITS = 15
STOPWATCH = Path(__file__).with_name("stopwatch.js")


def timed_tab(browser: Browser, url: str, locale: str = "en") -> Tab:
    tab = Tab(browser, url, locale=locale)
    tab.page.set_default_timeout(180_000)
    tab.page.add_init_script(path=STOPWATCH)
    return tab


def timed(
    page: Page | Frame, act: Callable[[], object], repeats: int = EDITS, probe: str = REVISION
) -> list[float]:
    """Median seconds to the first painted frame, and to the side view's, after one run to warm up."""
    times = []
    for _ in range(repeats + 1):
        page.evaluate("probe => stopwatch.arm(probe)", probe)
        act()
        times.append(page.evaluate("stopwatch.result"))
        time.sleep(random.uniform(0.5, 0.7))
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def _click_empty_space(tab: Tab) -> None:
    """Along the edges, where there are few points to hit."""
    tab.click(random.uniform(0.03, 0.97), random.choice([0.03, 0.97]))


def clicks(tab: Tab, scene: Scene, repeats: int = EDITS) -> list[float]:
    _load(tab, scene).settle()
    return timed(tab.page, partial(_click_empty_space, tab), repeats)


def _load(tab: Tab, scene: Scene) -> Tab:
    """As after a reload, which works for a scene too large for a link."""
    tab.page.goto(tab.url + "_stcore/health")
    kept = json.dumps({"now": {"scene": json.loads(to_json(scene)), "edits": []}})
    tab.page.evaluate("kept => sessionStorage.setItem('logistic-playground home', kept)", kept)
    tab.page.goto(tab.url)
    return tab


def _baseline(browser: Browser) -> tuple[float, float]:
    results = []
    with baseline.server() as server:
        for query, repeats in (("", EDITS), ("?frames=100", 5)):
            tab = timed_tab(browser, server.url)
            tab.page.goto(server.url + query)
            expect(tab.page.locator(".gtitle")).to_have_text("edit 0")
            results.append(timed(tab.page, tab.button("Edit").click, repeats, BASELINE_TITLE)[0])
            tab.close()
    return results[0], results[1]


def edits(browser: Browser, tab: Tab) -> Iterator[Row]:
    still, animated = _baseline(browser)
    scene = generated("circles", 200, degree=6, lam=0.01)
    first, whole = clicks(tab, scene)

    yield Row("Click during playback to first frame; 200 points, degree 6", first, still, 7, "baseline")
    yield Row("The same, to the whole animation and its cost curve", whole, animated, 15, "baseline")
    final, both_figures = clicks(tab, scene.replace(after_edit="final"))
    yield Row("The same, straight to the final fit", final, still, 3, "baseline")
    chinese = timed_tab(browser, tab.url, "zh-CN")
    in_chinese, _ = clicks(chinese, scene.replace(after_edit="final"))
    chinese.close()
    yield Row("The same, in Chinese", in_chinese, final, peer_name="in English")
    for slug, lesson in LESSONS.items():
        seconds, control = max(_lesson_controls(tab.open(path=slug).press("Go to the challenge")))
        work = f"{lesson.title}, to both figures: its slowest control, {control}"
        yield Row(work, seconds, both_figures, 0.5, "playground edit")


def _lesson_controls(tab: Tab) -> Iterator[tuple[float, str]]:
    """Every slider, in each of the lesson's examples."""
    for example in tab.stage.locator(".lp-model .lp-joined button").all_inner_texts() or [""]:
        if example:
            tab.press(example)
        for slider in tab.stage.locator(".lp-slider input:enabled").all():
            at_end = slider.input_value() == slider.get_attribute("max")
            keys = cycle(["ArrowLeft", "ArrowRight"] if at_end else ["ArrowRight", "ArrowLeft"])
            slider.focus()
            name = f"{slider.get_attribute('aria-label')} in “{example}”".removesuffix(" in “”")
            yield timed(tab.page, partial(_press_next, tab, keys), 3)[1], name


def _press_next(tab: Tab, keys: Iterator[str]) -> None:
    tab.page.keyboard.press(next(keys))


def optimizers(tab: Tab) -> Iterator[Row]:
    for name, title in notation.OPTIMIZERS.items():
        times = [
            clicks(tab, generated("moons", 400, degree=12, lam=lam, optimizer=name), 3)[0]
            for lam in (0, 1e-3)
        ]
        yield Row(
            f"Click with {title}; 400 points, degree 12, the slower of λ = 0 and 0.001", max(times), goal=0.5
        )


def playback(tab: Tab) -> Iterator[Row]:
    tab.page.goto("about:blank")
    empty = tab.page.evaluate("stopwatch.frameRate(2)")
    for title, name, count in (
        ("2 classes", "moons", 200),
        ("4 classes", "weather", 200),
        ("2,000 points", "circles", 2000),
    ):
        _load(tab, generated(name, count, degree=6, lam=1e-3, after_edit="final")).settle()
        tab.button("Play").click()
        rate = tab.page.evaluate("stopwatch.frameRate(3)")
        yield Row(f"Playback, {title}", rate, empty, 0.9, "empty page", "frames/s", more_is_better=True)


def drags(tab: Tab) -> Iterator[Row]:
    _load(tab, generated("circles", 200, degree=6, lam=0.01)).settle()
    box = tab.slider("λ").bounding_box()
    assert box
    middle = box["y"] + box["height"] / 2
    paths = {
        "λ": [(box["x"] + box["width"] * (0.9 - 0.01 * step), middle) for step in range(60)],
        "a point": [tab.at(0.04 + 0.012 * step, 0.04 + 0.01 * step) for step in range(60)],
    }
    for name, path in paths.items():
        tab.page.mouse.move(*path[0])
        tab.page.evaluate("stopwatch.watchDrag()")
        tab.page.mouse.down()
        for spot in path:
            tab.page.mouse.move(*spot)
            time.sleep(0.016)
        tab.page.mouse.up()
        drawn = tab.page.evaluate("stopwatch.result")
        during = [moment for moment in drawn if moment < 0]
        yield Row(
            f"Dragging {name}: fits drawn before release",
            len(during) / -during[0],
            unit="a second",
            more_is_better=True,
        )
        yield Row(f"Dragging {name}: fits drawn after release", len(drawn) - len(during), goal=2, unit="")


def _wall(act: Callable[[], Any]) -> float:
    start = time.perf_counter()
    act()
    return time.perf_counter() - start


def views(tab: Tab) -> Iterator[Row]:
    for view, extra in VIEWS.items():
        if view == "columns":
            continue  # It needs a table, and is timed with the reader.
        scene = generated(
            "weather" if view == "classes" else "moons", 100, degree=6, lam=1e-3, after_edit="final"
        )
        _load(tab, scene.replace(view=view)).settle()
        tab.slider("λ").focus()
        times = [_wall(partial(_nudge_and_wait, tab)) for _ in range(3)]
        yield Row(f"Change of λ to verdict and view: {extra.title}; 100 points", statistics.median(times))


def _nudge_and_wait(tab: Tab) -> None:
    tab.page.keyboard.press("ArrowRight")
    tab.page.wait_for_function("!document.querySelector('[data-settled=false], [data-slot][aria-busy=true]')")


def worst(tab: Tab) -> Iterator[Row]:
    name = "50,000 points, degree 12, 8 classes"
    _load(tab, worst_scene())
    yield Row(f"Opening {name}", _wall(lambda: tab.page.wait_for_selector('[data-fitted-points="50000"]')))
    yield Row(
        "Its verdict, after that",
        _wall(lambda: tab.page.wait_for_selector('[data-slot="verdict"][aria-busy="false"]')),
    )
    tab.slider("λ").focus()
    yield Row("A change of λ there", timed(tab.page, partial(tab.page.keyboard.press, "ArrowRight"), 1)[0])
    tab.page.keyboard.press("ArrowRight")
    time.sleep(0.6)
    tab.slider("Degree").focus()
    tab.page.evaluate("probe => stopwatch.arm(probe)", REVISION)
    tab.page.keyboard.press("Home")
    yield Row("Going to degree 1 in the middle of that fit", tab.page.evaluate("stopwatch.result")[0])


def measure() -> Iterator[Row]:
    started = time.perf_counter()
    with Server() as server:
        yield Row("Start-up, until the server answers", time.perf_counter() - started)
        with chromium() as browser:
            tab = timed_tab(browser, server.url)
            yield from edits(browser, tab)
            for part in (playback, drags, optimizers, views, worst):
                yield from part(tab)


if __name__ == "__main__":
    print_table(measure())
