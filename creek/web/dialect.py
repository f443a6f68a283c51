"""The library's options and operations as the pages name them: by the labels of their controls."""

from collections.abc import Collection
from dataclasses import replace

from creek.core.errors import CreekError
from creek.core.messages import Dialect, Operation, Option, worded

CONTROLS = {
    "attribute": "Attribute",
    "base": "Fewest cases",
    "bins": "Bins for numbers",
    "asset": "Asset",
    "cases": "Bring in its cases too",
    "cost": "Cost",
    "date": "Date",
    "day_first": "Dates",
    "decimal": "Decimal mark",
    "decision": "Conclude",
    "diagnosis": "Diagnosis",
    "encoding": "Encoding",
    "exclude": "Exclude",
    "exposure": "Exposure",
    "findings": "Findings",
    "folds": "Folds",
    "header_row": "Header row",
    "id": "Id",
    "levels": "Levels",
    "max_classes": "Most classes",
    "max_length": "Most conditions",
    "new_diagnosis": "New diagnosis",
    "outcome": "Outcome",
    "parent": "Parent",
    "period": "Period",
    "prefer": "Where both changed one thing",
    "remove": "Remove",
    "repeats": "All new",
    "replace": "Replace",
    "sample": "Most queries",
    "separator": "Separator",
    "sheet": "Sheet",
    "solution": "Solution",
    "support": "Fewest cases",
    "text": "Narrative",
    "where": "Limit the search",
    "words": "Words",
}
"""The label of each keyword argument's control. A remedy that names any other is left out."""

CHOICES: dict[str, dict[object, str]] = {
    "day_first": {True: "Day first", False: "Month first"},
    "decimal": {".": "Point", ",": "Comma"},
    "prefer": {"folder": "Take the folder's", "here": "Keep the one here"},
}
"""The labels of the values, for the controls that offer a choice."""

PLACES = {
    "edit.link": "the Net page",
    "edit.set": "“Settings”",
    "encode": "“Match by meaning”, under “Settings” on the Net page",
    "proposals.reject": "“Reject”",
    "proposals.reopen": "“Reopen”",
    "undo": "“Undo”",
}
"""The page or the button that does each operation."""


def in_page_words(message: str | CreekError, labels: Collection[str] | None = None) -> str:
    """Word an error or a note for a page. Given its controls' `labels`, name no other control.

    >>> from creek.core.messages import Note, Phrase
    >>> in_page_words(Note("row 9 is empty.", Phrase("{Pass} {}.", Option("header_row", 3))))
    'row 9 is empty. Use “Header row” = 3.'
    """
    dialect = PAGES if labels is None else _with_only(labels)
    return message.worded(dialect) if isinstance(message, CreekError) else worded(message, dialect)


def _with_only(labels: Collection[str]) -> Dialect:
    """Return the dialect of a page with these controls. A label may go on to explain itself."""
    present = {name for name, own in CONTROLS.items() if any(x.startswith(own) for x in labels)}
    return replace(PAGES, option=lambda one: _control(one) if one.name in present else None)


def _control(option: Option) -> str | None:
    if option.name not in CONTROLS:
        return None
    label = f"“{CONTROLS[option.name]}”"
    if option.value is not None and option.name in CHOICES:
        return f"{label} = {CHOICES[option.name][option.value]}"
    match option.value:
        case None | True:
            return label
        case False:
            return f"{label} unticked"
        case list() as items:
            return f"{label} = {', '.join(map(str, items))}"
    return f"{label} = {option.value}"


def _place(operation: Operation) -> str | None:
    return PLACES.get(operation.path)


PAGES = Dialect(_control, _place, verb="use")
