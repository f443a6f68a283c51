"""The cases of an answer. Each unfolds to the query beside it, with the reasons for its score."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from creek.cases.answer.answer import Answer, Match
from creek.cases.retrieve.signals.base import Part
from creek.core.markup import Markup, tag
from creek.core.wording import counted
from creek.views.explanation_graphs import bridges
from creek.web.pages.ask.pieces import first_few, graph, listed, muted, section
from creek.web.widgets.address import case_link
from creek.web.widgets.live import act

_MARKED, _RIVALS, _NARRATIVE = 4, 3, 700
_WORD = re.compile(r"[^\W\d_]{4}")
"""A value with no such word, as "24" or "YES", says nothing without its attribute."""
_VERDICTS = {
    "matched": ("=", "good"),
    "similar": ("≈", "accent"),
    "path": ("→", "accent"),
    "text": ("≈", "accent"),
    "different": ("≠", "bad"),
    "unknown": ("?", ""),
    "unseen": ("?", ""),
}


def matches_markup(answer: Answer, has_more: bool) -> Markup:
    """The best first."""
    cases = listed([_case(match) for match in answer.matches], "ask-cases")
    more = act("more", "", "More cases", class_="pill quiet") if has_more else Markup()
    hint = "Open one to see it beside your query."
    return section("Best cases", hint, cases, more, name="ask-matches")


def rivals_markup(answer: Answer) -> Markup:
    """The best case for each other diagnosis."""
    rivals = [
        tag(
            "li",
            tag("span", label, class_="strong"),
            " ",
            tag("a", match.id, href=case_link(match.id), class_="small"),
            muted(f" scores {match.score:.2f}"),
            _marks(match),
            class_="ask-rival",
        )
        for label, match in answer.rivals.items()
    ]
    hint = "The best case for each other diagnosis."
    return section("Rivals", hint, first_few(rivals, _RIVALS, "rivals"), name="ask-rivals")


def _case(match: Match) -> Markup:
    status = "" if match.status == "confirmed" else tag("span", match.status, class_="tag warn")
    named = tag("span", match.diagnosis or f"Case {match.id}", class_="strong")
    title = tag("span", named, " ", muted(match.diagnosis and match.id))
    gist = textwrap.shorten(match.text[:_NARRATIVE], 200, placeholder="…")
    summary = tag(
        "summary",
        tag("span", f"{match.score:.2f}", class_="ask-score"),
        tag("span", title, " ", status),
        _marks(match),
        tag("span", gist, class_="muted small clipped ask-gist") if gist else "",
    )
    return tag("li", tag("details", summary, _unfolded(match), data_key=f"case {match.id}"))


def _marks(match: Match) -> Markup:
    """What the case has for each stated finding; of many, the differences."""
    own = [part for part in match.parts if part.kind in _VERDICTS]
    marks, same = [], sum(part.kind == "matched" for part in own)
    if same > (1 if len(own) > _MARKED else 2):
        marks.append(
            tag("span", f"= {'all ' * (same == len(own))}{same} findings", class_="tag good")
        )
        own = [part for part in own if part.kind != "matched"]
    marks += map(_mark, own[:_MARKED])
    if len(own) > _MARKED:
        marks.append(muted(f"and {len(own) - _MARKED} more"))
    return tag("span", *marks, class_="ask-marks")


def _mark(part: Part) -> Markup:
    sign, colour = _VERDICTS[part.kind]
    words = part.stated if part.kind == "matched" else part.stored or part.attribute
    if part.kind == "text":
        words = ", ".join([word for word in words.split(", ") if len(word) > 2][:3])
        if not words:
            return Markup()
    elif not _WORD.search(words) and words != part.attribute:
        words = f"{part.attribute} {words}"
    tip = f"{part.attribute}: {part.reason}"
    return tag("span", f"{sign} {words}", class_=f"tag clipped {colour}", title=tip)


def _unfolded(match: Match) -> Markup:
    head = (tag("th", name) for name in ("Attribute", "Your query", "This case", "Why"))
    table = tag(
        "table",
        tag("thead", tag("tr", *head, tag("th", "Adds", class_="number"))),
        tag("tbody", *_rows(match.parts)),
        class_="table small",
    )
    narrative = match.text[:_NARRATIVE] + "…" * (len(match.text) > _NARRATIVE)
    facts = {"Repair": " → ".join(match.solution), "Outcome": match.outcome, "Narrative": narrative}
    told = [
        tag(e, w) for name, said in facts.items() if said for e, w in (("dt", name), ("dd", said))
    ]
    return tag(
        "div",
        tag("div", table, class_="scrolls"),
        graph(bridges(match)),
        tag("dl", *told, class_="ask-forms small") if told else "",
        tag("a", "See the whole case", href=case_link(match.id), class_="small no-print"),
        class_="stack ask-unfolded",
    )


def _rows(parts: Sequence[Part]) -> Iterator[Markup]:
    """What was inferred shares one row, so that the rows still add up to the score."""
    for part in parts:
        if part.kind in _VERDICTS:
            plain = part.kind == "matched" and part.reason == part.stated
            why = tag("span", "same", class_="tag good") if plain else part.reason
            yield _row([part], part.attribute, part.stated, part.stored, why)
        elif part.kind != "inferred":
            yield _row([part], part.attribute, "", part.stored, part.reason)
    if inferred := [part for part in parts if part.kind == "inferred"]:
        others = counted(len(inferred), "other finding")
        yield _row(inferred, others, "", "", "not stated, but expected from yours")


def _row(parts: Sequence[Part], name: str, stated: str, stored: str, why: str) -> Markup:
    adds = tag("td", f"{sum(part.contribution for part in parts):.3f}", class_="number")
    cells = tag("td", name, class_="muted"), tag("td", stated), tag("td", stored), tag("td", why)
    return tag("tr", *cells, adds)
