"""LINUS (Lavrač and Džeroski, 1991): make one table, learn rules, and turn them into clauses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from creek import mining
from creek.core import names, progress
from creek.core.errors import CreekError, LimitError
from creek.core.results import Result
from creek.mining.ilp.clauses import (
    COMPARISONS,
    Atom,
    Body,
    Clause,
    Not,
    Var,
    atoms,
    occurrences,
    substituted,
    written,
)
from creek.mining.ilp.coverage import covers
from creek.mining.ilp.covering import LEAST_SUPPORT, require_decision
from creek.mining.ilp.problem import Problem, problem_of
from creek.mining.ilp.refinement import Refiner
from creek.mining.ilp.theory import Theory, predicates
from creek.mining.ilp.warmr_queries import frequent
from creek.mining.rules import Rule, ranked

if TYPE_CHECKING:
    import pandas as pd

MAX_FEATURES = 5_000

_LEARNERS = {"tree": "tree_rules", "rough": "rough_rules"}


@dataclass(frozen=True)
class Features(Result):
    """Conjunctions about an example, of which no two hold for the same training examples."""

    rows: ClassVar[str] = "texts"
    texts: tuple[str, ...]
    _bodies: tuple[Body, ...] = field(repr=False)
    _problem: Problem = field(repr=False, compare=False)

    def table(self, source: Any, **reading: Any) -> pd.DataFrame:
        """For each main row of these tables, whether each feature holds."""
        import pandas as pd

        facts, examples = self._problem.recoded(source, predicates(self._bodies), **reading)
        columns = (covers(facts, examples, body) for body in self._bodies)
        return pd.DataFrame(dict(zip(self.texts, columns, strict=True)))


def features(source: Any, *, frequency: float = 0.05, bins: int = 8, **given: Any) -> Features:
    """LINUS's table, for any learner: one test, or two on the same detail."""
    problem = problem_of(source, **given)
    bodies = _features(problem, frequency, bins)
    key = Atom("", (*problem.types,))
    return Features(tuple(written((key,), body)[1] for body in bodies), bodies, problem)


def linus(
    source: Any, *, learner: str = "tree", frequency: float = 0.05, bins: int = 8, **given: Any
) -> Theory:
    """The rules that the "tree" or the "rough" `learner` finds over `features`, as clauses."""
    import pandas as pd

    learn = getattr(mining, _LEARNERS[names.find("learner", learner, _LEARNERS)])
    problem = problem_of(source, **given)
    require_decision(problem)
    if not (bodies := _features(problem, frequency, bins)):
        return Theory.of(problem, [])
    columns = {f"f{at}": problem.covered(body) for at, body in enumerate(bodies)}
    table = pd.DataFrame({f: np.where(held, "holds", "fails") for f, held in columns.items()})
    rules = ranked(learn(table.assign(label=problem.labels), "label"))
    clauses = [
        Clause(problem.heads[label], tuple(_literals(problem, bodies, rule)))
        for rule in rules
        if (label := int(rule.succedent.states[0])) < len(problem.heads) and rule.antecedent
    ]
    return Theory.of(problem, clauses)


def _features(problem: Problem, frequency: float, bins: int) -> tuple[Body, ...]:
    if not 0 <= frequency <= 1 or bins < 1:
        raise CreekError("frequency must be from 0 to 1, and bins 1 or more.")
    examples = problem.examples
    # A closed world is nearly all negatives, so that a share of it would hide every positive.
    counted = len(examples) if problem.layout else (problem.labels == 0).sum()
    least = max(frequency * counted, LEAST_SUPPORT)
    firsts = [
        (step, probe.types, held)
        for probe in Refiner(problem, 2 if problem.layout else 1).probes(
            examples, (), problem.types
        )
        for step, held in frequent(problem, probe, least, bins)
    ]
    found: dict[bytes, Body] = {examples.examples.tobytes(): ()}
    for step, _, held in sorted(firsts, key=lambda first: len(first[0])):
        found.setdefault(held.tobytes(), step)
    for step, types, held in progress.track("making features", firsts):
        inner = {
            v: t for v, t in types.items() if v not in problem.types and v in occurrences(step)
        }
        if step[-1].predicate in COMPARISONS or not inner:
            continue
        for probe in Refiner(problem, 0).probes(examples.take(held), step, inner):
            for second, both in frequent(problem, probe, least, 2) if probe.value else ():
                found.setdefault(both.tobytes(), (*step, *second))
        if len(found) > MAX_FEATURES:
            raise LimitError(
                f"over {MAX_FEATURES:,} features are frequent, the limit. Raise the frequency."
            )
    return tuple(filter(None, found.values()))


def _literals(problem: Problem, bodies: tuple[Body, ...], rule: Rule) -> Iterator[Atom | Not]:
    """A rule's features, each with variables of its own."""
    for literal in rule.antecedent:
        body = bodies[at := int(literal.attribute[1:])]
        apart = {v: Var((at, v)) for v in occurrences(body) if v not in problem.types}
        renamed = tuple(substituted(atom, apart) for atom in atoms(body))
        yield from renamed if literal.states == ("holds",) else [Not(renamed)]
