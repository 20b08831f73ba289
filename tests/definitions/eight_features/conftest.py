from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def pairs_file():
    return Path(__file__).parents[3] / "examples" / "pairs.txt"
