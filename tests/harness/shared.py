"""Public data that may not be shipped. It lies beside the project, in ../shared/data."""

import os
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


def shared(name: str) -> Path:
    """Without the folder the test is skipped, except in CI."""
    if not DATA.is_dir():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("This data may not be shipped, and ../shared/data is absent.")
    return DATA / name
