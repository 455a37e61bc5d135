"""A phone and a finger."""

import pytest
from playwright.sync_api import expect

from playground.lessons import LESSONS
from playground.picture import glossary
from playground.picture.views import VIEWS
from tests.harness.page import PHONE
from tests.harness.scenes import generated, placed

NARROW = PHONE | {"viewport": {"width": 360, "height": 750}}
# Text that runs off the screen, or out of its figure.
CUT_OFF = """() => [...document.querySelectorAll('.lp :is(table, .lp-note, dt, dd, button, .infolayer text)')]
  .filter((each) => {
    const box = each.getBoundingClientRect();
    const frame = (each.closest('.lp-chart') ?? each.closest('.lp')).getBoundingClientRect();
    return box.width && (box.left < frame.left - 1 || box.right > Math.min(frame.right, innerWidth) + 1);
  }).map((each) => each.textContent)"""
# Whether the middle of the element is on the screen, with nothing over it.
UNCOVERED = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture
def phone(new_tab):
    return new_tab(more=False, reduced_motion="reduce", **PHONE)


def tap(tab, name):
    tab.button(name).tap()
    return tab.settle()


def tap_plot(tab, across, up):
    tab.plot.scroll_into_view_if_needed()
    tab.page.touchscreen.tap(*tab.at(across, up))
    return tab.settle()


def slide(tab, name, text):
    """Tap about the right place on the track, and go the rest of the way a stop at a time."""

    def number(written):
        return float(written.replace("−", "-").replace(",", "").rstrip("% °C"))

    slider = tab.slider(name)
    slider.tap()
    while (now := tab.settle().slider(name).get_attribute("aria-valuetext")) != text:
        tap(tab, f"{'Raise' if number(now) < number(text) else 'Lower'} {name}")
    assert slider.bounding_box()["width"] > 150


@pytest.mark.parametrize("scene", [None, generated("weather", degree=2, lam=0.1)], ids=["moons", "weather"])
def test_the_plot_its_controls_and_the_verdicts_name_share_the_screen(phone, scene):
    phone.open(scene)
    classes = phone.stage.get_by_role("group", name="Class to place")
    for part in (
        phone.plot,
        phone.slider("Degree"),
        phone.slider("λ"),
        classes,
        phone.verdict.locator("strong"),
    ):
        expect(part).to_be_in_viewport(ratio=1)
    assert phone.plot.bounding_box()["height"] > 250


def test_a_finger_taps_and_drags_points_but_scrolling_places_none(phone):
    tap_plot(phone.open(placed([(0, 0, 0)])), 0.8, 0.8)
    phone.swipe(phone.at(0.5, 0.5), phone.at(0.5, 0.25), rest=0.4)
    assert phone.scene().points.x2 == pytest.approx([-1.5, 1.8], abs=0.05)
    before = phone.scene()
    phone.swipe(phone.at(0.5, 0.25), phone.at(0.5, 0.95))
    phone.page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 50")
    assert phone.scene() == before


def test_a_long_press_reads_h_and_places_nothing_and_a_tap_explains_a_term(phone):
    before, session = phone.open().scene(), phone.page.context.new_cdp_session(phone.page)
    reading = phone.plot.locator(".lp-tooltip")
    for kind, spot, h in (("touchStart", (0.1, 0.95), "0.00"), ("touchMove", (0.9, 0.1), "1.00")):
        x, y = phone.at(*spot)
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        expect(reading).to_be_visible()
        expect(reading).to_have_text(f"h (B) = {h}")
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(reading).to_be_hidden()
    assert phone.scene() == before
    phone.stage.locator("dfn").get_by_text("λ").tap()
    expect(phone.stage.get_by_role("tooltip")).to_have_text(glossary.lam().meaning)
    expect(phone.stage.get_by_role("tooltip")).to_be_in_viewport(ratio=1)


def test_the_lessons_menu_closes_without_a_point_and_on_arrival(phone):
    before, opened = phone.open().scene(), phone.page.get_by_test_id("stPopoverBody")
    expect(tap(phone, "Lessons").page.get_by_role("link", name="Regularisation")).to_be_in_viewport(ratio=1)
    phone.page.touchscreen.tap(*phone.at(0.97, 0.5))
    expect(opened).to_be_hidden()
    assert phone.scene() == before
    tap(phone, "Lessons").page.get_by_role("link", name="The cost").tap()
    expect(phone.verdict).to_contain_text(LESSONS["the-cost"].question)
    expect(opened).to_be_hidden()


@pytest.mark.parametrize("slug", LESSONS)
def test_at_each_step_nothing_is_cut_off_and_a_slider_shares_the_screen_with_its_figure(new_tab, slug):
    tab = new_tab(color_scheme="dark", reduced_motion="reduce", **NARROW).open().visit(slug)
    steps = LESSONS[slug].steps
    for step in (*steps, None):
        if step:
            tap(tab, step.choices[step.right])
        tab.page.get_by_test_id("stMain").evaluate("page => page.scrollTo(0, 0)")
        figures = tab.stage.locator(".lp-chart:has(.main-svg)").filter(visible=True)
        expect(figures.first).to_be_visible()
        figure = min(figures.all(), key=lambda each: each.bounding_box()["y"])
        for part in (figure, *tab.stage.locator("[data-slot=controls] input").all()):
            expect(part).to_be_in_viewport(ratio=0.99)
            assert part.evaluate(UNCOVERED)
        assert tab.page.evaluate(CUT_OFF) == []
        if step:
            tap(tab, "Go to the challenge" if step is steps[-1] else "Skip")


def test_no_view_is_cut_off(new_tab):
    tab = new_tab(reduced_motion="reduce", **NARROW)
    for view in ("cost", *VIEWS):
        scene = generated("weather" if view == "classes" else "moons", degree=3, lam=0.01, view=view)
        assert tab.open(scene).scene().view == view
        expect(tab.stage.locator(".lp-view > *").first).to_be_visible()
        assert tab.page.evaluate(CUT_OFF) == [], view


ANSWERS = {
    "why-not-a-line": [(tap_plot, across, 0.9) for across in (0.97, 0.9, 0.83)],
    "the-sigmoid": [(slide, "θ₀", "−6"), (slide, "θ₁", "3")],
    "the-boundary": [(slide, "θ₀", "−6"), (slide, "θ₁", "1"), (slide, "θ₂", "2")],
    "the-cost": [(tap_plot, 0.98, 0.1), (slide, "θ₀", "−6.5"), (slide, "θ₁", "4")],
    "gradient-descent": [(slide, "α", "2")],
    "faster-optimisers": [(slide, "Iteration limit", "14")],
    "one-vs-all": [(slide, "Temperature", "10 °C"), (slide, "Humidity", "62%")],
    "over-and-underfitting": [(slide, "Degree", "10"), (tap, "More data")],
    "regularisation": [(slide, "λ", "0.1")],
}


@pytest.mark.parametrize("slug", LESSONS)
def test_a_finger_can_meet_the_challenge(phone, slug):
    phone.open().challenge(slug)
    for act, *how in ANSWERS[slug]:
        act(phone, *how)
    expect(phone.verdict.get_by_text("✓ Done")).to_be_in_viewport(ratio=1)
    phone.button("Go on").tap()
    after = [*(lesson.question for lesson in LESSONS.values()), "Good fit"][list(LESSONS).index(slug) + 1]
    expect(phone.verdict).to_contain_text(after)
