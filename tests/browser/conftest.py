import pytest

from tests.harness.page import Tab, chromium
from tests.harness.server import Server


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log(), running.log()


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def new_tab(browser, server):
    """Opens tabs, and fails the test if one of them logs an error."""
    tabs = []

    def make(url=server.url, **context):
        tabs.append(Tab(browser, url, **context))
        return tabs[-1]

    yield make
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        tab.close()
    assert errors == []


@pytest.fixture
def tab(new_tab):
    return new_tab().open()


@pytest.fixture
def tolerant_tab(browser):
    """Opens tabs that may log failed requests, but no other error."""
    tabs = []

    def make(url, **context):
        tabs.append(Tab(browser, url, **context))
        return tabs[-1]

    yield make
    lost = (
        "Failed to load resource",
        "WebSocket",
        "Client Error",
        "Is Streamlit still running",
        "disconnected",
    )
    errors = [error for tab in tabs for error in tab.errors if not any(sign in error for sign in lost)]
    for tab in tabs:
        tab.close()
    assert errors == []
