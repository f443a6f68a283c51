"""An answer as one printable page of HTML, which needs no other file and runs no script."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from importlib import resources

from creek.cases.answer.answer import Answer, Match
from creek.cases.answer.replay import saved
from creek.cases.consult.risks import percent
from creek.cases.model.attributes import Schema
from creek.cases.model.records import record_of, spell_field
from creek.core.markup import Markup, tag
from creek.core.wording import first_lines

_DIAGNOSES, _RISKS, _ACTIONS, _WARNINGS, _CASES, _REASONS = 5, 3, 5, 3, 3, 6
_NAME = 40
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def page(answer: Answer) -> str:
    """The query, the answer, the revision and the cases' rows. `replay` reads the query back."""
    data, snapshot = saved(answer), answer._retriever.snapshot
    style = resources.files("creek.views").joinpath("report.css").read_text(encoding="utf-8")
    title = f"Answer from {data.base}"
    stamp = (
        f"Revision {data.revision}, {len(snapshot.cases):,} cases. {data.time:%Y-%m-%d %H:%M} UTC."
    )
    limits = (" or ".join(map(str, group)) for group in answer._query.where)
    query = {"Findings": "; ".join(answer.findings), "Words": data.text, "Only": "; ".join(limits)}
    body = [
        tag("h1", title),
        tag("p", stamp, class_="faint"),
        *_section("Query", [(tag("b", name), said) for name, said in query.items() if said]),
        *(tag("p", note, class_="note") for note in answer.notes),
        *_findings(answer),
        *_advice(answer),
        *_section("Best cases", (_case(m, snapshot.schema) for m in answer.matches[:_CASES])),
        *_rows(answer),
        tag("p", "Ask it again with: creek ask KB --replay FILE", class_="faint"),
    ]
    head = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        tag("title", title),
        f"<style>\n{style}</style>",
    ]
    return "\n".join([*head, *body, data.element(), "</html>\n"])


def _findings(answer: Answer) -> Iterator[str]:
    shares = list(answer.diagnoses.items())[:_DIAGNOSES]
    yield from _section(
        "Likely diagnoses, as shares among recorded failures like this",
        ((label, percent(share), _bar(share)) for label, share in shares),
    )
    if answer.tally:
        yield tag("p", answer.tally)
    yield from _section(
        "Less likely, but grave",
        (
            (risk.diagnosis, f"{percent(risk.share)}, severity {risk.severity:g}", risk.check)
            for risk in answer.risks[:_RISKS]
        ),
    )
    yield from _section("What came next", ([str(sequel)] for sequel in answer.sequels[:_RISKS]))


def _advice(answer: Answer) -> Iterator[str]:
    solution = answer.solution
    marked = [
        *((f"{number}.", step) for number, step in enumerate(solution.in_order, 1)),
        *(
            ("?" if step.kind == "unclear" else "•", step)
            for step in solution.alternatives[:_ACTIONS]
        ),
        *(("dropped", step) for step in solution.dropped),
        *(("beware", step) for step in solution.warnings[:_WARNINGS]),
    ]
    yield from _section(
        "What to do" + (f", if it is {solution.diagnosis}" if solution.diagnosis else ""),
        ((mark, _short(s.step), s.reason, s.case or "from the net") for mark, s in marked),
    )
    yield from _section(
        "What to check next",
        ((q.subject, q.test or "", "; ".join(map(str, q.replies[:2]))) for q in answer.questions),
    )


def _case(match: Match, schema: Schema) -> Sequence[str]:
    parts = (part for part in match.parts if part.attribute not in schema.private)
    stated = [part for part in parts if part.kind not in ("diagnosis", "inferred")]
    reasons = first_lines([_short(f"{p.attribute}: {p.reason}") for p in stated], _REASONS)
    status = "" if match.status == "confirmed" else f" ({match.status})"
    quotable = match.text and not any(narrative.private for narrative in schema.texts)
    words = [tag("div", _short(match.text), class_="faint")] if quotable else []
    label = f"{match.diagnosis or ''}{status}"
    return tag("b", match.id), f"{match.score:.2f}", label, tag("div", "; ".join(reasons), *words)


def _rows(answer: Answer) -> Iterator[str]:
    """Whole records are long, so they are folded away, and stay out of print until opened.

    A report is passed around, so it holds no private column.
    """
    snapshot = answer._retriever.snapshot
    private = snapshot.schema.private
    for match in answer.matches:
        record = record_of(snapshot, snapshot.cases.case(snapshot.row(match.id)))
        rows = ((name, spell_field(value)) for name, value in record.items() if name not in private)
        yield tag("details", tag("summary", f"Source row of {match.id}"), _table(rows))


def _short(text: str) -> str:
    return text if len(text) <= 160 else textwrap.wrap(text, 160)[0] + "…"


def _bar(share: float) -> Markup:
    return tag("div", class_="bar", style=f"width: {16 * share:.2f}em")


def _section(heading: str, rows: Iterable[Sequence[str]]) -> list[Markup]:
    listed = list(rows)
    return [tag("h2", heading), _table(listed)] if listed else []


def _table(rows: Iterable[Sequence[str]]) -> Markup:
    return tag("table", *(tag("tr", *map(_data, row)) for row in rows))


def _data(cell: str) -> Markup:
    """A name is not broken at its hyphens."""
    return tag("td", cell, class_="name" if len(cell) <= _NAME else None)
