"""A taxonomy in a table: a column for each level, an indented outline, or children and parents."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Note, Option, Phrase
from creek.interchange.taxonomy import Taxon, taxonomy
from creek.warehouse import cells
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read
from creek.warehouse.table import Table

Columns = dict[str, list[str]]
"""Text by column and row; empty for a blank."""

# The usual headers of a taxonomy's columns, as `names.fold` spells them.
_PARENT = re.compile(r"(parent|broader|super-?class|subclass-of|is-a)(-\w+)?")
_NAME = re.compile(r"name|label|title|term|concept|class|child")
_DESCRIPTION = re.compile(r"description|definition|notes?|comments?|remarks?")
_SYNONYMS = re.compile(r"synonyms?|aliases")
_LEVEL = re.compile(r"(level|tier|l)-?[0-9]+")
# What the reader calls a column that has no header.
_UNNAMED = re.compile(r"column [0-9]+")

_COLUMNS_NAMED = 12
"""An error names only this many of a table's columns, so that it stays readable."""

_NESTED = 0.8
"""A column is the level below another if this share of its values lie under one value alone."""


def read_taxonomy_table(
    base: Snapshot, path: Path, levels: Sequence[str], parent: str | None, options: ReadOptions
) -> tuple[Snapshot, list[str], list[str]]:
    """Read a taxonomy from every sheet that has its columns. Choose those if none are named.

    Return it with the notes on its reading, and the attributes of `base` whose values it names.
    """
    if levels and parent:
        raise CreekError(
            Phrase(
                "{} and {} are two layouts of a taxonomy. {Pass} one.",
                Option("levels"),
                Option("parent"),
            )
        )
    chosen: list[str] = []
    if not (levels or parent):
        first = _read(path, options)
        if options.header_row is None and _is_headless_outline(first):
            options = replace(options, header_row=0)
            first = _read(path, options)
        columns = _columns(first)
        parent = _headed(columns, _PARENT)
        levels = () if parent else _choose_levels(first.origin, columns)
        if levels:
            others = Phrase("{} chooses others", Option("levels"))
            chosen.append(Note(f"the levels are {' > '.join(levels)};", others))
    tables, notes = _sheets(path, options, [parent] if parent else levels)
    notes += [
        Note(Phrase("{}: {}", table.origin, note)) for table in tables for note in table.notes
    ]
    if parent:
        taxa = [taxon for table in tables for taxon in _children(table, table.name(parent))]
        return taxonomy(path.name, taxa), notes, []
    taxa = [taxon for table in tables for taxon in _levels(base, table, levels, notes)]
    attributes = [level for level in levels if base.get_attribute(level)]
    return taxonomy(path.name, taxa), [*chosen, *dict.fromkeys(notes)], attributes


def _read(path: Path, options: ReadOptions, needs: Sequence[str] = ()) -> Table:
    """Read every column as text, because 1.10 and 007 are names here."""
    headers = read(path, options, needs=needs, uses=()).columns
    return read(path, options, needs=needs, kinds=dict.fromkeys(headers, "text"), uses=())


def _sheets(
    path: Path, options: ReadOptions, needs: Sequence[str]
) -> tuple[list[Table], list[str]]:
    if options.sheet or path.suffix.lower() in (".csv", ".tsv"):
        return [_read(path, options, needs)], []
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(path) as book:
            sheets = book.sheet_names
    except CalamineError:
        return [_read(path, options, needs)], []
    tables, faults = {}, {}
    for sheet in sheets:
        try:
            tables[sheet] = _read(path, replace(options, sheet=sheet), needs)
        except CreekError as error:
            faults[sheet] = error
    if not tables:
        raise faults[sheets[0]]
    notes: list[str] = [
        Note(Phrase('left out sheet "{}": {}', sheet, error.note))
        for sheet, error in faults.items()
    ]
    if len(tables) > 1:
        notes.append(
            Note(
                f"read the sheets {names.quoted(tables)};",
                Phrase("{} chooses one", Option("sheet")),
            )
        )
    return list(tables.values()), notes


def _columns(table: Table) -> Columns:
    return {
        header: [" ".join(cell.split()) if isinstance(cell, str) else "" for cell in column.cells()]
        for header, column in table.columns.items()
    }


def _headed(columns: Columns, pattern: re.Pattern[str]) -> str | None:
    return next((header for header in columns if pattern.fullmatch(names.fold(header))), None)


def _naming(columns: Columns) -> list[str]:
    """Return the headers of the columns that may hold concepts' names."""
    others = {_headed(columns, _DESCRIPTION), _headed(columns, _SYNONYMS)}
    return [header for header in columns if header not in others]


def _is_outline(columns: Columns) -> bool:
    rows = zip(*(columns[header] for header in _naming(columns)), strict=True)
    return all(sum(map(bool, row)) <= 1 for row in rows)


def _is_headless_outline(table: Table) -> bool:
    """Return whether what the reader took for a header is the outline's first entry."""
    return any(map(_UNNAMED.fullmatch, table.columns)) and _is_outline(_columns(table))


def _choose_levels(origin: str, columns: Columns) -> list[str]:
    """Return the longest run of neighbouring columns in which each divides the one before."""
    headers = _naming(columns)
    numbered = [header for header in headers if _LEVEL.fullmatch(names.fold(header))]
    if len(numbered) > 1:
        return sorted(numbered, key=names.natural)
    if len(headers) > 1 and _is_outline(columns):
        return headers
    best: list[str] = []
    for order in (headers, headers[::-1]):
        run = order[:1]
        for upper, lower in pairwise(order):
            run = [*run, lower] if _divides(columns[upper], columns[lower]) else [lower]
            best = max(best, run, key=len)
    if len(best) < 2:
        raise CreekError(
            f"{origin}: which of {names.quoted(list(columns)[:_COLUMNS_NAMED])} hold the taxonomy?",
            Phrase(
                "{Pass} {} with the most general first, or {}.",
                Option("levels", "A,B,..."),
                Option("parent", "COL"),
            ),
        )
    return best


def _divides(upper: list[str], lower: list[str]) -> bool:
    parents, above = defaultdict(set), ""
    for general, specific in zip(upper, lower, strict=True):
        above = names.fold(general) or above
        if specific:
            parents[names.fold(specific)].add(above)
    nested = sum(len(some) == 1 for some in parents.values())
    return len(set().union(*parents.values())) < len(parents) and nested >= _NESTED * len(parents)


def _described(columns: Columns, row: int, taxon: Taxon) -> Taxon:
    description, synonyms = (
        columns[header][row] if (header := _headed(columns, pattern)) else ""
        for pattern in (_DESCRIPTION, _SYNONYMS)
    )
    more = tuple(cells.split_members(synonyms))
    return taxon._replace(description=description, synonyms=taxon.synonyms + more)


def _children(table: Table, parent: str) -> Iterator[Taxon]:
    """Read each row as a concept, whose parent column holds another row's name or code."""
    columns = _columns(table)
    others = [header for header in _naming(columns) if header != parent]
    if not others:
        raise CreekError(f"{table.origin} has no column of names beside {parent}. Add one.")
    wanted = set(map(names.fold, columns[parent])) - {""}
    name = _headed({header: columns[header] for header in others}, _NAME)
    ranked = [name, *others] if name else others
    key = max(ranked, key=lambda header: len(wanted & set(map(names.fold, columns[header]))))
    named = dict(zip(map(names.fold, columns[key]), columns[name or key], strict=True))
    for row, (own, above) in enumerate(zip(columns[name or key], columns[parent], strict=True)):
        if above and not own:
            raise CreekError(f"{table.place(row)}: {name or key} is blank. Name the concept.")
        if own:
            above = above and named.get(names.fold(above), above)
            yield _described(columns, row, Taxon(own, above or None))


def _paths(columns: Columns, levels: Sequence[str]) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    """Yield each row's levels and labels. A blank before its first label means "as above"."""
    path = [""] * len(levels)
    for row, labels in enumerate(zip(*(columns[level] for level in levels), strict=True)):
        if any(labels):
            first = list(map(bool, labels)).index(True)
            path[first:] = labels[first:]
            yield row, [(level, label) for level, label in zip(levels, path, strict=True) if label]


def _levels(
    base: Snapshot, table: Table, levels: Sequence[str], notes: list[str]
) -> Iterator[Taxon]:
    columns = _columns(table)
    paths = list(_paths(columns, list(map(table.name, levels))))
    parents = defaultdict[str, set[str]](set)
    for _, path in paths:
        for upper, lower in pairwise(names.fold(label) for _, label in path):
            parents[lower] |= {upper} - {lower}
    for row, path in paths:
        taxon: Taxon | None = None
        for level, label in path:
            above: str | None = taxon.name if taxon else None
            attribute = base.get_attribute(level)
            if attribute and (value := base.label(attribute, label)):
                taxon = Taxon(base.net.name(attribute.values[value]), above, synonyms=(label,))
            elif taxon and names.fold(label) in map(names.fold, (taxon.name, *taxon.synonyms)):
                continue
            elif above and len(parents[names.fold(label)]) > 1:
                # "Other" below two classes is two things.
                notes.append(
                    f'"{label}" lies below several classes, so each is named after its own'
                )
                taxon = Taxon(f"{label} ({above})", above)
            else:
                taxon = Taxon(label, above)
            yield taxon
        if taxon:
            yield _described(columns, row, taxon)
