"""Choosing virtual attributes once, and adding them to any tables of the same shape."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Unpack

import numpy as np
import pandas as pd
from pydantic import TypeAdapter, ValidationError

from creek.core import names, progress
from creek.core.arguments import checked
from creek.core.arrays import Floats
from creek.core.errors import CreekError
from creek.core.messages import Note, Option, Phrase
from creek.core.results import Result
from creek.core.safe_files import write_text
from creek.mining.options import MAX_DEPTH, RelMinerOptions
from creek.mining.parameters import takes
from creek.mining.relational.attributes import Evaluator, Field, Virtual
from creek.mining.relational.candidates import candidates
from creek.mining.relational.paths import Walker, lookup_paths
from creek.mining.tables import related_tables
from creek.warehouse.column import ORDERED, Kind
from creek.warehouse.formats.documents import read_text
from creek.warehouse.keys import ForeignKey
from creek.warehouse.options import ReadKeywords
from creek.warehouse.relational import Tables, read_tables
from creek.warehouse.screening import choose_findings
from creek.warehouse.writer import series

_TRIES = 20
"""Candidates that are tried for each attribute that is wanted."""
_CONSTANT = 0.98
"""An attribute with one value in a greater share of the rows counts as a constant."""
_ALIKE = 0.98
"""Two attributes with this rank correlation are near-copies."""
_TRUE_FOR = (0.1, 0.9)
"""A hypothesis tells rows apart only if the share that it holds for lies in this range."""
_COMPARED = 10_000
"""So many main rows show whether two attributes are near-copies."""


@dataclass(frozen=True)
class VirtualAttribute(Result):
    """A virtual attribute's name, and whether it is an aggregate, a hypothesis and so on."""

    name: str
    type: str


@dataclass(frozen=True)
class VirtualAttributes(Result):
    """Attributes that were chosen on some tables, and that mean the same on any others."""

    rows: ClassVar = "attributes"
    derived: ClassVar = ("attributes",)

    main: str
    until: str | None
    dated: dict[str, str]
    """The column that says when a row came, by table."""
    pruned: dict[str, int]
    notes: tuple[str, ...]
    _keys: tuple[ForeignKey, ...]
    _kinds: dict[str, Kind]
    _definitions: dict[str, Virtual]

    @property
    def attributes(self) -> tuple[VirtualAttribute, ...]:
        """The attributes, in the order of their columns."""
        return tuple(VirtualAttribute(name, v.type) for name, v in self._definitions.items())

    def __len__(self) -> int:
        return len(self._definitions)

    def __str__(self) -> str:
        return "\n".join([*self._definitions, *self.notes, self.summary()])

    def summary(self) -> str:
        """Say how many were kept, and why the others were not."""
        pruned = "".join(f"; {why}: {count:,}" for why, count in self.pruned.items())
        return f"Virtual attributes of {self.main}: {len(self):,}{pruned}."

    def select(self, spellings: Sequence[str]) -> VirtualAttributes:
        """Return only the attributes with these names."""
        chosen = (names.find("attribute", s, self._definitions) for s in names.listed(spellings))
        return replace(self, _definitions={name: self._definitions[name] for name in chosen})

    def with_lookups(self, tables: Tables, spellings: Iterable[str]) -> VirtualAttributes:
        """Add the look-ups of these names, whether or not they were chosen."""
        wanted, definitions, kinds = {*map(names.fold, spellings)}, {}, dict(self._kinds)
        for path in filter(None, lookup_paths(tables, MAX_DEPTH, ())):
            for header, column in tables[path[-1].table].columns.items():
                virtual = Virtual((), None, Field(path, header, column.kind))
                if names.fold(virtual.name) in wanted:
                    definitions[virtual.name] = virtual
                    kinds[f"{path[-1].table}.{header}"] = column.kind
        return replace(self, _kinds=kinds, _definitions=self._definitions | definitions)

    def read(self, source: Any, **reading: Unpack[ReadKeywords]) -> Tables:
        """Read tables, with the keys and kinds that these attributes were chosen under."""
        return read_tables(source, main=self.main, keys=self._keys, kinds=self._kinds, **reading)

    @checked
    def apply(self, source: Any, **reading: Unpack[ReadKeywords]) -> pd.DataFrame:
        """Return the main table of `source`, row for row, with a column more for each attribute."""
        tables = self.read(source, **reading)
        evaluator = Evaluator(Walker(tables, self.until, self.dated))
        columns = {name: series(column) for name, column in tables[self.main].columns.items()}
        for name, virtual in progress.track("virtual attributes", [*self._definitions.items()]):
            if name in columns:
                raise CreekError(f'{self.main} has a column "{name}" already. Remove it.')
            for field in virtual.fields:
                if evaluator.walker.column(field.path, field.column).kind != field.kind:
                    raise CreekError(f"{field.label()} was a {field.kind}. Read it as one.")
            columns[name] = evaluator.series(virtual)
        return pd.DataFrame(columns)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the definitions as JSON, for `load`."""
        write_text(
            Path(path), TypeAdapter(type(self)).dump_json(self).decode(), overwrite=overwrite
        )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> VirtualAttributes:
        """Read the attributes that `save` wrote."""
        try:
            return TypeAdapter(cls).validate_json(read_text(Path(path)))
        except ValidationError as error:
            raise CreekError(
                f"{path} holds no virtual attributes.", "Give a file that they were saved to."
            ) from error


@takes(RelMinerOptions)
def virtual_attributes(source: Any, options: RelMinerOptions) -> VirtualAttributes:
    """Choose attributes that bring detail tables into the main table (Rel-Miner).

    The choice looks at no diagnosis. With `until`, a table that has no date is used only if it
    is said to be `timeless`.

    Args:
        source: A dict of DataFrames, a folder, a database's URL or a mapping file.

    >>> tables = {"pumps": [{"pump": "a"}, {"pump": "b"}], "stops": [{"pump": "a"}] * 2}
    >>> virtual_attributes(tables, main="pumps", key="pump").apply(tables)
      pump  count of stops
    0    a             2.0
    1    b             0.0
    """
    until, dated, most = options.until, options.dated or {}, options.most
    tables = related_tables(source, options)
    main = tables[tables.main]
    if not len(main):
        raise CreekError(f"{tables.main} has no rows to choose attributes by.")
    if not any(tables.main in (key.table, key.parent) for key in tables.keys):
        raise CreekError(
            f"no key joins {tables.main} to another table.",
            Phrase("Name one with {}.", Option("key")),
        )
    usable = _usable(tables, names.listed(options.ignore))
    joins = tuple(k for k in tables.keys if {k.table, k.parent} <= {tables.main, *usable})
    if until is None and (dated or options.timeless):
        raise CreekError(
            Phrase("{} and {} need a cut-off.", Option("dated"), Option("timeless")),
            Phrase("Name its column with {}.", Option("until")),
        )
    until = None if until is None else main.name(until)
    dates = _dates(tables, until, dated) if until else {}
    lasting = {names.find("table", name, tables.tables) for name in names.listed(options.timeless)}
    dates = {table: column for table, column in dates.items() if table in usable.keys() - lasting}
    notes = [f"{name}: {note}." for name, table in tables.tables.items() for note in table.notes]
    notes += [
        f"A row of {t} counts if its {column} is before {until}." for t, column in dates.items()
    ]
    if until is None:
        late = "There is no cut-off: every row counts, however late it came (see {})."
        notes.append(Note(Phrase(late, Option("until"))))
    elif undated := sorted(usable.keys() - dates.keys() - lasting):
        usable = {table: columns for table, columns in usable.items() if table not in undated}
        cause = f"Left out, with no one column to date their rows: {', '.join(undated)}."
        ways = Option("dated", {"TABLE": "COLUMN"}), Option("timeless", ["TABLE"])
        notes.append(Note(cause, Phrase("{Pass} {}, or {}.", *ways)))

    evaluator = Evaluator(Walker(replace(tables, keys=joins), until, dates))
    tried = islice(candidates(evaluator, usable, options.depth), _TRIES * most)
    kept, pruned = _prune(evaluator, tried, most)
    if len(kept) == most:
        stopped = "Stopped at {} attributes, the simplest first (see {})."
        notes.append(Note(Phrase(stopped, f"{most:,}", Option("most"))))
    times = [*dates.items(), *([(tables.main, until)] if until else [])]
    kinds = {f"{table}.{column}": tables[table].columns[column].kind for table, column in times}
    kinds |= {f"{f.path[-1].table}.{f.column}": f.kind for v in kept.values() for f in v.fields}
    return VirtualAttributes(
        tables.main, until, dates, pruned, tuple(notes), tables.keys, kinds, kept
    )


def _usable(tables: Tables, ignore: Sequence[str]) -> dict[str, list[str]]:
    """Return each table's columns that are not keys, ids, free text or ignored."""
    dotted = [f"{name}.{c}" for name, table in tables.tables.items() for c in table.columns]
    ignored = {names.find("table or column", name, [*tables.tables, *dotted]) for name in ignore}
    usable = {}
    for name in sorted(tables.tables.keys() - ignored - {tables.main}):
        own = sorted(tables[name].columns.keys() - tables.key_columns(name), key=names.natural)
        useless = choose_findings(tables[name], own, None)
        usable[name] = [c for c in own if c not in useless and f"{name}.{c}" not in ignored]
    return usable


def _dates(tables: Tables, until: str, stated: Mapping[str, str]) -> dict[str, str]:
    """Return the column that dates each table: the stated one, or its only one of dates."""
    clock, dates = tables[tables.main].columns[until].kind, {}
    if clock not in ORDERED:
        raise CreekError(
            f"{tables.main}.{until} holds no dates or numbers.",
            Phrase("Name another {}.", Option("until")),
        )
    for name, table in sorted(tables.tables.items()):
        own = [header for header, column in table.columns.items() if column.kind == "date"]
        if name != tables.main and len(own) == 1 and clock == "date":
            dates[name] = own[0]
    for spelling, column in stated.items():
        name = names.find("table", spelling, tables.tables)
        dates[name] = tables[name].name(column)
        if tables[name].columns[dates[name]].kind != clock:
            raise CreekError(f"{name}.{column} is no {clock}, as {until} is. Write the two alike.")
    return dates


def _prune(
    evaluator: Evaluator, tried: Iterable[Virtual], most: int
) -> tuple[dict[str, Virtual], dict[str, int]]:
    """Keep the first `most` attributes that say something new, and count the rest by reason."""
    tables, kept, pruned = evaluator.walker.tables, dict[str, Virtual](), Counter[str]()
    taken = {*map(names.fold, tables[tables.main].columns)}
    stride = 1 + len(evaluator.walker) // _COMPARED
    profiles = np.empty((most, len(range(0, len(evaluator.walker), stride))), np.float32)
    for virtual in tried:
        progress.report("choosing virtual attributes", len(kept), most)
        values = evaluator.values(virtual)
        fewest, most_true = _TRUE_FOR
        if virtual.then and not fewest <= np.mean(values == 1) <= most_true:
            pruned["hypotheses true for too few or too many"] += 1
        elif _is_constant(values):
            pruned["constants"] += 1
        else:
            profiles[len(kept)] = profile = _profile(values[::stride])
            is_copy = (np.abs(profiles[: len(kept)] @ profile) >= _ALIKE).any()
            if is_copy or names.fold(virtual.name) in taken:
                pruned["near-copies"] += 1
                continue
            kept[virtual.name] = virtual
            taken.add(names.fold(virtual.name))
            if len(kept) == most:
                break
    return kept, dict(pruned)


def _is_constant(values: Floats) -> bool:
    distinct, counts = np.unique(values, return_counts=True)
    return np.isfinite(distinct).sum() < 2 or counts.max() > _CONSTANT * len(values)


def _profile(values: Floats) -> Floats:
    """Return ranks, scaled so that a dot product is Spearman's correlation.

    An unknown value takes the middle rank.
    """
    ranks = pd.Series(values).rank()
    centred = (ranks - ranks.mean()).fillna(0).to_numpy()
    return centred / (np.linalg.norm(centred) or 1)
