"""Work is kept: across tabs, past whatever replaces it, and in browsers that keep little."""

import re

import pytest
from playwright.sync_api import expect

from playground.scene import Scene, links
from tests.harness.page import menu
from tests.harness.scenes import MARKUP, generated, placed, with_markup


def with_own_points(tab, count):
    tab.open().press("Clear")
    for index in range(count):
        tab.page.keyboard.press(str(1 + index % 2))
        tab.click(0.1 + index / 20, 0.3 + 0.4 * (index % 2))
    return tab.scene()


def listed(tab):
    """The entries in the Data menu, which is left open. They arrive one by one, so use `expect`."""
    return menu(tab, "Data").locator(".st-key-recent").get_by_test_id("stText")


def starting(titles):
    return [re.compile(f"^{re.escape(title)}") for title in titles]


def reopen(tab, title):
    rows = tab.page.locator(".st-key-recent").get_by_test_id("stHorizontalBlock")
    rows.filter(has_text=title).get_by_role("button", name="Open").click()


def test_a_new_tab_offers_to_continue_even_from_an_edit_that_was_never_answered(new_tab):
    first = new_tab()
    mine = with_own_points(first, 3)
    first.page.route("**/picture", lambda route: None)
    first.click(0.9, 0.9)
    second = first.beside()
    first.page.close(run_before_unload=True)
    expect(second.open().stage).to_contain_text(
        "Your own points: 3 points, degree 3, λ = 0.01, and later edits"
    )
    assert second.count("points") == 70
    scene = second.press("Continue").scene()
    assert (scene.points.x1[:3], len(scene.points.x1)) == (mine.points.x1, 4)
    expect(second.button("Continue")).to_be_hidden()


def test_nothing_is_offered_after_only_looking_or_to_someone_who_opens_a_link(tab):
    tab.scene()
    expect(tab.beside().open().button("Continue")).to_be_hidden()
    tab.click(0.1, 0.1)
    tab.scene()
    expect(tab.beside().open(generated("xor")).button("Continue")).to_be_hidden()


def test_two_tabs_on_one_scene_do_not_overwrite_each_other(new_tab):
    first = new_tab()
    with_own_points(first, 3)
    second = first.beside().open().press("Continue")
    second.scene()  # Until this tab has kept the scene too, it is only the first one's draft.
    second.click(0.9, 0.9)
    second.click(0.8, 0.9)
    second.scene()
    first.click(0.9, 0.1)
    first.page.reload()
    first.settle().click(0.8, 0.1)
    first.click(0.7, 0.1)
    first.scene()
    expect(listed(first)).to_have_text(starting(f"Your own points: {n} points" for n in (6, 5, 3)))


@pytest.mark.parametrize("replacement", ["lesson", "link", "file", "data set", "clear"])
def test_whatever_replaces_own_points_leaves_them_in_the_list(new_tab, replacement):
    tab = new_tab()
    mine, other = with_own_points(tab, 5), placed([(0, 0, 0), (1, 1, 1)])
    if replacement == "lesson":
        tab.challenge("why-not-a-line")
        tab.button("Open in the playground").click()
        expect(tab.stage.get_by_role("alert")).to_contain_text("Recent scenes")
    elif replacement == "link":
        tab.open(other)
    elif replacement == "file":
        file = {"name": "scene.json", "mimeType": "application/json", "buffer": links.to_file(other)}
        menu(tab, "Share").locator("input[type=file]").set_input_files(file)
        expect(tab.stage).to_have_attribute("data-points", "2")
        tab.page.keyboard.press("Escape")
    elif replacement == "data set":
        tab.choose("Starting data", "XOR")
    else:
        tab.press("Clear")
    for index in range(21):
        tab.settle().click(0.04 + index / 23, 0.95)
    tab.page.reload()
    expect(listed(tab.settle())).to_contain_text(["Your own points: 5 points, degree 3, λ = 0.01"])
    reopen(tab, ": 5 points")
    expect(tab.stage).to_have_attribute("data-points", "5")
    assert tab.scene() == mine


def test_the_list_holds_ten_gives_starting_data_one_place_and_forgets(new_tab):
    tab = new_tab()
    with_own_points(tab, 2)
    for count in range(3, 12):
        tab.open(placed([(index / 5, 0, index % 2) for index in range(count)])).scene()
    for name in ("XOR", "Blobs", "Circles"):
        tab.choose("Starting data", name).scene()
    own = [f"Your own points: {count} points" for count in range(11, 2, -1)]
    expect(listed(tab)).to_have_text(starting(["Circles: 80 points", *own]))
    tab.button("Forget").first.click()
    expect(tab.button("Forget")).to_have_count(9)
    tab.button("Forget them all").click()
    expect(tab.page.get_by_text("This browser has kept none")).to_be_visible()
    tab.page.reload()
    expect(tab.settle().beside().open().button("Continue")).to_be_hidden()


def test_a_title_stays_text(new_tab):
    tab = new_tab().open(with_markup(placed([(0, 0, 0), (1, 1, 1)])))
    tab.scene()
    expect(listed(tab).first).to_contain_text(MARKUP[:79])
    expect(tab.beside().open().stage).to_contain_text(MARKUP[:79])


def test_a_lesson_hands_over_its_last_point_however_slow_the_answer_and_only_once(new_tab):
    tab = new_tab()
    mine = with_own_points(tab, 3)
    tab.challenge("why-not-a-line")
    expect(tab.stage).to_have_attribute("data-page", "lesson")
    count, held = tab.settle().count("points"), []
    tab.page.route("**/picture", lambda route: held.append(route), times=1)
    tab.click(0.9, 0.9)
    tab.button("Open in the playground").dblclick()
    held[0].continue_()
    expect(tab.stage).to_have_attribute("data-page", "home")
    assert len(tab.scene().points.x1) == count + 1
    assert tab.press("Undo").scene() == mine


def test_every_click_lands_after_clearing_side_by_side(tab):
    tab.press("Side by side").press("Clear")
    for index in range(7):
        tab.page.keyboard.press("1" if index < 3 else "2")
        tab.click(0.1 + index / 10, 0.5)
        tab.settle()
    assert len(tab.scene().points.x1) == 7


def test_undo_leaves_the_view_and_the_replay_setting_as_they_are(tab):
    tab.click(0.1, 0.1)
    tab.press("Map").choose("After an edit", "Show the final fit")
    for button, count in (("Undo", 70), ("Redo", 71)):
        scene = tab.press(button).scene()
        assert (len(scene.points.x1), scene.view, scene.after_edit) == (count, "map", "final")


BLOCKED = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } });"""
FULL = """const set = Storage.prototype.setItem;
Storage.prototype.setItem = function (key, value) {
  if (key.startsWith("logistic")) throw new DOMException("Full", "QuotaExceededError");
  set.call(this, key, value);
};"""
SPOILT = """for (const storage of [localStorage, sessionStorage])
  for (const key of ["home", "draft", "recent 1"]) storage["logistic-playground " + key] = "{ cut";"""


@pytest.mark.parametrize("script", [BLOCKED, FULL, SPOILT], ids=["blocked", "full", "spoilt"])
def test_the_page_works_without_its_storage_and_says_what_it_cannot_keep(new_tab, script):
    tab = new_tab()
    tab.page.add_init_script(script)
    tab.open().click(0.1, 0.1)
    mine = tab.scene()
    assert ("would not keep" in tab.stage.get_by_role("alert").inner_text()) == (script != SPOILT)
    tab.page.reload()
    assert tab.scene() == mine


def test_the_menus_work_while_the_address_cannot_be_written_and_it_catches_up(tab):
    tab.scene()
    tab.page.evaluate("history.replaceState = () => { throw new DOMException('', 'SecurityError'); }; 0")
    tab.click(0.1, 0.1)
    expect(menu(tab.settle(), "Model").get_by_text("Optimiser", exact=True)).to_be_visible()
    tab.page.evaluate("delete history.replaceState")
    assert len(tab.scene().points.x1) == 71


def test_an_empty_scene_is_not_listed(new_tab):
    expect(menu(new_tab().open(Scene(degree=2)), "Data")).to_contain_text("This browser has kept none")
