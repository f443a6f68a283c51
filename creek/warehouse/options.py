"""What a user may say about a file when it does not say so itself."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase

Notation = Literal["decimal-point", "decimal-comma", "month-first", "day-first"]
"""How a column writes the numbers or dates that read in two ways, such as 2.250 and 03/04/20."""


class ReadKeywords(TypedDict, total=False):
    """The reading options as keywords, for a signature's `**reading: Unpack[ReadKeywords]`.

    Each option that is left out is worked out from the file.

    Attributes:
        sheet: The sheet of a workbook.
        encoding: The text encoding, such as "cp1252".
        separator: The character between cells, or "tab".
        decimal: The decimal mark, "." or ",".
        day_first: Whether 03/04/20 is the third of April.
        header_row: The row of the header, counted from 1; 0 if there is none.
        table: The table of a database or a folder that has a row for each case.
        query: A SELECT statement to read instead of a table.
    """

    sheet: str | None
    encoding: str | None
    separator: str | None
    decimal: str | None
    day_first: bool | None
    header_row: int | None
    table: str | None
    query: str | None


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The checked form of `ReadKeywords`. What is `None` is worked out from the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    day_first: bool | None = None
    header_row: int | None = None
    table: str | None = None
    query: str | None = None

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
            raise CreekError(
                Phrase(
                    '{} takes one character or "tab", not "{}".',
                    Option("separator"),
                    self.separator,
                )
            )
        if self.decimal not in (None, ".", ","):
            raise CreekError(
                Phrase('{} takes "." or ",", not "{}".', Option("decimal"), self.decimal)
            )
        if self.header_row is not None and self.header_row < 0:
            raise CreekError(
                Phrase("{} takes a row's number, or 0 if there is no header.", Option("header_row"))
            )
