"""`creek mine associations` and `itemsets`."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import creek
from creek.cli import options
from creek.cli.mine import file_proposals, miner
from creek.cli.options import option
from creek.cli.outputs import writes
from creek.cli.terminal import cautions, show, table, text
from creek.core.errors import CreekError

if TYPE_CHECKING:
    from creek.mining.guha.apriori import Itemsets
    from creek.mining.guha.rules import Associations

app = typer.Typer()

_FIRST, _INTERRUPTED = 30, 130


Columns = list[str] | None
Top = Annotated[int | None, option("N", "Keep only the best rules.")]
Output = Annotated[
    Path | None, option("FILE", "Every rule, as .txt, .csv, .json or .pl.", "-o", "--output")
]


@app.command()
@writes("output", "draw", reads=["source"])
@options.reads_a_table
def associations(
    source: options.Source,
    succedent: Annotated[Columns, option("A,B,...", "[default: the diagnosis, or any]")] = None,
    antecedent: Annotated[Columns, option("A,B,...", "[default: the other columns]")] = None,
    condition: Annotated[Columns, option("A,B,...", "Mine within each of their values.")] = None,
    max_length: Annotated[int, option("N", "Literals in an antecedent.")] = 3,
    max_succedent: Annotated[int, option("N", "Literals in a succedent.")] = 1,
    max_condition: Annotated[int, option("N", "Literals in a condition.")] = 1,
    quantifier: Annotated[
        str,
        option(
            "NAME",
            "implication, double-implication, equivalence, above-average, below-average, "
            "critical-implication, fisher or chi-square.",
        ),
    ] = "implication",
    confidence: Annotated[float | None, option("P", "The least share. [default: 0.9]")] = None,
    margin: Annotated[float | None, option("P", "From the average. [default: 0.5]")] = None,
    alpha: Annotated[float | None, option("P", "A test's level. [default: 0.05]")] = None,
    base: Annotated[int | None, option("N", "Least rows with both sides. [default: 1%]")] = None,
    literal: Annotated[
        Columns, option("COL=KIND", "subsets:N, intervals:N, [left-|right-]cuts:N or only:VALUE.")
    ] = None,
    negate: Annotated[Columns, option("A,B,...", "Also negate their literals.")] = None,
    missing: Annotated[str, option("MODE", "delete, secured or optimistic.")] = "delete",
    important: Annotated[Columns, option("A,B,...", "Try these first.")] = None,
    top: Top = None,
    fdr: Annotated[float | None, option("RATE", "Hold false discoveries to this.")] = None,
    time_limit: Annotated[float | None, option("SECONDS", "Stop with what is found.")] = None,
    bins: Annotated[int, option("N", "For each column of many numbers.")] = 5,
    cluster: options.Cluster = None,
    draw: Annotated[Path | None, option("FILE", "The lattice, as .svg or .dot.")] = None,
    propose: Annotated[bool, typer.Option("--propose", help="File rules as proposals.")] = False,
    output: Output = None,
    full: options.Full = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Find every association rule that holds (GUHA's 4ft-Miner)."""
    columns = {"succedent": succedent, "antecedent": antecedent, "condition": condition}
    columns |= {"negate": negate, "important": important}
    given: dict[str, Any] = {name: options.listed(own) for name, own in columns.items()}
    given |= {"max_length": max_length, "max_succedent": max_succedent, "bins": bins}
    given |= {"max_condition": max_condition, "literals": options.pairs(literal, "COLUMN=KIND")}
    given |= {"quantifier": quantifier, "confidence": confidence, "margin": margin, "alpha": alpha}
    given |= {"base": base, "missing": missing, "top": top, "fdr": fdr}
    given |= {"time_limit": time_limit, "cluster": cluster}
    given |= {name: value for name, value in reading.items() if value is not None}
    if propose:
        if output or draw:
            raise CreekError("--propose takes no --output or --draw. Leave them out.")
        file_proposals(
            "associations", source, as_json, lambda cases: cases.association_proposals(**given)
        )
        return
    rules = miner("associations", source)(**given)
    show(rules, as_json, lambda rules: _rules_view(rules, full))
    if output:
        rules.save(output, overwrite=overwrite)
    if draw:
        rules.draw(draw, overwrite=overwrite)
    if rules.stopped == "Ctrl-C":
        raise typer.Exit(_INTERRUPTED)


@app.command()
@writes("output", reads=["source"])
@options.reads_a_table
def itemsets(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="A table of baskets or items.")],
    support: Annotated[float, option("P", "The least share of the baskets.")] = 0.01,
    max_length: Annotated[int, option("N", "Items in a set.")] = 3,
    item: Annotated[str | None, option("COL", 'Holds an item, or several between ";".')] = None,
    basket: Annotated[str | None, option("COL", "Says which basket a row is in.")] = None,
    confidence: Annotated[float | None, option("P", "Show the rules this sure instead.")] = None,
    top: Top = None,
    cluster: options.Cluster = None,
    output: Output = None,
    full: options.Full = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Find the items that baskets often hold together, and their rules (Apriori)."""
    if confidence is None and (top or output):
        raise CreekError("--top and --output are for rules. Ask for those with --confidence.")
    given: dict[str, Any] = {"max_length": max_length, "basket": basket, "item": item}
    found = creek.mining.itemsets(source, support, cluster=cluster, **given, **reading)
    if confidence is None:
        show(found, as_json, lambda found: _itemsets_view(found, full))
        return
    rules = found.rules(confidence, top)
    show(rules, as_json, lambda rules: _rules_view(rules, full))
    if output:
        rules.save(output, overwrite=overwrite)


def _rules_view(rules: Associations, full: bool) -> Iterator[object]:
    yield from cautions(rules.notes)
    if shown := list(rules.rules if full else itertools.islice(rules.folded(), _FIRST)):
        sides = ["if", "then", "where"] if shown[0].given else ["if", "then"]
        rows = (
            (f"{r.measure:.3g}", f"{r.a:,} of {r.a + r.b:,}", *r.sides[: len(sides)]) for r in shown
        )
        yield table([f">{rules.measure}", ">rows", *sides], rows)
    yield text(rules.summary(len(shown)) + " --all shows them." * (len(shown) < len(rules)), "dim")


def _itemsets_view(found: Itemsets, full: bool) -> Iterator[object]:
    yield from cautions(found.notes)
    if shown := found[: None if full else _FIRST]:
        rows = ((f"{s.count:,}", f"{s.support:.1%}", ", ".join(s.items)) for s in shown)
        yield table([">baskets", ">support", "items"], rows)
    yield text(found.summary() + " --all shows them." * (len(shown) < len(found)), "dim")
