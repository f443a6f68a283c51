"""Association rules: a rule set whose rules may have a condition, and conclude several things."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from creek.core.errors import CreekError
from creek.core.wording import counted
from creek.mining.literals import Literal
from creek.mining.rules import Rule, RuleSet, by_strongest
from creek.mining.tables import Coding
from creek.semnet.graph import Edge, Node
from creek.warehouse.coded import UNKNOWN, Codes

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Association(Rule):
    """An association rule.

    `antecedent` is all that a row must satisfy, so it ends with the literals of `given`.
    """

    derived = (*Rule.derived, "lift")
    measure: float
    """What the quantifier goes by: a share, a lift or a p-value."""
    also: tuple[Literal, ...] = ()
    """The rest of a succedent of several literals."""
    given: tuple[Literal, ...] = ()
    """The condition. The table counts only the rows that satisfy it."""
    left_out: int = 0
    """The rows that are in none of a, b, c and d, since a cell that the rule tests is missing."""
    left_out_with_succedent: int = 0
    """Those of them that are known to have the succedent."""

    @property
    def with_succedent(self) -> int:
        """The rows with its succedent, including those that the table leaves out."""
        return self.a + self.c + self.left_out_with_succedent

    @property
    def lift(self) -> float:
        """How many times commoner the succedent is where the antecedent holds."""
        return self.accuracy * (self.a + self.b + self.c + self.d) / (self.a + self.c)

    @property
    def sides(self) -> tuple[str, str, str]:
        """The antecedent proper, the succedent and the condition, in words."""
        own = self.antecedent[: len(self.antecedent) - len(self.given)]
        return _joined(own), _joined((self.succedent, *self.also)), _joined(self.given)

    @property
    def text(self) -> str:
        """The rule in words."""
        antecedent, succedent, given = self.sides
        return f"if {antecedent} then {succedent}" + (f", where {given}" if given else "")

    def refines(self, other: Association) -> bool:
        """Return whether it concludes the same as `other`, from more literals or narrower ones."""
        if (self.succedent, self.also, self.given) != (other.succedent, other.also, other.given):
            return False
        own = dict(literal.key for literal in self.antecedent)
        wider = (literal.key for literal in other.antecedent)
        return self is not other and all(v in own and {*own[v]} <= {*codes} for v, codes in wider)


def _joined(literals: tuple[Literal, ...]) -> str:
    return " and ".join(map(str, literals))


@dataclass(frozen=True)
class Associations(RuleSet):
    """The rules that hold, by the quantifier's measure and then by support."""

    derived = ("complete",)
    rules: tuple[Association, ...] = field(repr=False)
    task: str = ""
    """The quantifier and its thresholds."""
    measure: str = "confidence"
    """What each rule's `measure` is."""
    stopped: str | None = None
    """What stopped the search early: "Ctrl-C" or "the time limit"."""

    @classmethod
    def undecided(cls, rules: Iterable[Association], coding: Coding) -> Associations:
        """Return a set of rules that describe the rows, and cannot vote on a decision."""
        return cls(tuple(rules), replace(coding, decided=False), by_strongest, (), UNKNOWN)

    @property
    def complete(self) -> bool:
        """Whether the search ran to its end."""
        return self.stopped is None

    def folded(self) -> Iterator[Association]:
        """Yield the rules that are not redundant: none refines a rule that is at least as good."""
        kept: dict[tuple[Literal, tuple[int, ...]], list[Association]] = {}
        for rule in self.rules:
            # A rule can only refine one on some of its own variables.
            own = tuple(sorted(literal.key[0] for literal in rule.antecedent))
            parts = (p for size in range(len(own)) for p in itertools.combinations(own, size + 1))
            wider = (other for part in parts for other in kept.get((rule.succedent, part), ()))
            if not any(map(rule.refines, wider)):
                kept.setdefault((rule.succedent, own), []).append(rule)
                yield rule

    def lines(self, most: int | None = None) -> list[str]:
        """Return every rule in words; or the first few, with redundant ones folded away."""
        shown = self.rules if most is None else tuple(itertools.islice(self.folded(), most))
        return [*map(str, shown), self.summary(len(shown))]

    def summary(self, shown: int) -> str:
        """Say how many rules there are, and what a view of `shown` of them leaves out."""
        total = f"{counted(len(self), 'rule')} ({self.task})."
        hidden = f" Not shown, as redundant or weaker: {len(self) - shown:,}."
        return total + hidden * (shown < len(self))

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each rule."""
        frame = super().to_frame()
        for place, side in enumerate(["antecedent", "succedent", "condition"]):
            frame[side] = [rule.sides[place] for rule in self.rules]
        frame["length"] -= [len(rule.given) for rule in self.rules]
        figures = ("left_out", "left_out_with_succedent", "lift", "measure")
        return frame.assign(**{name: [getattr(r, name) for r in self.rules] for name in figures})

    def draw(
        self, path: str | os.PathLike[str], most: int = 12, *, overwrite: bool = False
    ) -> None:
        """Draw the lattice as .svg or .dot: the best rules, bright, and those that they refine."""
        from creek.views import graphs

        best = list(itertools.islice(self.folded(), most))
        wider = (rule for rule in self.rules if any(one.refines(rule) for one in best))
        shown = list(dict.fromkeys([*best, *itertools.islice(wider, 2 * most)]))
        name = {r: f"{r.measure:.3g} ({r.a:,}) {r.text}" for r in shown}
        nodes = [Node(name[r], "focus" if r in best else "plain") for r in shown]
        edges = []
        for rule in shown:
            above = list(filter(rule.refines, shown))
            nearest = [name[r] for r in above if not any(other.refines(r) for other in above)]
            edges += [Edge(source, name[rule]) for source in nearest or [rule.sides[1]]]
        nodes += map(Node, dict.fromkeys(rule.sides[1] for rule in shown))
        graphs.save(nodes, edges, Path(path), overwrite=overwrite)

    @property
    def fallback(self) -> str:
        """The decision for a row that no rule matches."""
        self._require_decision()
        return super().fallback

    def voted(self, codes: Codes) -> NDArray[Any]:
        """Return the decision that wins each coded row; `UNKNOWN` where no rule matches."""
        self._require_decision()
        return super().voted(codes)

    def _require_decision(self) -> None:
        if not self._coding.decided:
            raise CreekError(
                "these rules make no decision. For that, mine with one column of classes as the "
                "succedent, single values as its literals, and any quantifier but below-average."
            )
