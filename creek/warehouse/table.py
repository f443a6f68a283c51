"""A clean table: typed columns under the names that the user gave them."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.core import names
from creek.core.arrays import Ints, Mask
from creek.core.messages import Note, Phrase
from creek.warehouse.column import NOT_APPLICABLE_CODE, UNKNOWN_CODE, Column
from creek.warehouse.options import Notation

_NOTES_TOLD = 10
"""The most notes that are logged, so that a wide file does not flood the terminal."""


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of one length. For messages, `lines` has each row's number in `origin`."""

    columns: Mapping[str, Column]
    origin: str
    lines: Ints
    notes: tuple[str, ...] = ()
    """What the reader did that the user should hear of, such as skipping a totals row."""
    unread: Mapping[str, Mask] = field(default_factory=dict)
    """By column, the rows that are unknown without being blank, as "?" is; if it has any."""
    units: Mapping[str, str] = field(default_factory=dict)
    """By column, the unit of numbers that had one in their cells."""
    notations: Mapping[str, Notation] = field(default_factory=dict)
    """By column, the decimal mark or the order of dates, if it was shown, stated or remembered."""

    def __len__(self) -> int:
        return len(self.lines)

    def name(self, spelling: str) -> str:
        """Return the name of a column, however it is spelt."""
        return names.find("column", spelling, self.columns, self.origin)

    def place(self, row: int) -> str:
        """Return the file and number of a row, for a message."""
        return f"{self.origin}, row {self.lines[row]}"

    def blanks(self, name: str) -> Mask:
        """Return a mask of the rows in which a column was left empty."""
        unknown = self.columns[name].codes == UNKNOWN_CODE
        return unknown & ~self.unread[name] if name in self.unread else unknown

    def without_blanks(self, name: str) -> Column:
        """Return a column with its blanks as "does not apply". A "?" is still unknown."""
        column = self.columns[name]
        return replace(column, codes=np.where(self.blanks(name), NOT_APPLICABLE_CODE, column.codes))

    def tell(self) -> None:
        """Log the notes as warnings, for work whose result has no place for them."""
        notes = list(self.notes[:_NOTES_TOLD])
        if len(self.notes) > _NOTES_TOLD:
            notes.append(f"and {len(self.notes) - _NOTES_TOLD:,} more notes")
        for note in notes:
            logging.getLogger("creek").warning(Note(Phrase("{}: {}", self.origin, note)))

    def select(self, spellings: Iterable[str]) -> Table:
        """Return a table of these columns."""
        columns = {name: self.columns[name] for name in map(self.name, spellings)}
        return replace(self, columns=columns)

    def take(self, rows: NDArray[Any]) -> Table:
        """Return a table of these rows."""
        columns = {name: column.take(rows) for name, column in self.columns.items()}
        unread = {name: mask[rows] for name, mask in self.unread.items()}
        return replace(self, columns=columns, lines=self.lines[rows], unread=unread)
