"""`creek episodes`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import creek
from creek.cli import options
from creek.cli.outputs import writes
from creek.cli.terminal import show

app = typer.Typer()

Names = list[str] | None


@app.command()
@writes("output", reads=["log"])
@options.reads_a_table
def episodes(
    log: Annotated[str, typer.Argument(metavar="LOG", help="A table with a row for each event.")],
    unit: Annotated[list[str], typer.Option(metavar="COL", help="What the event befell.")],
    time: Annotated[str, typer.Option(metavar="COL", help="When: a date or a number.")],
    event: Annotated[str, typer.Option(metavar="COL", help="What happened.")],
    failure: Annotated[list[str], typer.Option(metavar="A,B,...", help="Events; * is any text.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A table, or a .creek file.")
    ],
    repair: Annotated[Names, typer.Option(metavar="A,B,...", help="Events that mend.")] = None,
    before: Annotated[
        str | None, typer.Option(metavar="SPAN", help="How far back findings go, such as 30d.")
    ] = None,
    after: Annotated[
        str | None, typer.Option(metavar="SPAN", help="How long a repair may take.")
    ] = None,
    recurrence: Annotated[
        str | None, typer.Option(metavar="SPAN", help="A repair failed if it lasted no longer.")
    ] = None,
    findings: Annotated[
        Names, typer.Option(metavar="A,B,...", help="Readings. [default: chosen for you]")
    ] = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Make a case of each failure in an event log."""
    from creek.interchange.locate import SUFFIX
    from creek.warehouse.writer import write_table

    found = creek.episodes(
        log,
        unit=options.listed(unit),
        time=time,
        event=event,
        failure=options.listed(failure),
        repair=options.listed(repair),
        before=before,
        after=after,
        recurrence=recurrence,
        findings=options.listed(findings) if findings else None,
        **reading,
    )
    if output.suffix == SUFFIX:
        creek.build(found.to_frame(), **found.roles, path=output, overwrite=overwrite).close()
    else:
        write_table(found.to_frame(), output, overwrite=overwrite)
    show(found, as_json)
