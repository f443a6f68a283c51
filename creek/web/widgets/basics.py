"""Headings, tabs, empty states, folds, bars and buttons."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Literal

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from creek.core import wording


def text(tag: str, content: str, classes: str = "") -> TextElement:
    """Add an HTML element that holds plain text."""
    return TextElement(tag=tag, text=content).classes(classes)


def box(classes: str = "", tag: str = "div") -> ui.element:
    """Add a container, to be filled in a `with` block."""
    return ui.element(tag).classes(classes)


def heading(title: str, hint: str = "", level: int = 2) -> ui.element:
    """Add a heading and a line of explanation. Its buttons go in a `with` block."""
    with box("heading") as row, box("heading-words"):
        text(f"h{level}", title)
        if hint:
            text("p", hint, "muted")
    return row


def page_links(label: str, pages: Mapping[str, str], current: str) -> ui.element:
    """Add navigation links to `pages`, which maps each path to its name."""
    with box(tag="nav").props(f"aria-label={label}") as links:
        for path, name in pages.items():
            link = ui.link(name, path)
            if path == current:
                link.props("aria-current=page")
    return links


def fold(summary: str, *, is_open: bool = False) -> ui.element:
    """Add a disclosure element, whose content stays folded away under `summary`."""
    with box(tag="details").props("open" if is_open else "") as details:
        text("summary", summary)
    return details


def empty(title: str, advice: str) -> ui.element:
    """Add an empty state, which says what to do next."""
    with box("empty") as state:
        text("p", title, "empty-title")
        text("p", advice, "muted")
    return state


def percent(share: float) -> str:
    """Format a share as an answer does, but allow 0% and 100%: a count can be certain.

    >>> [*map(percent, (0, 0.001, 0.25, 0.999, 1))]
    ['0%', '0.1%', '25%', '>99%', '100%']
    """
    return f"{share:.0%}" if round(share, 9) in (0, 1) else wording.percent(share)


def bar(label: str, share: float, figure: str | None = None) -> ui.element:
    """Add a labelled bar for a share of 1. The figure is a percentage unless one is given."""
    with box("bar") as row:
        text("span", label, "bar-label")
        text("span", percent(share) if figure is None else figure, "bar-figure")
        with box("bar-track"):
            box("bar-fill").style(f"width: {min(max(share, 0), 1):.1%}")
    return row


def button(
    label: str,
    on_click: Callable[[], object] | None = None,
    kind: Literal["primary", "plain", "quiet", "danger"] = "plain",
    icon: str | None = None,
) -> ui.button:
    """Add a button. A view has at most one that is primary."""
    handler = None if on_click is None else one_at_a_time(on_click)
    return ui.button(label, on_click=handler, color=None, icon=icon).classes(f"button-{kind}")


def one_at_a_time(action: Callable[[], object]) -> Callable[[], Awaitable[None]]:
    """Return a handler that ignores the presses that come while `action` is still at work."""
    at_work = asyncio.Lock()

    async def handle() -> None:
        if not at_work.locked():
            async with at_work:
                if inspect.iscoroutine(rest := action()):
                    await rest

    return handle
