"""Choosing a language, and a run through every menu in a made-up one."""

import xml.etree.ElementTree as ET

import pytest
from playwright.sync_api import expect

from playground.lessons import LESSONS
from tests.harness import pseudo
from tests.harness.page import PHONE, download, menu
from tests.harness.scenes import generated
from tests.harness.server import IN_A_ROOM, Server

# What can be seen or heard, less code and Streamlit's icons, which are words in a font of pictures.
TEXTS = """() => [...document.body.querySelectorAll(":not(script, style, option, code, code *)")]
  .filter((each) => !each.matches("[data-testid=stIconMaterial], [data-testid=stSkipToContent]"))
  .filter((each) => each.checkVisibility() || each.closest("[popover]"))
  .flatMap((each) => [
    ...[...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    each.placeholder,
    ...(each.closest(".lp") ? [each.ariaLabel, each.title] : []),
  ])
  .join("\\n")"""


def switch(tab, code):
    tab.stage.locator("[data-part=language]").select_option(code)
    return tab.settle()


def test_it_follows_the_browser_and_two_students_on_one_scene_can_differ(new_tab):
    scene = generated("weather", degree=2, lam=0.01)
    chinese, english = new_tab(locale="zh-CN").open(scene), new_tab(locale="fr-FR").open(scene)
    expect(chinese.stage).to_contain_text("晴天")
    expect(english.stage).to_contain_text("Sunny")
    expect(menu(chinese, "模型")).to_contain_text("优化器")
    expect(menu(english, "Model")).to_contain_text("Optimiser")
    expect(chinese.page.locator("html")).to_have_attribute("lang", "zh")
    assert chinese.scene() == english.scene() == scene


def test_switching_loses_nothing_and_is_remembered(tab):
    tab.press("Overfit").click(0.1, 0.1)
    mine = tab.scene()
    expect(switch(tab, "zh").verdict).to_contain_text("过拟合")
    expect(tab.page.get_by_test_id("stPopoverButton").first).to_contain_text("课程")
    assert tab.scene() == mine
    assert tab.press("撤销").count("points") == 70
    other = tab.beside().open()
    expect(menu(other, "数据")).to_contain_text("最近的场景")
    assert switch(tab, "en").press("Redo").scene() == mine
    expect(menu(tab, "Data")).to_contain_text("Recent scenes")


def test_a_link_chooses_the_language_for_its_tab_until_the_reader_does(tolerant_tab, server):
    tab = tolerant_tab(server.url, **PHONE).open(path="?lang=zh")
    menu(tab, "课程").get_by_role("link").nth(7).click()
    expect(tab.stage).to_have_attribute("data-page", "lesson")
    tab.page.reload()
    expect(menu(tab.settle(), "全文")).to_contain_text("验证（validation）")
    expect(tab.beside().open().verdict).to_contain_text("Good fit")

    switch(tab.open(path="?lang=zh"), "en").page.reload()
    expect(tab.settle().verdict).to_contain_text("Good fit")


def test_exports_are_in_the_pages_language_and_fetch_no_font(new_tab, server, tmp_path):
    tab, asked = new_tab(locale="zh-CN"), []
    tab.page.on("request", lambda request: asked.append(request.url))
    menu(tab.open(generated("tumours")), "分享", "导出")
    drawing = ET.parse(download(tab, "图片（SVG）").path()).getroot()
    assert "恶性" in "".join(drawing.itertext())
    with tab.page.expect_download(timeout=90_000) as started:
        tab.page.get_by_role("button", name="HTML").click()
    started.value.save_as(tmp_path / "handout.html")
    assert [url for url in asked if not url.removeprefix("blob:").startswith((server.url, "data:"))] == []
    reader = new_tab(offline=True)
    reader.page.goto((tmp_path / "handout.html").as_uri())
    reader.button("过拟合").click()
    expect(reader.button("暂停")).to_be_visible()


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    """A third language, which is one more file and no code."""
    monkeypatch.setenv("LOGISTIC_PLAYGROUND_LOCALE", str(pseudo.write(tmp_path)))
    with Server(IN_A_ROOM) as server:
        yield server.url


def test_no_word_on_any_page_or_menu_bypasses_the_catalogue(made_up, tolerant_tab):
    tab, found = tolerant_tab(made_up, locale=pseudo.CODE), set()

    def look():
        tab.page.wait_for_selector("[data-test-script-state=notRunning]")
        # Streamlit fetches each kind of widget when it is first needed.
        expect(tab.page.locator("[data-testid*=Skeleton]")).to_have_count(0)
        found.update(pseudo.bypassing(tab.page.evaluate(TEXTS)))

    def look_in(name, *parts):
        body = menu(tab, pseudo.accented(name))
        expect(body.locator("button, a").first).to_be_visible()
        look()
        for part in parts:
            body.get_by_role("tab", name=pseudo.accented(part)).click()
            expect(body.get_by_role("tabpanel").locator("p, input").first).to_be_attached()
            look()
        tab.page.keyboard.press("Escape")
        expect(body).to_be_hidden()

    tab.open(generated("weather"))
    for name in ("Lessons", "Data", "Model"):
        look_in(name)
    look_in("Share", "Export", "Assignment", "Mark")
    menu(tab, pseudo.accented("Data")).get_by_role("button", name=pseudo.accented("Upload")).click()
    expect(tab.page.get_by_test_id("stDialog").locator("input[type=file]")).to_be_attached()
    look()
    tab.open(path=next(iter(LESSONS)))
    look_in("Export")
    tab.open(generated("moons")).button(pseudo.accented("Ask the class")).click()
    question = tab.button(pseudo.accented("Where is the boundary?"))
    expect(question).to_be_visible()
    look()
    question.click()
    code = tab.stage.locator(".lp-joining strong").inner_text()
    found.update(pseudo.bypassing(tab.page.evaluate(TEXTS)) - {code, "join"})
    tab.page.goto(made_up + "join")
    expect(tab.button(pseudo.accented("Join"))).to_be_visible()
    assert found | pseudo.bypassing(tab.page.evaluate(TEXTS)) == set()
