"""Contingency tables: the one count that scores, networks and miners share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Floats, Ints
from creek.core.compiled import kernel
from creek.warehouse.coded import CodedTable, Codes


def count(table: CodedTable, variables: Sequence[int]) -> Floats:
    """Return the contingency table of `variables`. A row with an unknown is left out."""
    chosen = np.array(variables, np.int64)
    return count_cells(table.codes, table.sizes, chosen).reshape(table.sizes[chosen])


@kernel
def count_cells(codes: Codes, sizes: Ints, chosen: Ints) -> NDArray[Any]:
    """Return the contingency table as a flat array, for other kernels to call."""
    cells, total = cells_of_rows(codes, sizes, chosen)
    counts = np.zeros(total + 1, np.int64)
    for cell in cells:
        counts[cell] += 1
    return counts[:total].astype(np.float64)


@kernel
def cells_of_rows(codes: Codes, sizes: Ints, chosen: Ints) -> tuple[NDArray[np.uint32], int]:
    """Return each row's cell in the flat table, and the number of cells, which marks unknown."""
    rows = codes.shape[1]
    cells, signs = np.zeros(rows, np.uint32), np.zeros(rows, np.int16)
    total = 1
    for variable in chosen:
        column, size = codes[variable], np.uint32(sizes[variable])
        total *= sizes[variable]
        if total >= 2**32:
            raise MemoryError("too many cells to count")
        for row in range(rows):
            cells[row] = cells[row] * size + np.uint32(column[row])
            signs[row] |= column[row]
    for row in range(rows):
        cells[row] = total if signs[row] < 0 else cells[row]
    return cells, total
