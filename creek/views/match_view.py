"""The view model of a matching case: its marks, and the reasons that add up to its score."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from creek.cases.answer.answer import Match
from creek.cases.model.attributes import Role, Schema
from creek.cases.retrieve.signals.base import Part
from creek.core.wording import range_in_words, some
from creek.text.excerpts import Excerpt
from creek.views.explanation_graphs import Graph, bridges
from creek.views.terminal import clipped

Tone = Literal["", "good", "accent", "extra", "warn", "bad", "faint"]
"""What a colour means. Each renderer has its own colour for it."""


class Tag(NamedTuple):
    """A sign or a few words, in colour. The tip spells it out."""

    words: str
    tone: Tone = ""
    tip: str = ""


_SIGNS = {
    "matched": Tag("=", "good"),
    "exact": Tag("=", "good"),
    "similar": Tag("≈", "accent"),
    "text": Tag("≈", "accent"),
    "path": Tag("→", "accent"),
    "diagnosis": Tag("+", "extra"),
    "inferred": Tag("+", "extra"),
    "custom": Tag("+", "extra"),
    "different": Tag("≠", "bad"),
    "unknown": Tag("?", "faint"),
    "unseen": Tag("?", "faint"),
}
"""The sign of each kind of part."""

_UNSTATED = ("diagnosis", "inferred", "exact", "custom")
"""The kinds of part that compare the case with nothing that the query states."""

_BRIEF_REASONS = 5
"""A case in brief has so many rows of reasons, besides the one for all that was inferred."""

_TAGS = 4
"""So many tags fit on the line under a case's name."""

_NAMED = 3
"""So many shared words, or inferred findings, are named as examples."""

_MOST_LISTED = 8
"""So many attributes are named in a reason that stands for several."""

_SHORT_WORD = 2
"""A shared word of no more letters than this, such as "of", is a poor example."""

_GIST_LENGTH = 100
"""The characters of a gist, which is about one line."""

_LEAD_IN = 16
"""The characters of a gist that may come before its first marked word."""

_NARRATIVE_LENGTH = 700
"""The characters of a narrative that make a paragraph. The whole case is a link away."""

_NEGLIGIBLE = 0.0005
"""A part that adds less than this would be written as 0.000."""

_WORD = re.compile(r"[^\W\d_]{4}")
"""A value with no such word, as "24" or "YES", says nothing without its attribute."""


@dataclass(frozen=True)
class Reason:
    """What one part of a score adds, or several parts together, and why."""

    adds: str
    sign: Tag
    name: str
    why: str
    stated: str = ""
    stored: str = ""

    @property
    def is_same(self) -> bool:
        """Whether the case has just the stated value, so that `why` only repeats it."""
        return self.why == self.stated and self.sign == _SIGNS["matched"]


@dataclass(frozen=True)
class MatchView:
    """A match in words. Explaining a score is costly, so each part is made when it is read."""

    match: Match
    private: frozenset[str] = frozenset()
    """The names of the attributes whose values must not be shown."""
    quotable: bool = True
    """Whether the narrative may be shown."""

    @property
    def id(self) -> str:
        """The case's id."""
        return self.match.id

    @property
    def score(self) -> str:
        """The score, to the two places that tell cases apart."""
        return f"{self.match.score:.2f}"

    @property
    def diagnosis(self) -> str:
        """The recorded diagnosis, or nothing."""
        return self.match.diagnosis or ""

    @property
    def status(self) -> str:
        """The status, unless it is the usual one."""
        return "" if self.match.status == "confirmed" else self.match.status

    @property
    def label(self) -> str:
        """The diagnosis, with any unusual status."""
        return f"{self.diagnosis} ({self.status})" if self.status else self.diagnosis

    @property
    def where_and_when(self) -> str:
        """Its asset and date, or its values in the columns that were chosen to be shown."""
        said = []
        for attribute in self._schema.shown:
            value = self.match.shown.get(attribute.name)
            if value and attribute.name not in self.private:
                is_plain = attribute.kind == "date" or _WORD.search(value)
                value = clipped(value, _GIST_LENGTH)
                said.append(value if is_plain else f"{attribute.title} {value}")
        return " · ".join(said)

    @property
    def repair(self) -> str:
        """What was done, on about one line."""
        return clipped(self.facts.get("Repair", ""), _GIST_LENGTH)

    @property
    def narrative(self) -> str:
        """The whole narrative, on one line."""
        return " ".join(self.match.text.split()) if self.quotable else ""

    @property
    def excerpt(self) -> Excerpt:
        """The passage of the narrative that matched, with its words marked."""
        return self.match.excerpt if self.quotable else Excerpt()

    @property
    def facts(self) -> dict[str, str]:
        """What the case records besides its findings, by heading."""
        facts = {
            "Repair": " → ".join(self.match.solution) if self._may_show("solution") else "",
            "Outcome": self.match.outcome if self._may_show("outcome") else "",
            "Narrative": self.narrative,
        }
        return {name: said for name, said in facts.items() if said}

    @property
    def brief_facts(self) -> dict[str, str]:
        """The same headings as `facts`, with each text cut to a paragraph."""
        return {name: clipped(said, _NARRATIVE_LENGTH) for name, said in self.facts.items()}

    @property
    def gist(self) -> Excerpt:
        """One line on this case: the words that matched, its story, or else how it differs."""
        if self.excerpt.marks:
            return _from_first_mark(self.excerpt)
        differences = []
        for part in self._parts:
            if part.kind == "path":
                differences.append(f"{part.stored} for {part.stated}")
            elif part.kind in ("different", "similar"):
                differences.append(f"{part.attribute}: {part.stored or part.reason}")
        gist = self.narrative or "; ".join(differences) or self.repair or self._likeliest
        return Excerpt(clipped(gist, _GIST_LENGTH))

    @property
    def signs(self) -> list[Tag]:
        """A sign for each thing that the query states."""
        return [_SIGNS[part.kind] for part in self._stated]

    @property
    def tags(self) -> list[Tag]:
        """What the case has for each stated finding. Many equal findings share one tag."""
        parts, tags = self._stated, []
        others = [part for part in parts if part.kind != "matched"]
        equal = len(parts) - len(others)
        if equal > 2 or (equal > 1 and len(parts) > _TAGS):
            tags.append(Tag(f"= {equal} findings" if others else f"= all {equal} findings", "good"))
            parts = others
        tags += filter(None, map(_tag, parts[:_TAGS]))
        if len(parts) > _TAGS:
            tags.append(Tag(f"and {len(parts) - _TAGS} more", "faint"))
        return tags

    @property
    def every_reason(self) -> list[Reason]:
        """A reason for each part of the score, but one for the slightest of the inferred."""
        slight = [p for p in self._parts if p.kind == "inferred" and p.contribution < _NEGLIGIBLE]
        reasons = [_reason(part) for part in self._parts if part not in slight]
        return [*reasons, *_together(slight, _SIGNS["inferred"], "slighter")]

    @property
    def reasons(self) -> list[Reason]:
        """A reason for each part of the score, but one each for the unknown and the inferred."""
        parts = self._not_inferred
        lacking = [part for part in parts if part.kind == "unknown"]
        if len(lacking) <= 1:
            return [*map(_reason, parts), *self._inferred]
        reasons = [_reason(part) for part in parts if part.kind != "unknown"]
        return [*reasons, *_together(lacking, _SIGNS["unknown"], "not recorded"), *self._inferred]

    @property
    def brief_reasons(self) -> list[Reason]:
        """A few reasons. Parts that say the same share one, so they still add up to the score."""
        parts, reasons = self._not_inferred, []
        equal = [part for part in parts if part.kind == "matched"]
        if len(parts) > _BRIEF_REASONS and len(equal) > 1:
            values = "; ".join(_named(part.attribute, part.stated) for part in equal)
            reasons.append(Reason(_sum(equal), _SIGNS["matched"], f"{len(equal)} findings", values))
            parts = [part for part in parts if part.kind != "matched"]
        shown = parts if len(parts) <= _BRIEF_REASONS else parts[: _BRIEF_REASONS - 1]
        reasons += map(_reason, shown)
        return [*reasons, *_together(parts[len(shown) :], Tag(""), "more"), *self._inferred]

    @property
    def graph(self) -> Graph:
        """The paths by which stated findings matched others in the case."""
        return Graph(bridges(self.match))

    def _may_show(self, role: Role) -> bool:
        return self.private.isdisjoint(attribute.name for attribute in self._schema.with_role(role))

    @property
    def _schema(self) -> Schema:
        return self.match._retriever.snapshot.schema

    @cached_property
    def _parts(self) -> list[Part]:
        """The parts that may be shown, with their attributes by label."""
        public = (part for part in self.match.parts if part.attribute not in self.private)
        return [replace(part, attribute=self._schema.title(part.attribute)) for part in public]

    @property
    def _likeliest(self) -> str:
        """The case's findings that the query makes most likely."""
        parts = [part for part in self._parts if part.kind == "inferred"]
        return "; ".join(_named(part.attribute, part.stored) for part in parts[:_NAMED])

    @property
    def _stated(self) -> list[Part]:
        return [part for part in self._parts if part.kind not in _UNSTATED]

    @property
    def _not_inferred(self) -> list[Part]:
        return [part for part in self._parts if part.kind != "inferred"]

    @property
    def _inferred(self) -> list[Reason]:
        """One reason for all the findings that the query makes likely, if the case has any."""
        parts = [part for part in self._parts if part.kind == "inferred"]
        why = f"to be expected: {self._likeliest}"
        return [Reason(_sum(parts), _SIGNS["inferred"], "other findings", why)] if parts else []


def _from_first_mark(excerpt: Excerpt) -> Excerpt:
    """Drop all but a little of what precedes the first mark, since a line may be cut short.

    >>> _from_first_mark(Excerpt("The crew came at night and found a crack", [(35, 40)]))
    '…and found a crack'
    """
    first = excerpt.marks[0][0]
    if first <= _LEAD_IN or not (cut := excerpt.find(" ", first - _LEAD_IN, first) + 1):
        return excerpt
    marks = [(start - cut + 1, end - cut + 1) for start, end in excerpt.marks]
    return Excerpt(f"…{excerpt[cut:]}", marks)


def _reason(part: Part) -> Reason:
    stated = "" if part.kind in _UNSTATED else range_in_words(part.stated)
    why = range_in_words(part.reason)
    return Reason(_sum([part]), _SIGNS[part.kind], part.attribute, why, stated, part.stored)


def _together(parts: Sequence[Part], sign: Tag, what: str) -> list[Reason]:
    """Return one reason that counts these parts and names their attributes; none for none."""
    attributes = some([part.attribute for part in parts], _MOST_LISTED)
    return [Reason(_sum(parts), sign, f"{len(parts)} {what}", attributes)] if parts else []


def _tag(part: Part) -> Tag | None:
    """Return the sign and the value of a part, or `None` if it has nothing worth showing."""
    words = range_in_words(part.stated) if part.kind == "matched" else part.stored or part.attribute
    if part.kind == "text":
        words = ", ".join([word for word in words.split(", ") if len(word) > _SHORT_WORD][:_NAMED])
    elif not _WORD.search(words) and words != part.attribute:
        words = f"{part.attribute} {words}"
    sign = _SIGNS[part.kind]
    tip = f"{part.attribute}: {part.reason}"
    return Tag(f"{sign.words} {words}", sign.tone, tip) if words else None


def _sum(parts: Sequence[Part]) -> str:
    total = sum(part.contribution for part in parts)
    return f"{total:.3f}" if total >= _NEGLIGIBLE else "0"


def _named(attribute: str, value: str) -> str:
    return attribute if attribute == value else f"{attribute}: {range_in_words(value)}"
