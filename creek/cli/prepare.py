"""`creek prepare`: look at a table, prepare it, and repeat that on other rows."""

import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, cast

import typer

import creek
from creek.cli import options
from creek.cli.dialect import COMMAND_LINE
from creek.cli.options import option
from creek.cli.outputs import writes
from creek.cli.terminal import clipped, show, table, text
from creek.core.choices import Kind
from creek.core.errors import CreekError
from creek.core.messages import worded
from creek.core.wording import first_lines

app = typer.Typer(help="Profile, discretise, fill, sample and select.", no_args_is_help=True)


Output = Annotated[
    Path | None, option("FILE", ".csv, .xlsx, .jsonl or .parquet.", "-o", "--output")
]
Criterion = Annotated[str, option("NAME", "information, bhattacharyya or divergence.")]
_SEARCHES = "floating, branch-and-bound or exhaustive."
# How much is shown, so that a result fits a screen: in notes, and then in characters.
_NOTES_SHOWN = 8
_LINE_LENGTH = 200
_COUNTS_LENGTH = 60
_CELL_LENGTH = 50

_ROLES: dict[str, tuple[Any, Any]] = {
    name: (Annotated[type_, option(metavar, help_)], None)
    for name, type_, metavar, help_ in [
        ("decision", str | None, "COL", "The column to predict."),
        ("id", str | None, "COL", "The column that names a row."),
        ("findings", list[str] | None, "A,B,...", "Keep only these findings."),
        ("carry", list[str] | None, "A,B,...", "Keep these too, as they are."),
        ("not_applicable", list[str] | None, "A,B,...", 'Whose blanks are n/a; "" for none.'),
        ("kind", list[str] | None, "COL=KIND", "symbol, number, date, text or set."),
        ("after", Path | None, "RECIPE", "Start from what this recipe makes."),
    ]
}


def _on_a_table(command: Callable[..., Any]) -> Callable[..., None]:
    """Give a command the options that say how to read its source, and show what it returns.

    Its last parameter, `start`, takes the source and gives the `Preparation`.
    """

    @functools.wraps(command)
    def run(*, as_json: bool, reading: dict[str, Any], **arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in _ROLES}
        result = command(**arguments, start=functools.partial(_start, **given, **reading))
        show(result, as_json, _view)

    more = _ROLES | {"reading": (None, None), "as_json": (options.Json, False)}
    return options.reads_a_table(options.with_options(run, command, more, "start"))


def _start(source: str, kind: list[str] | None, after: Path | None, **given: Any) -> Any:
    for name in ("findings", "carry", "not_applicable"):
        given[name] = options.listed(given[name]) if given[name] else None
    recipe = creek.Recipe.read(after) if after else None
    kinds = cast("dict[str, Kind]", options.pairs(kind, "COL=KIND"))  # The reader checks them.
    prepared = creek.prepare(source, kinds=kinds, recipe=recipe, **given)
    _tell(prepared.table.notes)
    return prepared


@app.command()
@_on_a_table
def profile(source: options.Source, start: Any) -> Any:
    """Show each column's kind, its absent cells, and its range or commonest value."""
    return start(source).profile()


@app.command()
@_on_a_table
def frequencies(source: options.Source, column: str, start: Any) -> Any:
    """Count the values of a column, by decision."""
    return start(source).frequencies(column)


@app.command()
@_on_a_table
def noise(source: options.Source, start: Any) -> Any:
    """Show how far equal rows differ in their decision, and the best accuracy within reach."""
    return start(source).noise()


@app.command()
@_on_a_table
def rank(source: options.Source, start: Any) -> Any:
    """Rank the findings by their mutual information with the decision."""
    return start(source).rank()


@app.command()
@_on_a_table
def related(
    source: options.Source,
    least: Annotated[float, option("SHARE", "The share of information in common.")] = 0.5,
    start: Any = None,
) -> Any:
    """Group the findings that say much the same."""
    return start(source).related(least)


@app.command()
@_on_a_table
def search(
    source: options.Source,
    size: int,
    method: Annotated[str, option("NAME", _SEARCHES)] = "floating",
    criterion: Criterion = "information",
    start: Any = None,
) -> Any:
    """Find the SIZE findings that together part the classes best."""
    return start(source).search(size, method, criterion)


@app.command()
@writes("output", "held_out", "recipe", reads=["source", "after"])
@_on_a_table
def fit(
    source: options.Source,
    output: Output = None,
    recipe: Annotated[Path | None, option("FILE", "Save the steps here.")] = None,
    held_out: Annotated[Path | None, option("FILE", "Save the rows outside the sample.")] = None,
    sample: Annotated[float | None, option("SIZE", "A share of the rows, or a number.")] = None,
    stratified: Annotated[bool, option(None, "Keep the classes' shares.", "--stratified")] = False,
    missing: Annotated[
        str | None, option("HOW", "remove, value, mean, majority or proportional.")
    ] = None,
    discretise: Annotated[str | None, option("HOW", "entropy, width or frequency.")] = None,
    bins: Annotated[int, option("N", "For width and frequency.")] = 5,
    fuzzy: Annotated[bool, option(None, "A column of degrees for each bin.", "--fuzzy")] = False,
    group: Annotated[list[str] | None, option("COL:NAME=A;B", "One group; repeatable.")] = None,
    group_rare: Annotated[int | None, option("N", "Group values in fewer rows.")] = None,
    group_by_decision: Annotated[
        bool, option(None, "Group values that favour one class.", "--group-by-decision")
    ] = False,
    columns: Annotated[
        list[str] | None, option("A,B,...", "Fill, cut or group only these.")
    ] = None,
    select: Annotated[int | None, option("N", "Keep the most informative findings.")] = None,
    search: Annotated[str | None, option("HOW", f"Select them together: {_SEARCHES}")] = None,
    criterion: Criterion = "information",
    balance: Annotated[str | None, option("HOW", "Make the classes equal: down or up.")] = None,
    seed: Annotated[int, option("N", "For the random choices.")] = 0,
    overwrite: options.Overwrite = False,
    start: Any = None,
) -> Any:
    """Prepare a table, by steps in the order of these options. Save it, and its recipe."""
    for flag, used, needed, given in [
        ("--held-out or --stratified", held_out or stratified, "--sample", sample),
        ("--fuzzy", fuzzy, "--discretise", discretise),
        ("--search", search, "--select", select),
        ("--criterion", criterion != "information", "--search", search),
    ]:
        if used and given is None:
            raise CreekError(f"{flag} needs {needed}. Add it.")

    data, named = start(source), options.listed(columns) or None
    if sample is not None:
        data = data.sample(sample, stratified=stratified, seed=seed)
    if missing and missing != "value":
        data = data.missing(missing, named, seed=seed)
    if discretise:
        data = data.discretise(discretise, named, bins=bins, fuzzy=fuzzy)
    if missing == "value":  # Only now can a number's column hold a word.
        data = data.missing(missing, named)
    for target, values in options.pairs(group, "COL:NAME=A;B").items():
        column, _, name = target.rpartition(":")
        data = data.group(column, {name: values.split(";")})
    if group_rare is not None:
        data = data.group_rare(group_rare, named)
    if group_by_decision:
        data = data.group_by_decision(named)
    if select is not None:
        data = data.select(data.search(select, search, criterion).columns if search else select)
    if balance:
        data = data.balance(balance, seed=seed)

    if output:
        data.save(output, overwrite=overwrite)
    if held_out:
        _write(data.held_out(), held_out, overwrite)
    if recipe:
        data.recipe.save(recipe, overwrite=overwrite)
    paths = [path for path in (output, held_out, recipe) if path]
    return {"steps": data.recipe.steps, "rows": len(data.table), "wrote": paths}


@app.command()
@writes("output", reads=["recipe", "source"])
@options.reads_a_table
def apply(
    recipe: Annotated[Path, typer.Argument(metavar="RECIPE", help="From `creek prepare fit`.")],
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="Records.")],
    output: Annotated[Path, option("FILE", ".csv, .xlsx, .jsonl or .parquet.", "-o", "--output")],
    rows: Annotated[str, option("KIND", "new, training or queries.")] = "new",
    overwrite: options.Overwrite = False,
    *,
    reading: dict[str, Any],
    as_json: options.Json = False,
) -> None:
    """Repeat a recipe on other rows. Nothing is fitted again."""
    frame = creek.Recipe.read(recipe).apply(source, rows, **reading)
    _tell(frame.attrs["notes"])
    _write(frame, output, overwrite)
    show({"rows": len(frame), "wrote": [output]}, as_json, _view)


def _write(frame: Any, path: Path, overwrite: bool) -> None:
    from creek.warehouse.writer import write_table

    write_table(frame, path, overwrite=overwrite)


def _tell(notes: tuple[str, ...]) -> None:
    """Print the reader's notes on standard error, which leaves the output to the result."""
    for note in first_lines([worded(note, COMMAND_LINE) for note in notes], _NOTES_SHOWN):
        typer.echo(f"note: {text(clipped(note, _LINE_LENGTH))}", err=True)


def _view(result: Any) -> Iterator[object]:
    if isinstance(result, dict):
        yield from (clipped(str(step), _LINE_LENGTH) for step in result.get("steps", ()))
        wrote = ", ".join(map(str, result["wrote"])) or "nothing: pass -o or --recipe"
        yield f"{result['rows']:,} rows. Wrote {wrote}."
    elif rows := result.to_dict().get("items"):
        headers = [_header(name, cell) for name, cell in rows[0].items()]
        yield table(headers, ([_shown(cell) for cell in row.values()] for row in rows))
    else:
        yield str(result)


def _header(name: str, cell: Any) -> str:
    """Return a field's heading. A leading ">" aligns a column of numbers to the right."""
    words = name.replace("_", " ")
    return f">{words}" if isinstance(cell, int | float) else words


def _shown(cell: Any) -> str:
    if isinstance(cell, dict):
        return clipped(
            ", ".join(f"{name} {count:,}" for name, count in cell.items()), _COUNTS_LENGTH
        )
    if isinstance(cell, int | float):
        return f"{cell:,}" if isinstance(cell, int) else f"{cell:.3f}"
    if isinstance(cell, list):
        return ", ".join(cell)
    return "?" if cell is None else clipped(cell, _CELL_LENGTH)
