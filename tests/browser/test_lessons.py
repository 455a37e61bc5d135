import pytest
from playwright.sync_api import expect

from playground.lessons import LESSONS
from tests.harness.page import menu

OVERFLOWING = """() => [...document.querySelectorAll('.katex-display, [data-testid=stMain], .lp-rail')]
    .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.matches('.lp-rail, section')
        && each.scrollHeight > each.clientHeight + 1)
    .map((each) => each.textContent.slice(0, 60))"""


def come_home(tab):
    expect(tab.stage).to_have_attribute("data-page", "home")
    return tab.settle()


def test_each_lesson_fits_the_screen_answers_a_slider_and_a_point_and_leads_to_the_next(tab):
    tab.visit(next(iter(LESSONS)))
    for number, lesson in enumerate(LESSONS.values(), start=1):
        if number > 1:
            tab.page.get_by_role("link", name=f"{number}. {lesson.title} →").click()
        expect(tab.verdict).to_contain_text(lesson.steps[0].question)
        expect(menu(tab.settle(), "Whole text").locator(".katex").first).to_be_visible()
        assert tab.page.evaluate(OVERFLOWING) == [], lesson.title
        expect(tab.page.locator(".katex-error")).to_have_count(0)
        tab.page.keyboard.press("Escape")
        expect(tab.page.get_by_test_id("stPopoverBody")).to_be_hidden()

        expect(tab.press("Go to the challenge").verdict).to_contain_text(lesson.challenge)
        expect(tab.plot).to_be_in_viewport(ratio=1)
        assert tab.page.evaluate(OVERFLOWING) == [], lesson.title
        revision, points = tab.count("revision"), tab.count("points")
        tab.stage.get_by_role("slider").first.press("ArrowRight")
        expect(tab.stage).not_to_have_attribute("data-revision", str(revision))
        tab.click(0.98, 0.02)
        expect(tab.stage).to_have_attribute("data-fitted-points", str(points + 1))


def test_a_step_asks_then_offers_one_control_and_moves_on_without_moving_it(tab):
    tab.visit("the-sigmoid").press("Skip").click(0.5, 0.5)
    expect(tab.stage.get_by_role("slider")).to_have_count(0)
    expect(tab.press("Steepen it").stage.get_by_role("slider")).to_have_count(1)
    expect(tab.button("Next")).to_be_hidden()
    before = tab.slider("θ₀").bounding_box()
    tab.slider("θ₀").press("Home")
    expect(tab.verdict).to_contain_text("In fact: slide it right")
    assert (tab.slider("θ₀").bounding_box(), tab.count("points")) == (before, 16)
    tab.settle().page.get_by_role("link", name="Playground", exact=True).click()
    expect(come_home(tab).visit("the-sigmoid").press("Next").verdict).to_contain_text("Step 3 of 6")


def test_the_trail_of_descent_grows_and_its_name_waits_for_its_end(tab):
    trail = "document.querySelector('.lp-view .lp-plotly').data[1].x.length"
    name = tab.challenge("gradient-descent").stage.get_by_text("Crawling.", exact=True)
    tab.slider("Iteration").press("Home")
    tab.press("Step forward").page.wait_for_function(f"{trail} === 2")
    expect(name).to_be_hidden()
    tab.finish_playback().page.wait_for_function(f"{trail} === 101")
    expect(name).to_be_visible()


def test_tumours_land_on_their_line_and_drag_along_it(tab):
    tab.challenge("why-not-a-line")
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

    tab.challenge("the-sigmoid").press("Two features")
    view = tab.stage.locator("[data-slot=view] .js-plotly-plot")
    view.locator(".gl-container canvas").hover()
    before, box = camera(), view.bounding_box()
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2, steps=4)
    tab.page.mouse.up()
    # How far it turns depends on the timing of the moves.
    assert camera() != pytest.approx(before, abs=0.001)

    middle = view.evaluate("plot => plot.data[0].z[12][12]")
    tab.slider("θ₀").press("End")
    tab.page.wait_for_function(
        "([plot, old]) => plot.data[0].z[12][12] !== old", arg=[view.element_handle(), middle]
    )
    assert camera() != pytest.approx(before, abs=0.001)


def test_a_click_on_the_contours_chooses_the_start(tab):
    tab.challenge("gradient-descent").finish_playback()
    expect(tab.stage.locator("[data-slot=view] .contour")).to_be_visible()
    box = tab.stage.locator("[data-slot=view] .lp-area").first.bounding_box()
    tab.page.mouse.click(box["x"] + box["width"] / 4, box["y"] + box["height"] * 3 / 4)
    expect(tab.slider("θ₀")).to_have_attribute("aria-valuetext", "−5")
    expect(tab.slider("θ₁")).to_have_attribute("aria-valuetext", "0")


def test_a_visit_to_a_lesson_loses_no_point_on_either_page(tab):
    tab.click(0.03, 0.97)
    own = tab.scene()
    points = tab.challenge("the-boundary").count("points")
    tab.click(0.99, 0.01)
    tab.settle().page.get_by_role("link", name="Playground", exact=True).click()
    assert come_home(tab).scene() == own
    assert tab.challenge("the-boundary").count("points") == points + 1


def test_open_in_the_playground_carries_the_scene_and_undo_restores_the_users_own(tab):
    tab.click(0.03, 0.97)
    own = tab.scene()
    tab.challenge("over-and-underfitting").slider("Degree").press("End")
    tab.settle().button("Open in the playground").click()
    opened = come_home(tab).scene()
    assert (opened.degree, opened.points) == (10, LESSONS["over-and-underfitting"].start().points)
    assert tab.press("Undo").scene() == own


def test_a_key_does_not_reach_a_tool_that_the_lesson_hides(tab):
    points = tab.challenge("the-cost").count("points")
    tab.page.keyboard.press("t")
    tab.click(0.98, 0.02)
    expect(tab.stage).to_have_attribute("data-fitted-points", str(points + 1))
