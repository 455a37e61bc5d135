"""Placing points and watching the fit, with a real pointer."""

import numpy as np
import pytest
from playwright.sync_api import expect

from playground.picture.figures import style
from playground.picture.measures import Accuracy
from playground.scene import TEST, Scene, points
from playground.shell import scripts
from playground.stage import assets
from playground.training import fitting
from playground.training.scores import final_error
from tests.harness.scenes import generated, placed

# Spots along the lines that plotly drew, as fractions of the plot.
BOUNDARY = """(plot) => {
  const box = plot.getBoundingClientRect();
  const paths = plot.querySelectorAll('.lp-boundary :is(.contourlevel path, .js-line)');
  return [...paths].flatMap((path) => Array.from({ length: 19 }, (_, step) => {
    const along = path.getPointAtLength(((step + 1) / 20) * path.getTotalLength());
    const { x, y } = along.matrixTransform(path.getScreenCTM());
    return [(x - box.left) / box.width, (box.bottom - y) / box.height];
  }));
}"""


def drawn_boundary(tab, scene):
    low, high = np.transpose([(axis.low, axis.high) for axis in scene.axes])
    return low + np.array(tab.plot.evaluate(BOUNDARY)) * (high - low), (high - low)


def drag(tab, start, end):
    tab.page.mouse.move(*tab.at(*start))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.at(*end), steps=8)


def test_the_first_screen_fits_and_opens_playing(new_tab):
    tab = new_tab()
    tab.page.goto(tab.url)
    expect(tab.stage).to_have_attribute("data-playing", "true")
    assert (tab.count("points"), tab.count("fitted-points")) == (70, 70)
    expect(tab.verdict).to_contain_text("Good fit")
    scrolling = "boxes => boxes.map((box) => box.scrollHeight - box.clientHeight)"
    assert tab.page.locator("[data-testid=stMain], .lp-rail").evaluate_all(scrolling) == [0, 0]
    expect(tab.stage).to_have_attribute("data-playing", "false")
    assert tab.count("iteration") > 1000


def test_a_teacher_clears_places_two_classes_and_gets_a_fit(tab):
    tab.press("Clear")
    expect(tab.stage).to_contain_text("Click on the plot")
    tab.click(0.25, 0.75)
    expect(tab.stage).to_contain_text("Place some of another class")
    tab.press("B").click(0.75, 0.5)
    assert np.ravel(points.rows(tab.scene().points)) == pytest.approx(
        [-1.5, 1.5, 0, 0, 1.5, 0, 1, 0], abs=0.02
    )
    assert tab.count("fitted-points") == 2


def test_twenty_quick_clicks_give_twenty_points_and_twenty_steps_to_undo(tab):
    spots = [tab.at(0.3 + step / 200, 0.5) for step in range(20)]
    for spot in spots:
        tab.page.mouse.click(*spot)
    assert tab.count("points") == 90
    assert tab.settle().count("fitted-points") == 90
    for _ in range(19):
        tab.page.keyboard.press("Control+z")
    assert tab.settle().count("points") == 71
    assert tab.press("Redo").count("fitted-points") == 72


def test_points_placed_offline_show_at_once_and_are_fitted_later(tab):
    tab.page.context.set_offline(True)
    for step in range(3):
        tab.click(0.1 + step / 10, 0.1)
    expect(tab.stage).to_contain_text("out of reach")
    assert (tab.count("points"), tab.count("fitted-points")) == (73, 70)
    expect(tab.verdict).not_to_contain_text("Good fit")
    tab.page.context.set_offline(False)
    expect(tab.stage).to_have_attribute("data-fitted-points", "73")
    tab.errors[:] = [error for error in tab.errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_the_boundary_follows_a_dragged_point_and_the_drag_is_one_step(new_tab):
    scene = placed([(-1.5, 0, 0), (1.5, 0, 1)], lam=0.1)
    tab = new_tab().open(scene)
    revision = str(tab.count("revision"))
    drag(tab, (0.25, 0.5), (0.25, 0.9))
    expect(tab.stage).not_to_have_attribute("data-revision", revision)
    tab.page.mouse.up()
    assert sorted(tab.scene().points.x2) == pytest.approx([0, 2.4], abs=0.02)
    expect(tab.stage).to_have_attribute("data-playing", "false")
    assert tab.press("Undo").scene() == scene


def test_the_boundary_follows_lambda_before_release(tab):
    box, revision = tab.slider("λ").bounding_box(), str(tab.count("revision"))
    tab.page.mouse.move(box["x"] + 0.5 * box["width"], box["y"] + 10)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"], box["y"] + 10, steps=10)
    expect(tab.stage).not_to_have_attribute("data-revision", revision)
    tab.page.mouse.up()
    assert tab.scene().lam == 1e4
    expect(tab.verdict).to_contain_text("Underfit")
    assert tab.press("Undo").scene().preset == "good"


def test_spray_erase_and_test_points(new_tab):
    tab = new_tab().open(Scene())
    tab.press("Spray")
    drag(tab, (0.2, 0.5), (0.2, 0.5))
    tab.page.wait_for_function("document.querySelector('[data-testid=stage]').dataset.points >= 5")
    tab.page.mouse.up()
    assert max(tab.scene().points.x1) < -1.4
    tab.press("Undo").press("Test").click(0.5, 0.5)
    tab.click(0.8, 0.8)
    assert (tab.scene().points.role, tab.count("points")) == ((TEST, TEST), 0)
    tab.press("Erase")
    drag(tab, (0.45, 0.5), (0.55, 0.5))
    tab.page.mouse.up()
    assert tab.scene().points.x1 == pytest.approx([1.8], abs=0.02)


def test_a_new_class_is_chosen_as_soon_as_it_is_added(tab):
    tab.press("Add a class").click(0.1, 0.1)
    assert tab.scene().points.label[-1] == 2


@pytest.mark.parametrize(
    "scene", [generated("moons", degree=3, lam=0.01, threshold=0.8), generated("weather", degree=2, lam=0.1)]
)
def test_the_boundary_is_drawn_where_the_prediction_changes(new_tab, scene):
    tab = new_tab().open(scene).finish_playback()
    model = fitting.fit(scene).model
    spots, spans = drawn_boundary(tab, scene)
    around = 0.004 * spans * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
    assert len(spots) >= 19
    assert all(len(set(model.predict(spot + around, scene.threshold))) > 1 for spot in spots)


def test_the_regression_curve_is_drawn_on_the_predictions(new_tab):
    scene = generated("houses", degree=4, lam=0.001)
    spots, spans = drawn_boundary(new_tab().open(scene).finish_playback(), scene)
    assert spots[:, 1] == pytest.approx(fitting.fit(scene).model.predict(spots[:, 0]), abs=0.004 * spans[1])


def test_hovering_gives_each_classs_own_h(new_tab):
    scene = generated("weather", degree=2, lam=0.1)
    tab = new_tab().open(scene).finish_playback()
    tab.page.mouse.move(*tab.at(0.5, 0.6))
    lines = tab.page.locator(".lp-tooltip").inner_text().splitlines()
    assert [line.split(" = ")[0] for line in lines] == [f"h ({name})" for name in scene.classes]
    assert [float(line.split(" = ")[1]) for line in lines] == pytest.approx(
        fitting.fit(scene).model.h([[10, 60]])[0], abs=0.02
    )


def test_stepping_and_scrubbing_move_the_figures(tab):
    tab.slider("Iteration").press("Home")
    expect(tab.stage).to_contain_text("0.693")
    assert tab.press("Step forward").press("Step forward").press("Step back").count("iteration") == 1
    fit = fitting.fit(tab.finish_playback().scene())
    assert tab.count("iteration") == fit.model.history.iterations[-1]
    expect(tab.stage).to_contain_text(Accuracy().write(final_error(fit, fit.test)))
    tab.press("Play")
    expect(tab.button("Pause")).to_be_visible()


def test_after_an_edit_the_fit_can_be_final_at_once_or_held_back(tab):
    tab.choose("After an edit", "Show the final fit").click(0.1, 0.1)
    assert tab.settle().stage.get_attribute("data-playing") == "false"
    assert tab.count("iteration") > 1000
    tab.choose("After an edit", "Hold the fit back").click(0.2, 0.1)
    assert (tab.settle().count("iteration"), tab.stage.get_attribute("data-playing")) == (0, "false")
    expect(tab.verdict).to_be_hidden()
    expect(tab.press("Play").verdict).to_be_visible()
    tab.click(0.3, 0.1)
    expect(tab.settle().choose("After an edit", "Show the final fit").verdict).to_be_visible()


def test_a_heavy_scene_shows_progress_and_gives_way_to_the_next_edit(new_tab):
    tab = new_tab().open(generated("moons", degree=12, optimizer="sgd", max_iter=10).replace(batch_size=1))
    tab.page.get_by_role("button", name="Model").click()
    tab.page.get_by_label("Iteration limit").first.fill("1000000")
    tab.page.keyboard.press("Enter")
    expect(tab.stage.get_by_role("progressbar")).to_be_visible()
    tab.page.keyboard.press("Escape")
    assert tab.press("Undo").scene().max_iter == 10
    expect(tab.stage.get_by_role("progressbar")).to_be_hidden()


TWO_STAGES = """async ({ scripts, markup, templates }) => {
  const names = ["stage/web/stage.js", "stage/web/history.js", "shell/web/http.js"];
  const load = (name) => import(`${scripts}/${name}`);
  const [{ Stage }, { History }, { httpTransport }] = await Promise.all(names.map(load));
  for (const id of ["first", "second"]) {
    document.body.insertAdjacentHTML("beforeend", markup);
    const root = Object.assign(document.body.lastElementChild, { id });
    const history = new History({ read: () => null, write: () => true }, id);
    const transport = httpTransport("/stage/picture");
    new Stage(root, { page: "home", templates, transport, history, onConfirmed() {}, covered: () => false });
  }
}"""


def test_two_stages_on_one_page_stay_apart(tab):
    parts = {"markup": assets.text("stage.html"), "templates": style.templates()}
    tab.page.evaluate(TWO_STAGES, parts | {"scripts": f"/stage/scripts/{scripts.digest()}"})
    first, second = tab.page.locator("#first"), tab.page.locator("#second")
    expect(first).to_have_attribute("data-points", "70")
    first.locator("[data-part=clear]").dispatch_event("click")
    expect(first).to_have_attribute("data-points", "0")
    expect(second).to_have_attribute("data-points", "70")
    expect(second.locator("[data-part=undo]")).to_be_disabled()
