"""`creek overview`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import creek
from creek.cli import options
from creek.cli.dialect import COMMAND_LINE
from creek.cli.options import option
from creek.cli.outputs import writes
from creek.cli.terminal import rest, show, text
from creek.core.choices import PeriodLength

app = typer.Typer()

_MOST_CASES = 20
"""A bar's cases are cut off after about a screen."""


@app.command()
@writes("report", reads=["base", "inventory"])
def overview(
    base: options.Base,
    where: Annotated[
        list[str] | None, option("ATTR=VALUE", "Only these cases: a value, a class or A..B.")
    ] = None,
    by: Annotated[str | None, option("NAME", "Group by this column or class too.")] = None,
    period: Annotated[PeriodLength | None, option(None, "The step of the trend.")] = None,
    suggest: Annotated[bool, option(None, "Guess the uncoded cases' causes.", "--suggest")] = False,
    inventory: Annotated[
        Path | None, option("FILE", "The assets, with their exposure or dates of service.")
    ] = None,
    exposure: Annotated[str | None, option("COLUMN", "Each asset's hours, or the like.")] = None,
    cases: Annotated[str | None, option("BAR", "List the cases of the bar of this name.")] = None,
    report: Annotated[Path | None, option("FILE", "Save it as a page of HTML.")] = None,
    full: options.Full = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Show what fails most and costs most, the trend, the worst assets and repeat failures."""
    from creek.views.overview import terminal
    from creek.views.overview.view import USUAL_BARS, overview_view

    result = creek.open(base).overview(
        where, by=by, period=period, suggest=suggest, inventory=inventory, exposure=exposure
    )

    def screen(_: object) -> Iterator[object]:
        view = overview_view(result, COMMAND_LINE, None if full else USUAL_BARS)
        yield from terminal.screen(view, full=full)
        if view.sections:
            yield text("\n--cases NAME lists a bar's cases, and --all shows every bar.", "dim")

    if cases is None:
        show(result, as_json, screen)
    else:
        row, most = result.row(cases), None if full else _MOST_CASES
        more = rest(0 if full else row.cases - _MOST_CASES, "--all")
        show(row.lines() if as_json else [], as_json, lambda _: [*terminal.cases(row, most), *more])
    if report:
        result.save(report, overwrite=overwrite)
        typer.echo(f"saved {report}", err=True)
