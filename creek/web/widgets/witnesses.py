"""The cases behind a rule or a proposal."""

from collections.abc import Sequence

from creek.cases.model.snapshot import Snapshot
from creek.core.markup import Markup, tag
from creek.editing.accepting import cited_cases
from creek.web.widgets.address import case_link

_NARRATIVE_CHARACTERS = 400
"""Enough of a narrative to recognise the failure by."""


def witnesses(snapshot: Snapshot, ids: Sequence[str]) -> Markup:
    """Return a list of these cases, each with its link, diagnosis and narrative's opening."""
    cases = (
        tag(
            "li",
            tag("a", case.id, href=case_link(case.id)),
            tag("span", f" {case.diagnosis}", class_="strong"),
            tag("p", case.text[:_NARRATIVE_CHARACTERS], class_="muted") if case.text else "",
        )
        for case in cited_cases(snapshot, ids)
    )
    return tag("ul", *cases, class_="unfolding witnesses small")
