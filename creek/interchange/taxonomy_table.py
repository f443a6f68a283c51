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
from creek.interchange.sheets import (
    DESCRIPTION,
    NAME,
    PARENT,
    SYNONYMS,
    Columns,
    columns_of,
    headed,
    read_sheets,
    read_text,
)
from creek.interchange.taxonomy import Taxon, taxonomy
from creek.warehouse import cells
from creek.warehouse.options import ReadOptions
from creek.warehouse.table import Table

# The header of a numbered level, as `names.fold` spells it.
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
        first = read_text(path, options)
        if options.header_row is None and _is_headless_outline(first):
            options = replace(options, header_row=0)
            first = read_text(path, options)
        columns = columns_of(first)
        parent = headed(columns, PARENT)
        levels = () if parent else _choose_levels(first.origin, columns)
        if levels:
            others = Phrase("{} chooses others", Option("levels"))
            chosen.append(Note(f"the levels are {' > '.join(levels)};", others))
    tables, notes = read_sheets(path, options, [parent] if parent else levels)
    if parent:
        taxa = [taxon for table in tables for taxon in _children(table, table.name(parent))]
        return taxonomy(path.name, taxa), notes, []
    taxa = [taxon for table in tables for taxon in _levels(base, table, levels, notes)]
    attributes = [level for level in levels if base.get_attribute(level)]
    return taxonomy(path.name, taxa), [*chosen, *dict.fromkeys(notes)], attributes


def _naming(columns: Columns) -> list[str]:
    """Return the headers of the columns that may hold concepts' names."""
    others = {headed(columns, DESCRIPTION), headed(columns, SYNONYMS)}
    return [header for header in columns if header not in others]


def _is_outline(columns: Columns) -> bool:
    rows = zip(*(columns[header] for header in _naming(columns)), strict=True)
    return all(sum(map(bool, row)) <= 1 for row in rows)


def _is_headless_outline(table: Table) -> bool:
    """Return whether what the reader took for a header is the outline's first entry."""
    return any(map(_UNNAMED.fullmatch, table.columns)) and _is_outline(columns_of(table))


def levels_in(columns: Columns) -> list[str]:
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
    return best if len(best) > 1 else []


def _choose_levels(origin: str, columns: Columns) -> list[str]:
    if not (levels := levels_in(columns)):
        raise CreekError(
            f"{origin}: which of {names.quoted(list(columns)[:_COLUMNS_NAMED])} hold the taxonomy?",
            Phrase(
                "{Pass} {} with the most general first, or {}.",
                Option("levels", "A,B,..."),
                Option("parent", "COL"),
            ),
        )
    return levels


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
        columns[header][row] if (header := headed(columns, pattern)) else ""
        for pattern in (DESCRIPTION, SYNONYMS)
    )
    more = tuple(cells.split_members(synonyms))
    return taxon._replace(description=description, synonyms=taxon.synonyms + more)


def _children(table: Table, parent: str) -> Iterator[Taxon]:
    """Read each row as a concept, whose parent column holds another row's name or code."""
    columns = columns_of(table)
    others = [header for header in _naming(columns) if header != parent]
    if not others:
        raise CreekError(f"{table.origin} has no column of names beside {parent}. Add one.")
    wanted = set(map(names.fold, columns[parent])) - {""}
    name = headed({header: columns[header] for header in others}, NAME)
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
    columns = columns_of(table)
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
