"""Figures, the GIF and the handout, as files that are opened again."""

import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from playground.exports import handout
from tests.harness.firefox import firefox
from tests.harness.page import PHONE, download, menu
from tests.harness.programs import require
from tests.harness.scenes import MARKUP, generated, with_markup

SVG = "{http://www.w3.org/2000/svg}"
OUTSIDE = """() => {
  const page = document.documentElement.getBoundingClientRect();
  const out = ({ left, top, right, bottom, width }) =>
    width && Math.min(left - page.left, top - page.top, page.right - right, page.bottom - bottom) < -1;
  const texts = [...document.querySelectorAll("text")];
  return texts.filter((each) => out(each.getBoundingClientRect())).map((each) => each.textContent);
}"""


def svg(tab):
    return ET.parse(download(tab, "Figure (SVG)").path()).getroot()


def groups(drawing, name):
    return drawing.findall(f".//{SVG}g[@class='{name}']")


def words(drawing):
    return " ".join(word for each in drawing.iter(f"{SVG}text") for word in "".join(each.itertext()).split())


def exporting(tab):
    return menu(tab, "Share", "Export")


def test_a_figure_has_its_view_rings_and_resamples_and_the_menu_stays_open(new_tab):
    tab = new_tab().open(generated("moons", degree=3, lam=0.01, view="variance", after_edit="final"))
    expect(tab.verdict).to_contain_text("92.9%")  # 5 of the 70 are wrong.
    body = exporting(tab)
    drawing = svg(tab)
    assert (len(groups(drawing, "contour")), len(groups(drawing, "rings")[0])) == (21, 5)
    assert "20 other fits" in words(drawing)
    assert not list(drawing.iter(f"{SVG}foreignObject"))
    expect(body).to_be_visible()
    assert Image.open(download(tab, "Figure (PNG)").path()).width == 2560
    expect(body).to_be_visible()
    tab.page.keyboard.press("Escape")

    exporting(tab.choose("More views", "Error curves")).get_by_text("The view beside it").click()
    drawing = svg(tab)
    assert "λ, at degree 3" in words(drawing)
    assert not groups(drawing, "contour")
    expect(tab.page.locator(".lp-sheet")).to_have_count(0)


def test_a_figure_is_of_the_frame_on_screen(tab):
    tab.slider("Iteration").fill("3")
    exporting(tab)
    assert "Iteration 3 Cost J" in words(svg(tab))


@pytest.mark.parametrize("view", ["cost", "three"])
def test_long_names_and_the_credit_are_whole_and_stay_text_even_from_a_dark_phone(new_tab, tmp_path, view):
    credit = "Collected by many people over many years, " * 8 + "CC BY 4.0 \x07"
    scene = with_markup(generated("weather", view=view, credit=credit))
    tab = new_tab(**PHONE, color_scheme="dark").open(scene)
    exporting(tab)
    download(tab, "Figure (SVG)").save_as(tmp_path / "figure.svg")
    drawing = ET.parse(tmp_path / "figure.svg").getroot()
    for name in (*scene.classes, *(axis.name for axis in scene.axes), credit[:-1]):
        assert name.replace(" ", "") in words(drawing).replace(" ", "")
    assert int(drawing.get("height")) < int(drawing.get("width")) < 1300
    opened = new_tab(offline=True).page
    opened.goto((tmp_path / "figure.svg").as_uri())
    assert opened.evaluate(OUTSIDE) == []
    assert opened.locator("img, script, b").count() == 0


def test_in_print_there_is_no_colour_and_the_regions_differ(new_tab):
    tab = new_tab().open(generated("moons", degree=3, lam=0.01, after_edit="final"))
    body = exporting(tab)
    body.get_by_text("Greyscale, for print").click()
    body.get_by_text("The plot", exact=True).click()
    pixels = np.asarray(Image.open(download(tab, "Figure (PNG)").path()).convert("RGB")).astype(int)
    assert np.ptp(pixels, axis=2).max() == 0
    tab.page.keyboard.press("Escape")
    expect(exporting(tab.press("Overfit")).get_by_role("checkbox")).to_be_checked()
    assert np.median(pixels[200:300, 1000:1200]) - np.median(pixels[1050:1150, 1000:1200]) > 30


def test_a_lesson_saves_its_figure_and_its_descent(tab):
    menu(tab.challenge("gradient-descent").finish_playback(), "Export")
    assert "Contours of J" in words(svg(tab))
    assert Image.open(download(tab, "Animation (GIF)").path()).n_frames > 20
    tab.page.keyboard.press("Escape")
    menu(tab.visit("why-not-a-line"), "Export")
    tab.button("Animation (GIF)").click()
    expect(tab.stage.get_by_role("alert")).to_contain_text("Nothing plays here")


def test_the_gif_shows_its_progress_and_then_the_boundary_and_the_cost_both_move(tab):
    exporting(tab.press("Overfit"))
    with tab.page.expect_download(timeout=90_000) as started:
        tab.button("Animation (GIF)").click()
        expect(tab.stage.get_by_role("alert")).to_contain_text("% done")
    film = Image.open(started.value.path())
    assert started.value.path().stat().st_size < 3_000_000
    assert (film.format, film.info["loop"]) == ("GIF", 0)
    assert film.n_frames >= 20
    first = np.asarray(film.convert("L"))
    film.seek(film.n_frames - 1)
    changed = np.asarray(film.convert("L")) != first
    assert all(half[:400].sum() > 1000 for half in np.hsplit(changed, 2))


@pytest.fixture(scope="module")
def saved_handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    (folder / "handout.html").write_text(handout.page(with_markup(generated("moons"))), encoding="utf-8")
    for name, allowed in (("course", "allow-scripts"), ("preview", "")):
        frame = f'<iframe sandbox="{allowed}" src="handout.html" width="1000" height="640"></iframe>'
        (folder / f"{name}.html").write_text(frame)
    return folder


def test_the_menu_saves_a_handout_that_plays_with_no_network(tab, new_tab, tmp_path):
    exporting(tab)
    with tab.page.expect_download(timeout=90_000) as started:
        tab.button("Live handout (HTML)").click()
    started.value.save_as(tmp_path / "handout.html")
    reader = new_tab(offline=True, **PHONE)
    reader.page.goto((tmp_path / "handout.html").as_uri())
    expect(reader.stage).to_have_attribute("data-playing", "true")
    assert reader.verdict.inner_text().split() == tab.verdict.inner_text().split()
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_handout_works_in_a_sandboxed_frame_and_says_what_to_do_where_scripts_are_off(
    browser, new_tab, saved_handout
):
    page = new_tab(offline=True).page
    page.goto((saved_handout / "course.html").as_uri())
    frame = page.frame_locator("iframe")
    verdict = frame.get_by_test_id("verdict")
    expect(verdict).to_contain_text("Underfit")
    expect(frame.locator(".xtitle").first).to_have_text(MARKUP[:79] + "0")
    frame.get_by_role("button", name="Overfit").click()
    expect(verdict).to_contain_text("Overfit")
    expect(frame.get_by_test_id("stage")).to_have_attribute("data-playing", "true")
    frame.get_by_role("slider", name="λ").fill("8")
    expect(verdict).to_contain_text("Good fit")
    expect(frame.get_by_role("slider", name="Degree")).to_have_value("10")

    with browser.new_page() as preview:
        preview.goto((saved_handout / "preview.html").as_uri())
        expect(preview.frame_locator("iframe").locator("body")).to_contain_text("open it in a browser")


def test_the_handout_works_from_disk_in_firefox(saved_handout, tmp_path):
    verdict = "document.querySelector('[data-testid=verdict]')?.innerText"
    with firefox(require("firefox-esr", "firefox"), tmp_path) as fox:
        fox.open((saved_handout / "handout.html").as_uri())
        fox.wait_for(f"{verdict}.startsWith('Underfit')")
        fox.click("document.querySelector('.lp-slider input')", across=0.98)
        fox.wait_for(f"{verdict}.startsWith('Overfit')")
        fox.wait_for("document.querySelector('[data-testid=stage]').dataset.iteration > 1000")
        assert fox.evaluate("document.querySelector('.lp-boundary .contourlevel path') !== null")
        assert fox.errors == []
