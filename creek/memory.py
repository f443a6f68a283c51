"""Freeing large garbage in time. Python collects by the count of objects, whatever their size."""

import gc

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
