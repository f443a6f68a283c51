"""The query in the address and as chips; and the page before there is one."""

from collections.abc import Sequence

from starlette.datastructures import QueryParams

from creek.cases.answer.inquiry import Inquiry, examples, read_item
from creek.cases.model.snapshot import Snapshot
from creek.core.markup import Markup, tag
from creek.core.wording import counted
from creek.web.pages.ask.pieces import section
from creek.web.widgets.address import query_string
from creek.web.widgets.chips import chip, chips, item_chips
from creek.web.widgets.live import act

_FORMS = (
    ("Part of a name", "completes to a finding, or to an attribute and its values"),
    ("A number", "after an attribute's name, with a unit if you like"),
    ("10..20 or >10", "a range"),
    ("not …", "you looked, and it is absent"),
    ("… = n/a", "it cannot apply here"),
    ("…@70%", "you are not sure"),
    ("Any other words", "are matched against narratives and the names in the net"),
)


def inquiry_of(parameters: QueryParams) -> Inquiry:
    """The query that an address holds."""
    findings, where, unknown = (
        tuple(dict.fromkeys(parameters.getlist(name))) for name in ("f", "where", "unknown")
    )
    return Inquiry(findings, parameters.get("text", ""), where, unknown)


def parameters_of(inquiry: Inquiry) -> dict[str, str | Sequence[str]]:
    """The inverse of `inquiry_of`."""
    findings, text, where, unknown = vars(inquiry).values()
    return {"f": findings, "text": text, "where": where, "unknown": unknown}


def query_markup(snapshot: Snapshot, inquiry: Inquiry) -> Markup:
    """A chip's action is the name of the part that it belongs to."""
    return chips(
        *item_chips(snapshot, inquiry.findings, "findings"),
        *([chip("words", inquiry.text, "text", "", "words")] if inquiry.text else []),
        *item_chips(snapshot, inquiry.where, "where", limits=True),
        *(chip("don't know", subject, "unknown", subject, "passed") for subject in inquiry.unknown),
    )


def welcome_markup(snapshot: Snapshot) -> Markup:
    """Examples from the cases, and what the box takes."""
    size = counted(len(snapshot.cases), "past case")
    if offered := [_example(snapshot, inquiry) for inquiry in examples(snapshot)]:
        title = "Try an example"
        advice = f"Each is taken from one of the {size} in {snapshot.name}."
    else:
        title = "No confirmed cases yet"
        advice = "Answers come from the expert's net alone, until you retain some."
        offered = [tag("a", "Add cases from a file", href="/cases/add")]
    forms = (part for form, means in _FORMS for part in (tag("dt", form), tag("dd", means)))
    return tag(
        "div",
        section(title, advice, *offered),
        section("What you can type", "", tag("dl", *forms, class_="ask-forms")),
        class_="columns ask-columns",
    )


def _example(snapshot: Snapshot, inquiry: Inquiry) -> Markup:
    items = (read_item(snapshot, item) for item in inquiry.findings)
    said = (
        tag("span", tag("span", item.attribute, class_="chip-lead"), " ", item.value)
        for item in items
    )
    address = query_string(parameters_of(inquiry))
    return act("example", address, *said, inquiry.text, class_="pill ask-example")
