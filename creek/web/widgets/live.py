"""A part of a page that is made as markup, off the event loop, and whose buttons call back."""

from collections.abc import Awaitable, Callable, Mapping

from nicegui import events, ui

from creek.core.markup import Markup, tag


def act(name: str, value: str, *children: object, **attributes: object) -> Markup:
    """Return a button that gives `value` to the action of this name."""
    return tag("button", *children, type="button", data_act=name, data_value=value, **attributes)


class Live(ui.element, component="live.js"):
    """One element, however much it shows: a whole answer is a single small message."""

    def __init__(self, actions: Mapping[str, Callable[[str], Awaitable[object]]]) -> None:
        super().__init__()
        self._actions = actions
        self.show()
        self.on("act", self._act)

    def show(self, *markup: Markup) -> None:
        """Replace what is shown."""
        self.props["markup"] = "".join(markup)

    async def _act(self, event: events.GenericEventArguments) -> None:
        name, value = event.args
        await self._actions[name](str(value))
