"""Confirm and retain: the query, with what it turned out to be, becomes a case."""

from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import ui

from creek.cases.answer.answer import Answer
from creek.cases.answer.confirming import CaseDraft, draft, repair_for
from creek.cases.model.attributes import Attribute
from creek.cases.retain.receipt import Receipt
from creek.core.choices import Role
from creek.web.shell import Visit
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.combo import CellField
from creek.web.widgets.new_diagnosis import NewDiagnosisBox, refuse_unfinished
from creek.web.widgets.notices import ErrorLine
from creek.web.widgets.receipt import receipt_view
from creek.web.widgets.undoing import undo_button

# These stand in where a knowledge base has no such attribute yet. Retaining then adds one.
_NARRATIVE = Attribute(id="@narrative", name="What happened", kind="text")
_REPAIR = Attribute(id="@repair", name="Repair", kind="sequence", role="solution")

_NO_QUERY = "What you typed here is kept. Ask about the failure above, and then retain it."

_Asked = tuple[tuple[str, ...], str]


def _asked(answer: Answer) -> _Asked:
    """Return a query's findings and words. Its draft would not do, since a retain can change it."""
    return answer.findings, draft(answer).text


class Retaining:
    """A form that `opener` unfolds. It follows the query, and gives way to the receipt."""

    def __init__(
        self, visit: Visit, opener: ui.button, retained: Callable[[], Awaitable[None]]
    ) -> None:
        self.visit, self.opener, self.retained = visit, opener, retained
        self.answer: Answer | None = None
        self.fields: list[CellField] = []
        self.stored: list[_Asked] = []
        self.is_saving = False
        self.space = (
            box("panel stack no-print ask-retaining").props("tabindex=-1").set_visibility(False)
        )
        opener.on_click(self.open)

    async def follow(self, answer: Answer | None) -> None:
        """Take up a new answer. What has been retained is not offered again."""
        self.answer = answer
        drafted = draft(answer) if answer else None
        is_new = answer is None or _asked(answer) not in self.stored
        self.opener.enabled = bool(drafted) and is_new
        is_touched = any(field.is_changed or field.is_chosen for field in self.fields)
        if is_touched or (self.fields and self.opener.enabled):
            await self._suggest(drafted)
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
        self.fields[0].focus()
        await self._suggest(draft(self.answer))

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
                self.fields += [
                    CellField(self.visit, a) for a in schema.with_role("solution") or [_REPAIR]
                ]
                self.narrative = CellField(
                    self.visit, next(iter(schema.texts), _NARRATIVE), draft(answer).text
                )
                self.fields.append(self.narrative)
            self.no_query = text("p", _NO_QUERY, "notice")
            self.recognised = text("p", "", "notice")
            self.left_out = text("p", "", "notice warn")
            self.problem = ErrorLine()
            self.new_diagnosis = NewDiagnosisBox()
            with box("cluster"):
                self.submit = button("Retain the case", None, "primary").props("type=submit")
                button("Cancel", self._cancel, "quiet")

    async def _suggest(self, drafted: CaseDraft | None) -> None:
        """Fill from the answer the fields that the user has not touched."""
        self.submit.enabled, self.no_query.visible = bool(drafted), not drafted
        drafted = drafted or CaseDraft({}, ())
        self._show_left_out(drafted)
        self.narrative.suggest(drafted.text)
        leader = next(iter(self.answer.diagnoses), "") if self.answer else ""
        for field in self._with_role("diagnosis"):
            field.suggest(leader)
        await self._suggest_repair()

    def _with_role(self, role: Role) -> list[CellField]:
        return [field for field in self.fields if field.attribute.role == role]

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
        answer = self.answer
        diagnosis = next((field.value for field in self._with_role("diagnosis")), None)
        steps = await self.visit.run(
            lambda: repair_for(answer, diagnosis) if answer else {}, latest="repair"
        )
        if steps is not None:
            for field in self._with_role("solution"):
                field.suggest("; ".join(steps.get(field.attribute.name, ())))

    async def save(self) -> None:
        """Store it once, however often the button is pressed."""
        if self.is_saving or self.answer is None or not self.fields:
            return
        drafted, asked = draft(self.answer), _asked(self.answer)
        self.is_saving = True
        try:
            receipt = await self.visit.write("retain", self._retaining(drafted), self.problem)
        finally:
            self.is_saving = False
        self.new_diagnosis.follow(self.problem.error)
        if receipt:
            self.stored.append(asked)
            self.fields = []
            with self.space.clear().set_visibility(True):
                receipt_view(receipt)
                if receipt.cases:
                    with box("cluster"):
                        undone = partial(self._undone, asked)
                        undo_button(self.visit, "retain", receipt.revision, undone)
                self.space.run_method("focus")
                await self.retained()

    def _retaining(self, drafted: CaseDraft) -> Callable[[], Receipt]:
        """Return the call that stores the draft with what the fields hold now."""
        fields, record = self.fields, dict(drafted.record)
        record.pop(self.narrative.attribute.name, None)  # The field has the last word.
        written = {f.attribute.id: f.value for f in fields if f.value.strip()}
        is_new = self.new_diagnosis.vouches_for(written.values())
        words, repair = written.pop(_NARRATIVE.id, None), written.pop(_REPAIR.id, None)
        record |= {f.attribute.name: f.value for f in fields if f.attribute.id in written}

        def retain() -> Receipt:
            if not is_new:
                refuse_unfinished(fields)
            author = self.visit.person.name
            return self.visit.kb.retain(
                record, text=words, repair=repair, new_diagnosis=is_new, author=author
            )

        return retain

    async def _undone(self, asked: _Asked) -> None:
        self.stored.remove(asked)
        await self.retained()
