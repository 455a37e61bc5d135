"""Real JupyterLab and marimo servers on loopback, and a playground in one of their cells."""

import json
import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil
from playwright.sync_api import Browser, Locator, Page, Route, expect

from tests.harness.page import Tab
from tests.harness.server import free_port, wait_until_healthy

FRAME = 'iframe[title="Logistic regression playground"]'


@contextmanager
def _serve(command: Sequence[str | Path], folder: Path, health: str) -> Iterator[str]:
    """The folder stands in for the home, so that nobody's own settings are read or changed."""
    port = free_port()
    url = f"http://localhost:{port}/"
    keep = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "XDG_", "JUPYTER"))
    }
    path = f"{Path(command[0]).parent}{os.pathsep}{os.environ['PATH']}"
    environment = keep | {"HOME": str(folder), "PATH": path, "MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
    with (folder / "log").open("ab") as log:
        process = subprocess.Popen(
            [*command, f"--port={port}"], cwd=folder, env=environment, stdout=log, stderr=subprocess.STDOUT
        )
    try:
        if not wait_until_healthy(url, process, health):
            raise RuntimeError(f"The server did not start:\n{(folder / 'log').read_text()}")
        yield url
    finally:
        for each in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.kill()
        process.wait()


@contextmanager
def jupyterlab(python: str | Path, folder: Path) -> Iterator[str]:
    settings = folder / ".jupyter/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    flags = [
        "--no-browser",
        "--allow-root",
        "--IdentityProvider.token=",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with _serve([python, "-m", "jupyterlab", *flags], folder, "api") as url:
        yield url


@contextmanager
def marimo(python: str | Path, folder: Path, source: str) -> Iterator[str]:
    (folder / "notebook.py").write_text(source, encoding="utf-8")
    (folder / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true\n")
    with _serve(
        [python, "-m", "marimo", "edit", "notebook.py", "--headless", "--no-token"], folder, "health"
    ) as url:
        yield url


class Cell:
    """One playground, in its frame."""

    def __init__(self, page: Page, index: int = 0) -> None:
        self.page, self.element = page, page.locator(FRAME).nth(index)
        self.frame = self.element.content_frame
        self.stage, self.plot, self.verdict = map(self.frame.get_by_test_id, ("stage", "plot", "verdict"))

    def settle(self) -> Self:
        expect(self.stage).to_have_attribute("data-settled", "true")
        expect(self.stage.locator('[aria-busy="true"]')).to_have_count(0)
        return self

    def button(self, name: str) -> Locator:
        return self.frame.get_by_role("button", name=name, exact=True)

    def slider(self, name: str) -> Locator:
        return self.frame.get_by_role("slider", name=name, exact=True)

    def click(self, across: float, up: float) -> None:
        box = self.plot.bounding_box()
        assert box, "the plot is not on the page"
        self.plot.click(position={"x": across * box["width"], "y": (1 - up) * box["height"]})

    def shows(self, points: int) -> None:
        expect(self.stage).to_have_attribute("data-fitted-points", str(points))


class OfflineTab(Tab):
    """Only the notebook's own server answers. Whatever else is asked for is listed in `outside`."""

    def __init__(self, browser: Browser, url: str) -> None:
        super().__init__(browser, url, more=False)
        self.outside: list[str] = []
        self.page.context.route(re.compile(f"^(?!{re.escape(url)})http"), self._refuse)

    def _refuse(self, route: Route) -> None:
        self.outside.append(route.request.url)
        route.abort()


class Notebook(OfflineTab):
    """A new notebook in JupyterLab, with these cells, none of which has run."""

    def __init__(self, browser: Browser, url: str, folder: Path, *cells: str) -> None:
        super().__init__(browser, url)
        name = f"notebook-{len(list(folder.glob('*.ipynb')))}"
        blank: dict[str, object] = {
            "cell_type": "code",
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        content = {
            "cells": [blank | {"source": source} for source in cells],
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
            "nbformat": 4,
            "nbformat_minor": 4,
        }
        self.file = folder / f"{name}.ipynb"
        self.file.write_text(json.dumps(content), encoding="utf-8")
        self.page.goto(f"{url}lab/workspaces/{name}/tree/{self.file.name}")
        self.wait_for_kernel()

    def wait_for_kernel(self, status: str = "idle") -> None:
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext"
        self.page.wait_for_function(f"{session}?.isReady && {session}.kernelDisplayStatus === '{status}'")

    def command(self, name: str, **arguments: object) -> None:
        self.page.evaluate(
            "([name, given]) => void jupyterapp.commands.execute(name, given)", [name, arguments]
        )

    def save(self) -> None:
        self.page.evaluate("jupyterapp.shell.currentWidget.context.save()")

    def start(self, index: int) -> None:
        self.page.evaluate(
            "index => { jupyterapp.shell.currentWidget.content.activeCellIndex = index }", index
        )
        self.command("notebook:run-cell")

    def run(self, index: int) -> str:
        """Run a cell, and return what it printed."""
        model = f"jupyterapp.shell.currentWidget.content.model.cells.get({index})"
        before = self.page.evaluate(f"{model}.executionCount")
        self.start(index)
        self.page.wait_for_function(f"before => {model}.executionCount > before", arg=before)
        outputs = self.page.evaluate(f"{model}.outputs.toJSON()")
        assert not [each for each in outputs if each["output_type"] == "error"], outputs
        return "".join("".join(each.get("text", "")) for each in outputs).strip()
