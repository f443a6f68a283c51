"""`creek mine`: reducts, approximations and rules, from a file or from a knowledge base."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import creek
from creek.cli import bn_view, mine_view, options
from creek.cli.changing import changing
from creek.cli.mine_options import Given, taking
from creek.cli.outputs import writes
from creek.cli.terminal import show
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.core.safe_files import write_text
from creek.discovery.proposing import VOCABULARY
from creek.mining.options import (
    ReductOptions,
    RoughRuleOptions,
    RoughSetOptions,
    RuleProposalOptions,
)
from creek.mining.registry import MINERS

if TYPE_CHECKING:
    from creek.discovery.mining import Mining
    from creek.mining.rules import Confusion, RuleSet
    from creek.semnet.proposals import Proposal

app = typer.Typer(help="Find rules and classes, and propose them.", no_args_is_help=True)

Test = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Show the confusion matrix on these rows.")
]


def base_of(source: str) -> "creek.KnowledgeBase | None":
    """Open the knowledge base that `source` names. Return `None` for a file of records."""
    from creek.interchange.locate import names_a_base

    return creek.open(source) if names_a_base(source) else None


def mined(name: str, source: str, given: Given, reading: Given) -> Any:
    """Run the miner of this name on a knowledge base's cases, or on a file of records."""
    miner = MINERS[name]
    if base := base_of(source):
        return getattr(base.mining, miner.function.removeprefix("rough_"))(**given)
    return miner.load()(source, **given, **reading)


def file_proposals(
    run: str, source: str, as_json: bool, find: "Callable[[Mining], list[Proposal]]"
) -> None:
    """Offer what `find` gives to the knowledge base at `source`, and show it."""
    if not (base := base_of(source)):
        raise CreekError(f"--propose takes a knowledge base. `creek build` makes one of {source}.")
    filed = base.proposals.offer(run, find(base.mining))
    none = [bn_view.filed(0, source)]
    show(filed, as_json, lambda _: [*bn_view.proposals_view(filed, source, True)] or none)


def confusion_on(test: Path | None, found: "RuleSet", reading: Given) -> "Confusion | None":
    """Return how rules do on a file of test rows that is written like their source."""
    notation = {name: value for name, value in reading.items() if name not in ("table", "query")}
    return found.confusion(test, **notation) if test else None


def show_rules(found: "RuleSet", confusion: "Confusion | None", full: bool, as_json: bool) -> None:
    """Print decision rules, and how they did on test rows."""
    whole = {**found.to_dict(), "confusion": confusion} if as_json else {}
    show(whole, as_json, lambda _: mine_view.rules_view(found, confusion, full))


@app.command()
@options.reads_a_table
@taking(ReductOptions)
def reducts(
    source: options.Source,
    *,
    given: Given,
    full: options.Full = False,
    as_json: options.Json = False,
    reading: Given,
) -> None:
    """Find the least sets of attributes that tell apart what all of them do."""
    found = mined("reducts", source, given, reading)
    show(found, as_json, lambda found: mine_view.reducts_view(found, full))


@app.command()
@options.reads_a_table
@taking(RoughSetOptions)
def approximations(
    source: options.Source, *, given: Given, as_json: options.Json = False, reading: Given
) -> None:
    """Show how far the attributes define each decision."""
    show(mined("approximations", source, given, reading), as_json, mine_view.approximations_view)


@app.command()
@writes("output", "plot", reads=["source", "test"])
@options.reads_a_table
@taking(RoughRuleOptions, RuleProposalOptions)
def rules(
    source: options.Source,
    *,
    given: Given,
    test: Test = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="A .txt, .csv, .json or .pl file.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw accuracy against support, as SVG.")
    ] = None,
    propose: Annotated[bool, typer.Option("--propose", help="File rules as proposals.")] = False,
    full: options.Full = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    reading: Given,
) -> None:
    """Find decision rules, pruned on held-out rows."""
    if propose:
        if test or output or plot:
            raise CreekError("--propose takes no --test, --output or --plot. Leave them out.")
        given.pop("plain", None)  # A proposal's rule is always plain.
        file_proposals("rules", source, as_json, lambda cases: cases.proposals(**given))
        return
    given.pop("most", None)  # It counts proposals.
    found = mined("rules", source, given, reading)
    confusion = confusion_on(test, found, reading)
    if plot:
        from creek.views.experiments.plots import pruning

        write_text(plot, pruning(found), overwrite=overwrite)
    if output:
        found.save(output, overwrite=overwrite)
    show_rules(found, confusion, full, as_json)


@app.command()
def check(base: options.Base, as_json: options.Json = False) -> None:
    """Hold the accepted rules against the cases, and flag those that they contradict."""
    show(creek.open(base).mining.check(), as_json)


@app.command()
def indexes(base: options.Base, as_json: options.Json = False) -> None:
    """Show the findings in each case's own reduct."""
    show(creek.open(base).mining.indexes(), as_json, mine_view.indexes_view)


@app.command()
@changing
def relevance(base: options.Base, **making: Any) -> Result:
    """Give each case relevance factors that favour its own reduct, unless it has some."""
    return creek.open(base).weigh_by_reducts(**making)


@app.command()
def vocabulary(
    base: options.Base,
    most: Annotated[int, typer.Option(help="How many to propose.")] = VOCABULARY,
    as_json: options.Json = False,
) -> None:
    """Propose the narratives' short forms, parts and symptoms, and their links to diagnoses."""
    file_proposals("vocabulary", base, as_json, lambda mining: mining.vocabulary(most))
