"""The history, and the buttons that undo and redo."""

from functools import partial
from typing import Literal

from creek.store.history import Entry, next_to
from creek.web.pages.net.page_state import PageState
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.changes import entry_line
from creek.web.widgets.changing import ChangeDialog
from creek.web.widgets.unfolding import unfolding

Reversal = Literal["undo", "redo"]
_REVERSALS: tuple[Reversal, ...] = ("undo", "redo")


class Reversals:
    """The Undo and Redo buttons. Each names its change, and is bound to the revision shown."""

    def __init__(self, desk: PageState) -> None:
        self._desk, self._row = desk, box("cluster net-reversals")
        self._drawn: int | None = None

    async def draw(self) -> None:
        """Draw the buttons that have something to reverse."""
        desk, revision = self._desk, self._desk.snapshot.revision
        if revision == self._drawn or not desk.visit.may("edit"):
            return
        self._drawn = revision
        with self._row.clear():
            for action in _REVERSALS:
                if entry := next_to(action, desk.history):
                    reverse = partial(self._reverse, action, entry, revision)
                    with button("", reverse, icon=action), box("net-reversal"):
                        text("span", _naming(action, entry), "strong")
                        text("span", entry.summary, "clipped muted")

    async def _reverse(self, action: Reversal, entry: Entry, revision: int) -> None:
        desk, verb = self._desk, action.capitalize()
        dialog = ChangeDialog(desk.visit, revision, _naming(action, entry), verb, once=True)
        with dialog.fields:
            entry_line(entry)
        await desk.change(dialog, getattr(desk.edit, action), preview=True)


def _naming(action: Reversal, entry: Entry) -> str:
    whose = f"{entry.author}'s" if entry.author else "the"
    return f"{action.capitalize()} {whose} change"


class History:
    """The History tab, which lists every revision, the latest first."""

    def __init__(self, desk: PageState) -> None:
        self._desk = desk
        with box("panel stack"):
            heading("History", "Undoing a change adds a line here. Nothing is ever erased.")
            self._list = box()

    async def draw(self) -> None:
        """Draw the history up to the revision that is shown."""
        with self._list.clear():
            unfolding(self._desk.history[::-1], _revision, "net-rows", 50)


def _revision(entry: Entry) -> None:
    text("span", f"{entry.revision:,}", "net-revision muted")
    with box("grow"):
        entry_line(entry)
    if entry.time:
        text("span", f"{entry.time[:16].replace('T', ' ')} UTC", "net-count muted small")
