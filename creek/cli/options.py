"""Arguments and options that several commands share."""

import csv
import functools
import inspect
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any, TypeVar

import typer

from creek.core.errors import CreekError

T = TypeVar("T")

Base = Annotated[
    str, typer.Argument(metavar="KB", help="A .creek file, a text folder or a shipped domain.")
]
Source = Annotated[str, typer.Argument(metavar="SOURCE|KB", help="Records, or a knowledge base.")]
Full = Annotated[bool, typer.Option("--all", help="Leave nothing out.")]
Seed = Annotated[int, typer.Option(min=0, help="For random choices.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", "--force", help="Replace what is there.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Spread the work over this Dask scheduler.")
]
Author = Annotated[str, typer.Option(help="Who makes the change. [default: your login name]")]
Reason = Annotated[str, typer.Option("--reason", "-m", help="Why, for the history.")]


def option(metavar: str | None, help_: str, *flags: str) -> Any:
    """Return a `typer.Option`. The short call keeps a long list of options to a line each."""
    return typer.Option(*flags, metavar=metavar, help=help_)


class Dates(StrEnum):
    """Which comes first in 03/04/2020."""

    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


_READING: dict[str, Any] = {
    "sheet": Annotated[str | None, typer.Option(help="The sheet of a workbook.")],
    "encoding": Annotated[str | None, typer.Option(help="If not UTF-8, UTF-16 or Windows-1252.")],
    "separator": Annotated[str | None, typer.Option(help='Between cells: a character, or "tab".')],
    "decimal": Annotated[str | None, typer.Option(help='The decimal mark: "." or ",".')],
    "dates": Annotated[Dates | None, typer.Option(help="How to read 03/04/2020.")],
    "header_row": Annotated[int | None, typer.Option(help="The header's row; 0 if there is none.")],
    "table": Annotated[str | None, typer.Option(help="The main table of a database or a folder.")],
    "query": Annotated[str | None, typer.Option(metavar="SQL", help="Or else a SELECT over it.")],
}


def reads_a_table(command: Callable[..., T]) -> Callable[..., T]:
    """Give a command the reader's options. It takes them as `reading`, by the library's names."""

    @functools.wraps(command)
    def run(**arguments: Any) -> T:
        reading = {name: arguments.pop(name) for name in _READING}
        dates = reading.pop("dates")
        reading["day_first"] = None if dates is None else dates is Dates.DAY_FIRST
        return command(**arguments, reading=reading)

    return with_options(
        run, command, {n: (type_, None) for n, type_ in _READING.items()}, "reading"
    )


def with_options(
    run: Callable[..., T], command: Callable[..., Any], more: dict[str, tuple[Any, Any]], spent: str
) -> Callable[..., T]:
    """Give `run` the signature of `command`, with the options `more` in place of `spent`."""
    # Typer reads a command's options from its signature and its annotations.
    named = inspect.Parameter.KEYWORD_ONLY
    parameters = []
    for name, own in inspect.signature(command, eval_str=True).parameters.items():
        if name == spent:
            parameters += [
                inspect.Parameter(option, named, annotation=type_, default=default)
                for option, (type_, default) in more.items()
            ]
        else:
            parameters.append(own if own.kind is own.VAR_KEYWORD else own.replace(kind=named))
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def listed(options: list[str] | None) -> list[str]:
    """Return the names in a repeated option, each use of which may hold several between commas.

    >>> listed(['noise, "size, in"', "heat"])
    ['noise', 'size, in', 'heat']
    """
    lines = (line for option in options or () for line in option.splitlines())
    pieces = (piece for line in lines for piece in next(csv.reader([line], skipinitialspace=True)))
    return [piece.strip() for piece in pieces if piece.strip()]


def pairs(items: list[str] | None, form: str = "ATTRIBUTE=VALUE") -> dict[str, str]:
    """Return `NAME=VALUE` items as a dict."""
    result = {}
    for item in items or ():
        name, equals, value = item.partition("=")
        if not equals:
            raise CreekError(f'"{item}" has no "=". Write it as {form}.')
        if name.strip() in result:
            raise CreekError(f"{name.strip()} is given twice. Give it once.")
        result[name.strip()] = value.strip()
    return result
