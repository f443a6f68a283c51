"""Text boxes that complete: one for findings and limits, and one for a cell of a case."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass

from nicegui import events, ui

from creek.cases.answer.completion import complete, spellings
from creek.cases.model.attributes import Attribute
from creek.core.errors import CreekError
from creek.core.wording import range_in_words
from creek.views.terminal import clipped
from creek.warehouse.cells import means_not_applicable
from creek.web.dialect import in_page_words
from creek.web.shell import Visit
from creek.web.widgets.notices import toast

_PAUSE = 0.04
"""Choices are sought once no key has come for so many seconds."""
_ECHOED = 80
"""So many characters of the words typed are repeated in the offer to search for them."""
_DROPPED = '"{}" was not added, since it is no whole finding. Type it again, and choose one.'
_ROLES = {"diagnosis": "Diagnosis", "solution": "Repair", "outcome": "Outcome"}

Taker = Callable[[str], Awaitable[object]]


@dataclass(frozen=True)
class Choice:
    """A line of the list. Enter takes the first line unasked only if it is `sure`."""

    item: str
    label: str
    lead: str = ""
    hint: str = ""
    kind: str = "finding"
    sure: bool = False


class Combo(ui.element, component="combo.js"):
    """A box with a list. `find` gives the choices for what was typed, and a note above them."""

    def __init__(
        self, visit: Visit, label: str, find: Callable[[str], tuple[list[Choice], str]]
    ) -> None:
        super().__init__()
        self.visit, self.value, self._find = visit, "", find
        self.props.update(name=f"combo-{self.id}", label=label, initial="")
        self.on("write", self._written)

    def focus(self) -> None:
        """Take the keyboard."""
        self.run_method("focus")

    async def _written(self, event: events.GenericEventArguments) -> None:
        typed = self.value = str(event.args)
        await asyncio.sleep(_PAUSE)
        if typed == self.value and (found := await self.visit.run(lambda: self._find(typed))):
            self.run_method("offer", typed, [*map(asdict, found[0])], found[1])


class FindingBox(Combo):
    """Hands each finding, or each limit, to `take`; and any other words to `say`, if given."""

    def __init__(
        self,
        visit: Visit,
        label: str,
        placeholder: str,
        take: Taker,
        say: Taker | None = None,
        *,
        limits: bool = False,
    ) -> None:
        super().__init__(visit, label, self._choices)
        self._take, self._say, self._limits, self._turn = take, say, limits, asyncio.Lock()
        self.props["placeholder"] = placeholder
        self.on("choose", lambda event: self._chosen(*map(str, event.args)))
        self.on("enter", lambda event: self._entered(str(event.args)))
        self.on("dropped", lambda event: toast(CreekError(_DROPPED.format(event.args))))

    async def begin(self, typed: str) -> None:
        """Put the start of a finding in the box, and list the ways to end it."""
        self.run_method("begin", typed)

    def _choices(self, typed: str) -> tuple[list[Choice], str]:
        snapshot = self.visit.kb.snapshot
        found, title = complete(snapshot, typed, limits=self._limits), snapshot.schema.title
        choices = [
            Choice(o.item, range_in_words(o.value), title(o.attribute), o.hint, o.kind, o.sure)
            if o.kind == "finding"
            else Choice(o.item, f"{title(o.item[:-1])} = …", "", o.hint, o.kind, o.sure)
            for o in found.options
        ]
        is_prose = found.is_prose and self._say is not None
        guesses = not is_prose and not all(choice.sure for choice in choices)
        note = in_page_words(found.problem) or ("Did you mean:" if guesses else "")
        if self._say and typed.strip():
            words = f"“{clipped(typed, _ECHOED)}”"
            search = Choice(typed, words, "Search for", "", "words", is_prose)
            choices.insert(0 if is_prose else len(choices), search)
        return choices, note if note or choices else "Nothing is called that."

    async def _chosen(self, kind: str, item: str) -> None:
        async with self._turn:
            await self._hand_over(kind, item)

    async def _entered(self, typed: str) -> None:
        async with self._turn:
            choices, _ = await self.visit.run(lambda: self._choices(typed)) or ([], "")
            if not (choices and choices[0].sure):
                self.run_method("giveBack", typed)
            elif choices[0].kind == "start":
                self.run_method("giveBack", choices[0].item)
            else:
                await self._hand_over(choices[0].kind, choices[0].item)

    async def _hand_over(self, kind: str, item: str) -> None:
        await (self._say if kind == "words" and self._say else self._take)(item)


class CellField(Combo):
    """A labelled field for one attribute of a case. A new value is a choice of its own."""

    def __init__(self, visit: Visit, attribute: Attribute, value: str = "") -> None:
        label = f"{attribute.title} ({attribute.unit})" if attribute.unit else attribute.title
        if role := _ROLES.get(attribute.role):
            label = role if role.casefold() == label.casefold() else f"{role}: {label}"
        super().__init__(visit, label, self._choices)
        self.attribute, self.given, self.value = attribute, value, value
        is_long = attribute.traits.is_free_text or attribute.traits.is_many_valued
        self.props.update(field=True, long=is_long, initial=value)
        self.props["placeholder"] = "Separate with ;" if attribute.traits.is_many_valued else ""
        if is_long:
            self.classes("wide")
        self._chosen: str | None = None
        self.on("choose", lambda event: self._choose(str(event.args[1])))

    @property
    def is_changed(self) -> bool:
        """Whether it holds other than it was given."""
        return self.value != self.given

    @property
    def is_chosen(self) -> bool:
        """Whether what it holds was chosen from the list."""
        return self.value == self._chosen

    def suggest(self, value: str) -> None:
        """Hold this value, unless the user has typed or chosen one."""
        if not (self.is_changed or self.is_chosen or value == self.value):
            self.run_method("replace", self.value, value)
            self.given = self.value = value

    def completions(self, typed: str) -> list[str]:
        """Return the known values that `typed` only begins. There are none if it is whole."""
        choices, _ = self._choices(typed)
        return [choice.item for choice in choices if choice.sure]

    def _choose(self, value: str) -> None:
        self.value = self._chosen = value

    def _choices(self, typed: str) -> tuple[list[Choice], str]:
        """List the known values. After the start of one, Enter takes it; a new one comes last."""
        snapshot = self.visit.kb.snapshot
        if (attribute := snapshot.schema.attributes.get(self.attribute.id)) is None:
            return [], ""
        is_list = attribute.traits.is_many_valued
        last = (typed.rpartition(";")[2] if is_list else typed).strip()
        is_new = (is_list or attribute.traits.is_symbolic) and not (
            last in ("", "?") or means_not_applicable(last) or snapshot.label(attribute, last)
        )
        choices = [Choice(s, s, sure=is_new) for s in spellings(snapshot, attribute, typed)]
        if is_new and (choices or not is_list):
            choices.append(Choice(typed, f"“{clipped(last, _ECHOED)}”", "New value", kind="new"))
        return choices, ""
