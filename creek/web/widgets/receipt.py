"""The receipt of a retain."""

from nicegui import ui

from creek.cases.retain.receipt import Receipt
from creek.core.markup import tag
from creek.core.wording import counted, sentence
from creek.web.dialect import in_page_words
from creek.web.widgets.address import case_link
from creek.web.widgets.basics import box, heading, text
from creek.web.widgets.notices import note


def receipt_view(receipt: Receipt) -> None:
    """Show what was stored and what needs a second look, with the rest folded away."""
    count = len(receipt.cases)
    title = f"{'Would retain' if receipt.dry_run else 'Retained'} {counted(count, 'case')}"
    with box("stack").props("role=status"):
        with heading(title if count else "Nothing to retain", sentence(receipt.headline)):
            if count == 1 and not receipt.dry_run:
                ui.link("Open the case", case_link(receipt.case.id))
        if warnings := receipt.warnings:
            with box("notice warn"), box("stack tight"):
                text("p", "Worth a second look", "strong")
                for warning in warnings:
                    note(warning, "")
        rows = [
            tag("tr", tag("th", topic), tag("td", in_page_words(line)))
            for topic, line in receipt.lines()
        ]
        if rows:
            whole = tag("summary", "The whole receipt"), tag("table", *rows, class_="receipt")
            ui.html(tag("details", *whole), sanitize=False)
