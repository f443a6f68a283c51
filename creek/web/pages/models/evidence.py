"""The findings that are set in a network, as the page's address holds them."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from starlette.datastructures import QueryParams

from creek.cases.answer.inquiry import Inquiry, read_item
from creek.cases.model.snapshot import Snapshot
from creek.core.errors import CreekError
from creek.core.markup import Markup
from creek.web.widgets.chips import chip, chips, item_chips


@dataclass(frozen=True)
class Evidence:
    """A later finding about a variable takes the place of one that it contradicts."""

    states: Mapping[str, str] = field(default_factory=dict)
    """By the network's own names."""
    typed: tuple[str, ...] = ()
    """Findings as `ask` takes them that name no one state, such as a denial or a range."""

    @classmethod
    def of(cls, given: QueryParams) -> Evidence:
        """Return the evidence that an address holds."""
        states = dict(zip(given.getlist("variable"), given.getlist("state"), strict=False))
        return cls(states, tuple(dict.fromkeys(given.getlist("f"))))

    def parameters(self) -> dict[str, Sequence[str]]:
        """Return the parameters of the address that holds it."""
        return {"variable": [*self.states], "state": [*self.states.values()], "f": self.typed}

    def setting(self, snapshot: Snapshot, variable: str, state: str) -> Evidence:
        """Add a variable's state."""
        typed = tuple(item for item in self.typed if _attribute_of(snapshot, item) != variable)
        return Evidence({**self.states, variable: state}, typed)

    def stating(
        self, snapshot: Snapshot, item: str, states: Mapping[str, Mapping[str, float]]
    ) -> Evidence:
        """Add a finding from the box. One that names one of the network's `states` sets that."""
        read = read_item(snapshot, item)
        if read.value in states.get(read.attribute, ()):
            return self.setting(snapshot, read.attribute, read.value)
        typed = Inquiry(self.typed).stating(snapshot, item).findings
        return Evidence(self.without_variable(read.attribute).states, typed)

    def without_variable(self, variable: str) -> Evidence:
        """Clear a variable's state."""
        return Evidence({v: state for v, state in self.states.items() if v != variable}, self.typed)

    def without_item(self, item: str) -> Evidence:
        """Remove a typed finding."""
        return Evidence(self.states, tuple(other for other in self.typed if other != item))

    def markup(self, snapshot: Snapshot) -> Markup:
        """Return the chips, whose actions are "variable" and "item"."""
        stated = (chip(name, state, "variable", name) for name, state in self.states.items())
        return chips(*stated, *item_chips(snapshot, self.typed, "item"))


def _attribute_of(snapshot: Snapshot, item: str) -> str:
    """Return the attribute that a finding is about; empty if it no longer parses."""
    with contextlib.suppress(CreekError):
        return read_item(snapshot, item).attribute
    return ""
