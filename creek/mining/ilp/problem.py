"""What every learner starts from: facts, modes, and examples with their classes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

import numpy as np

from creek.core import names
from creek.core.arrays import Ints, Mask
from creek.core.errors import CreekError, LimitError
from creek.mining.ilp import modes as moding
from creek.mining.ilp.clauses import Atom, Body, Var
from creek.mining.ilp.coverage import Bindings, covers
from creek.mining.ilp.facts import Facts, Plain, plain_facts
from creek.mining.ilp.layout import Layout
from creek.mining.ilp.modes import Mode
from creek.mining.options import LabelledExampleOptions
from creek.mining.tables import related_tables
from creek.semnet.net import Net
from creek.warehouse import cells
from creek.warehouse.column import FIRST_CODE, spell
from creek.warehouse.options import ReadKeywords
from creek.warehouse.relational import Tables

MAX_CLOSED_WORLD = 250_000
"""The most tuples that the closed-world assumption may make into negatives."""
MAX_CLASSES = 100
"""The most classes, since covering searches once for each."""


@dataclass(frozen=True, eq=False)
class Problem:
    """A learning problem.

    Example `i` is of the class `heads[labels[i]]`; a label past the last head is a negative.
    """

    facts: Facts
    modes: Sequence[Mode]
    types: Mapping[Var, str]
    """Of the head's variables."""
    heads: Sequence[Atom]
    examples: Bindings
    labels: Ints
    background: Plain = field(default_factory=dict)
    layout: Layout | None = None
    outcomes: Sequence[Any] = ()
    """For tables: the user's own value for each class."""
    notes: Sequence[str] = ()

    @property
    def usual_lookahead(self) -> int:
        """The links that a step may follow. In tables, a column's value is one link further on."""
        return 2 if self.layout else 1

    def covered(self, body: Body, examples: Bindings | None = None) -> Mask:
        """Return whether the body holds for each example."""
        return covers(self.facts, self.examples if examples is None else examples, body)

    def recoded(
        self, source: Any, predicates: set[str], **reading: Unpack[ReadKeywords]
    ) -> tuple[Facts, Bindings]:
        """Return these predicates' facts in new tables, and their main rows as examples."""
        if self.layout is None:
            raise CreekError("this was learned from plain facts, and does not apply to tables.")
        facts, rows = self.layout.facts(self.layout.read(source, predicates, **reading), predicates)
        return facts.add(self.background), Bindings.of(dict.fromkeys(self.types, rows))


def problem_of(source: Any, options: LabelledExampleOptions) -> Problem:
    """Return the learning problem. With a `target` the source is facts or a net; else tables."""
    if options.target is None:
        _refuse(options, ["negatives", "modes"], "{} is for a {}. Leave it out, or name one.")
        return _of_tables(source, options)
    for_tables = ["decision", "main", "key", "keys", "kinds", "ignore", "background"]
    _refuse(options, for_tables, "{} is for tables, and {} for facts. Leave one out.")
    return _of_facts(source, options.target, options.negatives, options.modes)


def _refuse(options: LabelledExampleOptions, unused: Sequence[str], template: str) -> None:
    """Refuse any of these options that was given, since it would be ignored."""
    for parameter in options.parameters():
        if parameter.name in unused and getattr(options, parameter.name) is not parameter.default:
            raise CreekError(template.format(f"`{parameter.name}`", "`target`"))


def _of_tables(source: Any, options: LabelledExampleOptions) -> Problem:
    """Make an example of each main row whose decision is known."""
    tables = related_tables(source, options)
    decision, background = options.decision, options.background
    left_out = [*names.listed(options.ignore), *names.listed(options.key)]
    ignored, decided, row = {_column(tables, spelling) for spelling in left_out}, "", Var(0)
    if decision is not None:
        tables, decided = tables.deciding(cells.symbol(decision))
    layout = Layout.of(tables, ignored | {(tables.main, decided)})
    facts, rows = layout.facts(tables, {*layout.links, *layout.columns})
    if not len(rows):
        raise CreekError(f"there is nothing to mine: {tables.main} has no rows.")
    plain = {predicate: [*given] for predicate, given in plain_facts(background or {}).items()}
    modes = [*layout.modes(), *_background_modes(facts.add(plain), plain, layout)]
    notes = [*(note for table in tables.tables.values() for note in table.notes), *layout.notes]
    examples, heads = Bindings.of({row: rows}), [Atom(tables.main, (row,))]
    problem = Problem(
        facts, modes, {row: tables.main}, heads, examples, rows * 0, plain, layout, (), notes
    )
    return _decided(problem, tables, decided, source) if decided else problem


def _of_facts(
    source: Plain | Net,
    target: str,
    negatives: Iterable[Any] | None,
    modes: Iterable[str] | None,
) -> Problem:
    """Make the target's tuples the positives.

    Without `negatives`, all other tuples of its types are false: the closed world.
    """
    facts = Facts().add(plain_facts(source))
    target = names.find("predicate", target, facts.tuples)
    positive = facts.tuples[target]
    if not positive.size:
        raise CreekError(f"{target} has no tuples to learn from. State some.")
    given = facts.coded_tuples(target, negatives or ())
    if given.size and len(given) != len(positive):
        raise CreekError(f"{target} takes {len(positive)} arguments, and its negatives do not.")
    stated = np.hstack([positive, given.reshape(len(positive), -1)])
    tuples = facts.tuples | {target: stated}
    if modes is None:
        types, found = moding.inferred(facts, tuples, [target])
        head, found = types[target], [mode for mode in found if mode.predicate != target]
    else:
        head, found = moding.declared(modes, tuples, target)
    if not any(mode.typed("+") <= set(head) for mode in found):
        raise CreekError(
            f"the modes are incomplete: no other predicate takes an argument of {target}. "
            "Add facts about those constants."
        )
    variables = {Var(at): type_ for at, type_ in enumerate(head)}
    if negatives is None:
        stated = np.hstack([positive, _world(tuples, [*found, Mode(target, "", head)], head)])
    first = np.sort(np.unique(stated, axis=1, return_index=True)[1])
    examples = Bindings.of(dict(zip(variables, stated[:, first], strict=True)))
    labels = (first >= positive.shape[1]).astype(np.int64)
    return Problem(facts, found, variables, [Atom(target, (*variables,))], examples, labels)


def _world(tuples: Mapping[str, Ints], modes: Sequence[Mode], head: Sequence[str]) -> Ints:
    """Return every tuple of constants of the head's types."""
    used = [mode for mode in modes if tuples[mode.predicate].size]
    places = [pair for m in used for pair in zip(m.types, tuples[m.predicate], strict=True)]
    domains = [np.unique(np.concatenate([c for t, c in places if t == type_])) for type_ in head]
    if (size := math.prod(map(len, domains))) > MAX_CLOSED_WORLD:
        raise LimitError(
            f"the closed world has {size:,} tuples, and the limit is {MAX_CLOSED_WORLD:,}. "
            "Give the negatives."
        )
    return np.array(np.meshgrid(*domains, indexing="ij")).reshape(len(head), -1)


def _decided(problem: Problem, tables: Tables, name: str, source: Any) -> Problem:
    column = tables[tables.main].columns[name]
    known, values = column.codes >= FIRST_CODE, column.values.tolist()
    if column.traits.is_many_valued or not 0 < len(values) <= MAX_CLASSES:
        raise CreekError(
            f"{name} cannot be the decision: it takes one value a row, from 1 to {MAX_CLASSES} "
            "classes. Choose another column, or put numbers in bins."
        )
    frame = source.get(tables.main) if isinstance(source, Mapping) else None
    own = {cells.symbol(label): label for label in getattr(frame, "columns", ())}
    first = [(column.codes == code).argmax() for code in np.arange(len(values)) + FIRST_CODE]
    if frame is not None and name in own and len(frame) == len(column):
        outcomes = frame[own[name]].iloc[first].tolist()
    elif isinstance(frame, list) and len(frame) == len(column) and name in frame[first[0]]:
        outcomes = [frame[row][name] for row in first]
    elif column.kind == "number":
        outcomes = [value if value % 1 else int(value) for value in values]
    else:
        outcomes = [spell(column.kind, value) for value in values]
    left = f"Left out, since {name} is unknown: {(~known).sum():,} of {len(known):,} rows."
    return replace(
        problem,
        heads=[Atom(name, (*problem.types, value)) for value in values],
        examples=Bindings.of(problem.examples.take(known).columns),
        labels=column.codes[known].astype(np.int64) - FIRST_CODE,
        outcomes=outcomes,
        notes=problem.notes if known.all() else [*problem.notes, left],
    )


def _background_modes(facts: Facts, plain: Plain, layout: Layout) -> Iterator[Mode]:
    """Yield the background's modes, and one from each column that shares a symbol with it."""
    if not plain:
        return
    symbols = [p for p, source in layout.columns.items() if source.spellings]
    tuples = {p: facts.tuples[p] for p in plain} | {p: facts.tuples[p][1:] for p in symbols}
    types, modes = moding.inferred(facts, tuples, symbols)
    modes = [mode for mode in modes if mode.predicate in plain]
    taken = {type_ for mode in modes for type_ in mode.typed("+")}
    if not (shared := [p for p in symbols if types[p][0] in taken]):
        raise CreekError(
            "the modes are incomplete: no cell of the tables occurs in the background. "
            "Spell the values alike in both."
        )
    yield from (Mode(p, "+-", (layout.columns[p].table, *types[p])) for p in shared)
    yield from modes


def _column(tables: Tables, spelling: str) -> tuple[str, str]:
    """Find a column, named as one of the main table or as `TABLE.COLUMN`."""
    known = {f"{n}.{column}": (n, column) for n, t in tables.tables.items() for column in t.columns}
    known |= {column: (tables.main, column) for column in tables[tables.main].columns}
    return known[names.find("column", spelling, known)]
