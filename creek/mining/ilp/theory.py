"""What the learners return: clauses with their counts, which decide new rows or derive tuples."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Unpack

import numpy as np
from numpy.typing import NDArray

from creek.core.arguments import checked
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.core.safe_files import write_text
from creek.mining.ilp.clauses import COMPARISONS, Atom, Body, Clause, Constant, Var, atoms, written
from creek.mining.ilp.coverage import closure, covers
from creek.mining.ilp.facts import Facts, Plain, plain_facts
from creek.mining.ilp.problem import Problem
from creek.semnet.net import Net
from creek.warehouse.options import ReadKeywords


@dataclass(frozen=True)
class Counted(Result):
    """A clause, and how many examples it gets `right` and `wrong` that no earlier one took."""

    text: str
    right: int
    wrong: int
    _clause: Clause = field(repr=False)

    @property
    def clause(self) -> Clause:
        """Its head and body."""
        return self._clause

    def __str__(self) -> str:
        return f"{self.text}  % {self.right:,} of {self.right + self.wrong:,}"


@dataclass(frozen=True)
class Theory(Result):
    """Learned clauses.

    From tables they are a decision list, which ends in a default. From facts they define a target.
    """

    rows: ClassVar[str] = "clauses"
    clauses: tuple[Counted, ...]
    notes: tuple[str, ...]
    _problem: Problem = field(repr=False, compare=False)

    @classmethod
    def of(cls, problem: Problem, clauses: Iterable[Clause], notes: Sequence[str] = ()) -> Theory:
        """Count these clauses on the examples. A definition has its base cases first."""
        clauses, labels = list(clauses), problem.labels
        if problem.layout:
            clauses = _with_default(problem, clauses)
        else:
            clauses.sort(key=is_recursive)
            notes = [*notes, *_shortfall(problem, clauses)]
        counted, left = [], np.ones(len(labels), np.bool_)
        for clause in clauses:
            taken = problem.covered(clause.body) & left
            right = int((labels[taken] == problem.heads.index(clause.head)).sum())
            counted.append(Counted(str(clause), right, int(taken.sum()) - right, clause))
            left &= ~taken
        return cls(tuple(counted), (*problem.notes, *notes), problem)

    def __len__(self) -> int:
        return len(self.clauses)

    def __iter__(self) -> Iterator[Counted]:
        return iter(self.clauses)

    def __str__(self) -> str:
        notes = (f"% {' '.join(note.split())}" for note in self.notes)
        return "\n".join([*notes, *map(str, self.clauses)])

    @checked
    def predict(self, source: Any, **reading: Unpack[ReadKeywords]) -> NDArray[Any]:
        """Decide each main row by the first clause that holds, in the user's own values."""
        problem, bodies = self._problem, [counted.clause.body for counted in self]
        facts, examples = problem.recoded(source, predicates(bodies), **reading)
        first = np.argmax([covers(facts, examples, body) for body in bodies], axis=0)
        labels = np.array([problem.heads.index(counted.clause.head) for counted in self])
        numeric = all(isinstance(outcome, int | float) for outcome in problem.outcomes)
        return np.array(problem.outcomes, None if numeric else object)[labels[first]]

    def derive(self, source: Plain | Net | None = None) -> set[tuple[Constant, ...]]:
        """Return the target's tuples that follow from these facts, or from the training ones."""
        if self._problem.layout:
            raise CreekError("this was learned from tables. Use predict.")
        head = self._problem.heads[0]
        facts = self._problem.facts if source is None else Facts().add(plain_facts(source))
        derived = _derived(facts, head, [counted.clause for counted in self])
        return {atom.args for atom in derived.atoms(head.predicate)}  # type: ignore[misc]

    def to_prolog(self) -> str:
        """Return a program: the clauses, and the facts that they were learned from and use."""
        facts, head = self._problem.facts, self._problem.heads[0]
        used = {a.predicate: a for c in self for a in atoms(c.clause.body)} | {head.predicate: head}
        lines = []
        for predicate, args in (atom for atom in used.values() if predicates([(atom,)])):
            # A user's `length` or `shell` must be data, and not the built-in predicate.
            (general,) = written((Atom(predicate, tuple(map(Var, range(len(args))))),))
            lines.append(f":- redefine_system_predicate({general}), retractall({general}).")
        lines.append(str(self))
        for predicate in sorted(predicates([(*used.values(),)]) - {head.predicate}):
            lines += (str(Clause(atom)) for atom in facts.atoms(predicate))
        return "\n".join([*lines, ""])

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write `to_prolog`."""
        write_text(Path(path), self.to_prolog(), overwrite=overwrite)


def predicates(bodies: Iterable[Body]) -> set[str]:
    """Return the predicates that the bodies need facts for."""
    return {atom.predicate for body in bodies for atom in atoms(body)} - set(COMPARISONS)


def is_recursive(clause: Clause) -> bool:
    """Return whether the body calls the head."""
    return clause.head.predicate in predicates([clause.body])


def _derived(facts: Facts, head: Atom, clauses: Iterable[Clause]) -> Facts:
    facts = facts.copy()
    facts.state(head.predicate, np.empty((len(head.args), 0), np.int64))
    return closure(facts, clauses)


def _shortfall(problem: Problem, clauses: list[Clause]) -> Iterator[str]:
    """Yield a note if the clauses, on their own, derive fewer tuples than they were counted on."""
    head, positive = problem.heads[0], problem.labels == 0
    recursive = any(map(is_recursive, clauses))
    facts = _derived(problem.facts, head, clauses) if recursive else problem.facts
    derived = np.zeros_like(positive)
    for clause in clauses:
        derived |= covers(facts, problem.examples, clause.body)
    if (derived != positive).any():
        yield (
            f"The clauses alone derive {(derived & positive).sum():,} of {positive.sum():,} "
            f"positives, and {(derived & ~positive).sum():,} of {(~positive).sum():,} negatives."
        )


def _with_default(problem: Problem, clauses: list[Clause]) -> list[Clause]:
    """Add a default clause: the commonest class of the rows left over, or in a tie, of all rows."""
    left = ~np.any([problem.labels < 0, *(problem.covered(c.body) for c in clauses)], axis=0)
    shares = np.bincount(problem.labels) / (len(left) + 1)
    counts = np.bincount(problem.labels[left], minlength=len(shares))
    default = problem.heads[int((counts + shares).argmax())]
    while clauses and clauses[-1].head == default:
        clauses = clauses[:-1]
    return [*clauses, Clause(default)]
