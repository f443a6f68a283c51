"""`creek mine kex`, `tree`, `bayes` and `classes`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from creek.cli import options
from creek.cli.mine import Test, base_of, confusion_on, file_proposals, mined, show_rules
from creek.cli.mine_options import Given, taking
from creek.cli.outputs import writes
from creek.cli.terminal import cautions, show, table, text
from creek.core import names
from creek.core.errors import CreekError
from creek.mining.options import AutoClassOptions, KexOptions, NaiveBayesOptions, TreeOptions

if TYPE_CHECKING:
    from creek.mining.autoclass.classes import Clustering

app = typer.Typer()

Output = Annotated[Path | None, typer.Option("-o", "--output", help="A .txt, .csv or .json file.")]

_INFLUENCES = 5
"""The attributes that the report shows for each class."""


def _learned(learner: str, source: str, given: Given, reading: Given) -> Any:
    if "decision" not in given and not base_of(source):
        raise CreekError(f"say which column of {source} to predict, with --decision.")
    return mined(learner, source, given, reading)


@app.command()
@writes("output", reads=["source"])
@options.reads_a_table
@taking(KexOptions)
def kex(
    source: options.Source,
    *,
    given: Given,
    consult: Annotated[
        list[str] | None, typer.Option(metavar="ATTR=VALUE", help="Compose the rules for a case.")
    ] = None,
    output: Output = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    reading: Given,
) -> None:
    """Find weighted rules, each of which corrects what the others compose."""
    case = options.pairs(consult)
    rules = _learned("kex", source, given, reading)
    if output:
        rules.save(output, overwrite=overwrite)
    shown = rules.consult(case)[0] if case else rules
    show(shown, as_json, lambda shown: str(shown).splitlines())


@app.command()
@writes("output", reads=["source", "test"])
@options.reads_a_table
@taking(TreeOptions)
def tree(
    source: options.Source,
    *,
    given: Given,
    test: Test = None,
    output: Output = None,
    full: options.Full = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    reading: Given,
) -> None:
    """Grow a pruned decision tree, and show each leaf as a rule."""
    rules = _learned("tree", source, given, reading)
    confusion = confusion_on(test, rules, reading)
    if output:
        rules.save(output, overwrite=overwrite)
    show_rules(rules, confusion, full, as_json)


@app.command()
@options.reads_a_table
@taking(NaiveBayesOptions)
def bayes(
    source: options.Source,
    *,
    given: Given,
    as_json: options.Json = False,
    reading: Given,
) -> None:
    """Count the tables of naive Bayes."""
    model = _learned("bayes", source, given, reading)
    show(model, as_json, lambda model: str(model).splitlines())


@app.command()
@options.reads_a_table
@taking(AutoClassOptions)
def classes(
    source: options.Source,
    *,
    given: Given,
    report: Annotated[
        str, typer.Option(help="classes, influences, by-case or by-class.")
    ] = "classes",
    propose: Annotated[bool, typer.Option("--propose", help="File concepts and merges.")] = False,
    as_json: options.Json = False,
    reading: Given,
) -> None:
    """Find the classes that the rows fall into, and how many there are (AutoClass)."""
    report = names.find("report", report, ["classes", "influences", "by-case", "by-class"])
    if propose:
        file_proposals("classes", source, as_json, lambda cases: cases.class_proposals(**given))
        return
    found = mined("classes", source, given, reading)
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
