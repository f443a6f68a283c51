"""The virtual attributes worth trying. There are too many, so the simplest come first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TypeVar

import numpy as np

from creek.mining.relational.attributes import Condition, Evaluator, Field, Function, Virtual
from creek.mining.relational.paths import Path, detail_paths, end_of, lookup_paths
from creek.warehouse.column import ORDERED

T = TypeVar("T")

_SYMBOLS = 12
"""This many of a field's commonest symbols become conditions."""
_PLAIN_TURNS = 4
"""Plain aggregates are the easiest to read, so they get this many turns for one of the others."""
_SUMMARIES: tuple[Function, ...] = ("mean", "max", "min", "sum")


def candidates(
    evaluator: Evaluator, usable: Mapping[str, Sequence[str]], depth: int
) -> Iterator[Virtual]:
    """Yield look-ups; then, by turns, each sort of attribute on each path to a `usable` table."""
    tables = evaluator.walker.tables
    yield from (Virtual((), None, f) for f in _fields(evaluator, (), usable, depth) if f.path)
    sorts: list[Iterator[Virtual]] = []
    for path in sorted(detail_paths(tables, depth), key=len):
        if end_of(tables, path) not in usable:
            continue
        fields = _fields(evaluator, path, usable, depth)
        tests = list(_by_turns(_conditions(evaluator, field) for field in fields))
        plain = _plain(path, fields, tests)
        sorts += [*[plain] * _PLAIN_TURNS, _nested(path, fields), *_tested(path, fields, tests)]
    yield from _by_turns(sorts)


def _by_turns(sources: Iterable[Iterable[T]]) -> Iterator[T]:
    return (item for turn in zip_longest(*sources) for item in turn if item is not None)


def _fields(
    evaluator: Evaluator, path: Path, usable: Mapping[str, Sequence[str]], depth: int
) -> list[Field]:
    walker, fields = evaluator.walker, []
    for onward in sorted(lookup_paths(walker.tables, depth, path), key=len):
        table = end_of(walker.tables, onward)
        for name in usable.get(table, ()):
            kind = walker.column(onward, name).kind
            is_time = kind == "date" or walker.dated.get(table) == name
            fields.append(Field(onward, name, kind, age=is_time and bool(walker.until)))
    return fields


def _is_amount(field: Field) -> bool:
    return field.kind == "number" and not field.age


def _conditions(evaluator: Evaluator, field: Field) -> Iterator[Condition]:
    """Yield the commonest symbols, or cuts at the quartiles, among the rows that are in time."""
    values = evaluator.numbers(field)
    values = values[~np.isnan(values)]
    if not len(values) or (field.kind == "date" and not field.age):
        return
    if field.kind in ORDERED:
        cuts = np.quantile(values, [0.5, 0.75, 0.25], method="higher").tolist()
        for cut in dict.fromkeys(cut for cut in cuts if cut > values.min()):
            yield from (Condition(field, "at least", cut), Condition(field, "under", cut))
        return
    members = evaluator.walker.column(field.path, field.column).members
    by_value = np.bincount(values.astype(int), minlength=len(members.starts) - 1)
    uses = np.bincount(members.indices, np.repeat(by_value, np.diff(members.starts)))
    for symbol in np.argsort(-uses, kind="stable")[: min(_SYMBOLS, np.count_nonzero(uses))]:
        yield Condition(field, "is", members.symbols[symbol])


def _plain(path: Path, fields: Sequence[Field], tests: Sequence[Condition]) -> Iterator[Virtual]:
    yield Virtual(path, "count")
    for function in _SUMMARIES:
        for field in fields:
            if _is_amount(field) or (field.kind in ORDERED and function in ("max", "min")):
                yield Virtual(path, function, field)
    yield from (Virtual(path, "distinct", field) for field in fields if field.kind == "symbol")
    yield from (Virtual(path, "count", where=(test,)) for test in tests)


def _nested(path: Path, fields: Sequence[Field]) -> Iterator[Virtual]:
    own = [field for field in fields if field.path == path]
    for function in _SUMMARIES[:3]:
        for amount in [*filter(_is_amount, own), None]:
            if len(path) > 1 and path[-2].down:
                yield Virtual(path, function, amount, per="parent")
            for date in (field for field in own if field.kind == "date"):
                yield Virtual(path, function, amount, per=date)


def _tested(
    path: Path, fields: Sequence[Field], tests: Sequence[Condition]
) -> list[Iterator[Virtual]]:
    """Return means over some of the rows, existential attributes, and hypotheses."""

    def pairs() -> Iterator[tuple[Condition, Condition]]:
        return ((a, b) for n, b in enumerate(tests) for a in tests[:n] if a.field != b.field)

    amounts, symbols = [*filter(_is_amount, fields)], [t for t in tests if t.relation == "is"]
    return [
        (Virtual(path, "mean", amount, (test,)) for test in symbols for amount in amounts),
        (Virtual(path, "any", where=(test,)) for test in tests),
        (Virtual(path, "any", where=pair) for pair in pairs()),
        (
            Virtual(path, "implies", where=(premise,), then=conclusion)
            for pair in pairs()
            for premise, conclusion in (pair, pair[::-1])
        ),
    ]
