"""Three-valued logic: from a rule's counts on incomplete rows to its four-fold table."""

import numpy as np

from creek.mining.guha.conjunctions import Counts
from creek.mining.guha.quantifiers import Quantifier, Tables

MODES = ("delete", "secured", "optimistic")


def of_margins(a: Counts, antecedent: Counts, succedent: Counts, rows: Counts) -> Tables:
    """Return the four-fold table, from the counts of rows with both sides, each side, and all."""
    return np.array([a, antecedent - a, succedent - a, rows - antecedent - succedent + a])


def completed(nested: Counts, quantifier: Quantifier, mode: str) -> Tables:
    """Return the worst table that the unknown cells allow (secured), or the best (optimistic).

    `nested[i, j]` counts the rows where the antecedent is true (i = 0), not false (1) or anything
    (2), and the succedent likewise by j. Its differences are the nine-fold table.
    """
    ninefold = np.diff(np.diff(nested, axis=0, prepend=0), axis=1, prepend=0)
    (a, true_unknown, b), (unknown_true, free, unknown_false), (c, false_unknown, d) = ninefold
    # A row with one side unknown has one best place. Those with both unknown, the free ones, go
    # to two opposite cells: all to one, or so that the two are level, or where the lift peaks.
    if (mode == "optimistic") != quantifier.is_negative:
        a, d = a + true_unknown + unknown_true, d + unknown_false + false_unknown
        peak = np.sqrt(b * c).astype(np.int64) - a
        shares = np.clip([free, (d + free - a) // 2, peak, peak + 1], 0, free)
        options = np.array([[a + share, b, c, d + free - share] for share in shares])
    else:
        b, c = b + true_unknown + unknown_false, c + unknown_true + false_unknown
        shares = np.clip([free, (c + free - b) // 2], 0, free)
        options = np.array([[a, b + share, c + free - share, d] for share in shares])
    merits = np.array([quantifier.merit(tables) for tables in options])
    chosen = merits.argmax(axis=0) if mode == "optimistic" else merits.argmin(axis=0)
    return options[chosen, :, np.arange(len(chosen))].T
