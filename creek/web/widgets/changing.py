"""The dialog that an expert's change goes through: its fields, its preview, and applying it."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import cast

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from creek.cases.model.snapshot import Snapshot
from creek.core.errors import CreekError, StaleRevisionError
from creek.core.wording import sentence
from creek.editing.preview import Preview
from creek.store.history import Entry
from creek.web.shell import Visit
from creek.web.widgets.basics import box, button, text
from creek.web.widgets.changes import entry_line, preview_view
from creek.web.widgets.combo import Combo
from creek.web.widgets.notices import ErrorLine, toast, waiting

Make = Callable[..., Entry | Preview]
"""An edit that lacks only its `author`, `reason`, `revision` and `dry_run`."""

_ENTRIES_SHOWN = 5
"""Of the changes that others made first, the dialog lists the latest few."""

_FOCUS_FIRST = """() => [...document.querySelectorAll('.change :is(input, textarea)')]
    .find(field => field.offsetParent && !field.matches('[readonly]:not([role])'))?.focus()"""
_KEEP_OPEN = "event => event.defaultPrevented && event.stopPropagation()"
"""The Escape that closes a list of suggestions must not close the dialog too."""


class ChangeDialog:
    """A change against the revision that a page showed. Its fields go inside `fields`.

    If it conflicts with a later one, it is refused. The dialog then says what was done, keeps what
    was typed, and previews it against the new revision, to be applied again unless it is `once`.
    """

    def __init__(
        self,
        visit: Visit,
        revision: int,
        title: str,
        verb: str = "Apply",
        *,
        previews: bool = True,
        once: bool = False,
    ) -> None:
        self._visit, self._revision, self._verb = visit, revision, verb
        self._previews, self._once = previews, once
        self._typed = 0
        self.overtaken: Callable[[Snapshot], Awaitable[None]] | None = None
        """Called with the present state, inside the notice of what others did."""

        # Not inside whatever opened it, which a page may draw anew meanwhile.
        with ui.context.client.content:
            self._dialog = ui.dialog().props("no-backdrop-dismiss transition-duration=0")
        self._dialog.props["aria-label"] = title
        self._dialog.on("hide", self._dialog.delete).on("show", js_handler=_FOCUS_FIRST)
        with self._dialog, box("change", "form").props("novalidate") as form:
            text("h2", title)
            with box("stack change-body"):
                self._news = box("stack tight change-news").props("role=alert")
                self.fields = box("stack")
                self._reason = ui.input("Reason, for the history (optional)")
                self._problem = ErrorLine()
                self._outcome = box("stack").props("role=status")
            with box("cluster change-actions"):
                self._cancel = button("Cancel", self._dialog.close, "quiet")
                self._try = button("Preview").on("click", self._preview, args=[])
                self._go = button(verb, kind="primary").on("click", self._apply, args=[])
            box(tag="button").props("type=submit hidden")
        self._try.visible = previews
        self._previewed = not previews
        form.on("keydown.esc", js_handler=_KEEP_OPEN)
        form.on("submit.prevent", lambda: self._apply() if self._previewed else self._preview())

    async def decide(self, make: Make, *, preview: bool = False) -> Entry | None:
        """Stay open until the change is made or given up. With `preview`, start with that."""
        if any(
            isinstance(other, ui.dialog) and other.value for other in self._dialog.client.layout
        ):
            self._dialog.delete()  # A double click has opened it already.
            return None
        self._make = make
        for field in self.fields.descendants():
            if isinstance(field, ValueElement):
                field.on_value_change(self._forget_preview)
            elif isinstance(field, Combo):
                field.on("write", self._forget_preview).on("choose", self._forget_preview)
        if preview:
            with self._dialog:
                ui.timer(0, self._preview, once=True)
        return await self._dialog

    def _forget_preview(self) -> None:
        self._typed += 1
        self._previewed = not self._previews
        self._outcome.clear()

    async def _preview(self, *, reveal: bool = True) -> None:
        self._busy("Asking the stored cases, before and after the change")
        _reveal(self._outcome if reveal else self._news)
        typed = self._typed
        outcome = await self._visit.run(self._tried)
        # What was typed, asked for or applied since has overtaken it.
        if typed != self._typed or not self._dialog.value:
            return
        with self._outcome.clear():
            if isinstance(outcome, Preview):
                self._previewed = True
                preview_view(outcome)
                _reveal(self._outcome if reveal else self._news)
                return
        self._problem.show(outcome)
        await self._refused()

    def _tried(self) -> Preview | CreekError:
        try:
            return cast(Preview, self._make(dry_run=True, revision=self._revision))
        except CreekError as error:
            return error

    async def _apply(self) -> None:
        if not (self._cancel.enabled and self._go.visible and self._dialog.value):
            return
        self._busy("Applying")
        making = {"author": self._visit.person.name, "reason": self._reason.value.strip()}
        work = partial(self._make, revision=self._revision, **making)
        self._hold(True)
        try:
            entry = await self._visit.write("edit", work, self._problem)
        finally:
            self._hold(False)
        self._outcome.clear()
        if isinstance(entry, Entry):
            toast(sentence(str(entry)))
            self._dialog.submit(entry)
        else:
            await self._refused()

    def _busy(self, doing: str) -> None:
        self._forget_preview()
        self._problem.show(None)
        with self._outcome:
            waiting(doing)

    def _hold(self, held: bool) -> None:
        """Lock or unlock the dialog. A change under way can be neither given up nor made twice."""
        self._cancel.enabled = self._try.enabled = not held
        self._dialog.props["persistent"] = held

    async def _refused(self) -> None:
        if isinstance(self._problem.error, StaleRevisionError):
            await self._catch_up()
        else:
            _reveal(self._problem)

    async def _catch_up(self) -> None:
        kb = self._visit.kb
        if not (read := await self._visit.run(lambda: (kb.snapshot, kb.history()))):
            return
        now, history = read
        self._problem.show(None)
        with self._news.clear():
            self._say([e for e in history if self._revision < e.revision <= now.revision])
            if self.overtaken:
                await self.overtaken(now)
        if self._once:
            self._try.visible = self._go.visible = self.fields.visible = False
            self._reason.visible = False
            return
        self._revision, self._go.text = now.revision, f"{self._verb} again"
        if self._previews:
            await self._preview(reveal=False)

    def _say(self, entries: Sequence[Entry]) -> None:
        text("h3", "Nothing was changed, because someone else was first")
        for entry in entries[-_ENTRIES_SHOWN:]:
            entry_line(entry)
        if len(entries) > _ENTRIES_SHOWN:
            text("p", f"The history has {len(entries) - _ENTRIES_SHOWN:,} more before these.")
        if self._once:
            text("p", "Close this to see what the button names now.")
        else:
            text("p", f"What you entered is kept. If it still stands, press {self._verb} again.")


def _reveal(part: ui.element) -> None:
    """Scroll to it, once the browser has drawn it."""
    scroll = f"getHtmlElement({part.id})?.scrollIntoView({{block: 'nearest'}})"
    part.client.run_javascript(f"void requestAnimationFrame(() => {scroll})")
