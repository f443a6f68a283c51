"""Public data sets, which lie beside the checkout. Tests that need one skip without it."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def shared(relative):
    path = DATA / relative
    if not path.exists():
        pytest.skip(f"no public data at ../shared/data/{relative}")
    return path
