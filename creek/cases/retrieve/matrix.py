"""The columns that findings are matched in, side by side, as compiled loops need them."""

from __future__ import annotations

import numpy as np

from creek.cases.attributes import Attribute
from creek.cases.retrieve.likeness import Likeness
from creek.warehouse.column import FIRST_CODE

GRADES = 170
"""A number's grade is its rank, in so many steps. A cell without one has the highest grade."""


class Matrix:
    """A column is copied in when it is first asked for; until then it takes no memory."""

    def __init__(self, likeness: Likeness) -> None:
        snapshot, self._likeness = likeness.snapshot, likeness
        attributes = [a for a in (*snapshot.schema.matched, snapshot.schema.diagnosis) if a]
        widths = [len(snapshot.column(attribute).values) + FIRST_CODE for attribute in attributes]
        shape = len(attributes), len(snapshot.cases)
        self._lines = {attribute.id: line for line, attribute in enumerate(attributes)}
        self._filled: dict[str, int] = {}
        self.codes = np.empty(shape, np.uint16 if max(widths, default=0) <= 2**16 else np.uint32)
        self.grades = np.empty(shape, np.uint8)
        """A byte for each cell: a number's grade, or else the last byte of the code."""
        self.ranks = np.empty(sum(widths))
        """For the columns of numbers, by code."""
        self.rank_starts: list[int] = np.cumsum([0, *widths]).tolist()

    def line(self, attribute: Attribute) -> int:
        """Where an attribute's column lies."""
        if attribute.id not in self._filled:
            line, column = self._lines[attribute.id], self._likeness.snapshot.column(attribute)
            # Two threads may fill a line at once, so nothing but final values goes into it.
            self.codes[line] = grades = column.codes
            if column.is_numeric:
                ranks = self._likeness.scale(attribute.id).ranks
                self.ranks[self.rank_starts[line] : self.rank_starts[line + 1]] = ranks
                grades = (ranks * GRADES).clip(max=255).astype(np.uint8)[column.codes]
            self.grades[line] = grades
            self._filled[attribute.id] = line
        return self._filled[attribute.id]
