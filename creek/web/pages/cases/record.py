"""A case's record as HTML, for reading."""

from collections.abc import Sequence

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.casebase import Case
from creek.core.markup import Markup, tag
from creek.core.wording import counted
from creek.warehouse.column import spell

VERDICT = ("diagnosis", "solution", "outcome")


def record_markup(schema: Schema, case: Case) -> Markup:
    """Return a case's conclusion and narratives beside its findings, with details folded away."""
    recorded = [a for a in schema.ordered if a.id in case.cells]
    texts = (a for a in schema.texts if a.id in case.cells)
    story = [
        _panel("Which case", _cells(case, [a for a in schema.shown if a.id in case.cells])),
        _panel(
            "What it turned out to be", _cells(case, [a for a in recorded if a.role in VERDICT])
        ),
        *(_panel(a.title, tag("p", case.cells[a.id], class_="prose")) for a in texts),
    ]
    findings = [_panel("Findings", _cells(case, [a for a in recorded if a.is_matched]))]
    sides = (tag("div", *side, class_="stack") for side in (story, findings) if any(side))
    details = [a for a in recorded if a.role == "detail"]
    summary = tag("summary", f"{counted(len(details), 'detail')}, not used in matching")
    rest = tag("details", summary, _cells(case, details), class_="panel") if details else ""
    return tag("div", tag("div", *sides, class_="columns"), rest, class_="stack")


def _panel(title: str, content: Markup) -> Markup:
    return tag("section", tag("h2", title), content, class_="panel stack") if content else content


def _cells(case: Case, attributes: Sequence[Attribute]) -> Markup:
    pairs = ((tag("dt", a.title, title=a.name), tag("dd", _value(case, a))) for a in attributes)
    parts = [part for pair in pairs for part in pair]
    return tag("dl", *parts, class_="cases-cells") if parts else Markup()


def _value(case: Case, attribute: Attribute) -> str:
    cell = case.cells[attribute.id]
    if isinstance(cell, tuple) and len(cell) > 1:
        return tag("ol" if attribute.role == "solution" else "ul", *(tag("li", m) for m in cell))
    spelt = spell(attribute.kind, cell)
    return f"{spelt} {attribute.unit}" if attribute.unit and isinstance(cell, float) else spelt
