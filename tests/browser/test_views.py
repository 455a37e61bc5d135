"""The verdict, its cures, and the views one step away."""

import pytest
from playwright.sync_api import expect

from playground.picture.views import VIEWS
from tests.harness.scenes import generated


def test_a_cure_applies_replays_and_can_be_undone(tab):
    expect(tab.press("Overfit").finish_playback().verdict).to_contain_text("Overfit")
    tab.button("More λ (0.01)").click()
    expect(tab.stage).to_have_attribute("data-playing", "true")
    expect(tab.verdict).to_contain_text("Good fit")
    expect(tab.press("Undo").verdict).to_contain_text("Overfit")


def cell(box, degree, row):
    return box["x"] + box["width"] * (degree - 0.5) / 12, box["y"] + box["height"] * (row + 0.5) / 14


def test_every_quick_click_on_the_map_goes_to_its_cell(tab):
    box = tab.press("Map").stage.locator(".lp-view .lp-area").bounding_box()
    for click in range(40):
        tab.page.mouse.click(*cell(box, 1 + 5 * click % 12, click % 3))
        expect(tab.slider("Degree")).to_have_value(str(1 + 5 * click % 12))
    assert tab.scene().lam == 10_000


def test_a_tap_on_the_map_is_one_step_to_its_own_cell(new_tab):
    tab = new_tab(has_touch=True).open()
    box = tab.press("Map").stage.locator(".lp-view .lp-area").bounding_box()
    before = tab.scene()
    tab.page.touchscreen.tap(*cell(box, 9, 1))
    assert (tab.scene().degree, tab.scene().lam) == (9, 1000)
    assert tab.press("Undo").scene() == before


def test_a_click_on_an_error_curve_tries_that_degree(tab):
    area = tab.choose("More views", "Error curves").stage.locator(".lp-view .lp-chart").first
    dot = area.locator(".scatterlayer .trace").first.locator(".point").nth(6).bounding_box()
    tab.page.mouse.click(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2 - 2)
    assert tab.scene().degree == 7


def test_side_by_side_opens_on_the_presets_and_takes_the_teachers_own_settings(tab):
    plot = tab.plot.bounding_box()
    panels = tab.press("Side by side").stage.locator(".lp-panels > *")
    expect(panels.locator(".lp-boundary .contour")).to_have_count(3)
    tab.press("λ = 0, 1, 100").slider("Degree").fill("6")
    expect(panels).to_contain_text(["Degree 6, λ = 0", "Degree 6, λ = 1", "Degree 6, λ = 100"])
    tab.press("Add a panel").choose("Degree of panel 4", "2").choose("λ of panel 4", "0.5")
    expect(panels.last).to_contain_text("Degree 2, λ = 0.5")
    expect(tab.button("Add a panel")).to_be_disabled()
    for count in (4, 3, 2):
        expect(panels).to_have_count(count)
        area = panels.last.locator(".lp-area").bounding_box()
        assert area["width"] / area["height"] == pytest.approx(plot["width"] / plot["height"], rel=0.1)
        if count > 2:
            tab.button("Remove").first.click()
    expect(tab.button("Remove")).to_have_count(0)
    tab.button("Watch it train").last.click()
    assert (tab.scene().degree, tab.scene().lam, tab.scene().view) == (2, 0.5, "cost")


def test_a_frozen_panel_outlives_other_points_and_settings(tab):
    panels = (
        tab.press("Overfit").press("Side by side").press("Before and after").stage.locator(".lp-panels > *")
    )
    tab.choose("Starting data", "Circles").press("Underfit")
    expect(panels).to_contain_text(["Frozen degree 10", "Degree 1,"])
    expect(panels.first).to_contain_text("100% on 70 points")


def test_variance_overlays_twenty_boundaries_while_it_is_open(tab):
    contours = tab.plot.locator(".contour").filter(visible=True)
    tab.finish_playback().choose("More views", "Variance")
    expect(contours).to_have_count(21)
    tab.press("Cost")
    expect(contours).to_have_count(1)


def test_the_confusion_matrix_follows_the_threshold(tab):
    cells = tab.choose("More views", "Threshold").finish_playback().stage.locator(".lp-view td")
    expect(cells).to_have_count(4)
    before = [int(text) for text in cells.all_inner_texts()]
    tab.slider("Threshold").fill("90")
    expect(cells.first).not_to_have_text(str(before[0]))
    after = [int(text) for text in cells.all_inner_texts()]
    assert sum(after) == sum(before) == 1000
    assert after[1] < before[1]
    assert after[3] < before[3]
    tab.slider("Iteration").press("Home")
    expect(cells).to_have_text(["500", "0", "500", "0"])


def test_the_bars_move_with_the_playback_and_a_term_can_be_switched_off(tab):
    heights = "document.querySelector('.lp-view .lp-plotly').data[0].y"
    tab.choose("More views", "Weights").press("x₁²").slider("Iteration").press("Home")
    tab.page.wait_for_function(f"{heights}.every((weight) => weight === 0)")
    tab.finish_playback()
    assert [weight == 0 for weight in tab.page.evaluate(heights)] == [term == 3 for term in range(10)]


def test_every_view_opens_for_one_vs_all_and_regression(new_tab):
    for name in ("weather", "wave"):
        tab = new_tab().open(generated(name, degree=3, lam=0.1, after_edit="final"))
        for view, extra in VIEWS.items():
            if view == "columns":
                continue  # It needs an imported table.
            if view not in ("three", "map"):
                tab.choose("More views", extra.title)
            else:
                tab.press(extra.title)
            expect(tab.stage.locator(".lp-view > *").first).to_be_visible()
            expect(tab.verdict).to_contain_text("fit")
