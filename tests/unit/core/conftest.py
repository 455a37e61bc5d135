import pytest
from threadpoolctl import threadpool_limits

from core.datasets import DATASETS
from tests.harness.shared import shared


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """On matrices this small, more threads only wait for each other."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def published():
    return shared("published")


@pytest.fixture(scope="session")
def sample():
    """sample("moons") gives (x, y) with the data set's usual noise."""

    def draw(name, count=80, seed=0):
        return DATASETS[name].sample(count, DATASETS[name].noise, seed)

    return draw
