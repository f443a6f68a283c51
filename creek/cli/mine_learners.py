"""`creek mine kex`, `tree`, `bayes` and `classes`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from creek.cli import options
from creek.cli.mine import Test, base_of, confusion_on, file_proposals, miner, show_rules, taking
from creek.cli.outputs import writes
from creek.cli.terminal import cautions, show, table, text
from creek.core import names
from creek.core.errors import CreekError

if TYPE_CHECKING:
    from creek.mining.autoclass.classes import Clustering

app = typer.Typer()

Output = Annotated[Path | None, typer.Option("-o", "--output", help="A .txt, .csv or .json file.")]

_INFLUENCES = 5


def _learned(learner: str, source: str, **given: Any) -> Any:
    if "decision" not in given and not base_of(source):
        raise CreekError(f"say which column of {source} to predict, with --decision.")
    return miner(learner, source)(**given)


@app.command()
@writes("output", reads=["source"])
@taking("decision", "attributes")
def kex(
    source: options.Source,
    max_length: Annotated[int, typer.Option(help="The most literals in a rule.")] = 3,
    alpha: Annotated[float, typer.Option(help="The level of the chi-square test.")] = 0.05,
    consult: Annotated[
        list[str] | None, typer.Option(metavar="ATTR=VALUE", help="Compose the rules for a case.")
    ] = None,
    output: Output = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    given: Any = None,
) -> None:
    """Find weighted rules, each of which corrects what the others compose."""
    case = options.pairs(consult)
    rules = _learned("kex", source, max_length=max_length, alpha=alpha, **given)
    if output:
        rules.save(output, overwrite=overwrite)
    shown = rules.consult(case)[0] if case else rules
    show(shown, as_json, lambda shown: str(shown).splitlines())


@app.command()
@writes("output", reads=["source", "test"])
@taking("decision", "attributes")
def tree(
    source: options.Source,
    price: Annotated[
        float | None, typer.Option(help="Bits that a leaf must save. [default: by held-out rows]")
    ] = None,
    test: Test = None,
    output: Output = None,
    seed: options.Seed = 0,
    full: options.Full = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    given: Any = None,
) -> None:
    """Grow a pruned decision tree, and show each leaf as a rule."""
    rules = _learned("tree_rules", source, price=price, seed=seed, **given)
    confusion = confusion_on(test, rules, given)
    if output:
        rules.save(output, overwrite=overwrite)
    show_rules(rules, confusion, full, as_json)


@app.command()
@taking("decision", "attributes")
def bayes(
    source: options.Source,
    correction: Annotated[str, typer.Option(help="laplace, m-estimate or no-match.")] = "laplace",
    strength: Annotated[float, typer.Option(help="Laplace's k, or m.")] = 1,
    numbers: Annotated[str, typer.Option(help="bins or normal.")] = "bins",
    as_json: options.Json = False,
    given: Any = None,
) -> None:
    """Count the tables of naive Bayes."""
    given |= {"correction": correction, "strength": strength, "numbers": numbers}
    model = _learned("naive_bayes", source, **given)
    show(model, as_json, lambda model: str(model).splitlines())


@app.command()
@taking("attributes")
def classes(
    source: options.Source,
    together: Annotated[
        list[str] | None, typer.Option(metavar="A,B,...", help="Numbers that covary in a class.")
    ] = None,
    tries: Annotated[int, typer.Option(help="Random starts of the search.")] = 4,
    max_classes: Annotated[int, typer.Option(help="Stop at so many.")] = 50,
    report: Annotated[
        str, typer.Option(help="classes, influences, by-case or by-class.")
    ] = "classes",
    propose: Annotated[bool, typer.Option("--propose", help="File concepts and merges.")] = False,
    seed: options.Seed = 0,
    as_json: options.Json = False,
    given: Any = None,
) -> None:
    """Find the classes that the rows fall into, and how many there are (AutoClass)."""
    report = names.find("report", report, ["classes", "influences", "by-case", "by-class"])
    given |= {"tries": tries, "max_classes": max_classes, "seed": seed}
    given["together"] = None if together is None else options.listed(together)
    if propose:
        file_proposals("classes", source, as_json, lambda cases: cases.class_proposals(**given))
        return
    found = miner("clusters", source)(**given)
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
    yield from cautions(found.notes)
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
