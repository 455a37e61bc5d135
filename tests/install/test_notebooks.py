"""`Playground` in a real JupyterLab and a real marimo, from a wheel, with no network."""

import re
from importlib.metadata import version

import pytest
from playwright.sync_api import expect

from tests.harness.installing import install
from tests.harness.lab import solved_lab
from tests.harness.notebooks import Cell, Notebook, OfflineTab, jupyterlab, marimo
from tests.harness.page import chromium

EMPTY = "from playground import Playground\np = Playground()\np"
NOTHING_SCROLLS = """[...document.querySelectorAll("html, .lp-rail")].every(
    (each) => each.scrollWidth <= each.clientWidth && each.scrollHeight <= each.clientHeight + 1)"""
MARIMO = """
import marimo

app = marimo.App()

@app.cell
def _():
    import marimo as mo
    from playground import Playground
    p = mo.ui.anywidget(Playground())
    p
    return Playground, mo, p

@app.cell
def _(p):
    print("labels", p.y.tolist())

@app.cell
def _(Playground):
    def cost(theta, X, y, lam):
        return 0, X.transposed @ y

    Playground([[0, 0], [1, 1], [0, 1]], [0, 1, 1], cost=cost)

@app.cell
def _(mo):
    bend = mo.ui.run_button(label="Bend it")
    bend
    return (bend,)

@app.cell
def _(bend, p):
    if bend.value:
        p.degree = 4
"""


@pytest.fixture(scope="module")
def python(wheel, tmp_path_factory):
    hosts = [f"{name}=={version(name)}" for name in ("jupyterlab", "marimo")]
    return install(tmp_path_factory.mktemp("notebooks"), f"{wheel}[notebook]", *hosts) / "python"


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def lab(python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyterlab(python, folder) as url:
        yield url, folder


@pytest.fixture
def new_notebook(browser, lab):
    opened = []

    def make(*cells):
        opened.append(Notebook(browser, *lab, *cells))
        return opened[-1]

    yield make
    for notebook in opened:
        notebook.close()
        assert notebook.outside == []
        assert [error for error in notebook.errors if "data:text/javascript" in error] == []


def place_three(cell):
    cell.settle().click(0.25, 0.25)
    cell.click(0.25, 0.75)
    cell.page.keyboard.press("2")
    cell.click(0.75, 0.75)
    cell.shows(3)


def test_clicks_reach_the_next_cell_and_settings_reach_the_stage(new_notebook):
    notebook = new_notebook(EMPTY, "print(p.x.round(1).tolist(), p.y, p.degree)", "p.degree, p.lam = 5, 0.1")
    notebook.run(0)
    cell = Cell(notebook.page)
    place_three(cell)
    assert notebook.run(1) == "[[-1.5, -1.5], [-1.5, 1.5], [1.5, 1.5]] [0 0 1] 1"
    revision = cell.stage.get_attribute("data-revision")
    notebook.run(2)
    expect(cell.slider("Degree")).to_have_value("5")
    expect(cell.slider("λ")).to_have_attribute("aria-valuetext", "0.1")
    expect(cell.stage).not_to_have_attribute("data-revision", revision)
    cell.settle().click(0.9, 0.1)
    cell.shows(4)
    cell.button("Undo").click()
    cell.shows(3)
    assert notebook.run(1).endswith("[0 0 1] 5")


def test_the_stage_switches_to_chinese_with_its_points_and_check_cost_follows(new_notebook):
    notebook = new_notebook(EMPTY, "import core; print(core.check_cost(lambda theta, X, y, lam: (0, theta)))")
    notebook.run(0)
    cell = Cell(notebook.page)
    place_three(cell)
    cell.stage.get_by_label("Language").select_option("zh")
    expect(cell.button("过拟合")).to_be_visible()
    cell.shows(3)
    assert re.search("[一-龥]", notebook.run(1))


def test_two_stay_apart_and_a_reload_keeps_their_points(new_notebook):
    notebook = new_notebook(EMPTY, EMPTY.replace("\np", "\nq"), "print(p.y, q.y)")
    notebook.run(0)
    first, second = Cell(notebook.page), Cell(notebook.page, 1)
    place_three(first)
    notebook.run(1)
    second.settle().click(0.5, 0.5)
    expect(second.stage).to_have_attribute("data-points", "1")
    second.settle()
    assert notebook.run(2) == "[0 0 1] [0]"
    notebook.save()
    assert notebook.file.stat().st_size < 20_000
    notebook.page.reload()
    first.shows(3)
    first.click(0.9, 0.9)
    first.shows(4)
    notebook.wait_for_kernel()
    assert notebook.run(2) == "[0 0 1 0] [0]"


def test_the_stages_keys_are_not_the_notebooks(new_notebook):
    notebook = new_notebook(EMPTY)
    notebook.run(0)
    cell = Cell(notebook.page)
    place_three(cell)
    for key in "az":  # In JupyterLab, these add a cell and undo that.
        notebook.page.keyboard.press(key)
        expect(notebook.page.locator(".jp-Cell")).to_have_count(1)
    expect(cell.stage).to_have_attribute("data-points", "2")


def test_it_fits_the_cell_and_follows_the_theme(new_notebook):
    notebook = new_notebook(EMPTY)
    notebook.run(0)
    cell = Cell(notebook.page)
    place_three(cell)
    for width in (1900, 1366, 1100, 850):
        notebook.page.set_viewport_size({"width": width, "height": 768})
        notebook.page.frames[-1].wait_for_function(NOTHING_SCROLLS)
    expect(cell.stage).to_have_attribute("data-theme", "light")
    for theme in ("Dark", "Light"):
        notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(cell.stage).to_have_attribute("data-theme", theme.lower())


def test_edits_wait_for_a_busy_kernel(new_notebook):
    busy = "import os, time\nwhile not os.path.exists('free'): time.sleep(0.05)"
    notebook = new_notebook(EMPTY, busy, "print(len(p.y))")
    notebook.run(0)
    cell = Cell(notebook.page)
    place_three(cell)
    cell.settle()
    notebook.start(1)
    notebook.wait_for_kernel("busy")
    cell.click(0.1, 0.9)
    cell.click(0.2, 0.9)
    expect(cell.stage.get_by_role("alert")).to_contain_text("The kernel is busy")
    notebook.file.with_name("free").touch()
    cell.shows(5)
    expect(cell.stage.get_by_role("alert")).to_be_empty()
    assert notebook.run(2) == "5"


def test_the_solved_lab_shows_what_its_text_promises(new_notebook):
    sources = [cell["source"] for cell in solved_lab()["cells"] if cell["cell_type"] == "code"]
    notebook, verdicts = new_notebook(*sources), []
    for index, source in enumerate(sources):
        notebook.run(index)
        if re.search(r"^(p = )?Playground\(", source, re.MULTILINE):
            verdicts.append(Cell(notebook.page, -1).settle().verdict.inner_text())
    expected = ["Underfit", "Underfit", "Your cost failed on the way", "Overfit", "Good fit"]
    assert [verdict[: len(name)] for verdict, name in zip(verdicts, expected, strict=True)] == expected
    assert "Line 3 of loss, `return -np.mean(y * np.log(h)" in verdicts[2]


def test_marimo(browser, python, tmp_path):
    with marimo(python, tmp_path, MARIMO) as url:
        tab = OfflineTab(browser, url)
        tab.page.goto(url)
        first, second = Cell(tab.page), Cell(tab.page, 1)
        place_three(first)
        expect(tab.page.get_by_text("labels [0, 0, 1]")).to_be_visible()
        assert first.element.bounding_box()["height"] < 610
        expect(second.settle().stage).to_contain_text("`return 0, X.transposed @ y`, raises AttributeError")
        tab.button("Bend it").click()
        expect(first.slider("Degree")).to_have_value("4")
        expect(second.slider("Degree")).to_have_value("1")
        tab.page.reload()
        first.shows(3)
        assert tab.outside == []
        tab.close()
