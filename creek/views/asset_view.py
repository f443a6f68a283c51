"""How an answer words an asset's history, and how long each repair lasted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from creek.cases.model.attributes import Schema
from creek.cases.reuse.history import PastCase
from creek.cases.reuse.lasting import Lasting
from creek.core.wording import counted, some
from creek.views.match_view import Tag

A_RECORD = "How a repair lasted is a record, not a trial: the worse faults may have got it."

_VERDICTS = {"longer": Tag("lasts longer", "good"), "shorter": Tag("short-lived", "warn")}

_ASSETS_NAMED = 3
_LONGEST_STORY = 120
"""In characters. A past case has one line, and is read in full by its id."""


def verdict_tag(lasting: Lasting | None) -> Tag | None:
    """Return the mark of a repair that lasted longer or shorter than the others."""
    return _VERDICTS[lasting.verdict] if lasting and lasting.verdict else None


@dataclass(frozen=True)
class AssetWording:
    """Words for the assets, dates and costs of one base. `private` names the columns to omit."""

    schema: Schema
    private: frozenset[str] = frozenset()

    @property
    def shows_history(self) -> bool:
        """Whether the asset may be named."""
        return self.private.isdisjoint(attribute.name for attribute in self.schema.assets)

    def track_record(self, lasting: Lasting | None, cost: float | None) -> str:
        """Return how a repair lasted, and what it usually cost."""
        usual = self._cost(cost)
        return "; ".join(filter(None, [str(lasting or ""), usual and f"usual {usual}"]))

    def title(self, history: Sequence[PastCase]) -> str:
        """Return the heading over a history."""
        return f"History of {some(sorted({case.asset for case in history}), _ASSETS_NAMED)}"

    def date(self, case: PastCase) -> str:
        """Return when a case happened."""
        return "" if self._hides("date") else case.date or ""

    def story(self, case: PastCase) -> str:
        """Return what was the matter in a case."""
        quotable = self.private.isdisjoint(attribute.name for attribute in self.schema.texts)
        words = " ".join(case.text.split()) if quotable else ""
        story = ": ".join(filter(None, [case.diagnosis, words]))
        return story if len(story) <= _LONGEST_STORY else f"{story[: _LONGEST_STORY - 1]}…"

    def line(self, case: PastCase) -> str:
        """Return what was the matter in a case, what was done, and what it cost."""
        told = " → ".join(filter(None, [self.story(case), *case.solution]))
        cost = self._cost(case.cost)
        return f"{told} ({cost})" if cost else told

    def repeat(self, history: Sequence[PastCase], leader: str | None) -> str:
        """Return a sentence on whether this is a repeat, and on what was done last time."""
        repeats = [case for case in history if case.same_trouble]
        if not repeats:
            return ""
        last = repeats[0]
        by_diagnosis = leader is not None and last.diagnosis == leader
        opening = f"If it is {leader}, this is a repeat" if by_diagnosis else "This is a repeat"
        when = f"{self.date(last)} ({last.id})" if self.date(last) else f"case {last.id}"
        done = " → ".join(last.solution) or self.story(last)
        last_time = ": ".join(filter(None, [f"Last time, {when}", done.rstrip(".")]))
        return f"{opening}: {counted(len(repeats), 'such case')} before. {last_time}."

    def _cost(self, cost: float | None) -> str:
        if not cost or self.schema.cost is None or self._hides("cost"):
            return ""
        amount = f"{cost:,.0f}" if cost >= 1 else f"{cost:.2g}"
        return f"cost {amount} {self.schema.cost.unit}".rstrip()

    def _hides(self, holds: str) -> bool:
        return any(a.holds == holds and a.name in self.private for a in self.schema.ordered)
