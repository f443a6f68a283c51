"""The history, undo and redo."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from creek.editing.editor import NotedEntry
from creek.editing.preview import Preview
from creek.store.history import Entry
from creek.web import limits
from creek.web.api.routing import Base, Editor, gives, reply
from creek.web.api.schemas import EditBody

router = APIRouter(tags=["History"])

OUTCOME = gives(Entry | NotedEntry | Preview)
"""An edit gives its entry in the history, or in a dry run its preview."""


@router.get("/history", **gives(list[Entry]))
def history(kb: Base, last: Annotated[int, Query(ge=1, le=limits.MOST_ROWS)] = 100) -> Response:
    """The latest revisions, the oldest first: who made each, when and why."""
    return reply(kb.history()[-last:])


@router.post("/undo", **OUTCOME)
def undo(kb: Base, person: Editor, options: EditBody = EditBody()) -> Response:  # noqa: B008
    """Reverse the latest change that still stands."""
    return reply(kb.edit.undo(author=person.name, **options.given()))


@router.post("/redo", **OUTCOME)
def redo(kb: Base, person: Editor, options: EditBody = EditBody()) -> Response:  # noqa: B008
    """Reverse the latest undo."""
    return reply(kb.edit.redo(author=person.name, **options.given()))
