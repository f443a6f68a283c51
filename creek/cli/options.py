"""Arguments and options that several commands share."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from creek.errors import CreekError

Base = Annotated[
    str, typer.Argument(metavar="KB", help="A .creek file, a text folder or a shipped domain.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", "--force", help="Replace what is there.")]
Author = Annotated[str, typer.Option(help="Who makes the change. [default: your login name]")]
Reason = Annotated[str, typer.Option("--reason", "-m", help="Why, for the history.")]


class Dates(StrEnum):
    """Which comes first in 03/04/2020."""

    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


Sheet = Annotated[str | None, typer.Option(help="The sheet of a workbook.")]
Encoding = Annotated[str | None, typer.Option(help="If not UTF-8, UTF-16 or Windows-1252.")]
Separator = Annotated[str | None, typer.Option(help='Between cells: a character, or "tab".')]
Decimal = Annotated[str | None, typer.Option(help='The decimal mark: "." or ",".')]
DateOrder = Annotated[Dates | None, typer.Option("--dates", help="How to read 03/04/2020.")]
HeaderRow = Annotated[int | None, typer.Option(help="The header's row; 0 if there is none.")]


def reading(
    sheet: str | None,
    encoding: str | None,
    separator: str | None,
    decimal: str | None,
    dates: Dates | None,
    header_row: int | None,
) -> dict[str, Any]:
    """The reader's options, under the library's names."""
    return {
        "sheet": sheet,
        "encoding": encoding,
        "separator": separator,
        "decimal": decimal,
        "day_first": None if dates is None else dates is Dates.DAY_FIRST,
        "header_row": header_row,
    }


def listed(options: list[str] | None) -> list[str]:
    """The names in a repeated option, each use of which may hold several between commas."""
    pieces = (piece for option in options or () for piece in option.replace("\n", ",").split(","))
    return [piece.strip() for piece in pieces if piece.strip()]


def pairs(items: list[str] | None, form: str = "ATTRIBUTE=VALUE") -> dict[str, str]:
    """`NAME=VALUE` items as a dict."""
    result = {}
    for item in items or ():
        name, equals, value = item.partition("=")
        if not equals:
            raise CreekError(f'"{item}" has no "=". Write it as {form}.')
        if name.strip() in result:
            raise CreekError(f"{name.strip()} is given twice. Give it once.")
        result[name.strip()] = value.strip()
    return result
