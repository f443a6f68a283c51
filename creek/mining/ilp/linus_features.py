"""LINUS (Lavrač and Džeroski, 1991): make one table, learn rules, and turn them into clauses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Unpack

import numpy as np

from creek.core import names, progress
from creek.core.arguments import checked
from creek.core.errors import LimitError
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
from creek.mining.options import FeatureOptions, LinusOptions
from creek.mining.parameters import takes
from creek.mining.registry import MINERS
from creek.mining.rules import Rule, ranked
from creek.warehouse.options import ReadKeywords

if TYPE_CHECKING:
    import pandas as pd

MAX_FEATURES = 5_000
"""The most columns in LINUS's table."""

_LEARNERS = {"tree": MINERS["tree"], "rough": MINERS["rules"]}


@dataclass(frozen=True)
class Features(Result):
    """Conjunctions about an example, of which no two hold for the same training examples."""

    rows: ClassVar[str] = "texts"
    texts: tuple[str, ...]
    _bodies: tuple[Body, ...] = field(repr=False)
    _problem: Problem = field(repr=False, compare=False)

    @checked
    def table(self, source: Any, **reading: Unpack[ReadKeywords]) -> pd.DataFrame:
        """Return whether each feature holds for each main row of these tables."""
        import pandas as pd

        facts, examples = self._problem.recoded(source, predicates(self._bodies), **reading)
        columns = (covers(facts, examples, body) for body in self._bodies)
        return pd.DataFrame(dict(zip(self.texts, columns, strict=True)))


@takes(FeatureOptions)
def features(source: Any, options: FeatureOptions) -> Features:
    """Return LINUS's features, for any learner. Each is one test, or two on the same detail.

    Args:
        source: Tables; or, with a `target`, a dict of facts or a net.
    """
    problem = problem_of(source, options)
    bodies = _features(problem, options.frequency, options.bins)
    key = Atom("", (*problem.types,))
    return Features(tuple(written((key,), body)[1] for body in bodies), bodies, problem)


@takes(LinusOptions)
def linus(source: Any, options: LinusOptions) -> Theory:
    """Learn rules over `features`, and return them as clauses (LINUS).

    Args:
        source: Tables; or, with a `target`, a dict of facts or a net.
    """
    import pandas as pd

    learn = _LEARNERS[names.find("learner", options.learner, _LEARNERS)].load()
    problem = problem_of(source, options)
    require_decision(problem)
    if not (bodies := _features(problem, options.frequency, options.bins)):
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
    examples = problem.examples
    # A closed world is nearly all negatives, so that a share of it would hide every positive.
    counted = len(examples) if problem.layout else (problem.labels == 0).sum()
    least = max(frequency * counted, LEAST_SUPPORT)
    firsts = [
        (step, probe.types, held)
        for probe in Refiner(problem, problem.usual_lookahead).probes(examples, (), problem.types)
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
            if not probe.value:
                continue
            for second, both in frequent(problem, probe, least, bins=2):
                found.setdefault(both.tobytes(), (*step, *second))
        if len(found) > MAX_FEATURES:
            raise LimitError(
                f"over {MAX_FEATURES:,} features are frequent, the limit. Raise the frequency."
            )
    return tuple(filter(None, found.values()))


def _literals(problem: Problem, bodies: tuple[Body, ...], rule: Rule) -> Iterator[Atom | Not]:
    """Yield a rule's features, each with variables of its own."""
    for literal in rule.antecedent:
        body = bodies[at := int(literal.attribute[1:])]
        apart = {v: Var((at, v)) for v in occurrences(body) if v not in problem.types}
        renamed = tuple(substituted(atom, apart) for atom in atoms(body))
        yield from renamed if literal.states == ("holds",) else [Not(renamed)]
