"""`creek mine clauses`, `queries` and `links`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

import creek
from creek.cli import bn_view, options
from creek.cli.outputs import writes
from creek.cli.terminal import show
from creek.core import names
from creek.core.errors import CreekError

app = typer.Typer()

Tables = Annotated[str, typer.Argument(metavar="SOURCE", help="A folder or a database.")]
Main = Annotated[str | None, typer.Option(metavar="TABLE", help="Has a row for each case.")]
Key = Annotated[list[str] | None, typer.Option(metavar="COL", help="Joins the others to it.")]
Ignore = Annotated[list[str] | None, typer.Option(metavar="[TABLE.]COL", help="Leave it out.")]
Background = Annotated[str | None, typer.Option(metavar="KB", help="Use its net as facts too.")]
Price = Annotated[float | None, typer.Option(help="Bits that a test must save; 0 if no noise.")]

_SHOWN = 20


def _given(main: Main, key: Key, ignore: Ignore, background: Background) -> dict[str, Any]:
    net = creek.open(background).snapshot.net if background else None
    listed = {"key": options.listed(key), "ignore": options.listed(ignore)}
    return {"main": main, "background": net, **listed}


@app.command()
@writes("output", reads=["source", "background"])
@options.reads_a_table
def clauses(
    source: Tables,
    decision: Annotated[str, typer.Option(metavar="COL", help="What to predict.")],
    main: Main = None,
    key: Key = None,
    ignore: Ignore = None,
    background: Background = None,
    method: Annotated[str | None, typer.Option(help="foil (the default), linus or rlgg.")] = None,
    model: Annotated[
        list[str] | None, typer.Option(metavar="CLAUSE", help="Or else fill in rule models.")
    ] = None,
    price: Price = None,
    predict: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="Show a decision for each main row.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="A Prolog program, with its facts.")
    ] = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Learn Prolog clauses that decide a table's rows by their details."""
    learner = names.find("method", method or "foil", ["foil", "linus", "rlgg"])
    if (model and method) or (learner == "linus" and price is not None):
        raise CreekError("--model takes no --method, and linus takes no --price. Leave one out.")
    given = _given(main, key, ignore, background) | reading | {"decision": decision}
    given |= ({"models": model} if model else {}) | ({} if price is None else {"price": price})
    theory = getattr(creek.mining, "rule_models" if model else learner)(source, **given)
    decisions = theory.predict(predict, **reading) if predict else None
    if output:
        theory.save(output, overwrite=overwrite)
    if decisions is None:
        show(theory, as_json, lambda theory: str(theory).splitlines())
    else:
        show(decisions, as_json, lambda decisions: map(str, decisions))


@app.command()
@options.reads_a_table
def queries(
    source: Tables,
    main: Main = None,
    key: Key = None,
    ignore: Ignore = None,
    background: Background = None,
    frequency: Annotated[float, typer.Option(help="The least share of main rows.")] = 0.1,
    confidence: Annotated[float, typer.Option(help="The least, for a rule.")] = 0.9,
    max_steps: Annotated[int, typer.Option(help="The most tests in a query.")] = 2,
    full: options.Full = False,
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Find frequent queries over several tables, and their rules (WARMR)."""
    given = _given(main, key, ignore, background) | reading | {"max_steps": max_steps}
    found = creek.mining.warmr(source, frequency=frequency, confidence=confidence, **given)
    show(found, as_json, lambda found: found.lines(None if full else _SHOWN))


@app.command()
def links(
    base: options.Base,
    relation: Annotated[str, typer.Argument(help="Such as causes.")],
    price: Price = None,
    propose: Annotated[bool, typer.Option("--propose", help="File the missing links.")] = False,
    as_json: options.Json = False,
) -> None:
    """Define one of the net's relations by the others, and find the links that it lacks."""
    kb = creek.open(base)
    found = kb.mining.links(relation, price=price)
    proposals = kb.proposals.offer("clauses", found.proposals) if propose else found.proposals
    listed = [f"{proposal.summary}  % {proposal.evidence}" for proposal in proposals]
    last = bn_view.filed(len(proposals), base) if propose else f"Missing links: {len(proposals)}."
    whole = {"theory": found.theory, "proposals": proposals}
    show(whole, as_json, lambda _: [*str(found.theory).splitlines(), *listed, last])
