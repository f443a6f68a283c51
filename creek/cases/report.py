"""An answer as one printable page of HTML, which needs no other file and runs no script."""

from __future__ import annotations

import html
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from importlib import resources

from creek.cases.answer import Answer, Match
from creek.cases.records import record_of
from creek.cases.replay import saved
from creek.cases.risks import percent

_DIAGNOSES, _RISKS, _ACTIONS, _WARNINGS, _CASES, _REASONS = 5, 3, 5, 3, 4, 6
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


class _Markup(str):
    """HTML that this module made. Every other string is escaped."""


def page(answer: Answer) -> str:
    """The query, the answer, the revision and the cases' rows. `replay` reads the query back."""
    data, snapshot = saved(answer), answer._retriever.snapshot
    style = resources.files("creek.cases").joinpath("report.css").read_text(encoding="utf-8")
    title = f"Answer from {data.base}"
    stamp = (
        f"Revision {data.revision}, {len(snapshot.cases):,} cases. {data.time:%Y-%m-%d %H:%M} UTC."
    )
    limits = (" or ".join(map(str, group)) for group in answer._query.where)
    query = {"Findings": "; ".join(answer.findings), "Words": data.text, "Only": "; ".join(limits)}
    body = [
        _tag("h1", title),
        _tag("p", stamp, kind="faint"),
        *_section("Query", [(_tag("b", name), said) for name, said in query.items() if said]),
        *(_tag("p", note, kind="note") for note in answer.notes),
        *_findings(answer),
        *_advice(answer),
        *_section("Best cases", map(_case, answer.matches[:_CASES])),
        *_rows(answer),
        _tag("p", "Ask it again with: creek ask KB --replay FILE", kind="faint"),
    ]
    head = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        _tag("title", title),
        f"<style>\n{style}</style>",
    ]
    return "\n".join([*head, *body, data.element(), "</html>\n"])


def _findings(answer: Answer) -> Iterator[str]:
    shares = list(answer.diagnoses.items())[:_DIAGNOSES]
    yield from _section(
        "Likely diagnoses, as shares among recorded failures like this",
        ((label, percent(share), _bar(share)) for label, share in shares),
    )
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
        *(("•", step) for step in solution.alternatives[:_ACTIONS]),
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


def _case(match: Match) -> Sequence[str]:
    stated = [part for part in match.parts if part.kind not in ("diagnosis", "inferred")]
    reasons = [_short(f"{part.attribute}: {part.reason}") for part in stated[:_REASONS]]
    reasons += [f"and {len(stated) - _REASONS} more"] * (len(stated) > _REASONS)
    status = "" if match.status == "confirmed" else f" ({match.status})"
    words = [_tag("div", _short(match.text), kind="faint")] if match.text else []
    label = f"{match.diagnosis or ''}{status}"
    return _tag("b", match.id), f"{match.score:.2f}", label, _tag("div", "; ".join(reasons), *words)


def _rows(answer: Answer) -> Iterator[str]:
    """Whole records are long, so they are folded away, and stay out of print until opened."""
    snapshot = answer._retriever.snapshot
    for match in answer.matches:
        record = record_of(snapshot, snapshot.cases.case(snapshot.row(match.id)))
        rows = ((name, _cell(value)) for name, value in record.items())
        yield _tag("details", _tag("summary", f"Source row of {match.id}"), _table(rows))


def _cell(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name}: {', '.join(pair)}" for name, pair in value.items())
    if isinstance(value, tuple):
        return "; ".join(value)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _short(text: str) -> str:
    return text if len(text) <= 160 else textwrap.wrap(text, 160)[0] + "…"


def _bar(share: float) -> _Markup:
    return _Markup(f'<div class="bar" style="width: {16 * share:.2f}em"></div>')


def _section(heading: str, rows: Iterable[Sequence[str]]) -> list[_Markup]:
    listed = list(rows)
    return [_tag("h2", heading), _table(listed)] if listed else []


def _table(rows: Iterable[Sequence[str]]) -> _Markup:
    return _tag("table", *(_tag("tr", *(_tag("td", cell) for cell in row)) for row in rows))


def _tag(name: str, *content: str, kind: str = "") -> _Markup:
    inner = "".join(c if isinstance(c, _Markup) else html.escape(c) for c in content)
    opening = f'{name} class="{kind}"' if kind else name
    return _Markup(f"<{opening}>{inner}</{name}>")
