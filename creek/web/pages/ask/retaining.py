"""Confirm and retain: the query, with what it turned out to be, becomes a case."""

from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import ui

from creek.cases.answer.answer import Answer
from creek.cases.answer.confirming import CaseDraft, draft, repair_for
from creek.cases.model.attributes import Attribute
from creek.web.shell import Visit
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.combo import CellField
from creek.web.widgets.new_diagnosis import NewDiagnosisBox
from creek.web.widgets.notices import ErrorLine
from creek.web.widgets.receipt import receipt_view


class Retaining:
    """A form that `opener` unfolds. It follows the query, and gives way to the receipt."""

    def __init__(
        self, visit: Visit, opener: ui.button, retained: Callable[[], Awaitable[None]]
    ) -> None:
        self.visit, self.opener, self.retained = visit, opener, retained
        self.answer: Answer | None = None
        self.fields: list[CellField] = []
        self.stored: list[CaseDraft] = []
        self.is_saving = False
        self.space = (
            box("panel stack no-print ask-retaining").props("tabindex=-1").set_visibility(False)
        )
        opener.on_click(self.open)

    def follow(self, answer: Answer | None) -> None:
        """Take up a new answer. What has been retained is not offered again."""
        self.answer = answer
        drafted = draft(answer) if answer else None
        is_new = drafted not in self.stored
        self.opener.enabled = bool(drafted) and is_new
        if drafted and self.fields and is_new:
            self._show_left_out(drafted)
        elif is_new or self.fields:
            self.close()

    def close(self) -> None:
        """Fold the form, or the receipt, away."""
        self.fields = []
        self.space.clear().set_visibility(False)

    def _cancel(self) -> None:
        ui.run_javascript(f"getHtmlElement({self.opener.id}).focus()")
        self.close()

    async def open(self) -> None:
        """Start from the leading diagnosis and its repair."""
        if self.answer is None or self.fields:
            return
        with self.space.clear().set_visibility(True):
            if not self.visit.may("retain"):
                self.visit.explain_missing("retain")
                return
            self._form(self.answer)
        self._show_left_out(draft(self.answer))
        self.fields[0].focus()
        await self._suggest_repair()

    def _form(self, answer: Answer) -> None:
        seen = self.visit.kb.journal.seen
        schema, id_column = seen.schema, seen.settings.id_column
        hint = "Say what it turned out to be, and what was done."
        if schema.diagnosis:
            hint += " With no diagnosis it is kept as an open case."
        with box("stack", "form").on("submit.prevent", self.save, args=[]):
            heading("Confirm and retain", hint)
            with box("fields"):
                if schema.diagnosis:
                    leader = next(iter(answer.diagnoses), "")
                    self.fields.append(CellField(self.visit, schema.diagnosis, leader))
                    self.fields[0].on("choose", self._suggest_repair, args=[])
                    self.fields[0].on("write", self._suggest_repair, args=[])
                self.fields += [CellField(self.visit, a) for a in schema.with_role("outcome")]
                self.fields.append(CellField(self.visit, Attribute(id=id_column, name=id_column)))
                self.fields[-1].props["placeholder"] = "Leave empty to have it numbered"
                self.fields += [CellField(self.visit, a) for a in schema.with_role("solution")]
            self.recognised = text("p", "", "notice")
            self.left_out = text("p", "", "notice warn")
            self.problem = ErrorLine()
            self.new_diagnosis = NewDiagnosisBox()
            with box("cluster"):
                button("Retain the case", None, "primary").props("type=submit")
                button("Cancel", self._cancel, "quiet")

    def _show_left_out(self, drafted: CaseDraft) -> None:
        self.recognised.visible = bool(drafted.recognised)
        self.recognised.text = (
            f"Read from your words, and kept unless you remove it: {'; '.join(drafted.recognised)}."
        )
        self.left_out.visible = bool(drafted.left_out)
        self.left_out.text = (
            f"A case cannot hold this, so it is left out: {'; '.join(drafted.left_out)}."
        )

    async def _suggest_repair(self) -> None:
        """The repair follows the diagnosis, until the user has written their own."""
        if (answer := self.answer) is None:
            return
        named = (field.value for field in self.fields if field.attribute.role == "diagnosis")
        diagnosis = next(named, None)
        steps = await self.visit.run(lambda: repair_for(answer, diagnosis), latest="repair")
        for field in self.fields:
            if steps is not None and field.attribute.role == "solution" and not field.is_changed:
                field.give("; ".join(steps.get(field.attribute.name, ())))

    async def save(self) -> None:
        """Store it once, however often the button is pressed."""
        if self.is_saving or self.answer is None or not self.fields:
            return
        drafted, kb, author = draft(self.answer), self.visit.kb, self.visit.person.name
        written = {f.attribute.name: f.value for f in self.fields if f.value.strip()}
        is_new = self.new_diagnosis.vouches_for(written.values())
        retain = partial(kb.retain, drafted.record | written, new_diagnosis=is_new, author=author)
        self.is_saving = True
        try:
            receipt = await self.visit.write("retain", retain, self.problem)
        finally:
            self.is_saving = False
        self.new_diagnosis.follow(self.problem.error)
        if receipt:
            self.stored.append(drafted)
            self.fields = []
            with self.space.clear().set_visibility(True):
                receipt_view(receipt)
                self.space.run_method("focus")
                await self.retained()
