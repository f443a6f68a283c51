"""Every edit, as a method. Each is a pure function from a snapshot to a `Change`, then `apply`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypedDict, Unpack

from creek.editing import cases
from creek.editing.change import Change
from creek.editing.journal import Journal, signed
from creek.editing.net import adding, linking, merging, removing, renaming, setting
from creek.editing.preview import Preview, preview
from creek.store.history import Action, Entry


class EditOptions(TypedDict, total=False):
    """What every edit takes, beside its own arguments."""

    author: str
    reason: str
    dry_run: bool
    revision: int | None


@dataclass(frozen=True)
class NotedEntry(Entry):
    """An entry, with the notes of its change. The history does not keep those."""

    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "\n".join([super().__str__(), *self.notes])


class Editor:
    """The edits of one knowledge base: `kb.edit`. Each also takes the keywords of `EditOptions`.

    >>> import creek
    >>> kb = creek.init()
    >>> for name in "rust", "leak":
    ...     entry = kb.edit.add(name)
    >>> print(kb.edit.link("leak", "caused-by", "rust", 0.7, reason="seen at the weld"))
    revision 3: linked rust causes leak (0.7)
    >>> print(kb.edit.undo())
    revision 4: undid: linked rust causes leak (0.7)
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def apply(
        self, change: Change, *, author: str = "", reason: str = "", dry_run: bool = False
    ) -> Entry | Preview:
        """Make a change, or preview it. If it changes nothing, the entry's action is "none"."""
        return self.make(
            lambda _: change,
            author=author,
            reason=reason,
            dry_run=dry_run,
            revision=change.revision,
        )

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
        with self._journal.editing(revision, dry_run) as snapshot:
            change = edit(snapshot, *arguments, **options)
            if dry_run:
                return preview(snapshot, change)
            if change.delta:
                entry = self._journal.commit(change, author=author, reason=reason)
            else:
                entry = signed(snapshot.revision, "none", change.summary, author, reason)
        return NotedEntry(**vars(entry), notes=change.notes) if change.notes else entry

    def add(self, name: str, **options: Any) -> Entry | Preview:
        """Add a concept, with a concept's fields, `subclass_of` and `value_of`."""
        return self.make(adding.add_concept, name, **options)

    def add_attribute(self, name: str, **options: Any) -> Entry | Preview:
        """Add an attribute, with the fields that `set` takes."""
        return self.make(adding.add_attribute, name, **options)

    def add_relation_type(self, name: str, **options: Any) -> Entry | Preview:
        """Add a kind of link, with its `inverse`, `family`, `strength` and `description`."""
        return self.make(adding.add_relation_type, name, **options)

    def link(
        self,
        subject: str,
        relation: str,
        object_: str,
        strength: float | None = None,
        **making: Unpack[EditOptions],
    ) -> Entry | Preview:
        """State a relation, or set its strength."""
        return self.make(linking.link, subject, relation, object_, strength, **making)

    def unlink(
        self, subject: str, relation: str, object_: str, **making: Unpack[EditOptions]
    ) -> Entry | Preview:
        """Remove a relation."""
        return self.make(linking.unlink, subject, relation, object_, **making)

    def set(self, name: str | None = None, **options: Any) -> Entry | Preview:
        """Set fields of a concept, an attribute or a relation type; or of the knowledge base."""
        return self.make(setting.set_fields, name, **options)

    def rename(self, name: str, new: str, **options: Any) -> Entry | Preview:
        """Rename a concept, a value, an attribute or a relation type."""
        return self.make(renaming.rename, name, new, **options)

    def merge(self, name: str, into: str, **options: Any) -> Entry | Preview:
        """Make two concepts, attributes or relation types one."""
        return self.make(merging.merge, name, into, **options)

    def remove(self, name: str, **options: Any) -> Entry | Preview:
        """Remove a concept, an attribute or a relation type; if it is in use, with `cascade`."""
        return self.make(removing.remove, name, **options)

    def add_case(self, record: cases.Record, **options: Any) -> Entry | Preview:
        """Add a case, with its `id` and `status`; `new_diagnosis` is as for `retain`."""
        return self.make(cases.add_case, record, **options)

    def correct_case(self, id: str, record: cases.Record = (), **options: Any) -> Entry | Preview:
        """Set some cells of a case, or its `status`; `new_diagnosis` is as for `retain`."""
        return self.make(cases.correct_case, id, record, **options)

    def remove_cases(self, *ids: str, **making: Unpack[EditOptions]) -> Entry | Preview:
        """Remove cases."""
        return self.make(cases.remove_cases, *ids, **making)

    def undo(self, **making: Unpack[EditOptions]) -> Entry | Preview:
        """Reverse the latest change that still stands."""
        return self._reverse("undo", **making)

    def redo(self, **making: Unpack[EditOptions]) -> Entry | Preview:
        """Reverse the latest undo."""
        return self._reverse("redo", **making)

    def _reverse(
        self,
        action: Action,
        author: str = "",
        reason: str = "",
        dry_run: bool = False,
        revision: int | None = None,
    ) -> Entry | Preview:
        if not dry_run:
            return self._journal.reverse(action, author=author, reason=reason, revision=revision)
        with self._journal.editing(revision, dry_run) as snapshot:
            change = self._journal.reversal(action, snapshot)
            return preview(snapshot, replace(change, summary=f"{action}: {change.summary}"))
