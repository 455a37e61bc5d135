import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.fixture
def run():
    """Runs a coroutine in a thread, since Playwright keeps a loop running in the main one."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda coroutine: thread.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()
