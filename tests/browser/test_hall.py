"""Presenting, keys, small screens, themes and screen readers."""

import pytest
from playwright.sync_api import expect

from playground.picture.views import VIEWS
from playground.scene import Scene
from tests.harness.scenes import generated, placed, posed
from tests.harness.server import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def keys(tab, *names):
    for name in names:
        tab.page.keyboard.press(name)
    return tab.settle()


def test_presenter_mode_fills_the_screen_with_larger_type_and_keeps_the_main_controls(new_tab):
    tab = new_tab(viewport={"width": 1920, "height": 1080}).open()
    tick_size = "parseFloat(getComputedStyle(document.querySelector('.xtick text')).fontSize)"
    at_desk = tab.page.evaluate(tick_size)
    keys(tab, "p")
    assert tab.stage.bounding_box() == {"x": 0, "y": 0, "width": 1920, "height": 1080}
    assert tab.page.evaluate(tick_size) >= max(20, 1.3 * at_desk)
    for control in (
        tab.button("Overfit"),
        tab.slider("Degree"),
        tab.slider("λ"),
        tab.slider("Iteration"),
        tab.verdict,
        tab.stage.get_by_label("Starting data"),
    ):
        expect(control).to_be_in_viewport(ratio=1)
    expect(keys(tab, "Escape").button("Copy link")).to_be_visible()


def test_presenting_keeps_the_credit_and_works_in_a_lesson(new_tab):
    tab = new_tab(more=False).open(generated("moons", credit="Collected by the class"))
    expect(keys(tab, "p").stage.get_by_text("Collected by the class")).to_be_in_viewport(ratio=1)
    tab.press("Present").visit("the-sigmoid").press("Skip").press("Present").press("Slide it right")
    assert tab.stage.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    for part in (tab.verdict, tab.slider("θ₀"), tab.plot, tab.button("Present")):
        expect(part).to_be_in_viewport(ratio=1)


def test_keys_for_presets_playback_class_and_undo_need_no_button_in_sight(new_tab):
    tab = new_tab(more=False).open()
    assert keys(tab, "o").scene().preset == "overfit"
    assert keys(tab, "u", "z").scene().preset == "overfit"
    tab.slider("Iteration").press("Home")
    assert keys(tab, ".", ".", ".", ",").count("iteration") == 2
    expect(keys(tab, "Space").stage).to_have_attribute("data-playing", "true")
    expect(keys(tab, "2").button("B")).to_have_attribute("aria-pressed", "true")
    expect(keys(tab, "?").page.get_by_text("Presenter mode")).to_be_visible()


def test_points_are_placed_moved_and_erased_by_keyboard(new_tab):
    tab = new_tab().open(Scene())
    tab.plot.focus()
    scene = keys(tab, "Enter", "2", *["ArrowRight"] * 10, "Enter").scene()
    assert (scene.points.x1, scene.points.label) == ((0, 1.5), (0, 1))
    assert keys(tab, "m", *["ArrowLeft"] * 4, "m").scene().points.x1 == (0, 0.9)
    assert keys(tab, "Delete").scene().points.x1 == (0,)


@pytest.mark.parametrize(("width", "height"), [(390, 844), (820, 1180), (1366, 650), (1920, 1080)])
def test_nothing_spills_sideways_and_the_plot_keeps_a_useful_size(new_tab, width, height):
    tab = new_tab(viewport={"width": width, "height": height}).open(generated("weather", view="map"))
    spill = "boxes => boxes.map((box) => box.scrollWidth - box.clientWidth)"
    assert max(tab.page.locator("[data-testid=stMain], .lp, .lp > section").evaluate_all(spill)) <= 1
    box = tab.plot.bounding_box()
    assert min(box["width"], box["height"]) > 270


def test_reduced_motion_shows_the_final_fit_until_play_is_pressed(new_tab):
    tab = new_tab(reduced_motion="reduce").open()
    assert (tab.stage.get_attribute("data-playing"), tab.count("iteration") > 1000) == ("false", True)
    expect(tab.press("Play").stage).to_have_attribute("data-playing", "true")


def test_the_verdict_and_the_result_are_announced(tab):
    announced = tab.stage.get_by_role("status")
    expect(announced).to_contain_text(["Converged", "Good fit"])


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run npm ci")
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_any_view(new_tab, theme):
    start = generated("moons", degree=10, after_edit="final")
    scenes = [start.replace(view=view) for view in ("cost", *VIEWS)]
    tab = new_tab(color_scheme=theme).open(posed(start, question="Why?", target=90))
    expect(tab.stage).to_have_attribute("data-theme", theme)
    tab.page.add_script_tag(path=AXE)
    for scene in (None, *scenes, start.replace(show_test=True), "gradient-descent"):
        if isinstance(scene, str):
            tab.visit(scene).press("Down")
        elif scene:
            tab.open(scene)
            assert tab.scene() == scene
        found = tab.page.evaluate("axe.run('[data-testid=stage]')")["violations"]
        serious = [
            (each["id"], each["nodes"][0]["html"])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
        assert serious == []


def test_shortcuts_work_again_once_the_mouse_has_used_a_list(tab):
    tab.stage.get_by_label("Starting data").dispatch_event("pointerdown")
    tab.stage.get_by_label("Starting data").focus()
    assert keys(tab.choose("Starting data", "Circles"), "s").scene().source.name == "circles"
    expect(tab.button("Spray")).to_have_attribute("aria-pressed", "true")


def test_enter_uses_the_tool_in_hand_and_the_tooltip_goes_with_the_focus(new_tab):
    tab = new_tab().open(placed([(0, 0, 0), (2, 2, 0), (-2, -2, 1)]))
    tab.press("Erase").plot.focus()
    assert keys(tab, "Enter", "Enter").scene().points.x1 == (2, -2)
    expect(keys(tab, "ArrowLeft").plot.locator(".lp-tooltip")).to_be_visible()
    expect(keys(tab, "Tab").plot.locator(".lp-tooltip")).to_be_hidden()


def test_escape_closes_the_list_of_keys_before_it_ends_a_presentation(tab):
    listing = tab.page.get_by_role("row", name="Presenter mode")
    expect(tab.press("Present").press("Keys").page.locator(":popover-open")).to_have_count(1)
    expect(keys(tab, "Escape").stage).to_have_attribute("data-room", "hall")
    expect(listing).to_be_hidden()
    # A real browser keeps Escape from the page, and leaves full screen.
    tab.press("Keys").page.evaluate("document.exitFullscreen()")
    expect(listing).to_be_hidden()
    expect(tab.stage).to_have_attribute("data-room", "hall")
    expect(keys(tab, "Escape").stage).to_have_attribute("data-room", "desk")


def test_a_letter_is_a_shortcut_even_while_a_list_has_the_focus(tab):
    tab.stage.get_by_label("More views").focus()
    scene = keys(tab.choose("More views", "Weights"), "o").scene()
    assert (scene.preset, scene.view) == ("overfit", "weights")
