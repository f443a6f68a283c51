"""The query in the address and as chips, and the page before there is one."""

from collections.abc import Sequence
from typing import NamedTuple

from starlette.datastructures import QueryParams

from creek.cases.answer.inquiry import Inquiry, Item, examples, read_item
from creek.cases.model.snapshot import Snapshot
from creek.core.markup import Markup
from creek.views.html import render
from creek.web.widgets.address import query_string
from creek.web.widgets.chips import chip, chips, item_chips


class _Example(NamedTuple):
    """A query to try, and the address that asks it."""

    findings: list[Item]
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


def query_markup(snapshot: Snapshot, inquiry: Inquiry) -> Markup:
    """Return a query as chips. Each chip's action is the name of the field that holds it."""
    shown = list(item_chips(snapshot, inquiry.findings, "findings"))
    if inquiry.text:
        shown.append(chip("words", inquiry.text, "text", "", "words"))
    shown += item_chips(snapshot, inquiry.where, "where", limits=True)
    shown += (chip("don't know", name, "unknown", name, "passed") for name in inquiry.unknown)
    return chips(*shown)


def welcome_markup(snapshot: Snapshot) -> Markup:
    """Return examples from the cases, and a key to what the box takes."""
    offered = [
        _Example(
            [read_item(snapshot, item) for item in inquiry.findings],
            inquiry.text,
            query_string(parameters_of(inquiry)),
        )
        for inquiry in examples(snapshot)
    ]
    return render(
        "ask_welcome.html", examples=offered, cases=len(snapshot.cases), base=snapshot.name
    )
