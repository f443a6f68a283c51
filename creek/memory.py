"""Collecting garbage when it pays. Python collects by the count of objects, whatever their size."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_CELLS = 10_000_000
"""Arrays over so many cells take some 100 MB, and longer to make than a collection takes."""

_dropped = 0


def dropped(cells: int) -> None:
    """Say that arrays over so many cells are needed no more, though a cycle may refer to them."""
    global _dropped
    _dropped += cells
    if _dropped >= _CELLS:
        _dropped = 0
        gc.collect()


@contextmanager
def uncollected() -> Iterator[None]:
    """For making many objects that all stay, which the collector would only go over and over."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def collect_seldom() -> None:
    """For a process of creek's own. Imports alone would set off hundreds of collections."""
    gc.set_threshold(50_000)
