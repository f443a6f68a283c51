"""`creek ask`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import creek
from creek.cli import options
from creek.cli.dialect import COMMAND_LINE
from creek.cli.dialogue import answer_screen, converse
from creek.cli.outputs import writes
from creek.cli.terminal import show
from creek.core.errors import CreekError

app = typer.Typer()


@app.command()
@writes("report", reads=["base", "batch", "replay", "recipe"])
@options.reads_a_table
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
    recipe: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Prepare the findings as the cases were.")
    ] = None,
    overwrite: options.Overwrite = False,
    *,
    reading: dict[str, Any],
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
    from creek.views.answer_terminal import batch_lines

    knowledge_base = creek.open(base)
    if batch:
        queries = creek.Recipe.read(recipe).apply(batch, "queries", **reading) if recipe else batch
        answers = knowledge_base.ask_many(queries, k, where, **reading)
        show(answers, as_json, lambda answers: batch_lines(answers, COMMAND_LINE))
        return
    if replay:
        replayed = knowledge_base.replay(replay)
        answer = replayed.answer
        show(replayed, as_json, lambda replayed: [str(replayed), "", *answer_screen(answer, full)])
    else:
        stated = creek.Recipe.read(recipe).query(findings or []) if recipe else findings
        if interactive:
            answer = converse(knowledge_base.dialogue(stated, text, k=k, where=where)).answer
        else:
            answer = knowledge_base.ask(stated, text, k=k, where=where)
        show(answer, as_json, lambda answer: answer_screen(answer, full))
    if report:
        answer.save(report, overwrite=overwrite)
        typer.echo(f"saved {report}", err=True)
