"""What a case's diagnosis says: one cause or several, each below its classes.

Cells stay as they were typed. A *label* names all that one case records, over every level, and is
the unit that the opinions score. Where a single column holds single causes, it is just the cell.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from creek.cases.model.attributes import Schema
from creek.cases.model.casebase import CaseBase
from creek.cases.model.placeholders import is_placeholder
from creek.core.arrays import Ints, Mask
from creek.semnet.net import Net
from creek.warehouse.column import Column

_JOINS = re.compile(r"[,;|+/_\n]")
"""The marks by which records join causes in one cell."""

Record = tuple[str | None, ...]
"""A case's cell at each level, the broadest first."""


class Step(NamedTuple):
    """One value at one level."""

    level: int
    value: str


Path = tuple[Step, ...]
"""A cause, after the broader causes that it is recorded under."""


@dataclass(frozen=True)
class Cause:
    """One thing that was wrong, as finely as a case records it."""

    name: str
    """Its value, after those of its classes if another class has the same: "Corrosion: Other"."""
    path: Path
    concepts: tuple[str, ...]
    """The id of the concept of each step in `path`."""

    def is_above(self, other: Cause) -> bool:
        """Return whether the other is recorded as a sub-cause of this one."""
        return self.path != other.path and _starts(other.path, self.path)


@dataclass(frozen=True, eq=False)
class Causes:
    """Reads the diagnoses of a snapshot's cases as causes and classes.

    >>> import creek
    >>> cells = [("wear", "seal"), ("wear", "other"), ("misuse", "other"), ("wear", "seal + other")]
    >>> rows = [{"noise": "yes", "cause": cause, "part": part} for cause, part in cells]
    >>> causes = creek.build(rows, diagnosis=["cause", "part"], findings="noise").snapshot.causes
    >>> causes.names(causes.column[3]), causes.classes(causes.column[3])
    (('seal', 'wear: other'), ('wear',))
    """

    schema: Schema
    net: Net
    cases: CaseBase
    elsewhere: frozenset[Record] = frozenset()
    """What the other cases record, if these are a part of a base. Names are those of the whole."""

    @cached_property
    def column(self) -> Column:
        """Each case's label, whether or not it is confirmed."""
        levels = self.schema.diagnosis_levels
        if len(levels) == 1:
            return self.cases.columns[levels[0].id]
        records, of_rows = self._distinct
        return Column.of("symbol", (self._labels[record] for record in records)).take(of_rows)

    def of(self, label: str) -> tuple[Cause, ...]:
        """Return the causes in a label. It may also be one cause's name, or a value of no case."""
        return tuple(map(self._cause, self._paths_in(label)))

    def names(self, label: str) -> tuple[str, ...]:
        """Return the names of the causes in a label."""
        return tuple(map(self._name, self._paths_in(label)))

    def classes(self, label: str) -> tuple[str, ...]:
        """Return the classes that a label counts for: by the broader columns, then by the net."""
        found = []
        for cause in self.of(label):
            broader = [n for n, step in enumerate(cause.path, 1) if step.level < self._depth - 1]
            found += [self._name(cause.path[:n]) for n in broader]
            for concept in filter(self.net.links, reversed(cause.concepts)):
                own = [concept] if concept in self._net_classes else []
                found += map(self._class_name, [*own, *self.net.ancestors(concept)])
        return tuple(dict.fromkeys(found))

    def concept(self, label: str) -> str:
        """Return the id of the concept of a label's finest cell."""
        first, *others = self.of(label)
        joint = self.schema.diagnosis_levels[-1].values.get(label) if others else None
        return joint or first.concepts[-1]

    def having(self, name: str) -> Mask:
        """Return which cases record a cause, alone or with others, confirmed or not."""
        holds = np.array([name in self.names(label) for label in self.column.values], np.bool_)
        return self.column.by_row(holds, False, False)

    def is_ambiguous(self, value: str) -> bool:
        """Return whether a value of the finest level needs its class to be understood."""
        return Step(self._depth - 1, value) in {path[-1] for path in self._ambiguous}

    def cells(self, label: str) -> dict[str, str]:
        """Return the cells, by attribute id, that record a label over several levels.

        There are none for a label that no case has.
        """
        steps = dict.fromkeys(step for path in self._meanings.get(label, ()) for step in path)
        levels = self.schema.diagnosis_levels
        return {
            levels[level].id: ", ".join(value for at, value in steps if at == level)
            for level, _ in steps
        }

    def counts(self) -> dict[str, int]:
        """Return how many cases record each cause, the commonest first."""
        counts = Counter[str]()
        for label, cases in zip(self.column.values, self.column.frequencies.tolist(), strict=True):
            counts.update(dict.fromkeys(self.names(label), cases))
        return dict(counts.most_common())

    def split(self, cell: str, level: int = -1) -> tuple[str, ...]:
        """Return the causes that a cell joins, if each is a value too; or else the cell alone.

        A placeholder among them, as in "Leak_Unspecified", is passed over. A value that the expert
        has described is one thing, whatever marks its name holds.
        """
        attribute = self.schema.diagnosis_levels[level]
        concept = self.net.concepts.get(attribute.values.get(cell, ""))
        if not _JOINS.search(cell) or (concept and concept.description):
            return (cell,)

        def known(part: str) -> str | None:
            return "" if is_placeholder(attribute, part) else self.schema.label(attribute, part)

        return split_joined(cell, known)

    @cached_property
    def records(self) -> frozenset[Record]:
        """All that cases record over several levels. With one level, names need no cases."""
        return self.elsewhere.union(self._distinct[0]) if self._depth > 1 else frozenset()

    @property
    def _depth(self) -> int:
        return len(self.schema.diagnosis_levels)

    def _paths_in(self, label: str) -> tuple[Path, ...]:
        return self._meanings.get(label) or self._paths((*[None] * (self._depth - 1), label))

    @cached_property
    def _distinct(self) -> tuple[list[Record], Ints]:
        """The different records of these cases, and which of them each case has."""
        columns = [self.cases.columns[level.id] for level in self.schema.diagnosis_levels]
        kinds = np.zeros(len(self.cases), np.int64)
        for column in columns:
            pairs = kinds * (int(column.codes.max(initial=0)) + 1) + column.codes
            kinds = np.unique(pairs, return_inverse=True)[1]
        firsts = np.unique(kinds, return_index=True)[1].tolist()
        cells = ([column[row] for column in columns] for row in firsts)
        return [tuple(c if isinstance(c, str) else None for c in row) for row in cells], kinds

    @cached_property
    def _parents(self) -> Mapping[Step, set[Path]]:
        """What each value lies under, by the records that leave no doubt of it."""
        parents = defaultdict(set)
        for record in self.records:
            above: Path = ()
            for level, cell in enumerate(record):
                steps = [Step(level, part) for part in self.split(cell, level)] if cell else []
                for step in steps:
                    parents[step].add(above)
                if len(steps) != 1:
                    break
                above = *above, *steps
        return dict(parents)

    def _paths(self, record: Record) -> tuple[Path, ...]:
        """Return a record's causes. A broad cause stays as one if no finer cause lies under it."""
        paths: list[Path] = [()]
        for level, cell in enumerate(record):
            steps = [Step(level, part) for part in self.split(cell, level)] if cell else []
            finer = [(*self._parent(step, paths), step) for step in steps]
            paths = finer + [p for p in paths if not any(_starts(other, p) for other in finer)]
        return tuple(filter(None, paths))

    def _parent(self, step: Step, recorded: list[Path]) -> Path:
        """Return what a value lies under. Other cases tell where this one has none, or several."""
        known = self._parents.get(step, ())
        fitting = [parent for parent in known if any(_starts(parent, p) for p in recorded)]
        return next((some[0] for some in (fitting, recorded) if len(some) == 1), ())

    @cached_property
    def _recorded(self) -> dict[Record, tuple[Path, ...]]:
        return {record: self._paths(record) for record in sorted(self.records, key=str)}

    @cached_property
    def _ambiguous(self) -> set[Path]:
        """The causes and classes that their own value does not tell from another."""
        ends = {path for paths in self._recorded.values() for path in paths}
        by_value = defaultdict(set)
        for path in _with_classes(ends):
            by_value[path[-1].value].add(path)
        # A class may share its name with its own sub-cause, so long as no case stops at the class.
        return {
            path
            for namesakes in by_value.values()
            for path in namesakes
            if any(other in ends or not _starts(path, other) for other in namesakes - {path})
        }

    def _name(self, path: Path) -> str:
        return ": ".join(step.value for step in (path if path in self._ambiguous else path[-1:]))

    def _cause(self, path: Path) -> Cause:
        levels = self.schema.diagnosis_levels
        return Cause(self._name(path), path, tuple(levels[at].values[value] for at, value in path))

    @cached_property
    def _labels(self) -> dict[Record, str | None]:
        """Each record's label: its finest cell if that says it all, or else its causes' names."""
        labels = {}
        for record, paths in self._recorded.items():
            names, cell = tuple(map(self._name, paths)), record[-1]
            labels[record] = (
                cell if cell and self.split(cell) == names else ", ".join(names) or None
            )
        return labels

    @cached_property
    def _meanings(self) -> dict[str, tuple[Path, ...]]:
        """The causes behind each recorded label, and behind each of their own names."""
        recorded = self._recorded
        alone = {self._name(path): (path,) for paths in recorded.values() for path in paths}
        return {label: recorded[r] for r, label in self._labels.items() if label} | alone

    @cached_property
    def _net_classes(self) -> set[str]:
        """The concepts that the net puts above a diagnosis."""
        values = (c for level in self.schema.diagnosis_levels for c in level.values.values())
        return {above for c in filter(self.net.links, values) for above in self.net.ancestors(c)}

    def _class_name(self, concept: str) -> str:
        bound = self.schema.bindings.get(concept)
        is_diagnosis = bound and bound.attribute.role == "diagnosis"
        return bound.label if bound and is_diagnosis else self.net.name(concept)


def split_joined(cell: str, known: Callable[[str], str | None]) -> tuple[str, ...]:
    """Cut a cell into known values, as finely as it allows.

    `known` gives a value's spelling; "" for a part to pass over; and `None` for anything else.

    >>> known = {value: value for value in ["wear", "rust", "cut, torn or bent"]}.get
    >>> split_joined("rust, cut, torn or bent", known), split_joined("wear_ring", known)
    (('rust', 'cut, torn or bent'), ('wear_ring',))
    """
    ends = [*(mark.start() for mark in _JOINS.finditer(cell)), len(cell)]

    @cache
    def parts_from(start: int) -> tuple[str, ...] | None:
        for end in ends:
            if end > start and (value := known(cell[start:end].strip())) is not None:
                rest = () if end == len(cell) else parts_from(end + 1)
                if rest is not None:
                    return value, *rest
        return None

    return tuple(dict.fromkeys(filter(None, parts_from(0) or ()))) or (cell,)


def _starts(path: Path, start: Path) -> bool:
    return path[: len(start)] == start


def _with_classes(paths: Iterable[Path]) -> set[Path]:
    return {path[:length] for path in paths for length in range(1, len(path) + 1)}
