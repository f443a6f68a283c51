"""`creek serve`, and `creek tokens` for its team."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import creek
from creek.cli import options
from creek.cli.terminal import show, table

app = typer.Typer()
tokens = typer.Typer(help="Give each person of a team a token for `serve`.", no_args_is_help=True)
app.add_typer(tokens, name="tokens")

TeamFile = Annotated[Path, typer.Argument(metavar="FILE", help="The team's tokens, as hashes.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="As the history will record it.")]


class May(StrEnum):
    """What a token allows. Each right includes those before it."""

    ASK = "ask"
    RETAIN = "retain"
    EDIT = "edit"


@app.command()
def serve(
    base: Annotated[
        str | None, typer.Argument(metavar="[KB]", help="Without one, choose or build one there.")
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any that is free.")
    ] = 8642,
    token: Annotated[
        str | None,
        typer.Option(metavar="T", envvar="CREEK_TOKEN", help="Yours. [default: a new one]"),
    ] = None,
    team: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also let in those of `creek tokens`.")
    ] = None,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name that people reach it by.")
    ] = None,
) -> None:
    """Start the workbench and the REST API."""
    kb = None if base is None else creek.open(base)
    from creek.web import server

    def announce(link: str) -> None:
        typer.echo(f"Serving {base or 'the start page'} until Ctrl-C. Open this link:", err=True)
        typer.echo(link)

    server.serve(
        kb, announce, host=host, port=port, token=token, team=team, allowed=allow_host or ()
    )


@tokens.command()
def add(
    file: TeamFile,
    name: Name,
    may: Annotated[May, typer.Option(help="Each includes those before it.")] = May.ASK,
    as_json: options.Json = False,
) -> None:
    """Make a token, and print it this once."""
    from creek.web.tokens import Team

    token = Team(file).add(name, may)
    show({"name": name, "right": may.value, "token": token}, as_json, lambda _: [token])


@tokens.command("list")
def list_(file: TeamFile, as_json: options.Json = False) -> None:
    """List who has a token, and what it may do."""
    from creek.web.tokens import Team

    people = list(Team(file).read().values())
    rows = [(person.name, person.right) for person in people]
    show(people, as_json, lambda _: [table(["name", "may"], rows) if rows else "Nobody."])


@tokens.command()
def revoke(file: TeamFile, name: Name, as_json: options.Json = False) -> None:
    """Take a token away. A running server refuses it at once."""
    from creek.web.tokens import Team

    show(Team(file).revoke(name), as_json, lambda gone: [f"revoked {gone.name}'s token"])
