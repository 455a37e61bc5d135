"""The first minute: few controls, words that explain themselves, new points, and the tour."""

import re

import pytest
from playwright.sync_api import expect

from playground.picture import glossary, tour
from tests.harness.page import PHONE, menu
from tests.harness.scenes import placed

CONTROLS_IN_SIGHT = """[...document.querySelectorAll('button, a, select, input, textarea, summary')]
  .filter((each) => each.offsetWidth > 1).length"""
# How many of the rings' pixels are painted.
RINGED = """(plot) => {
  const rings = plot.querySelector('.lp-rings');
  const { data } = rings.getContext('2d').getImageData(0, 0, rings.width, rings.height);
  return data.filter((value, at) => at % 4 === 3 && value).length;
}"""


@pytest.fixture
def tab(new_tab):
    return new_tab(more=False).open()


def test_the_first_screen_has_few_controls_and_the_rest_are_one_press_away_for_good(tab):
    expect(tab.button("Share")).to_be_visible()
    # One more, Invite, joins them in a class.
    assert tab.page.evaluate(CONTROLS_IN_SIGHT) == 20
    expect(tab.stage.locator(".lp-intro > *")).to_contain_text(["learns a boundary", "Sure of A"])
    expect(tab.button("Spray")).to_be_hidden()
    tab.press("More controls").page.reload()
    for name in ("Spray", "Redo", "Add a class", "Map", "Step back", "Training loss", "Copy link", "Present"):
        expect(tab.button(name)).to_be_visible()


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_the_stage_works_before_streamlit_has_loaded_and_then_stays_where_it_is(new_tab, device):
    tab, held = new_tab(more=False, **device), []
    tab.page.route("**/static/js/index.*.js", lambda route: held.append(route), times=1)
    with tab.page.expect_request("**/static/js/index.*.js"):
        tab.page.goto(tab.url, wait_until="commit")
    expect(tab.stage).to_have_attribute("data-fitted-points", "70")
    tab.click(0.1, 0.1)
    expect(tab.stage).to_have_attribute("data-fitted-points", "71")
    before = tab.plot.bounding_box()
    held[0].continue_()
    assert held[0].request.response().headers["content-encoding"] == "gzip"
    assert len(tab.scene().points.x1) == 71
    assert tab.plot.bounding_box() == pytest.approx(before, abs=1)
    expect(menu(tab, "Data")).to_contain_text("Moons, edited: 71 points")


def test_a_hidden_control_shows_while_it_is_in_use(tab):
    tab.page.keyboard.press("e")
    expect(tab.button("Add")).to_be_visible()
    expect(tab.press("Overfit").press("Undo").button("Redo")).to_be_visible()
    expect(tab.press("More controls").press("Map").press("Fewer controls").button("Cost")).to_be_visible()


def test_each_term_explains_itself_on_hover_and_on_focus(tab):
    tip = tab.stage.get_by_role("tooltip")
    for term in (
        glossary.cost(),
        glossary.alpha(),
        glossary.lam(),
        glossary.validation(),
        glossary.fast_forward(),
    ):
        word = tab.stage.locator("dfn").get_by_text(term.word, exact=True)
        for ask, leave in ((word.focus, word.blur), (word.hover, tab.plot.hover)):
            ask()
            expect(tip).to_contain_text(term.meaning)
            expect(tip).to_be_in_viewport(ratio=1)
            leave()
            expect(tip).to_be_hidden()


def test_new_points_land_on_the_finished_fit_and_their_mistakes_are_ringed_and_counted(tab):
    tally = tab.stage.locator(".lp-tally strong")
    tab.press("Overfit").button("Try it on new points").click()
    expect(tab.stage).to_have_attribute("data-arriving", "true")
    assert (tab.stage.get_attribute("data-playing"), tab.stage.get_attribute("data-ended")) == (
        "false",
        "true",
    )
    expect(tab.stage).to_have_attribute("data-arriving", "false")
    expect(tally).to_have_text("224 of 1,000 new points wrong")
    expect(tab.verdict).to_contain_text("test 77.6%")
    overfit = tab.plot.evaluate(RINGED)
    expect(tab.press("Good fit").finish_playback().stage).to_contain_text("73 of 1,000 new points wrong")
    assert 0 < tab.plot.evaluate(RINGED) < 0.6 * overfit
    tab.press("Overfit").press("Back to its own points").finish_playback()
    assert tab.plot.evaluate(RINGED) == 0


def test_the_tour_points_at_real_controls_keeps_off_the_plot_and_is_one_step_to_undo(new_tab):
    mine = placed([(0, 0, 0), (1, 1, 1)])
    tab = new_tab(more=False).open(mine)
    subtitle = tab.stage.locator(".lp-subtitle")
    expect(subtitle).to_be_hidden()
    tab.button("Show me").click()
    for beat in tour.BEATS:
        expect(subtitle).to_have_text(beat.text)
        expect(tab.stage.locator("[data-pointed]")).to_have_attribute("data-name", beat.control)
        expect(tab.stage.locator("[data-pointed]")).to_be_visible()
        expect(tab.verdict).to_have_css("filter", re.compile("blur" if beat.suspense else "none"))
        plot = tab.plot.bounding_box()
        assert subtitle.bounding_box()["y"] > plot["y"] + plot["height"]
    expect(subtitle).to_be_hidden()
    assert (tab.scene().degree, tab.scene().lam) == (10, tour.CURE)
    assert tab.press("Undo").scene() == mine


def test_a_click_on_the_plot_takes_over_from_the_tour(tab):
    tab.press("Show me").click(0.1, 0.1)
    expect(tab.button("Show me")).to_be_visible()
    expect(tab.stage.locator("[data-pointed]")).to_have_count(0)
    assert tab.settle().count("fitted-points") == 71
