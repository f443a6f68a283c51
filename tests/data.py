"""Public data sets, which lie beside the checkout. Tests that need one skip without it."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

WANTED = True
"""It is false in a quick run, which leaves out every test on public data."""


def shared(relative):
    if not WANTED:
        pytest.skip("slow: run with --slow")
    path = DATA / relative
    if not path.exists():
        pytest.skip(f"no public data at ../shared/data/{relative}")
    return path
