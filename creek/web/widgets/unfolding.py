"""A long list that is sent to the browser a stretch at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from nicegui import ui

from creek.web.widgets.basics import box, button

T = TypeVar("T")


def unfolding(
    items: Sequence[T], show: Callable[[T], object], classes: str = "", stretch: int = 30
) -> ui.element:
    """Add a list of the first `items`, each laid out by `show`, and a button for more."""
    shown = 0

    def unfold() -> None:
        nonlocal shown
        for item in items[shown : shown + stretch]:
            with listed, box(tag="li"):
                show(item)
        shown += stretch
        more.text, more.visible = f"Show more ({len(items) - shown:,} left)", shown < len(items)

    with box() as whole:
        listed = box(f"unfolding {classes}", "ul")
        more = button("", unfold, "quiet")
    unfold()
    return whole
