"""`creek bn`: learn, show, query, export and validate Bayesian networks."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

import creek
from creek.cli import bn_view, options
from creek.cli.mine import base_of
from creek.cli.outputs import writes
from creek.cli.terminal import clipped, show
from creek.core.errors import CreekError

if TYPE_CHECKING:
    from creek.bn_bridge.network import Network
    from creek.bn_bridge.results import Similarity
    from creek.warehouse.options import ReadKeywords

app = typer.Typer(help="Bayesian networks: from the cases, or from the net.", no_args_is_help=True)

Held = Annotated[
    str, typer.Argument(metavar="KB|FILE", help="A knowledge base, or a BIF, XMLBIF or NET file.")
]
FromNet = Annotated[bool, typer.Option("--from-net", help="Compile the net alone, by noisy-OR.")]
Concepts = Annotated[
    list[str] | None, typer.Option("--concepts", metavar="A,B,...", help="Compile only these.")
]
Diagnostic = Annotated[
    bool, typer.Option("--diagnostic", help="The network that is rooted in the diagnosis.")
]
Arcs = Annotated[list[str] | None, typer.Option(metavar="PARENT:CHILD", help="An arc; repeatable.")]


@app.command()
@writes("output", reads=["source"])
@options.reads_a_table
def learn(
    source: options.Source,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="A .bif, .xmlbif or .net file.")
    ] = None,
    score: Annotated[str, typer.Option(help="sparse, bic, aic, mdl, bdeu or k2.")] = "sparse",
    require: Arcs = None,
    forbid: Arcs = None,
    tier: Annotated[
        list[str] | None, typer.Option(metavar="A,B,...", help="A step in time, earliest first.")
    ] = None,
    seed: options.Seed = 0,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Learn a network. A knowledge base's net is the prior, and gets proposals back."""
    from creek import bn_bridge

    limits: dict[str, Any] = {"required": _arcs(require), "forbidden": _arcs(forbid)}
    limits["order"] = [options.listed([step]) for step in tier or ()]
    base = base_of(source)
    if base is None:
        prior = bn_bridge.Prior(**limits)
        network = bn_bridge.learn(source, score=score, seed=seed, prior=prior, **reading)
    else:
        network = base.networks.learn(score=score, seed=seed, **limits)
    if output:
        bn_bridge.write(network, output, overwrite=overwrite)
    proposals = base.networks.suggestions(network) if base else []
    filed = base is not None and not base.journal.read_only
    if base and filed:
        proposals = list(base.proposals.offer("bn-learn", proposals))
    arcs = bn_bridge.equivalence_class(network)
    show(
        {"links": arcs.links, "proposals": proposals},
        as_json,
        lambda _: [*bn_view.arcs_view(arcs), *bn_view.proposals_view(proposals, source, filed)],
    )


@app.command("show")
@writes("draw", reads=["held"])
def show_(
    held: Held,
    variable: Annotated[str | None, typer.Argument(help="Show its table.")] = None,
    similarity: Annotated[
        str | None, typer.Option(metavar="ATTRIBUTE", help="Show how alike its values are.")
    ] = None,
    draw: Annotated[Path | None, typer.Option(metavar="FILE", help="Write .svg or .dot.")] = None,
    from_net: FromNet = False,
    concepts: Concepts = None,
    diagnostic: Diagnostic = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Show a network's arcs, one variable's table, or an attribute's similarities."""
    from creek.bn_bridge import equivalence_class, results

    if variable and similarity:
        raise CreekError("give a variable or --similarity, not both.")
    network = _network(held, from_net, concepts, diagnostic)
    if draw:
        results.draw(network, draw, overwrite=overwrite)
    if similarity:
        own = not (_is_file(held) or from_net or concepts or diagnostic)
        show(_similarity(held, network, similarity, own), as_json, bn_view.similarity_view)
    elif variable:
        show(results.probability_table(network, variable), as_json, bn_view.table_view)
    else:
        show(equivalence_class(network), as_json, bn_view.arcs_view)


@app.command()
def query(
    held: Held,
    findings: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME | ATTR=VALUE]...", help="What is known.")
    ] = None,
    from_net: FromNet = False,
    full: options.Full = False,
    as_json: options.Json = False,
) -> None:
    """Give every variable's probabilities, given some findings."""
    from creek.bn_bridge import results

    if _is_file(held):
        evidence = options.pairs(findings, "VARIABLE=STATE")
        found = results.inference(_network(held, from_net), evidence)
    else:
        found = creek.open(held).networks.query(findings or (), from_net=from_net)
    show(found, as_json, lambda found: bn_view.inference_view(found, full))


@app.command()
@writes("destination", reads=["held"])
def export(
    held: Held,
    destination: Annotated[Path, typer.Argument(metavar="DEST", help="A .bif, .xmlbif or .net.")],
    similarity: Annotated[
        str | None, typer.Option(metavar="ATTRIBUTE", help="Write its matrix instead, as .csv.")
    ] = None,
    from_net: FromNet = False,
    concepts: Concepts = None,
    diagnostic: Diagnostic = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Write a network, or an attribute's similarities, for another program."""
    from creek.bn_bridge import write

    network = _network(held, from_net, concepts, diagnostic)
    if similarity:
        own = not (_is_file(held) or from_net or concepts or diagnostic)
        _similarity(held, network, similarity, own).write(destination, overwrite=overwrite)
    else:
        write(network, destination, overwrite=overwrite)
    show({"path": destination}, as_json, lambda _: [f"Wrote {destination}."])


@app.command()
@options.reads_a_table
def validate(
    held: Held,
    records: Annotated[
        str | None, typer.Argument(help="For a FILE: the table to test it on.")
    ] = None,
    level: Annotated[float, typer.Option(help="The share of false alarms to allow.")] = 0.05,
    propose: Annotated[
        bool, typer.Option("--propose", help="File the mends as proposals.")
    ] = False,
    seed: options.Seed = 0,
    full: options.Full = False,
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Check the expert's net against the cases, arc by arc and fragment by fragment."""
    from creek.bn_bridge import experts

    if _is_file(held) != bool(records) or (records and propose):
        raise CreekError(
            "give a knowledge base alone; or a network's file and a table, no --propose."
        )
    if records:
        report = experts.validate(
            _network(held), records, reading=cast("ReadKeywords", reading), level=level, seed=seed
        )
        show(report, as_json, lambda report: bn_view.validation_view(report, None, full))
        return
    base = creek.open(held)
    report = base.validate(level=level, seed=seed)
    filed = base.proposals.offer("bn-validate", report.proposals) if propose else ()
    show(report, as_json, lambda report: bn_view.validation_view(report, held, full))
    if propose and not as_json:
        show(bn_view.filed(len(filed), held), False)


def _is_file(held: str) -> bool:
    return held.lower().removesuffix(".gz").endswith((".bif", ".xmlbif", ".bifxml", ".xml", ".net"))


def _network(
    held: str, from_net: bool = False, concepts: list[str] | None = None, diagnostic: bool = False
) -> Network:
    from creek.bn_bridge import read

    if sum([_is_file(held), from_net or bool(concepts), diagnostic]) > 1:
        raise CreekError("a network comes from a file, --from-net or --diagnostic. Choose one.")
    if _is_file(held):
        return read(held)
    networks = creek.open(held).networks
    if not (from_net or concepts):
        return networks.diagnostic if diagnostic else networks.domain
    compiled = networks.compile(options.listed(concepts) or None)
    for note in compiled.notes:
        typer.echo(clipped(note, 500), err=True)
    return compiled.network


def _similarity(held: str, network: Network, attribute: str, own: bool) -> Similarity:
    """Return a similarity matrix. A knowledge base's `own` includes the expert's table."""
    from creek.bn_bridge.results import similarity

    return (
        creek.open(held).networks.similarity(attribute) if own else similarity(network, attribute)
    )


def _arcs(spellings: list[str] | None) -> list[tuple[str, str]]:
    for spelling in spellings or ():
        if ":" not in spelling:
            raise CreekError(f'"{spelling}" is no arc. Write it as PARENT:CHILD.')
    return [(a.strip(), b.strip()) for a, _, b in (s.partition(":") for s in spellings or ())]
