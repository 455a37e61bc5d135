import pytest
from playwright.sync_api import expect

from playground.lessons import LESSONS
from playground.shell.lesson_page import title

FIRST, *OTHERS = LESSONS
OVERFLOWING = """() => [...document.querySelectorAll('.katex-display, [data-testid=stMain]')]
    .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent.slice(0, 60))"""


def arrive(tab, slug):
    expect(tab.page.get_by_role("heading", name=LESSONS[slug].question)).to_be_visible()
    expect(tab.verdict).to_contain_text(LESSONS[slug].challenge)
    return tab.settle()


def visit(tab, slug):
    tab.page.get_by_text("Lessons", exact=True).click()
    tab.page.get_by_role("menuitem", name=title(slug)).click()
    return arrive(tab, slug)


def walk_through(tab):
    """From the first lesson to the last, by the link at the foot of each."""
    yield FIRST
    for slug in OTHERS:
        tab.page.get_by_role("link", name=f"{LESSONS[slug].title} →").click()
        arrive(tab, slug)
        yield slug


def come_home(tab):
    expect(tab.stage).to_have_attribute("data-page", "home")
    return tab.settle()


def test_each_lesson_fits_the_screen_and_answers_a_slider_and_a_new_point(tab):
    for slug in walk_through(visit(tab, FIRST)):
        expect(tab.verdict).to_be_in_viewport(ratio=1)
        expect(tab.plot).to_be_in_viewport(ratio=1)
        assert tab.page.get_by_test_id("stMain").evaluate("page => page.scrollHeight <= page.clientHeight")
        assert tab.page.evaluate(OVERFLOWING) == [], slug
        expect(tab.page.locator(".katex-error")).to_have_count(0)

        revision, points = tab.count("revision"), tab.count("points")
        tab.stage.get_by_role("slider").first.press("ArrowRight")
        expect(tab.stage).not_to_have_attribute("data-revision", str(revision))
        tab.click(0.98, 0.02)
        expect(tab.stage).to_have_attribute("data-fitted-points", str(points + 1))


def test_each_lesson_fits_a_dark_phone(tab):
    visit(tab, FIRST)
    tab.page.set_viewport_size({"width": 390, "height": 844})
    tab.page.emulate_media(color_scheme="dark")
    for slug in walk_through(tab):
        assert tab.page.evaluate(OVERFLOWING) == [], slug
        assert tab.plot.bounding_box()["width"] > 250


def test_tumours_land_on_their_line_and_drag_along_it(tab):
    visit(tab, "why-not-a-line")
    tab.click(0.3, 0.4)
    expect(tab.stage).to_have_attribute("data-fitted-points", "14")
    tab.press("Undo")
    tab.click(0.95, 0.6)
    tab.click(0.5, 0.99)
    expect(tab.verdict).to_contain_text("Challenge")

    tab.page.mouse.move(*tab.at(0.5, 6 / 7))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.at(0.9, 0.1), steps=8)
    tab.page.mouse.up()
    expect(tab.verdict).to_contain_text("Done")

    tab.settle().button("Open in the playground").click()
    points = come_home(tab).scene().points
    assert points.x2[13:] == points.label[13:] == (1, 1)
    assert points.x1[13:] == pytest.approx((11.4, 10.8), abs=0.1)


def test_the_surface_turns_and_stays_turned_when_theta_moves(tab):
    def camera():
        return view.evaluate("plot => plot._fullLayout.scene.camera.eye")

    visit(tab, "the-sigmoid").press("Two features")
    view = tab.stage.locator("[data-slot=view] .js-plotly-plot")
    view.locator(".gl-container canvas").hover()
    before, box = camera(), view.bounding_box()
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2, steps=4)
    tab.page.mouse.up()
    assert camera()["x"] != pytest.approx(before["x"], abs=0.2)

    middle = view.evaluate("plot => plot.data[0].z[12][12]")
    tab.slider("θ₀").press("End")
    tab.page.wait_for_function(
        "([plot, old]) => plot.data[0].z[12][12] !== old", arg=[view.element_handle(), middle]
    )
    assert camera()["x"] != pytest.approx(before["x"], abs=0.2)


def test_a_click_on_the_contours_chooses_the_start(tab):
    visit(tab, "gradient-descent").finish_playback()
    box = tab.stage.locator("[data-slot=view] .lp-area").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 4, box["y"] + box["height"] * 3 / 4, steps=3)
    expect(tab.stage.locator(".hovertext")).to_be_visible()
    tab.page.mouse.down()
    tab.page.mouse.up()
    expect(tab.slider("θ₀")).to_have_attribute("aria-valuetext", "−5")
    expect(tab.slider("θ₁")).to_have_attribute("aria-valuetext", "0")


def test_a_visit_to_a_lesson_loses_no_point_on_either_page(tab):
    tab.click(0.03, 0.97)
    own = tab.scene()
    points = visit(tab, "the-boundary").count("points")
    tab.click(0.99, 0.01)
    tab.settle().page.get_by_role("link", name="Playground", exact=True).click()
    assert come_home(tab).scene() == own
    assert visit(tab, "the-boundary").count("points") == points + 1


def test_open_in_the_playground_carries_the_scene_and_undo_restores_the_users_own(tab):
    tab.click(0.03, 0.97)
    own = tab.scene()
    visit(tab, "over-and-underfitting").slider("Degree").press("End")
    tab.settle().button("Open in the playground").click()
    opened = come_home(tab).scene()
    assert (opened.degree, opened.points) == (10, LESSONS["over-and-underfitting"].start().points)
    assert tab.press("Undo").scene() == own


def test_a_key_does_not_reach_a_tool_that_the_lesson_hides(tab):
    points = visit(tab, "the-cost").count("points")
    tab.page.keyboard.press("t")
    tab.click(0.98, 0.02)
    expect(tab.stage).to_have_attribute("data-fitted-points", str(points + 1))
