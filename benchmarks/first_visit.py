"""A student's first visit: an empty cache, a classroom's Wi-Fi, and the wait for the first boundary."""

import statistics
from collections.abc import Iterator

from playwright.sync_api import Browser

from benchmarks import baseline
from benchmarks.report import Row, print_table
from tests.harness.page import Tab, chromium
from tests.harness.server import Server

BYTES_A_SECOND, LATENCY_MILLISECONDS = 20e6 / 8, 20
VISITS = 5
# Seconds from the request to the frame after each selector first matches.
WATCH = """(selectors) => Promise.all(selectors.map((selector) => new Promise((done) => {
  const found = () => done(performance.now() / 1000);
  const look = () => requestAnimationFrame(document.querySelector(selector) ? found : look);
  look();
})))"""
BOUNDARY = ".contourlevel path"
MENUS = "[data-testid=stPopoverButton]"


def _visit(browser: Browser, url: str, selectors: list[str]) -> list[float]:
    tab = Tab(browser, url, more=False)
    link = {"downloadThroughput": BYTES_A_SECOND, "uploadThroughput": BYTES_A_SECOND, "offline": False}
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", link | {"latency": LATENCY_MILLISECONDS})
    tab.page.add_init_script(f"window.seen = ({WATCH})({selectors})")
    tab.page.goto(url, wait_until="commit")
    seconds: list[float] = tab.page.evaluate("seen")
    tab.close()
    return seconds


def _median(browser: Browser, url: str, *selectors: str) -> list[float]:
    """The first visit only warms the server up."""
    _, *visits = (_visit(browser, url, list(selectors)) for _ in range(VISITS + 1))
    return [statistics.median(column) for column in zip(*visits, strict=True)]


def measure() -> Iterator[Row]:
    with chromium() as browser:
        with baseline.server() as server:
            (peer,) = _median(browser, server.url, BOUNDARY)
        with Server() as server:
            boundary, menus = _median(browser, server.url, BOUNDARY, MENUS)
    yield Row("First visit at 20 Mbit/s, to the first boundary", boundary, peer, 2, "baseline")
    yield Row("The same, to the menus", menus)


if __name__ == "__main__":
    print_table(measure())
