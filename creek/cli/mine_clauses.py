"""`creek mine clauses`, `queries` and `links`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import creek
from creek.cli import bn_view, options
from creek.cli.mine_options import Given, taking
from creek.cli.outputs import writes
from creek.cli.terminal import show
from creek.core import names
from creek.core.errors import CreekError
from creek.mining.options import FoilOptions, GolemOptions, LinkOptions, LinusOptions, WarmrOptions
from creek.mining.registry import MINERS

if TYPE_CHECKING:
    from creek.semnet.net import Net

app = typer.Typer()

Tables = Annotated[str, typer.Argument(metavar="SOURCE", help="A folder or a database.")]
Background = Annotated[str | None, typer.Option(metavar="KB", help="Use its net as facts too.")]

_SHOWN = 20
"""The queries, and the rules, that are shown without --all."""


def _net(background: str | None) -> Net | None:
    return creek.open(background).snapshot.net if background else None


@app.command()
@writes("output", reads=["source", "background"])
@options.reads_a_table
@taking(FoilOptions, LinusOptions, GolemOptions, but=["decision"])
def clauses(
    source: Tables,
    decision: Annotated[str, typer.Option(metavar="COL", help="What to predict.")],
    *,
    given: Given,
    background: Background = None,
    method: Annotated[str | None, typer.Option(help="foil (the default), linus or rlgg.")] = None,
    model: Annotated[
        list[str] | None, typer.Option(metavar="CLAUSE", help="Or else fill in rule models.")
    ] = None,
    predict: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="Show a decision for each main row.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="A Prolog program, with its facts.")
    ] = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    reading: Given,
) -> None:
    """Learn Prolog clauses that decide a table's rows by their details."""
    if model and method:
        raise CreekError("--model takes no --method. Leave one out.")
    name = "models" if model else names.find("method", method or "foil", ["foil", "linus", "rlgg"])
    miner = MINERS[name]
    if foreign := given.keys() - {parameter.name for parameter in miner.options.parameters()}:
        flag = min(foreign).replace("_", "-")
        raise CreekError(f"{'--model' if model else name} takes no --{flag}. Leave it out.")
    if model:
        given["models"] = model
    theory = miner.load()(
        source, decision=decision, background=_net(background), **given, **reading
    )
    decisions = theory.predict(predict, **reading) if predict else None
    if output:
        theory.save(output, overwrite=overwrite)
    if decisions is None:
        show(theory, as_json, lambda theory: str(theory).splitlines())
    else:
        show(decisions, as_json, lambda decisions: map(str, decisions))


@app.command()
@options.reads_a_table
@taking(WarmrOptions)
def queries(
    source: Tables,
    *,
    given: Given,
    background: Background = None,
    full: options.Full = False,
    as_json: options.Json = False,
    reading: Given,
) -> None:
    """Find frequent queries over several tables, and their rules (WARMR)."""
    found = creek.mining.warmr(source, background=_net(background), **given, **reading)
    show(found, as_json, lambda found: found.lines(None if full else _SHOWN))


@app.command()
@taking(LinkOptions, but=["relation"])
def links(
    base: options.Base,
    relation: Annotated[str, typer.Argument(help="Such as causes.")],
    *,
    given: Given,
    propose: Annotated[bool, typer.Option("--propose", help="File the missing links.")] = False,
    as_json: options.Json = False,
) -> None:
    """Define one of the net's relations by the others, and find the links that it lacks."""
    kb = creek.open(base)
    found = kb.mining.links(relation, **given)
    proposals = kb.proposals.offer("clauses", found.proposals) if propose else found.proposals
    listed = [f"{proposal.summary}  % {proposal.evidence}" for proposal in proposals]
    last = bn_view.filed(len(proposals), base) if propose else f"Missing links: {len(proposals)}."
    whole = {"theory": found.theory, "proposals": proposals}
    show(whole, as_json, lambda _: [*str(found.theory).splitlines(), *listed, last])
