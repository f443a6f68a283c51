"""A concept's frame: what it is, its own and inherited links, and the ways to change them."""

from collections.abc import Callable
from functools import partial

from creek.cases.model.attributes import Attribute
from creek.core.wording import counted
from creek.inspection.show import CountedFrame, ValueCount
from creek.semnet.frames import Slot
from creek.semnet.model import Relation
from creek.semnet.net import Net
from creek.warehouse.column import spell
from creek.web.pages.net import forms, settings
from creek.web.pages.net.page_state import PageState, concept_link
from creek.web.pages.net.verdicts import arcs, verdict_tag
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.unfolding import unfolding


def title(desk: PageState, shown: CountedFrame) -> None:
    """Draw a concept's name and description, with the edits that apply to it as a whole."""
    with box("heading"):
        with box("heading-words"):
            text("h2", shown.name, "net-title").props("tabindex=-1")
            with box("muted", "p"):
                _what(desk, shown)
        if desk.visit.may("edit"):
            button("Settings", partial(settings.settings, desk, shown.name))
            button("Rename", partial(forms.rename, desk, shown.name))
            button("Merge", partial(forms.merge, desk, shown.name))
            button("Remove", partial(forms.remove, desk, shown.name), "danger")
    facts = {
        "Also called": ", ".join(shown.synonyms),
        "References": "; ".join(shown.references),
        "Severity": "" if shown.severity is None else f"{shown.severity:g}",
    }
    if shown.description or any(facts.values()):
        with box("stack tight"):
            if shown.description:
                text("p", shown.description, "prose")
            said = (f"{label}: {fact}" for label, fact in facts.items() if fact)
            text("p", " · ".join(said), "muted small")


def _what(desk: PageState, shown: CountedFrame) -> None:
    if binding := desk.snapshot.schema.bindings.get(desk.snapshot.identity(shown.name)):
        text("span", "A value of ")
        concept_link(binding.attribute.name)
        value = _spelt(*binding)
        if not shown.name.endswith(value):
            text("span", f": {value}")
    else:
        text("span", f"Attribute: {shown.about}" if shown.about else "Concept")
    if shown.cases is not None:
        text("span", f" · in {counted(shown.cases, 'case')}")


def _spelt(attribute: Attribute, label: str) -> str:
    """Return an interval in words, and a symbol as it is."""
    if label not in attribute.intervals:
        return label
    low, high = (spell(attribute.kind, end) for end in attribute.intervals[label])
    return ", ".join(f"{word} {end}" for word, end in (("from", low), ("below", high)) if end)


def frame(desk: PageState, shown: CountedFrame) -> None:
    """Draw the panels below the graph."""
    attribute = desk.snapshot.get_attribute(shown.name)
    for conflict in shown.conflicts:
        text("p", f"Conflict: it {conflict}. State the right one here.", "notice warn")
    if attribute and attribute.role == "detail":
        note = "A detail is kept with its case, and takes no part in matching."
        text("p", f"{note} Settings can give it the role of a finding.", "notice")
        return
    if attribute and attribute.kind != "text":
        _values(desk, attribute, shown)
    with box("net-pair"):
        _own(desk, shown)
        _inherited(shown)
    if desk.report and (checks := desk.report.about(shown.name)):
        with box("panel stack"):
            heading("What the cases say", level=3)
            arcs(desk, checks)


def _own(desk: PageState, shown: CountedFrame) -> None:
    def row(slot: Slot) -> None:
        _slot(slot)
        if desk.report and (verdict := desk.report.verdict_on(_relation(desk.snapshot.net, slot))):
            verdict_tag(verdict, brief=True)
        if desk.visit.may("edit"):
            ends = slot.origin, slot.relation, slot.value
            _icon(
                "edit",
                "Change the strength",
                slot,
                partial(forms.strength, desk, *ends, slot.strength),
            )
            _icon("link_off", "Unlink", slot, partial(forms.unlink, desk, *ends))

    with box("panel stack", "section").props("aria-label='Own links'"):
        with heading("Own links", level=3):
            if desk.visit.may("edit"):
                button("Add a subclass", partial(forms.add_concept, desk, shown.name), "quiet")
                button("Add a link", partial(forms.link, desk, shown.name), "primary")
        if own := [slot for slot in shown.slots if not slot.inherited]:
            unfolding(own, row, "net-rows")
        else:
            text("p", "None yet. Link it to its class, its causes or its effects.", "muted")


def _relation(net: Net, slot: Slot) -> Relation:
    stated = net.relation(net.find(slot.origin).id, slot.relation, net.find(slot.value).id)
    return net.relations[stated.key]


def _inherited(shown: CountedFrame) -> None:
    with box("panel stack", "section").props("aria-label='Inherited links'"):
        heading("Inherited links", "To change one, open the concept that it comes from.", 3)
        if inherited := [slot for slot in shown.slots if slot.inherited]:
            unfolding(inherited, _slot, "net-rows", 15)
        else:
            text("p", "None.", "muted")


def _slot(slot: Slot) -> None:
    text("span", slot.relation, "net-relation muted")
    with box("grow"):
        concept_link(slot.value)
        if slot.inherited:
            with box("muted small"):
                text("span", "from ")
                concept_link(slot.origin)
        if slot.source != "expert":
            text("div", f"learned by a {slot.source}", "muted small")
    text("span", f"{slot.strength:.2f}")


def _icon(icon: str, doing: str, slot: Slot, act: Callable[[], object]) -> None:
    about = {"aria-label": f"{doing}: {slot.relation} {slot.value}", "title": doing}
    button("", act, "quiet", icon).classes("net-icon").props.update(about)


def _values(desk: PageState, attribute: Attribute, shown: CountedFrame) -> None:
    snapshot = desk.snapshot  # Later rows are drawn on request, when the page may have moved on.

    def row(use: ValueCount) -> None:
        with box("grow"):
            concept_link(use.concept, use.attribute)
        if use.concept not in (use.value, f"{use.attribute}={use.value}"):
            binding = snapshot.schema.bindings[snapshot.identity(use.concept)]
            text("span", _spelt(*binding), "muted")
        text("span", counted(use.cases, "case"), "net-count")

    ordered = attribute.traits.is_ordered
    with box("panel stack", "section").props("aria-label=Values"):
        with heading("Named intervals" if ordered else "Values", level=3):
            if desk.visit.may("edit") and ordered:
                button("Set intervals", partial(settings.intervals, desk, attribute))
            elif desk.visit.may("edit"):
                if attribute.kind == "symbol":
                    button(
                        "Set a similarity", partial(settings.similarity, desk, attribute), "quiet"
                    )
                button("Add a value", partial(forms.add_value, desk, attribute.name))
        if shown.values:
            unfolding(shown.values, row, "net-rows", 12)
        elif ordered:
            text("p", "None yet. A named interval is a concept, and can be linked.", "muted")
        table = attribute.similarities
        if pairs := [(a, b, share) for a in table for b, share in table[a].items() if a < b]:
            text("h4", "Similarities that override what is learned")
            unfolding(
                pairs, lambda pair: text("span", "{} and {}: {:g}".format(*pair)), "net-rows", 12
            )
