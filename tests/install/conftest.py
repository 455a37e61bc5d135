import sys

import pytest
from playwright.sync_api import expect

from tests.harness.installing import UV, run
from tests.harness.page import Tab, chromium
from tests.harness.server import ROOT, Server


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", ROOT, folder)
    return folder


@pytest.fixture(scope="session")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*UV, "build", "--quiet", "--python", sys.executable, "--out-dir", folder, clone)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture
def click_a_point(monkeypatch):
    """Starts a command in an empty folder, and checks that it serves the whole, configured app."""
    monkeypatch.delenv("PYTHONPATH", raising=False)

    def check(*command):
        with Server([str(part) for part in command]) as server, chromium() as browser:
            assert "Only this computer" in server.log()
            tab = Tab(browser, server.url).open()
            expected = tab.count("points") + 1
            tab.click(0.1, 0.9)
            expect(tab.stage).to_have_attribute("data-fitted-points", str(expected))
            expect(tab.verdict).to_contain_text("fit")
            assert tab.errors == []
            assert "Traceback" not in server.log(), server.log()

    return check
