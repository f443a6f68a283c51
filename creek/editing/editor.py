"""Every edit, as a method. Each is a pure function from a snapshot to a `Change`, then `apply`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypedDict

from creek.editing import merging, renaming
from creek.editing.change import Change
from creek.editing.journal import Journal, signed
from creek.editing.preview import Preview, preview
from creek.store.history import Entry


class Making(TypedDict, total=False):
    """What every edit takes, beside its own arguments."""

    author: str
    reason: str
    dry_run: bool
    revision: int | None


class Editor:
    """The edits of one knowledge base: `kb.edit`."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def apply(
        self, change: Change, *, author: str = "", reason: str = "", dry_run: bool = False
    ) -> Entry | Preview:
        """Make a change, or preview it. If it changes nothing, the entry's action is "none"."""
        snapshot = self._journal.at(change.revision)
        if dry_run:
            return preview(snapshot, change)
        if not change.delta:
            return signed(snapshot.revision, "none", change.summary, author, reason)
        return self._journal.commit(change, author=author, reason=reason)

    def make(
        self,
        edit: Callable[..., Change],
        /,
        *arguments: Any,
        author: str = "",
        reason: str = "",
        dry_run: bool = False,
        revision: int | None = None,
        **options: Any,
    ) -> Entry | Preview:
        """`apply` what `edit` makes of the snapshot at `revision`, or of the one last seen."""
        change = edit(self._journal.at(revision), *arguments, **options)
        return self.apply(change, author=author, reason=reason, dry_run=dry_run)

    def rename(self, name: str, new: str, **options: Any) -> Entry | Preview:
        """Rename a concept, a value, an attribute or a relation type."""
        return self.make(renaming.rename, name, new, **options)

    def merge(self, name: str, into: str, **options: Any) -> Entry | Preview:
        """Make two concepts, attributes or relation types one."""
        return self.make(merging.merge, name, into, **options)
