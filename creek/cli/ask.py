"""`creek ask`."""

from pathlib import Path
from typing import Annotated

import typer

import creek
from creek.cli import options
from creek.cli.answer_view import answer_view, batch_view, replay_view
from creek.cli.dialogue import converse
from creek.cli.terminal import show
from creek.errors import CreekError
from creek.exports import refuse_existing

app = typer.Typer()


@app.command()
def ask(
    base: options.Base,
    findings: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME | ATTR=VALUE]...", help='Also "not NAME", and NAME@0.7.'),
    ] = None,
    text: Annotated[str | None, typer.Option(metavar="WORDS", help="The failure in words.")] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="ATTR=VALUE", help="Search only these: a value, a class or A..B."),
    ] = None,
    k: Annotated[int, typer.Option("-k", metavar="N", help="How many cases.")] = 10,
    full: Annotated[bool, typer.Option("--all", help="Show everything, not one screen.")] = False,
    batch: Annotated[str | None, typer.Option(metavar="FILE", help="A query in each row.")] = None,
    interactive: Annotated[
        bool, typer.Option("--interactive", "-i", help="Be asked what to check next.")
    ] = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the answer as a page of HTML.")
    ] = None,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Ask a report again; say what changed.")
    ] = None,
    overwrite: options.Overwrite = False,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    separator: options.Separator = None,
    decimal: options.Decimal = None,
    dates: options.DateOrder = None,
    header_row: options.HeaderRow = None,
    as_json: options.Json = False,
) -> None:
    """Find the past cases most like these findings, and the likely diagnoses."""
    if batch and (findings or text or interactive or report or replay):
        raise CreekError("--batch takes its queries from the file. Add only --where or -k.")
    if replay and (findings or text or where or interactive):
        raise CreekError("--replay takes its query from the report. Leave the others out.")
    if not (findings or text or where or batch or replay or interactive):
        raise CreekError(
            f"give findings, --text or --interactive. `creek info {base}` lists the attributes."
        )
    if report:
        refuse_existing(report, overwrite)
    knowledge_base = creek.open(base)
    if batch:
        reading = options.reading(sheet, encoding, separator, decimal, dates, header_row)
        show(knowledge_base.ask_many(batch, k, where, **reading), as_json, batch_view)
        return
    if replay:
        replayed = knowledge_base.replay(replay)
        answer = replayed.answer
        show(replayed, as_json, lambda replayed: replay_view(replayed, full))
    else:
        dialogue = knowledge_base.dialogue(findings, text, k=k, where=where)
        answer = (converse(dialogue) if interactive else dialogue).answer
        show(answer, as_json, lambda answer: answer_view(answer, full))
    if report:
        answer.save(report, overwrite=overwrite)
        typer.echo(f"saved {report}", err=True)
