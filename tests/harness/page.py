"""The playground in Chromium, as a user meets it."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from playwright.sync_api import Browser, BrowserContext, Download, Locator, expect, sync_playwright

from playground.lessons import LESSONS
from playground.scene import Scene, links

expect.set_options(timeout=30_000)

# Loopback under another name. Browsers trust it no more than they trust a classroom's address.
ROOM_HOST = "classroom.test"
MORE_CONTROLS = """try { localStorage["logistic-playground controls"] ??= '{"more":true}' } catch {}"""
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}


def installed_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser named by CHROMIUM, or the one on the path, or else Playwright's own."""
    with sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {ROOM_HOST} 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=installed_chromium(), args=flags)


class Tab:
    """One student's tab, with storage of its own."""

    def __init__(
        self, browser: Browser | BrowserContext, url: str, more: bool = True, **context: Any
    ) -> None:
        """With `more`, the student has pressed More controls on an earlier visit."""
        self.url = url
        if isinstance(browser, Browser):
            browser = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **context})
            browser.add_init_script(MORE_CONTROLS * more)
        self.page = browser.new_page()
        self.errors: list[str] = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error.stack or error)))
        self.page.on("console", lambda line: self.errors.append(line.text) if line.type == "error" else None)
        self.stage = self.page.get_by_test_id("stage")
        self.plot = self.page.get_by_test_id("plot")
        self.verdict = self.page.get_by_test_id("verdict")

    def beside(self) -> Tab:
        """Another tab of the same browser."""
        return Tab(self.page.context, self.url)

    def open(self, scene: Scene | None = None, path: str = "") -> Self:
        self.page.goto(self.url + path + ((scene and links.to_link(scene)) or ""))
        return self.settle()

    def drawn(self) -> None:
        """Wait until every edit is drawn, and Streamlit has taken the stage in."""
        self.page.wait_for_function(
            "document.querySelector('.stApp [data-testid=stage]')?.dataset.settled === 'true'"
        )

    def settle(self) -> Self:
        """Wait until every edit is drawn, and the verdict and the view have followed."""
        self.drawn()
        expect(self.stage.locator('[aria-busy="true"]')).to_have_count(0)
        return self

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def slider(self, name: str) -> Locator:
        return self.page.get_by_role("slider", name=name, exact=True)

    def press(self, name: str) -> Self:
        self.button(name).click()
        return self.settle()

    def choose(self, name: str, option: str) -> Self:
        self.stage.get_by_label(name, exact=True).select_option(label=option)
        return self.settle()

    def at(self, across: float, up: float) -> tuple[float, float]:
        """The pixel at these fractions of the plot's axes."""
        box = self.plot.bounding_box()
        assert box, "the plot is not on the page"
        return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

    def click(self, across: float, up: float) -> None:
        self.page.mouse.click(*self.at(across, up))

    def swipe(self, start: tuple[float, float], end: tuple[float, float], rest: float = 0) -> None:
        """With a finger, which first rests for some seconds."""
        session, now = self.page.context.new_cdp_session(self.page), time.time()
        for step in range(11):
            x, y = (a + (b - a) * step / 10 for a, b in zip(start, end, strict=True))
            touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            session.send(
                "Input.dispatchTouchEvent", touch | {"timestamp": now + (step and rest) + step / 100}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def visit(self, slug: str) -> Self:
        """A lesson, by the menu."""
        menu(self, "Lessons").get_by_role("link", name=LESSONS[slug].title).click()
        expect(self.verdict).to_contain_text(LESSONS[slug].question)
        return self.settle()

    def challenge(self, slug: str) -> Self:
        """The last step of a lesson, which has every control."""
        if self.visit(slug).button("Go to the challenge").count():
            self.press("Go to the challenge")
        return self

    def finish_playback(self) -> Self:
        self.stage.locator("[data-part=scrub]").press("End")
        return self

    def count(self, hook: str) -> int:
        return int(self.stage.get_attribute(f"data-{hook}") or 0)

    def scene(self) -> Scene:
        """The scene that Copy link would share."""
        self.settle()
        self.page.wait_for_function("document.querySelector('[data-testid=stage]').dataset.kept === 'true'")
        return links.from_link(self.page.evaluate("location.hash"))

    def close(self) -> None:
        self.page.context.close()


def menu(tab: Tab, name: str, part: str = "") -> Locator:
    tab.page.get_by_test_id("stPopoverButton").filter(has_text=name, visible=True).click()
    if part:
        tab.page.get_by_role("tab", name=part).click()
    return tab.page.get_by_test_id("stPopoverBody")


def download(tab: Tab, button: str) -> Download:
    with tab.page.expect_download() as started:
        tab.button(button).click()
    return started.value
