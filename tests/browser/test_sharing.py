"""Data in, scenes kept and shared, results out."""

import numpy as np
import pytest
from playwright.sync_api import expect

from playground.scene import links
from playground.training import presets
from tests.harness.page import download, menu
from tests.harness.scenes import MARKUP, generated, posed, with_markup

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def importer(tab):
    menu(tab, "Data").get_by_role("button", name="Upload, paste").click()
    return tab.page.get_by_role("dialog").filter(has_text="Bring your own data")


def upload(tab, data):
    dialog = importer(tab)
    dialog.locator("input[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": data}
    )
    return dialog


def clipboard(tab):
    return tab.page.evaluate("navigator.clipboard.readText()")


def test_menus_change_the_scene_and_show_it_after_undo(tab):
    body = menu(tab, "Data")
    body.get_by_label("Count").first.fill("120")
    tab.page.keyboard.press("Enter")
    expect(tab.stage).to_have_attribute("data-fitted-points", "120")
    tab.page.keyboard.press("Escape")
    expect(body).to_be_hidden()
    tab.press("Undo")
    expect(menu(tab, "Data").get_by_label("Count").first).to_have_value("70")


def test_an_uploaded_file_names_the_axes_and_classes_and_stays_editable(tab):
    dialog = upload(
        tab,
        "Harvest\n\n密度;Zucker (%);Sorte\n1,5;20;gut\n2,5;30;Schlecht \n3;NA;gut\n4;25;schlecht\n".encode(
            "utf-16"
        ),
    )
    expect(dialog).to_contain_text("3 points")
    expect(dialog).to_contain_text("no value for “Zucker (%)”")
    tab.button("Use these points").click()
    expect(tab.stage).to_have_attribute("data-fitted-points", "3")
    expect(tab.stage.locator(".xtitle").first).to_have_text("密度")
    expect(dialog).to_be_hidden()
    tab.click(0.5, 0.9)
    assert tab.scene().points.x1 == pytest.approx([1.5, 2.5, 4, 2.75], abs=0.01)
    assert tab.press("Undo").press("Undo").scene() == presets.opening_scene()


def test_a_refused_or_cancelled_file_leaves_the_scene_alone(tab):
    dialog = upload(tab, b"")
    expect(dialog).to_contain_text("empty")
    tab.page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    assert tab.scene() == presets.opening_scene()


def test_a_built_in_data_set_comes_with_its_credit(tab):
    importer(tab).get_by_text("Palmer penguins").click()
    tab.button("Use these points").click()
    expect(tab.stage).to_have_attribute("data-fitted-points", "342")
    expect(tab.stage).to_contain_text("Gorman")


def test_too_many_rows_offer_a_sample_that_survives_a_reload_though_it_has_no_link(tab):
    rows = np.random.default_rng(0).normal(size=(50_100, 2))
    dialog = upload(
        tab, ("a,b,c\n" + "".join(f"{a},{b},{int(a + np.sin(9 * b) > 0)}\n" for a, b in rows)).encode()
    )
    expect(dialog).to_contain_text("limit is 50,000")
    tab.button("Use a random sample").click()
    expect(tab.stage).to_have_attribute("data-fitted-points", "50000")
    expect(dialog).to_be_hidden()
    expect(tab.press("Copy link").stage).to_contain_text("too large for a link")
    tab.page.reload()
    expect(tab.stage).to_have_attribute("data-fitted-points", "50000")


def test_a_reload_straight_after_an_edit_loses_nothing_and_other_students_see_none_of_it(new_tab):
    tab = new_tab().open().press("Overfit")
    tab.click(0.1, 0.1)
    tab.page.reload()
    scene = tab.scene()
    assert (len(scene.points.x1), scene.degree) == (71, 10)
    assert new_tab().open().scene() == presets.opening_scene()
    assert tab.press("Undo").count("points") == 70


def test_a_reload_opens_its_address_only_if_the_tab_has_not_moved_on_from_it(tab):
    def reload_at(scene):
        """As the browser does when a reload overtakes a write to the address bar."""
        tab.page.evaluate("link => history.replaceState(null, '', link)", links.to_link(scene))
        tab.page.reload()
        return tab.scene()

    before = tab.scene()
    tab.click(0.1, 0.9)
    after = tab.scene()
    assert reload_at(before) == after != before
    unseen = before.replace(degree=11)
    assert reload_at(unseen) == unseen


def test_a_copied_link_restores_the_scene_and_adds_nothing_to_the_back_button(new_tab):
    tab = new_tab(**CLIPBOARD).open()
    pages = tab.page.evaluate("history.length")
    tab.press("Overfit").click(0.2, 0.2)
    scene = tab.scene()
    other = new_tab()
    other.page.goto(clipboard(tab.press("Copy link")))
    assert other.scene() == scene
    assert tab.page.evaluate("history.length") == pages


def test_a_link_opened_over_your_own_points_can_be_undone_and_a_damaged_one_changes_nothing(tab):
    tab.click(0.1, 0.1)
    mine, link = tab.scene(), links.to_link(generated("weather"))
    tab.page.goto(tab.url + link[:-20])
    expect(tab.stage).to_contain_text("damaged")
    assert tab.scene() == mine
    tab.page.goto(tab.url + link)
    expect(tab.stage).to_have_attribute("data-fitted-points", "100")
    assert tab.press("Undo").scene() == mine


def test_a_link_that_arrives_as_the_address_is_about_to_be_written_still_opens(tab):
    tab.scene()
    tab.page.evaluate(
        """link => {
          const later = setTimeout;
          window.setTimeout = (task, ...rest) => {
            if (task.name !== "keep") return later(task, ...rest);
            window.setTimeout = later;
            return later(() => { location.hash = link; task() }, 500);
          };
        }""",
        links.to_link(generated("weather")),
    )
    expect(tab.press("Underfit").stage).to_have_attribute("data-fitted-points", "100")


def test_a_scene_file_is_saved_and_opened(new_tab):
    scene = generated("xor", degree=4)
    tab = new_tab().open(scene)
    expect(menu(tab, "Share")).to_contain_text(links.to_link(scene))
    saved = download(tab, "Save the scene file").path()
    other = new_tab().open()
    menu(other, "Share").locator("input[type=file]").set_input_files(saved)
    expect(other.stage).to_have_attribute("data-fitted-points", "80")
    assert other.scene() == scene


def test_users_text_stays_text_on_the_page(new_tab):
    start = with_markup(generated("moons", degree=3, lam=0.01))
    tab = new_tab().open(posed(start, question=MARKUP))
    expect(tab.stage.locator(".lp-banner")).to_contain_text(MARKUP.replace("$x$", "x"))
    expect(tab.stage.locator(".xtitle").first).to_have_text(start.axes[0].name)
    assert tab.page.locator("img[src=x]").count() == 0


def test_the_back_button_does_not_roll_the_points_back(tab):
    tab.scene()
    tab.visit("why-not-a-line")
    tab.page.get_by_role("link", name="Playground", exact=True).click()
    expect(tab.stage).to_have_attribute("data-page", "home")
    tab.settle().click(0.1, 0.1)
    mine = tab.scene()
    for page in ("lesson", "home"):
        tab.page.go_back()
        expect(tab.stage).to_have_attribute("data-page", page)
    assert tab.scene() == mine
