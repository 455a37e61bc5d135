"""Published values through the page, other columns of a table, one input and softmax."""

import numpy as np
import pytest
from playwright.sync_api import expect

from playground.training import fitting
from tests.harness.page import menu
from tests.harness.scenes import generated
from tests.harness.shared import shared


def bring(tab, source, points):
    menu(tab, "Data").get_by_role("button", name="Upload, paste").click()
    dialog = tab.page.get_by_role("dialog").filter(has_text="Bring your own data")
    if "/" in source:
        dialog.locator("input[type=file]").set_input_files(shared(source))
    else:
        dialog.get_by_text(source, exact=True).click()
    tab.button("Use these points").click()
    expect(tab.stage).to_have_attribute("data-fitted-points", str(points))
    expect(dialog).to_be_hidden()
    return tab.settle()


def theta(tab):
    rows = tab.choose("More views", "Weights").stage.locator(".lp-view tbody tr")
    expect(rows.first).to_be_attached()
    return [float(row.locator("td").first.inner_text().replace("−", "-")) for row in rows.all()]


def readout(tab, name):
    return tab.finish_playback().stage.locator("dl > div").filter(has_text=name).locator("dd")


def test_wikipedias_hours_give_the_published_theta(tab):
    found = theta(bring(tab, "published/wikipedia_hours.csv", 20))
    assert [round(each, 4) for each in found] == [-4.0777, 1.5046]


def test_ngs_exercise_2_as_the_teachers_guide_tells_it(tab):
    assert theta(bring(tab, "published/ex2data1.txt", 100)) == [-25.16133, 0.2062317, 0.2014716]
    expect(readout(tab, "Cost J")).to_have_text("0.203")
    expect(readout(tab, "Training accuracy")).to_have_text("89%")
    bring(tab, "published/ex2data2.txt", 118).press("Raw units").slider("Degree").fill("6")
    for stop, lam, cost, accuracy in [
        (26, "1", "0.529", "83.1%"),
        (29, "10", "0.648", "74.6%"),
        (32, "100", "0.686", "61%"),
    ]:
        tab.slider("λ").fill(str(stop))
        expect(tab.settle().slider("λ")).to_have_attribute("aria-valuetext", lam)
        expect(readout(tab, "Cost J")).to_have_text(cost)
        expect(readout(tab, "Training accuracy")).to_have_text(accuracy)


def test_the_table_is_kept_through_a_reload_and_an_undo_but_not_in_the_link(new_tab):
    tab = bring(new_tab().open().choose("After an edit", "Show the final fit"), "Iris", 150)
    first = tab.scene()
    assert first.after_edit == "final"
    assert tab.choose("Column across", "Sepal width (cm)").scene().points.x1[:2] == (3.5, 3)
    tab.page.reload()
    tab.settle().choose("More views", "Best columns")
    expect(tab.stage).to_contain_text("The best of 6 pairs")
    tab.stage.get_by_role("button", name="6. ").click()
    assert {axis.name for axis in tab.scene().axes} == {"Sepal length (cm)", "Sepal width (cm)"}
    assert tab.press("Cost").press("Undo").press("Undo").scene() == first
    expect(tab.stage.get_by_label("Column up")).to_be_visible()
    expect(new_tab().open(first).stage.get_by_label("Column up")).to_have_count(0)
    expect(tab.choose("Starting data", "XOR").stage.get_by_label("Column up")).to_have_count(0)


def test_points_that_come_back_from_the_table_bring_their_credit(tab):
    bring(tab, "Iris", 150).press("Clear").choose("Column up", "Sepal width (cm)")
    assert (len(tab.scene().points.x1), tab.scene().credit[:12]) == (150, "R. A. Fisher")


def test_the_table_outlives_a_change_of_model_even_one_that_is_refused(tab):
    body = menu(bring(tab, "Iris", 150), "Data")
    body.get_by_text("One input", exact=True).click()
    expect(tab.stage.get_by_role("alert")).to_contain_text("only two classes")
    body.get_by_text("Regression", exact=True).click()
    expect(tab.stage).to_contain_text("Training error")
    tab.page.keyboard.press("Escape")
    scene = tab.choose("Column up", "Sepal length (cm)").scene()
    assert (scene.kind, scene.points.x2[0]) == ("regression", 5.1)
    expect(tab.stage.get_by_role("alert")).to_be_empty()


def test_trying_columns_leaves_one_recent_scene_unless_the_points_were_edited(tab):
    bring(tab, "Iris", 150).choose("Column across", "Sepal width (cm)").click(0.5, 0.5)
    for name in ("Sepal length (cm)", "Petal length (cm)"):
        tab.choose("Column across", name).scene()
    expect(menu(tab, "Data").locator(".st-key-recent").get_by_test_id("stText")).to_contain_text(
        ["150 points", "151 points"]
    )
    expect(tab.button("Forget")).to_have_count(2)


def test_with_one_input_a_click_takes_the_class_of_the_nearer_height(tab):
    tab.choose("Starting data", "Tumour size (one input)").click(0.2, 0.7)
    tab.click(0.8, 0.3)
    points = tab.scene().points
    assert points.label[-2:] == points.x2[-2:] == (1, 0)
    assert points.x1[-2:] == pytest.approx([1, 4], abs=0.02)
    expect(tab.plot.locator(".lp-boundary .scatterlayer path")).to_be_attached()


def test_under_softmax_the_tooltip_gives_the_models_h(new_tab):
    tab = new_tab().open(generated("weather", lam=0.1, after_edit="final")).press("Softmax")
    tab.page.mouse.move(*tab.at(0.5, 0.6))
    read = [float(line.split(" = ")[1]) for line in tab.plot.locator(".lp-tooltip").inner_text().splitlines()]
    assert read == pytest.approx(np.ravel(fitting.fit(tab.scene()).model.h([[10, 60]])), abs=0.015)
