"""One case: read it, ask with it, edit it, set its status or remove it."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from nicegui import ui

from creek.cases.model.attributes import Attribute
from creek.cases.model.casebase import TEACHING
from creek.core.errors import StaleRevisionError
from creek.core.wording import sentence
from creek.editing.cases import differences
from creek.editing.preview import Preview
from creek.store.history import Entry
from creek.warehouse.column import spell
from creek.web.pages.cases.record import VERDICT, record_markup
from creek.web.pages.cases.sheet import STATUS_COLOURS
from creek.web.shell import Visit, page
from creek.web.widgets.address import previous_address, query_string
from creek.web.widgets.basics import box, button, empty, heading, text
from creek.web.widgets.changing import ChangeDialog
from creek.web.widgets.combo import CellField
from creek.web.widgets.new_diagnosis import NewDiagnosisBox, refuse_unfinished
from creek.web.widgets.notices import ErrorLine
from creek.web.widgets.undoing import undo_button

_UNDOABLE = "Undo on the Net page brings it back."


@page("/cases/case", "Case")
async def case(visit: Visit) -> None:
    """Show one case. Its id is a query parameter, since it may hold any character."""
    previous = previous_address()
    grid = previous if previous.startswith("/cases?") else "/cases"
    ui.link("← All cases", grid).classes("small cases-back no-print")
    await _Record(visit, visit.query.get("id", "")).load()


class _Record:
    """A case on the page. Every change is made against `snapshot`, the one that is shown."""

    def __init__(self, visit: Visit, id_: str) -> None:
        self.visit, self.id, self.is_writing = visit, id_, False
        self.head = box("cases-record").props("tabindex=-1")
        self.problem, self.new_diagnosis, self.body = ErrorLine(), NewDiagnosisBox(), box("stack")

    async def load(self) -> None:
        def read() -> bool:
            self.snapshot = snapshot = self.visit.kb.snapshot
            self.case = snapshot.cases.case(snapshot.row(self.id))
            return True

        if await self.visit.run(read, self.problem):
            self.revision = self.snapshot.revision
            self.show()

    async def reload(self) -> None:
        """Load the case again, and give the heading the focus of the control that goes."""
        self.new_diagnosis.follow(None)
        await self.load()
        self.head.run_method("focus")

    def cell(self, attribute: Attribute) -> str:
        return spell(attribute.kind, self.case.cells.get(attribute.id))

    def title(self) -> ui.element:
        status = self.case.standing.status
        with self.head.clear(), box("cluster") as row:
            text("h1", f"Case {self.case.id}", "cases-title")
            text("span", status, f"tag {STATUS_COLOURS[status]}")
            box("grow")
        return row

    def show(self) -> None:
        with self.title():
            asking = f"/ask?{query_string({'case': self.case.id})}"
            ui.link("Ask with this case", asking).classes("pill no-print")
            if self.visit.may("edit"):
                self._actions()
        with self.body.clear():
            ui.html(record_markup(self.snapshot.schema, self.case), sanitize=False)
            self.visit.explain_missing("edit")

    def _actions(self) -> None:
        status, diagnosis = self.case.standing.status, self.snapshot.schema.diagnosis
        if status not in TEACHING and (diagnosis is None or self.cell(diagnosis)):
            button("Confirm", lambda: self.correct(status="confirmed"))
        if status != "failed":
            button("Mark as failed", lambda: self.correct(status="failed"))
        button("Remove", self.remove, "danger")
        button("Edit", self.edit, "primary")

    def edit(self) -> None:
        schema = self.snapshot.schema
        self.fields: dict[str, CellField] = {}
        with self.title():
            button("Cancel", self.reload)
            button("Save", None, "primary").props("type=submit form=case-form")
        with (
            self.body.clear(),
            box("panel stack", "form").props("id=case-form data-guarded") as form,
        ):
            form.on("submit.prevent", self.save, args=[])
            hint = "An empty field is unknown. Write n/a for what cannot apply."
            heading("Edit the case", hint)
            self.form = box("fields")
            for attribute in sorted(
                schema.ordered, key=lambda a: (a.role not in VERDICT, a.kind == "text")
            ):
                if attribute.role != "detail":
                    self._add_field(attribute)
            if details := {a.id: a.name for a in schema.with_role("detail")}:
                picker = ui.select(details, label="Edit a detail too", with_input=True)
                picker.classes("cases-narrow").on_value_change(lambda: self._pick(picker.value))
            self.reason = ui.input("Reason, for the history (optional)").classes("cases-narrow")
        next(iter(self.fields.values())).focus()

    def _pick(self, detail: str | None) -> None:
        if detail:
            self._add_field(self.snapshot.schema[detail])
            self.fields[detail].focus()

    def _add_field(self, attribute: Attribute) -> None:
        if attribute.id not in self.fields:
            with self.form:
                self.fields[attribute.id] = CellField(self.visit, attribute, self.cell(attribute))

    async def save(self) -> None:
        """Write only the changed cells, so that a second try keeps another person's changes."""
        if changed := {f.attribute.name: f.value for f in self.fields.values() if f.is_changed}:
            is_new = self.new_diagnosis.vouches_for(changed.values())
            typed = () if is_new else tuple(self.fields.values())
            await self.correct(
                typed, record=changed, reason=self.reason.value, new_diagnosis=is_new
            )
        else:
            await self.reload()

    async def remove(self) -> None:
        title, verb = f"Remove case {self.case.id}", "Remove the case"
        dialog = ChangeDialog(self.visit, self.revision, title, verb, previews=False)
        with dialog.fields:
            text("p", _UNDOABLE, "muted")
        if await dialog.decide(partial(self.visit.kb.edit.remove_cases, self.case.id)):
            self.head.clear()
            with self.body.clear():
                empty(f"Case {self.case.id} is removed", _UNDOABLE)

    async def correct(self, typed: Iterable[CellField] = (), **change: Any) -> None:
        """Make a correction. If it is refused as stale, show what changed and allow a repeat."""
        if self.is_writing:
            return
        change |= {"author": self.visit.person.name, "revision": self.revision}

        def work() -> Entry | Preview:
            refuse_unfinished(typed)
            return self.visit.kb.edit.correct_case(self.case.id, **change)

        self.is_writing = True
        try:
            entry = await self.visit.write("edit", work, self.problem)
        finally:
            self.is_writing = False
        self.new_diagnosis.follow(self.problem.error)
        if isinstance(entry, Entry):
            await self.reload()
            self._show_receipt(entry)
            return
        if isinstance(self.problem.error, StaleRevisionError):
            await self._catch_up()
        ui.run_javascript("scrollTo(0, 0)")  # The refusal is at the top.

    def _show_receipt(self, entry: Entry) -> None:
        with self.body, box("notice no-print").props("role=status") as receipt:
            text("span", sentence(str(entry)), "grow")
            if entry.action != "none":
                undo_button(self.visit, "edit", entry.revision, self.reload)
        receipt.move(target_index=0)

    async def _catch_up(self) -> None:
        now = await self.visit.run(lambda: self.visit.kb.snapshot) or self.snapshot
        stored = now.cases.get(self.case.id)
        changes = differences(now, self.case, stored) if stored else ["it was removed"]
        told = (
            f"Since you opened this case: {'; '.join(changes)}."
            if changes
            else "This case has not changed."
        )
        self.problem.text += f"\n\n{told} Repeat your change to make it all the same."
        self.revision = now.revision
