"""Contingency tables: the one count that scores, networks and miners share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.compiled import kernel
from creek.warehouse.coded import CodedTable, Codes


def count(table: CodedTable, variables: Sequence[int]) -> NDArray[np.float64]:
    """Rows by the states of `variables`, an axis each. A row with an unknown is left out."""
    chosen = np.array(variables, np.int64)
    return count_cells(table.codes, table.sizes, chosen).reshape(table.sizes[chosen])


@kernel
def count_cells(codes: Codes, sizes: NDArray[np.int64], chosen: NDArray[np.int64]) -> NDArray[Any]:
    """`count`, flat, for other kernels to call."""
    cells = np.zeros(codes.shape[1], np.int64)
    total = 1
    for variable in chosen:
        column, size = codes[variable], sizes[variable]
        total *= size
        for row in range(len(cells)):
            cells[row] = (
                -1 if column[row] < 0 or cells[row] < 0 else cells[row] * size + column[row]
            )
    counts = np.zeros(total)
    for cell in cells:
        if cell >= 0:
            counts[cell] += 1
    return counts
