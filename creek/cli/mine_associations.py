"""`creek mine associations` and `itemsets`."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import creek
from creek.cli import options
from creek.cli.mine import file_proposals, mined
from creek.cli.mine_options import Given, taking
from creek.cli.options import option
from creek.cli.outputs import writes
from creek.cli.terminal import cautions, show, table, text
from creek.core.errors import CreekError
from creek.mining.options import AssociationOptions, ItemsetOptions

if TYPE_CHECKING:
    from creek.mining.guha.apriori import Itemsets
    from creek.mining.guha.rules import Associations

app = typer.Typer()

_FIRST = 30
"""The rules or itemsets that are shown without --all."""
_INTERRUPTED = 130
"""The exit code that shells expect after Ctrl-C."""

Top = Annotated[int | None, option("N", "Keep only the best rules.")]
Output = Annotated[
    Path | None, option("FILE", "Every rule, as .txt, .csv, .json or .pl.", "-o", "--output")
]


@app.command()
@writes("output", "draw", reads=["source"])
@options.reads_a_table
@taking(AssociationOptions)
def associations(
    source: options.Source,
    *,
    given: Given,
    draw: Annotated[Path | None, option("FILE", "The lattice, as .svg or .dot.")] = None,
    propose: Annotated[bool, typer.Option("--propose", help="File rules as proposals.")] = False,
    output: Output = None,
    full: options.Full = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    reading: Given,
) -> None:
    """Find every association rule that holds (GUHA's 4ft-Miner)."""
    if propose:
        if output or draw:
            raise CreekError("--propose takes no --output or --draw. Leave them out.")
        file_proposals(
            "associations", source, as_json, lambda cases: cases.association_proposals(**given)
        )
        return
    rules = mined("associations", source, given, reading)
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
@taking(ItemsetOptions)
def itemsets(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="A table of baskets or items.")],
    *,
    given: Given,
    confidence: Annotated[float | None, option("P", "Show the rules this sure instead.")] = None,
    top: Top = None,
    output: Output = None,
    full: options.Full = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    reading: Given,
) -> None:
    """Find the items that baskets often hold together, and their rules (Apriori)."""
    if confidence is None and (top or output):
        raise CreekError("--top and --output are for rules. Ask for those with --confidence.")
    found = creek.mining.itemsets(source, **given, **reading)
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
    yield _summary(rules.summary(len(shown)), is_cut=len(shown) < len(rules))


def _itemsets_view(found: Itemsets, full: bool) -> Iterator[object]:
    yield from cautions(found.notes)
    if shown := found[: None if full else _FIRST]:
        rows = ((f"{s.count:,}", f"{s.support:.1%}", ", ".join(s.items)) for s in shown)
        yield table([">baskets", ">support", "items"], rows)
    yield _summary(found.summary(), is_cut=len(shown) < len(found))


def _summary(sentence: str, *, is_cut: bool) -> object:
    return text(f"{sentence} --all shows them." if is_cut else sentence, "dim")
