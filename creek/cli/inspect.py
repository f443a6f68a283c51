import typer

net = typer.Typer()
