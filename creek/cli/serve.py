"""`creek serve`."""

from typing import Annotated

import typer

import creek

app = typer.Typer()


@app.command()
def serve(
    base: Annotated[str | None, typer.Argument(metavar="[KB]")] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535)] = 8642,
    token: Annotated[str | None, typer.Option(metavar="T")] = None,
) -> None:
    """Open the workbench and the REST API."""
    knowledge_base = None if base is None else creek.open(base)
    from creek.web import server

    server.serve(knowledge_base, port, token)
