"""The query in the address and as chips, and the page before there is one."""

from collections.abc import Sequence
from typing import NamedTuple

from starlette.datastructures import QueryParams

from creek.cases.answer.inquiry import Inquiry, Item, examples, in_plain_words, read_item
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.recognition import subject_of
from creek.core.markup import Markup, tag
from creek.core.wording import counted
from creek.views.html import render
from creek.web.widgets.address import query_string
from creek.web.widgets.chips import chip, chips, item_chips

_KEY = "The findings in italics were read from your words. Remove any that is wrong."

_MOST_UNFOLDED = 12
"""More findings than this, as a whole case has, would push the answer off the screen."""


class _Example(NamedTuple):
    """A query to try, and the address that asks it."""

    findings: list[tuple[str, str]]
    text: str
    address: str


def inquiry_of(parameters: QueryParams) -> Inquiry:
    """Return the query that an address holds."""
    findings, where, unknown = (
        tuple(dict.fromkeys(parameters.getlist(name))) for name in ("f", "where", "unknown")
    )
    return Inquiry(findings, parameters.get("text", ""), where, unknown)


def parameters_of(inquiry: Inquiry) -> dict[str, str | Sequence[str]]:
    """Return the parameters of the address that holds a query."""
    return {
        "f": inquiry.findings,
        "text": inquiry.text,
        "where": inquiry.where,
        "unknown": inquiry.unknown,
    }


def query_markup(snapshot: Snapshot, inquiry: Inquiry, recognised: Sequence[Item] = ()) -> Markup:
    """Return a query as chips. Each chip's action is the name of the field that holds it.

    A finding that was `recognised` in the words is in no field. Removing it passes it over.
    """
    shown = list(item_chips(snapshot, inquiry.findings, "findings"))
    folded = Markup()
    if len(shown) > _MOST_UNFOLDED:
        summary = tag("summary", counted(len(shown), "finding"))
        folded, shown = tag("details", summary, chips(*shown), data_key="findings"), []
    if inquiry.text:
        shown.append(chip("words", inquiry.text, "text", "", "words", edit="edit"))
    for item in recognised:
        subject = subject_of(snapshot, item.finding)
        shown.append(chip(*in_plain_words(snapshot, item), "pass", subject, "recognised"))
    shown += item_chips(snapshot, inquiry.where, "where", limits=True)
    for name in inquiry.unknown:
        shown.append(chip("don't know", snapshot.schema.title(name), "unknown", name, "passed"))
    if not (recognised or folded):
        return chips(*shown)
    key = tag("p", _KEY, class_="muted small") if recognised else ""
    return tag("div", folded, chips(*shown), key, class_="stack tight")


def welcome_markup(snapshot: Snapshot) -> Markup:
    """Return examples from the cases, and a key to what the box takes."""
    offered = [
        _Example(
            [in_plain_words(snapshot, read_item(snapshot, item)) for item in inquiry.findings],
            inquiry.text,
            query_string(parameters_of(inquiry)),
        )
        for inquiry in examples(snapshot)
    ]
    return render(
        "ask_welcome.html", examples=offered, cases=len(snapshot.cases), base=snapshot.name
    )
