"""`creek mine`: reducts, approximations and rules, from a file or from a knowledge base."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import creek
from creek.cli import bn_view, mine_view, options
from creek.cli.changing import changing
from creek.cli.terminal import show
from creek.errors import CreekError
from creek.exports import refuse_existing, write_text
from creek.results import Result

app = typer.Typer(help="Find rules and classes, and propose them.", no_args_is_help=True)

Source = Annotated[str, typer.Argument(metavar="SOURCE|KB", help="Records, or a knowledge base.")]
Objects = Annotated[bool, typer.Option("--objects", help="Each row's own reducts.")]
Seed = Annotated[int, typer.Option(min=0, help="For random choices.")]
Full = Annotated[bool, typer.Option("--all", help="Leave nothing out.")]

_CODING: dict[str, tuple[Any, Any]] = {
    name: (Annotated[type_ | None, typer.Option(metavar=metavar, help=help_)], None)
    for name, type_, metavar, help_ in [
        ("decision", str, "COL", "What to predict. [default: a knowledge base's diagnosis]"),
        ("attributes", list[str], "A,B,...", "Use only these."),
        ("bins", int, "N", "Put each column of many numbers in so many bins."),
        ("blank", str, "unknown|n/a", "What an empty cell means. [default: unknown]"),
    ]
}


def on_a_table(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that read and code its source. It takes them as `given`."""

    @functools.wraps(command)
    def run(*, reading: dict[str, Any], **arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in _CODING}
        given["attributes"] = options.listed(given["attributes"]) or None
        command(**arguments, given={k: v for k, v in (given | reading).items() if v is not None})

    shared = _CODING | {"reading": (dict[str, Any], None)}
    return options.reads_a_table(options.with_options(run, command, shared, "given"))


def base_of(source: str) -> "creek.KnowledgeBase | None":
    """The knowledge base that `source` names; `None` if it is a file of records."""
    from creek.store.locate import names_a_base

    return creek.open(source) if names_a_base(source) else None


@app.command()
@on_a_table
def reducts(
    source: Source,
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
    seed: Seed = 0,
    full: Full = False,
    as_json: options.Json = False,
    given: Any = None,
) -> None:
    """Find the least sets of attributes that tell apart what all of them do."""
    given |= {"method": method, "objects": objects, "share": share, "preserve": preserve}
    given |= {"seconds": seconds, "most": most, "seed": seed}
    base = base_of(source)
    found = base.mining.reducts(**given) if base else creek.mining.reducts(source, **given)
    show(found, as_json, lambda found: mine_view.reducts_view(found, full))


@app.command()
@on_a_table
def approximations(source: Source, as_json: options.Json = False, given: Any = None) -> None:
    """Show how far the attributes define each decision."""
    base = base_of(source)
    miner = (
        base.mining.approximations
        if base
        else functools.partial(creek.mining.approximations, source)
    )
    show(miner(**given), as_json, mine_view.approximations_view)


@app.command()
@on_a_table
def rules(
    source: Source,
    method: Annotated[str, typer.Option(help="selective, or a method of reducts.")] = "selective",
    objects: Objects = False,
    accuracy: Annotated[float | None, typer.Option(help="The least; 1 for definite rules.")] = None,
    support: Annotated[
        int | None, typer.Option(help="The least. [default: by held-out rows]")
    ] = None,
    test: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Show the confusion matrix on these rows.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="A .txt, .csv, .json or .pl file.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw accuracy against support, as SVG.")
    ] = None,
    propose: Annotated[bool, typer.Option("--propose", help="File rules as proposals.")] = False,
    most: Annotated[int, typer.Option(min=1, help="How many to propose.")] = 20,
    seed: Seed = 0,
    full: Full = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    given: Any = None,
) -> None:
    """Find decision rules, pruned on held-out rows."""
    for path in filter(None, (output, plot)):
        refuse_existing(path, overwrite)
    of_the_source = (*_CODING, "table", "query")
    reading = {name: value for name, value in given.items() if name not in of_the_source}
    given |= {"method": method, "objects": objects, "accuracy": accuracy, "support": support}
    given |= {"seed": seed}
    base = base_of(source)
    if propose:
        if not base or test or output or plot:
            raise CreekError("--propose takes a knowledge base, and no --test, --output or --plot.")
        filed = base.proposals.offer("rules", base.mining.proposals(most=most, **given))
        none = [bn_view.filed(0, source)]
        show(filed, as_json, lambda _: [*bn_view.proposals_view(filed, source, True)] or none)
        return
    found = base.mining.rules(**given) if base else creek.mining.rough_rules(source, **given)
    confusion = found.confusion(test, **reading) if test else None
    if plot:
        from creek.experiments.plots import pruning

        write_text(plot, pruning(found), overwrite=overwrite)
    if output:
        found.save(output, overwrite=overwrite)
    whole = {**found.to_dict(), "confusion": confusion} if as_json else {}
    show(whole, as_json, lambda _: mine_view.rules_view(found, confusion, full))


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
