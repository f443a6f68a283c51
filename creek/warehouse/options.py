"""What a user may say about a file when it does not say so itself."""

from dataclasses import dataclass
from typing import Literal

from creek.core.errors import CreekError

Notation = Literal["decimal-point", "decimal-comma", "month-first", "day-first"]
"""How a column writes the numbers or dates that read in two ways, such as 2.250 and 03/04/20."""


@dataclass(frozen=True)
class ReadOptions:
    """Each option left at `None` is worked out from the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    day_first: bool | None = None
    header_row: int | None = None
    """Counted from 1, as a spreadsheet does. 0 says that there is no header."""
    table: str | None = None
    """Of a database or a folder: the one with a row for each case."""
    query: str | None = None
    """Or else a SELECT statement."""

    @property
    def notations(self) -> list[Notation]:
        """The notations that `decimal` and `day_first` state."""
        stated: list[Notation] = []
        if self.decimal is not None:
            stated.append("decimal-comma" if self.decimal == "," else "decimal-point")
        if self.day_first is not None:
            stated.append("day-first" if self.day_first else "month-first")
        return stated

    def __post_init__(self) -> None:
        if self.separator in ("tab", r"\t"):
            object.__setattr__(self, "separator", "\t")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise CreekError(f'--separator takes one character or "tab", not "{self.separator}".')
        if self.decimal not in (None, ".", ","):
            raise CreekError(f'--decimal takes "." or ",", not "{self.decimal}".')
        if self.header_row is not None and self.header_row < 0:
            raise CreekError("--header-row takes a row's number, or 0 if there is no header.")
