"""`creek mine kex`, `tree`, `bayes` and `classes`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import creek
from creek import names
from creek.cli import bn_view, mine_view, options
from creek.cli.mine import Full, Seed, Source, base_of
from creek.cli.terminal import show, table, text
from creek.errors import CreekError
from creek.exports import refuse_existing

if TYPE_CHECKING:
    from creek.mining.autoclass.classes import Clustering

app = typer.Typer()

Decision = Annotated[
    str | None, typer.Option(metavar="COL", help="What to predict. [default: a KB's diagnosis]")
]
Attributes = Annotated[list[str] | None, typer.Option(metavar="A,B,...", help="Use only these.")]
Output = Annotated[Path | None, typer.Option("-o", "--output", help="A .txt, .csv or .json file.")]
Test = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Show the confusion matrix on these rows.")
]

_INFLUENCES = 5


def _learned(
    learner: str,
    source: str,
    decision: str | None,
    attributes: list[str] | None,
    reading: dict[str, Any],
    **given: Any,
) -> Any:
    given["attributes"] = options.listed(attributes) or None
    if base := base_of(source):
        return getattr(base.mining, learner)(decision, **given)
    if decision is None:
        raise CreekError(f"say which column of {source} to predict, with --decision.")
    return getattr(creek.mining, learner)(source, decision, **given, **reading)


@app.command()
@options.reads_a_table
def kex(
    source: Source,
    decision: Decision = None,
    attributes: Attributes = None,
    max_length: Annotated[int, typer.Option(help="The most literals in a rule.")] = 3,
    alpha: Annotated[float, typer.Option(help="The level of the chi-square test.")] = 0.05,
    consult: Annotated[
        list[str] | None, typer.Option(metavar="ATTR=VALUE", help="Compose the rules for a case.")
    ] = None,
    output: Output = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Find weighted rules, each of which corrects what the others compose."""
    if output:
        refuse_existing(output, overwrite)
    case = options.pairs(consult)
    rules = _learned(
        "kex", source, decision, attributes, reading, max_length=max_length, alpha=alpha
    )
    if output:
        rules.save(output, overwrite=overwrite)
    shown = rules.consult(case)[0] if case else rules
    show(shown, as_json, lambda shown: str(shown).splitlines())


@app.command()
@options.reads_a_table
def tree(
    source: Source,
    decision: Decision = None,
    attributes: Attributes = None,
    price: Annotated[
        float | None, typer.Option(help="Bits that a leaf must save. [default: by held-out rows]")
    ] = None,
    test: Test = None,
    output: Output = None,
    seed: Seed = 0,
    full: Full = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Grow a pruned decision tree, and show each leaf as a rule."""
    if output:
        refuse_existing(output, overwrite)
    rules = _learned("tree_rules", source, decision, attributes, reading, price=price, seed=seed)
    confusion = rules.confusion(test, **reading) if test else None
    if output:
        rules.save(output, overwrite=overwrite)
    whole = {**rules.to_dict(), "confusion": confusion} if as_json else {}
    show(whole, as_json, lambda _: mine_view.rules_view(rules, confusion, full))


@app.command()
@options.reads_a_table
def bayes(
    source: Source,
    decision: Decision = None,
    attributes: Attributes = None,
    correction: Annotated[str, typer.Option(help="laplace, m-estimate or no-match.")] = "laplace",
    strength: Annotated[float, typer.Option(help="Laplace's k, or m.")] = 1,
    numbers: Annotated[str, typer.Option(help="bins or normal.")] = "bins",
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Count the tables of naive Bayes."""
    given = {"correction": correction, "strength": strength, "numbers": numbers}
    model = _learned("naive_bayes", source, decision, attributes, reading, **given)
    show(model, as_json, lambda model: str(model).splitlines())


@app.command()
@options.reads_a_table
def classes(
    source: Source,
    attributes: Attributes = None,
    together: Annotated[
        list[str] | None, typer.Option(metavar="A,B,...", help="Numbers that covary in a class.")
    ] = None,
    tries: Annotated[int, typer.Option(help="Random starts of the search.")] = 4,
    max_classes: Annotated[int, typer.Option(help="Stop at so many.")] = 50,
    report: Annotated[
        str, typer.Option(help="classes, influences, by-case or by-class.")
    ] = "classes",
    propose: Annotated[bool, typer.Option("--propose", help="File concepts and merges.")] = False,
    seed: Seed = 0,
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Find the classes that the rows fall into, and how many there are (AutoClass)."""
    report = names.find("report", report, ["classes", "influences", "by-case", "by-class"])
    given: dict[str, Any] = {"tries": tries, "max_classes": max_classes, "seed": seed}
    given["attributes"] = options.listed(attributes) or None
    given["together"] = None if together is None else options.listed(together)
    base = base_of(source)
    if propose:
        if not base:
            raise CreekError(
                f"--propose takes a knowledge base. `creek build` makes one of {source}."
            )
        filed = base.proposals.offer("classes", base.mining.class_proposals(**given))
        none = [bn_view.filed(0, source)]
        show(filed, as_json, lambda _: [*bn_view.proposals_view(filed, source, True)] or none)
        return
    found = (
        base.mining.clusters(**given) if base else creek.mining.clusters(source, **given, **reading)
    )
    if report.startswith("by-"):
        frame = found.by_case() if report == "by-case" else found.by_class()
        show(
            frame.to_dict("records"),
            as_json,
            lambda _: frame.round(3).to_string(index=False).splitlines(),
        )
    else:
        show(found, as_json, _classes_view if report == "classes" else _influences_view)


def _classes_view(found: Clustering) -> Iterator[object]:
    yield from (text(note, "yellow") for note in found.notes)
    rows = (
        (
            c.label,
            f"{c.size:,}",
            f"{c.weight:.3f}",
            f"{c.strength:.2g}",
            found.ids[c.typical],
            c.description,
        )
        for c in found.classes
    )
    yield table([">class", ">rows", ">weight", ">strength", "typical", "description"], rows)


def _influences_view(found: Clustering) -> Iterator[object]:
    yield table([">influence", "attribute"], ((f"{x:.3f}", a) for a, x in found.influences.items()))
    for class_ in found.classes:
        yield text(f"\nclass {class_.label} ({class_.size:,} rows)", "bold")
        rows = ((f"{i.influence:.3f}", i.typical) for i in class_.influences[:_INFLUENCES])
        yield table([">", ""], rows, indent=2)
