"""WARMR (Dehaspe and Toivonen, 1999): Apriori over conjunctive queries."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from creek.core import progress
from creek.core.arrays import Ints
from creek.core.errors import LimitError
from creek.core.messages import Option, Phrase
from creek.core.results import Result
from creek.mining.ilp.clauses import Atom, Body, Clause, subsumes, written
from creek.mining.ilp.facts import Facts
from creek.mining.ilp.problem import Problem, problem_of
from creek.mining.ilp.refinement import Probe, Refiner, Types
from creek.mining.options import ExampleOptions, LabelledExampleOptions, WarmrOptions
from creek.mining.parameters import takes
from creek.warehouse.bins import halfway

MAX_QUERIES = 50_000
"""The most frequent queries, since each is kept in memory with its examples."""


@dataclass(frozen=True)
class ConjunctiveQuery(Result):
    """A query, and for how many keys, and what share of them, it holds."""

    text: str
    support: int
    frequency: float
    _clause: Clause = field(repr=False)

    @property
    def clause(self) -> Clause:
        """The key's atom as the head, and the rest as the body."""
        return self._clause

    def __str__(self) -> str:
        return f"{self.text}  % {self.support:,} ({self.frequency:.0%})"


@dataclass(frozen=True)
class Extension(Result):
    """A rule of WARMR: of the keys that satisfy a query, the share that satisfy one step more."""

    text: str
    support: int
    confidence: float

    def __str__(self) -> str:
        return f"{self.text}  % {self.support:,} ({self.confidence:.0%})"


@dataclass(frozen=True)
class Queries(Result):
    """The frequent queries, the shortest first, and their rules, the surest first."""

    rows: ClassVar[str] = "queries"
    queries: tuple[ConjunctiveQuery, ...]
    rules: tuple[Extension, ...]
    notes: tuple[str, ...]

    def lines(self, most: int | None = None) -> Iterator[str]:
        """Yield the first queries and the first rules, in words."""
        yield from self.notes
        for title, found in ("Frequent queries", self.queries), ("Rules", self.rules):
            yield f"{title}: {len(found):,}"
            yield from map(str, found[:most])

    def __str__(self) -> str:
        return "\n".join(self.lines(20))


@takes(WarmrOptions)
def warmr(source: Any, options: WarmrOptions) -> Queries:
    """Find the queries that hold for many examples, and their rules (WARMR).

    Args:
        source: Tables; or, with a `target`, a dict of facts or a net.

    >>> pets = {"kid": ["al", "bo", "cy"], "has": [("al", "dog"), ("al", "cat"), ("bo", "dog")]}
    >>> print(*warmr(pets, target="kid", frequency=0.5).queries, sep="\\n")
    ?- kid(A), has(A, dog).  % 2 (67%)
    """
    # WARMR only describes, so its examples have no classes, and a target has no negatives.
    examples = {p.name: getattr(options, p.name) for p in ExampleOptions.parameters()}
    negatives = None if options.target is None else ()
    problem = problem_of(
        source, LabelledExampleOptions(negatives=negatives, **examples, **options.reading)
    )
    refiner = Refiner(problem, options.lookahead)
    head, keys = problem.heads[0], len(problem.examples)
    level: list[tuple[Body, Types, Ints]] = [((), problem.types, problem.examples.examples)]
    alike: dict[bytes, list[Clause]] = {}
    queries, rules = [], []
    for size in range(1, options.max_steps + 1):
        parents, level = level, []
        for body, types, rows in progress.track(f"queries of {size} steps", parents):
            for probe in refiner.probes(problem.examples.take(rows), body, types):
                for step, held in frequent(problem, probe, options.frequency * keys, options.bins):
                    clause, count = Clause(head, (*body, *step)), len(held)
                    if count == len(rows) and subsumes(clause, Clause(head, body)):
                        continue
                    if body and count / len(rows) >= options.confidence:
                        text = "{} ~> {}.".format(*written((head, *body), step))
                        rules.append(Extension(text, count, count / len(rows)))
                    # Only queries that hold for the same keys can be one query, written two ways.
                    same = alike.setdefault(held.tobytes(), [])
                    if not any(subsumes(clause, c) and subsumes(c, clause) for c in same):
                        same.append(clause)
                        level.append((clause.body, probe.types, held))
                        text = f"?- {written((head, *clause.body))[0]}."
                        queries.append(ConjunctiveQuery(text, count, count / keys, clause))
            if len(queries) > MAX_QUERIES:
                raise LimitError(
                    f"over {MAX_QUERIES:,} queries are frequent, which is the limit.",
                    Phrase("Raise {}, or lower {}.", Option("frequency"), Option("max_steps")),
                )
    queries.sort(key=lambda query: (len(query.clause.body), -query.support))
    rules.sort(key=lambda rule: (-rule.confidence, -rule.support))
    return Queries(tuple(queries), tuple(rules), (*problem.notes, *refiner.notes))


def frequent(
    problem: Problem, probe: Probe, least: float, bins: int
) -> Iterator[tuple[tuple[Atom, ...], Ints]]:
    """Yield each way to complete a probe that holds for `least` examples, with those examples."""
    facts, examples, least = problem.facts, probe.bindings.examples, least - 1e-9
    tests = probe.tests(facts) if probe.value and probe.step else ()
    options = [] if probe.value else [(probe.step, examples)]
    if "=" in tests:
        codes, counts = np.unique(probe.codes, return_counts=True)
        options += [
            (probe.tested("=", facts.constants[code]), examples[probe.codes == code])
            for code in codes[counts >= least]
        ]
    cuts = _cuts(facts, probe, bins) if "<" in tests else []
    for cut in cuts:
        below = facts.numbers[probe.codes] < cut
        options += (
            (probe.tested("<", cut), examples[below]),
            (probe.tested(">=", cut), examples[~below]),
        )
    for step, rows in options:
        if len(held := np.unique(rows)) >= least:
            yield step, held


def _cuts(facts: Facts, probe: Probe, bins: int) -> list[float]:
    """Return cuts at the quantiles of all the predicate's values, which all queries share."""
    predicate, args = probe.step[-1]
    numbers = np.sort(facts.numbers[facts.tuples[predicate][args.index(probe.value)]])
    values = np.unique(numbers)
    above = np.searchsorted(values, numbers[len(numbers) * np.arange(1, bins) // bins]).clip(1)
    cuts = np.unique(above) if len(values) > 1 + ("=" in probe.tests(facts)) else ()
    return [halfway(*values[at - 1 : at + 1].tolist()) for at in cuts]
