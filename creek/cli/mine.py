"""`creek mine`: reducts, approximations and rules, from a file or from a knowledge base."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import creek
from creek.cli import bn_view, mine_view, options
from creek.cli.changing import changing
from creek.cli.outputs import writes
from creek.cli.terminal import show
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.core.safe_files import write_text

if TYPE_CHECKING:
    from creek.discovery.mining import Mining
    from creek.mining.rules import Confusion, RuleSet
    from creek.semnet.proposals import Proposal

app = typer.Typer(help="Find rules and classes, and propose them.", no_args_is_help=True)

Command = Callable[..., None]
Objects = Annotated[bool, typer.Option("--objects", help="Each row's own reducts.")]
Test = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Show the confusion matrix on these rows.")
]

_CODING: dict[str, tuple[Any, Any]] = {
    name: (Annotated[type_ | None, typer.Option(metavar=metavar, help=help_)], None)
    for name, type_, metavar, help_ in [
        ("decision", str, "COL", "What to predict. [default: a knowledge base's diagnosis]"),
        ("attributes", list[str], "A,B,...", "Use only these."),
        ("bins", int, "N", "Put each column of many numbers in so many bins."),
        ("blank", str, "unknown|n/a", "What an empty cell means. [default: unknown]"),
    ]
}


def taking(*chosen: str) -> Callable[[Command], Command]:
    """Give a command the reader's options and these of `_CODING`. It takes them as `given`."""

    def decorated(command: Command) -> Command:
        @functools.wraps(command)
        def run(*, reading: dict[str, Any], **arguments: Any) -> None:
            given = {name: arguments.pop(name) for name in chosen} | reading
            given["attributes"] = options.listed(given["attributes"]) or None
            command(**arguments, given={k: v for k, v in given.items() if v is not None})

        shared = {name: _CODING[name] for name in chosen} | {"reading": (dict[str, Any], None)}
        return options.reads_a_table(options.with_options(run, command, shared, "given"))

    return decorated


def base_of(source: str) -> "creek.KnowledgeBase | None":
    """The knowledge base that `source` names; `None` if it is a file of records."""
    from creek.interchange.locate import names_a_base

    return creek.open(source) if names_a_base(source) else None


def miner(name: str, source: str) -> Callable[..., Any]:
    """The library's miner of this name, bound to a knowledge base's cases or to records."""
    base = base_of(source)
    if base is None:
        return functools.partial(getattr(creek.mining, name), source)
    bound: Callable[..., Any] = getattr(base.mining, name.removeprefix("rough_"))
    return bound


def file_proposals(
    run: str, source: str, as_json: bool, find: "Callable[[Mining], list[Proposal]]"
) -> None:
    """Offer what `find` gives to the knowledge base at `source`, and show it."""
    if not (base := base_of(source)):
        raise CreekError(f"--propose takes a knowledge base. `creek build` makes one of {source}.")
    filed = base.proposals.offer(run, find(base.mining))
    none = [bn_view.filed(0, source)]
    show(filed, as_json, lambda _: [*bn_view.proposals_view(filed, source, True)] or none)


def confusion_on(test: Path | None, found: "RuleSet", given: dict[str, Any]) -> "Confusion | None":
    """How rules do on a file that is written like their source."""
    reading = {name: given[name] for name in given.keys() - {*_CODING, "table", "query"}}
    return found.confusion(test, **reading) if test else None


def show_rules(found: "RuleSet", confusion: "Confusion | None", full: bool, as_json: bool) -> None:
    """Decision rules, and how they did on test rows."""
    whole = {**found.to_dict(), "confusion": confusion} if as_json else {}
    show(whole, as_json, lambda _: mine_view.rules_view(found, confusion, full))


@app.command()
@taking(*_CODING)
def reducts(
    source: options.Source,
    method: Annotated[
        str, typer.Option(help="johnson, exhaustive, genetic or dynamic.")
    ] = "johnson",
    objects: Objects = False,
    share: Annotated[
        float, typer.Option(help="Of the pairs to tell apart; below 1, approximate.")
    ] = 1,
    preserve: Annotated[
        str, typer.Option(help="If inconsistent: discernibility, generalised or positive.")
    ] = "discernibility",
    seconds: Annotated[float, typer.Option(min=0, help="An exhaustive search's limit.")] = 10,
    most: Annotated[int, typer.Option(min=1, help="Likewise, in reducts.")] = 10_000,
    seed: options.Seed = 0,
    full: options.Full = False,
    as_json: options.Json = False,
    given: Any = None,
) -> None:
    """Find the least sets of attributes that tell apart what all of them do."""
    given |= {"method": method, "objects": objects, "share": share, "preserve": preserve}
    given |= {"seconds": seconds, "most": most, "seed": seed}
    found = miner("reducts", source)(**given)
    show(found, as_json, lambda found: mine_view.reducts_view(found, full))


@app.command()
@taking(*_CODING)
def approximations(
    source: options.Source, as_json: options.Json = False, given: Any = None
) -> None:
    """Show how far the attributes define each decision."""
    show(miner("approximations", source)(**given), as_json, mine_view.approximations_view)


@app.command()
@writes("output", "plot", reads=["source", "test"])
@taking(*_CODING)
def rules(
    source: options.Source,
    method: Annotated[str, typer.Option(help="selective, or a method of reducts.")] = "selective",
    objects: Objects = False,
    accuracy: Annotated[float | None, typer.Option(help="The least; 1 for definite rules.")] = None,
    support: Annotated[
        int | None, typer.Option(help="The least. [default: by held-out rows]")
    ] = None,
    test: Test = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="A .txt, .csv, .json or .pl file.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw accuracy against support, as SVG.")
    ] = None,
    propose: Annotated[bool, typer.Option("--propose", help="File rules as proposals.")] = False,
    most: Annotated[int, typer.Option(min=1, help="How many to propose.")] = 20,
    seed: options.Seed = 0,
    full: options.Full = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    given: Any = None,
) -> None:
    """Find decision rules, pruned on held-out rows."""
    asked = given | {"method": method, "objects": objects, "accuracy": accuracy}
    asked |= {"support": support, "seed": seed}
    if propose:
        if test or output or plot:
            raise CreekError("--propose takes no --test, --output or --plot. Leave them out.")
        file_proposals("rules", source, as_json, lambda cases: cases.proposals(most=most, **asked))
        return
    found = miner("rough_rules", source)(**asked)
    confusion = confusion_on(test, found, given)
    if plot:
        from creek.experiments.plots import pruning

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
