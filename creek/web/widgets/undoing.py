"""The button that takes back the change which a page has just made."""

from collections.abc import Awaitable, Callable
from functools import partial

from creek.core.wording import sentence
from creek.web.people import Right
from creek.web.shell import Visit
from creek.web.widgets.basics import button
from creek.web.widgets.notices import toast


def undo_button(
    visit: Visit, right: Right, revision: int, undone: Callable[[], Awaitable[None]]
) -> None:
    """Add a button that undoes `revision` and no other, so it takes only the right that made it."""

    async def undo() -> None:
        work = partial(visit.kb.undo, author=visit.person.name, revision=revision)
        if entry := await visit.write(right, work):
            toast(sentence(str(entry)))
            await undone()

    button("Undo", undo, icon="undo")
