"""`creek evaluate`."""

from __future__ import annotations

import functools
import pkgutil
import runpy
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

import creek
from creek.cli import options
from creek.cli.options import option
from creek.cli.outputs import writes
from creek.cli.terminal import show, table, text
from creek.core.errors import CreekError
from creek.experiments.options import DEFAULTS, ExperimentOptions

if TYPE_CHECKING:
    from creek.experiments.evaluation import Evaluation, Histogram

app = typer.Typer()

_SIDE_BY_SIDE = 4
"""So many methods' histograms fit a terminal's width."""

_BAR = 16
"""The characters of the longest bar in a histogram."""

_METAVARS = {
    "methods": "A,B,...",
    "runs": "FILE",
    "task": "NAME",
    "cases": "ID",
    "judgements": "FILE",
    "queries": "FILE",
    "time": "ATTR",
    "group": "ATTR",
    "curve": "N,N,...",
    "labels": "N,N,...",
    "findings": "N|all",
    "words": "N|all",
}
"""What the help shows for each option that takes text. The others are numbers or switches."""

_FLAGS = {"runs": "--run", "cases": "--case", "k": "-k"}
_REPEATABLE = ("runs", "cases")
_WITH_COMMAS = ("methods", "curve", "labels")


def _declared(name: str, annotation: object) -> object:
    """Return Typer's annotation for one of `ExperimentOptions`. Its default is "not given"."""
    type_, help_ = get_args(annotation)
    if name in DEFAULTS:
        help_ += f" [default: {DEFAULTS[name]}]"
    flag = _FLAGS.get(name, f"--{name.replace('_', '-')}")
    if type_ is bool:
        return Annotated[bool | None, option(None, help_, flag)]
    if name in (*_REPEATABLE, *_WITH_COMMAS):
        return Annotated[list[str] | None, option(_METAVARS[name], help_, flag)]
    if name in _METAVARS:
        return Annotated[str | None, option(_METAVARS[name], help_, flag)]
    return Annotated[int | None, option("N", help_, flag)]


def _with_experiment_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each of `ExperimentOptions`. It takes those given as `stated`."""
    declared = ExperimentOptions.__annotations__

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in declared}
        given |= {name: options.listed(given[name]) for name in _WITH_COMMAS}
        stated = {name: value for name, value in given.items() if value not in (None, [])}
        command(**arguments, stated=stated)

    flags = {name: (_declared(name, annotation), None) for name, annotation in declared.items()}
    return options.with_options(run, command, flags, "stated")


@app.command()
@writes("report", "output", "trec", reads=["base", "experiment", "runs", "judgements", "queries"])
@_with_experiment_options
def evaluate(
    base: options.Base,
    experiment: Annotated[Path | None, option("FILE", "A YAML file of these options.")] = None,
    *,
    stated: dict[str, Any],
    function: Annotated[
        list[str] | None, option("FILE.py:NAME", "A method of your own; or MODULE:NAME.")
    ] = None,
    report: Annotated[Path | None, option("FILE", "Write the HTML report.")] = None,
    output: Annotated[
        list[Path] | None, option("FILE", "Write .csv, .json, .tex or .yaml.", "--output", "-o")
    ] = None,
    trec: Annotated[Path | None, option("FOLDER", "Write TREC runs and qrels.")] = None,
    cluster: options.Cluster = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Compare methods of retrieval and diagnosis, on cases that they have not learned from."""
    from creek.experiments.run import evaluate as run_experiment
    from creek.views.experiments.export import check_destination

    files = [*filter(None, [report]), *(output or ())]
    for path in files:
        check_destination(path, overwrite)
    evaluation = run_experiment(
        creek.open(base),
        experiment,
        functions={place: _function(place) for place in function or ()},
        cluster=cluster,
        **stated,
    )
    show(evaluation, as_json, _view)
    for path in files:
        evaluation.save(path, overwrite=overwrite)
    if trec:
        evaluation.save_trec(trec, overwrite=overwrite)


def _function(place: str) -> Any:
    """Load a user's method. Only the command line names code, so a file never runs any."""
    source, _, name = place.rpartition(":")
    if not source:
        raise CreekError(f'"{place}" has no ":". Write it as FILE.py:NAME or MODULE:NAME.')
    try:
        if source.endswith(".py"):
            found = runpy.run_path(source).get(name)
        else:
            sys.path.append(str(Path.cwd()))
            found = getattr(pkgutil.resolve_name(source), name, None)
    except (OSError, ImportError, ValueError) as error:
        raise CreekError(f"cannot load {source}: {error}. Check its name and place.") from error
    if not callable(found):
        raise CreekError(f'{source} has no function "{name}". Check its name.')
    return found


def _view(evaluation: Evaluation) -> Iterator[Any]:
    headings, *rows = evaluation.table()
    yield f"{evaluation.description}\n"
    # A figure ends in its mark or a space, which the terminal would trim from the right.
    yield table([*headings[:-1], f">{headings[-1]}"], rows)
    yield text(f"\n{evaluation.legend}", "dim")
    if evaluation.curve:
        yield from _curve_view(evaluation)
    if evaluation.experiment.cases:
        yield from _case_view(evaluation)


def _curve_view(evaluation: Evaluation) -> Iterator[Any]:
    headings, *rows = evaluation.curve_table(evaluation.curve_metric)
    yield f"\n{evaluation.curve_caption}"
    yield table(headings, rows)


def _case_view(evaluation: Evaluation) -> Iterator[Any]:
    # The bands are tenths, so a method on another scale has its histogram in the report alone.
    histograms = {
        method: histogram
        for method, detail in evaluation.methods.items()
        if (histogram := detail.histogram) and (histogram.edges[0], histogram.edges[-1]) == (0, 1)
    }
    methods, bands = list(histograms), [f"{i / 10:.1f}-{(i + 1) / 10:.1f}" for i in range(10)]
    for some in (methods[i : i + _SIDE_BY_SIDE] for i in range(0, len(methods), _SIDE_BY_SIDE)):
        yield f"\nCases by score, in a mean query: █ {histograms[some[0]].alike_means}, ░ others"
        tenths = [_in_tenths(histograms[method]) for method in some]
        most = max(sum(band) for column in tenths for band in column)
        columns = [[_bar(*band, most) for band in column] for column in tenths]
        yield table(["score", *some], list(zip(bands, *columns, strict=True))[::-1])
        firsts = [evaluation.methods[method].first for method in some]
        yield f"\nBest matches for {firsts[0].query}: {', '.join(firsts[0].findings)}"
        matches = [[f"{m.score:.2f} {m.id}" for m in first.matches] for first in firsts]
        yield table(some, zip(*matches, strict=False))


def _in_tenths(histogram: Histogram) -> list[tuple[float, float]]:
    alike, others, step = histogram.alike, histogram.others, len(histogram.alike) // 10
    return [
        (sum(alike[i : i + step]), sum(others[i : i + step])) for i in range(0, len(alike), step)
    ]


def _bar(alike: float, others: float, most: float) -> str:
    bar = "█" * round(_BAR * alike / most) + "░" * round(_BAR * others / most)
    return f"{alike + others:5.1f} {bar}" if alike + others else ""
