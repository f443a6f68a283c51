"""`creek sync`."""

import getpass
import os
import sys
from typing import Annotated, Any

import typer

import creek
from creek.cli import options
from creek.cli.retain import receipt_view
from creek.cli.terminal import show
from creek.core.passwords import HIDDEN
from creek.warehouse.sources.address import PASSWORD_VARIABLE

app = typer.Typer()


@app.command()
@options.reads_a_table
def sync(
    base: options.Base,
    source: Annotated[
        str | None, typer.Argument(help="As for build. [default: the one last used]")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Let the source overrule people's corrections.")
    ] = False,
    erase: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Let the source blank much of this column."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show what would change.")
    ] = False,
    author: options.Author = "",
    reason: options.Reason = "",
    *,
    reading: dict[str, Any],
    as_json: options.Json = False,
) -> None:
    """Bring in a source's new and changed rows, as one change. Corrections stay."""
    knowledge_base = creek.open(base)
    synced = knowledge_base.sync(
        source,
        password=_ask_password(source or knowledge_base.source),
        replace=replace,
        erase=erase or (),
        dry_run=dry_run,
        author=author,
        reason=reason,
        **reading,
    )
    show(synced, as_json, receipt_view)


def _ask_password(source: str) -> str | None:
    """Ask at the terminal for the password that a stored address lacks, if one is needed."""
    is_needed = f":{HIDDEN}@" in source and PASSWORD_VARIABLE not in os.environ
    return getpass.getpass(f"Password for {source}: ") if is_needed and sys.stdin.isatty() else None
