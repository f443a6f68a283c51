"""`creek ask`."""

from typing import Annotated

import typer

import creek
from creek.cli import options
from creek.cli.answer_view import answer_view, batch_view
from creek.cli.terminal import show
from creek.errors import CreekError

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
    full: Annotated[bool, typer.Option("--all", help="Show every reason for every case.")] = False,
    batch: Annotated[str | None, typer.Option(metavar="FILE", help="A query in each row.")] = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    separator: options.Separator = None,
    decimal: options.Decimal = None,
    dates: options.DateOrder = None,
    header_row: options.HeaderRow = None,
    as_json: options.Json = False,
) -> None:
    """Find the past cases most like these findings, and the likely diagnoses."""
    if batch and (findings or text):
        raise CreekError("--batch takes its findings and text from the file. Leave the others out.")
    knowledge_base = creek.open(base)
    if batch:
        reading = options.reading(sheet, encoding, separator, decimal, dates, header_row)
        show(knowledge_base.ask_many(batch, k, where, **reading), as_json, batch_view)
    elif findings or text or where:
        answer = knowledge_base.ask(findings, text, k, where)
        show(answer, as_json, lambda answer: answer_view(answer, full))
    else:
        raise CreekError(
            f"give some findings, or --text. `creek info {base}` lists the attributes."
        )
