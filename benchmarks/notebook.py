"""A click in a JupyterLab cell, beside the same click in the app."""

import random
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks import page
from benchmarks.report import Row, print_table
from benchmarks.scenes import generated
from playground.scene import Scene, links
from tests.harness.notebooks import Cell, Notebook, jupyterlab
from tests.harness.page import chromium
from tests.harness.server import Server


def _click_empty_space(cell: Cell) -> None:
    cell.click(random.uniform(0.03, 0.97), random.choice([0.03, 0.97]))


def _in_a_cell(browser: Browser, url: str, folder: Path, scene: Scene, cost: str) -> tuple[float, float]:
    """Seconds from running the cell to its first fit, and from a click to the new fit."""
    (folder / "scene.json").write_bytes(links.to_file(scene))
    source = f"import core\nfrom playground import Playground\nPlayground.open('scene.json', cost={cost})"
    notebook = Notebook(browser, url, folder, source)
    notebook.page.add_init_script(path=page.STOPWATCH)
    cell, started = Cell(notebook.page), time.perf_counter()
    notebook.start(0)
    cell.frame.locator('[data-settled="true"]').wait_for()
    opening = time.perf_counter() - started
    click = page.timed(notebook.page.frames[-1], partial(_click_empty_space, cell.settle()))[0]
    notebook.close()
    return opening, click


def measure() -> Iterator[Row]:
    with chromium() as browser, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Server() as server, jupyterlab(sys.executable, folder) as url:
            for count, degree in ((2000, 10), (200, 6)):
                scene = generated("circles", count, degree=degree, lam=0.01)
                tab = page.timed_tab(browser, server.url)
                app = page.clicks(tab, scene)[0]
                tab.close()
                opening, click = _in_a_cell(browser, url, folder, scene, "None")
                yield Row(f"Click to first frame; {count:,} points, degree {degree}", click, app, 0.5, "app")
            yield Row("From running its cell in a new kernel to the first fit", opening)
            _, click = _in_a_cell(browser, url, folder, scene, "core.logistic_cost")
            yield Row(
                "The same click with `cost=`, which takes 1,000 literal steps twice", click, app, None, "app"
            )


if __name__ == "__main__":
    print_table(measure())
