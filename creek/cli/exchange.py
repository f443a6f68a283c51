import typer

app = typer.Typer()
net = typer.Typer()
