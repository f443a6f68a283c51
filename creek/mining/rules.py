"""Rules with their four-fold counts, and the set of them that decides new rows by a vote."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from creek.core import names
from creek.core.arguments import checked
from creek.core.arrays import Floats, Ints
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.core.safe_files import csv_text, write_text
from creek.mining import prolog
from creek.mining.literals import Literal, Strings
from creek.mining.tables import Coding, Minable, MiningTable
from creek.warehouse import bits
from creek.warehouse.coded import UNKNOWN, Codes
from creek.warehouse.options import ReadKeywords, ReadOptions

if TYPE_CHECKING:
    import pandas as pd

Tally = Floats
_PRINTED = 40
"""The rules that `str` shows."""
_PRIOR_ROWS = 5
"""The fallback counts this many typical rows too, lest one odd unmatched row decide it."""


@dataclass(frozen=True)
class Rule(Result):
    """A rule with its four-fold table.

    It counts the rows with both sides (`a`), with the antecedent alone (`b`), with the succedent
    alone (`c`), and with neither (`d`).
    """

    derived: ClassVar[tuple[str, ...]] = ("text", "support", "accuracy", "coverage")
    antecedent: tuple[Literal, ...]
    succedent: Literal
    a: int
    b: int
    c: int
    d: int

    @classmethod
    def counted(cls, antecedent: tuple[Literal, ...], succedent: Literal, rows: Strings) -> Rule:
        """Return the rule with its counts on these rows."""
        left, right = rows.matching(antecedent), rows[succedent.key]
        a = (left & right).bit_count()
        b, c = left.bit_count() - a, right.bit_count() - a
        return cls(antecedent, succedent, a, b, c, rows.every.bit_length() - a - b - c)

    @property
    def support(self) -> int:
        """The rows that bear it out."""
        return self.a

    @property
    def accuracy(self) -> float:
        """Of the rows that it matches, the share that bear it out. A definite rule's is 1."""
        return self.a / max(self.a + self.b, 1)

    @property
    def with_succedent(self) -> int:
        """The rows with its succedent."""
        return self.a + self.c

    @property
    def coverage(self) -> float:
        """Of the rows with its succedent, the share that it matches."""
        return self.a / max(self.with_succedent, 1)

    @property
    def strength(self) -> float:
        """The Laplace estimate of its accuracy on new rows."""
        return (self.a + 1) / (self.a + self.b + 2)

    @property
    def condition(self) -> str:
        """The antecedent in words."""
        return " and ".join(map(str, self.antecedent)) or "anything"

    @property
    def text(self) -> str:
        """The rule in words."""
        return f"if {self.condition} then {self.succedent}"

    def __str__(self) -> str:
        return f"{self.text} ({self.a:,} of {self.a + self.b:,})"


Vote = Callable[[Tally, Rule], Tally]
"""From what its decision has so far in the rows that a rule matches, to what it has after it."""


def by_support(tally: Tally, rule: Rule) -> Tally:
    """Vote by support: each matching rule casts a vote for every row that bears it out."""
    return tally + rule.support


def by_strongest(tally: Tally, rule: Rule) -> Tally:
    """Vote by strength: the strongest matching rule decides."""
    return np.maximum(tally, rule.strength)


def ranked(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """Sort rules with the strongest first, and of equals, the shortest."""
    return tuple(sorted(rules, key=lambda rule: (-rule.strength, len(rule.antecedent))))


@dataclass(frozen=True)
class Confusion(Result):
    """A confusion matrix, as `counts[actual][predicted]`.

    Rows that no rule matches are counted apart, in `unmatched`.
    """

    decisions: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]
    unmatched: tuple[int, ...]
    unseen: int
    """Rows left out, since their decision is unknown or was never met in learning."""
    accuracy: float
    """The share that `predict` gets right, which gives an unmatched row the fallback."""

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each actual decision."""
        import pandas as pd

        rows = [(*row, missed) for row, missed in zip(self.counts, self.unmatched, strict=True)]
        return pd.DataFrame(rows, [*self.decisions], [*self.decisions, "(unmatched)"])

    def __str__(self) -> str:
        return f"{self.to_frame().to_string()}\naccuracy {self.accuracy:.1%}"


@dataclass(frozen=True)
class Point(Result):
    """A point of the pruning curve: how the rules of at least this support do on held-out rows."""

    support: int
    rules: float
    accuracy: float
    unmatched: float


@dataclass(frozen=True)
class Pruning(Result):
    """Accuracy against support, and the support that was chosen."""

    rows = "points"
    points: tuple[Point, ...]
    support: int

    @property
    def chosen(self) -> Point:
        """The point of the chosen support."""
        return next(point for point in self.points if point.support == self.support)


@dataclass(frozen=True)
class RuleSet(Result, Sequence[Rule]):
    """Rules, the best first. A tied vote goes to the commoner decision."""

    derived: ClassVar[tuple[str, ...]] = ("decision", "fallback")
    rules: tuple[Rule, ...] = field(repr=False)
    _coding: Coding = field(repr=False, compare=False)
    _vote: Vote = field(repr=False)
    _preference: tuple[int, ...] = field(repr=False)
    _fallback: int = field(repr=False)
    notes: tuple[str, ...] = ()
    pruning: Pruning | None = field(default=None, repr=False)

    @classmethod
    def of(cls, rules: Iterable[Rule], table: MiningTable, vote: Vote) -> Self:
        """Collect rules from `table`.

        The fallback is the commonest decision of the unmatched rows.
        """
        rules, strings = tuple(rules), Strings(table.codes)
        matched = 0
        for rule in rules:
            if (matched := matched | strings.matching(rule.antecedent)) == strings.every:
                break
        preference = np.argsort(-table.classes, kind="stable")
        left = table.decisions[~bits.mask(matched, len(table))]
        counts = np.bincount(left, minlength=len(preference))
        heard = counts + _PRIOR_ROWS * table.classes / len(table)
        fallback = preference[heard[preference].argmax()]
        return cls(
            rules, table.coding, vote, tuple(preference.tolist()), int(fallback), table.notes
        )

    def __len__(self) -> int:
        return len(self.rules)

    def __getitem__(self, index: Any) -> Any:
        return self.rules[index]

    @property
    def decision(self) -> str:
        """The attribute that the rules decide."""
        return self._coding.variables[-1].name

    @property
    def vote(self) -> Vote:
        """How matching rules decide between them."""
        return self._vote

    @property
    def fallback(self) -> str:
        """The decision for a row that no rule matches."""
        return self._coding.variables[-1].states[self._fallback]

    @checked
    def predict(self, source: Minable, **reading: Unpack[ReadKeywords]) -> NDArray[Any]:
        """Decide each row, as a value of the column that the rules were learned from."""
        voted = self.voted(self._coding.encode(source, ReadOptions(**reading)))
        return self._coding.decode(np.where(voted == UNKNOWN, self._fallback, voted))

    @checked
    def matching(self, source: Minable, **reading: Unpack[ReadKeywords]) -> list[tuple[Rule, ...]]:
        """Return the rules that match each row."""
        codes = self._coding.encode(source, ReadOptions(**reading))
        found: list[list[Rule]] = [[] for _ in codes[0]]
        for rule, rows in self._fired(codes):
            for row in rows.tolist():
                found[row].append(rule)
        return list(map(tuple, found))

    def rows_behind(self, source: Minable) -> Callable[[Rule], tuple[Ints, Ints]]:
        """Return a function from a rule to the rows that bear it out, and those against it."""
        codes = self._coding.encode(source)
        strings = Strings(codes)
        positions = source.rows if isinstance(source, MiningTable) else np.arange(codes.shape[1])

        def behind(rule: Rule) -> tuple[Ints, Ints]:
            matched = bits.mask(strings.matching(rule.antecedent), len(positions))
            right = bits.mask(strings[rule.succedent.key], len(positions))
            known = codes[rule.succedent.key[0]] != UNKNOWN
            return positions[matched & right], positions[matched & known & ~right]

        return behind

    @checked
    def confusion(self, source: Minable, **reading: Unpack[ReadKeywords]) -> Confusion:
        """Return the confusion matrix of the rules, on rows whose decision is known."""
        codes, states = self._coding.encode(source, ReadOptions(**reading)), len(self._preference)
        known = codes[-1] != UNKNOWN
        if not known.any():
            raise CreekError(f"no row has a known value of {self.decision}. Add that column.")
        counts = np.zeros((states, states + 1), np.int64)
        np.add.at(counts, (codes[-1, known], self.voted(codes)[known]), 1)
        right = counts.trace() + counts[self._fallback, UNKNOWN]
        return Confusion(
            self._coding.variables[-1].states,
            tuple(map(tuple, counts[:, :UNKNOWN].tolist())),
            tuple(counts[:, UNKNOWN].tolist()),
            int((~known).sum()),
            float(right / known.sum()),
        )

    def voted(self, codes: Codes) -> Ints:
        """Return the decision that wins each coded row; `UNKNOWN` where no rule matches."""
        tally = np.zeros((len(self._preference), codes.shape[1]))
        matched = np.zeros(codes.shape[1], np.bool_)
        for rule, rows in self._fired(codes):
            for state in rule.succedent.codes:
                tally[state, rows] = self._vote(tally[state, rows], rule)
            matched[rows] = True
        preference = np.array(self._preference)
        return np.where(matched, preference[tally[preference].argmax(axis=0)], UNKNOWN)

    def _fired(self, codes: Codes) -> Iterator[tuple[Rule, Ints]]:
        strings = Strings(codes)
        for rule in self.rules:
            if rows := strings.matching(rule.antecedent):
                yield rule, np.flatnonzero(bits.mask(rows, codes.shape[1]))

    @checked
    def pruned(self, *, support: int = 1, accuracy: float = 0.0, coverage: float = 0.0) -> RuleSet:
        """Return the rules that reach all three thresholds, with the same fallback."""
        kept = (r for r in self.rules if r.a >= support and r.accuracy >= accuracy)
        return replace(self, rules=tuple(r for r in kept if r.coverage >= coverage), pruning=None)

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each rule."""
        import pandas as pd

        figures = ["support", "accuracy", "coverage", "a", "b", "c", "d"]
        rows = [
            (r.condition, str(r.succedent), len(r.antecedent), *(getattr(r, f) for f in figures))
            for r in self.rules
        ]
        return pd.DataFrame(rows, columns=["antecedent", "succedent", "length", *figures])

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the rules as .txt, .csv, .json or .pl (Prolog)."""
        writers = {
            ".txt": self._to_text,
            ".csv": self._to_csv,
            ".json": self.to_json,
            ".pl": self._to_prolog,
        }
        suffix = names.find("format for rules", Path(path).suffix, writers)
        write_text(Path(path), writers[suffix](), overwrite=overwrite)

    def _to_text(self) -> str:
        return "\n".join([*self.lines(), ""])

    def _to_csv(self) -> str:
        frame = self.to_frame()
        return csv_text([frame.columns, *frame.itertuples(index=False)])

    def _to_prolog(self) -> str:
        clauses = (
            prolog.clause(r.antecedent, r.succedent.states[0], r.a, r.accuracy) for r in self
        )
        return prolog.program(clauses, self.fallback)

    def lines(self, most: int | None = None) -> list[str]:
        """Return the first rules in words, and the fallback."""
        shown = [*map(str, self.rules[:most])]
        more = [f"and {len(self) - len(shown):,} more"] if len(self) > len(shown) else []
        return [*shown, *more, f"otherwise {self.decision} = {self.fallback}"]

    def __str__(self) -> str:
        return "\n".join([*self.notes, *self.lines(_PRINTED)])
