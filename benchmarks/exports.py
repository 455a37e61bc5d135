"""Each way of taking a scene away, through Python and through the page, on a small and a large one."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.page import timed, timed_tab
from benchmarks.report import Row, print_table, seconds
from benchmarks.scenes import generated, worst_scene
from playground.exports import latex, script, table
from playground.scene import Scene, links
from playground.training import fitting
from playground.training.fitting import Fit
from tests.harness.page import chromium, download, menu
from tests.harness.server import Server

IN_PYTHON: dict[str, Callable[[Fit], object]] = {
    "scene file, written and read": lambda fit: links.from_file(links.to_file(fit.scene)),
    "CSV": lambda fit: table.csv(fit.scene),
    "LaTeX": latex.formula_of,
    "script": script.with_sklearn,
}
HANDOUT = "Live handout (HTML)"
# Each with its most seconds and megabytes.
BUTTONS = {
    "Figure (PNG)": (None, None),
    "Figure (SVG)": (None, None),
    "Animation (GIF)": (10, 3),
    HANDOUT: (10, 5),
}
TWO_FRAMES = 2 / 60


def _through_the_page(browser: Browser, url: str, name: str, scene: Scene) -> Iterator[Row]:
    tab = timed_tab(browser, url).open(scene.replace(after_edit="final"))
    menu(tab, "Share", "Export")
    tab.button(HANDOUT).wait_for()
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "saved.html"
        for button, (most_seconds, most_megabytes) in BUTTONS.items():
            start = time.perf_counter()
            download(tab, button).save_as(saved)
            yield Row(f"{button}; {name}", time.perf_counter() - start, goal=most_seconds)
            yield Row("Its size", saved.stat().st_size / 1e6, goal=most_megabytes, unit="MB")
        tab.page.goto(saved.as_uri())
    slider, keys = tab.finish_playback().slider("Degree"), cycle(["ArrowLeft", "ArrowRight"])
    boundary, _ = timed(tab.page, lambda: slider.press(next(keys)))
    yield Row("A move of its slider, to the painted boundary", boundary, goal=TWO_FRAMES)
    tab.close()


def measure() -> Iterator[Row]:
    for scene in (generated("moons", 200, degree=6, lam=0.01), worst_scene()):
        fit = fitting.fit(scene)
        for name, export in IN_PYTHON.items():
            yield Row(
                f"Export: {name}; {len(fit.training):,} points", seconds(partial(export, fit), repeats=3)
            )
    scenes = {
        "100 points, two classes": generated("moons", 100, degree=6, lam=0.01),
        "100 points, softmax on four": generated("weather", 100, degree=3, lam=0.01, multiclass="softmax"),
        "2,000 points": generated("moons", 2000, degree=6, lam=0.01),
    }
    with Server() as server, chromium() as browser:
        for name, scene in scenes.items():
            yield from _through_the_page(browser, server.url, name, scene)


if __name__ == "__main__":
    print_table(measure())
