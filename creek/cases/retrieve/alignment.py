"""Ordered steps match by their best alignment, in which unlike steps may stand for each other."""

import numpy as np

from creek.core.arrays import Floats, Ints
from creek.core.compiled import kernel


@kernel
def align(alike: Floats, steps: Ints, starts: Ints, open_end: bool) -> tuple[Floats, Ints]:
    """Each stored sequence's similarity to a query, and how many of its steps the query covers.

    `alike[i, symbol]` is how well a symbol stands for the query's step `i`. The similarity is the
    most that an order-keeping pairing can add up to, over the mean of the two lengths. With
    `open_end`, the query is a beginning, and what follows the stored one's best beginning is free.
    """
    stated = alike.shape[0]
    similarities, covered = np.zeros(len(starts) - 1), np.zeros(len(starts) - 1, np.int64)
    best = np.zeros(stated + 1)
    for sequence in range(len(starts) - 1):
        best[:] = 0
        length = starts[sequence + 1] - starts[sequence]
        for taken in range(1, length + 1):
            symbol, diagonal = steps[starts[sequence] + taken - 1], 0.0
            for i in range(stated):
                paired = diagonal + alike[i, symbol]
                diagonal = best[i + 1]
                best[i + 1] = max(paired, best[i + 1], best[i])
            similarity = 2 * best[stated] / (stated + taken)
            if (open_end or taken == length) and similarity > similarities[sequence]:
                similarities[sequence], covered[sequence] = similarity, taken
    return similarities, covered
