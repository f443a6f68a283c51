"""`kb.edit`: each method works out a `Change` from the latest snapshot, and commits it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Unpack, cast

from creek.cases.model.snapshot import Snapshot
from creek.core.arguments import checked
from creek.editing import cases
from creek.editing.change import Change
from creek.editing.fields import (
    EditOptions,
    FieldChanges,
    Names,
    NewAttribute,
    NewConcept,
    NewRelationType,
)
from creek.editing.journal import Journal, new_entry
from creek.editing.net import adding, linking, merging, removing, renaming, setting
from creek.editing.preview import Preview, preview
from creek.store.history import Action, Entry


@dataclass(frozen=True)
class NotedEntry(Entry):
    """A history entry with the notes of its change, which the history itself does not keep."""

    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "\n".join([super().__str__(), *self.notes])


class Editor:
    """The edits of one knowledge base: `kb.edit`.

    Each edit is atomic and can be undone. It returns its entry in the history, or in a dry run a
    `Preview`. If it changes nothing, the entry's action is "none".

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

    @checked
    def apply(
        self, change: Change, *, author: str = "", reason: str = "", dry_run: bool = False
    ) -> Entry | Preview:
        """Commit a change that has been worked out already.

        Args:
            change: It is refused unless it was made against the latest revision.
            author: Who makes the change. By default it is your login name.
            reason: Why, for the history.
            dry_run: Show the effect on answers; write nothing.
        """
        return self.make(
            lambda _: change,
            author=author,
            reason=reason,
            dry_run=dry_run,
            revision=change.revision,
        )

    @checked
    def make(
        self, edit: Callable[[Snapshot], Change], /, **options: Unpack[EditOptions]
    ) -> Entry | Preview:
        """Work out a change from the latest snapshot and commit it, while other writers wait.

        Args:
            edit: A function that returns the change for a snapshot.
        """
        author, reason = options.get("author", ""), options.get("reason", "")
        dry_run = options.get("dry_run", False)
        with self._journal.rebasing(edit, options.get("revision"), dry_run) as (snapshot, change):
            if dry_run:
                return preview(snapshot, change)
            if change.delta:
                entry = self._journal.commit(change, author=author, reason=reason)
            else:
                entry = new_entry(snapshot.revision, "none", change.summary, author, reason)
        return NotedEntry(**asdict(entry), notes=change.notes) if change.notes else entry

    @checked
    def add(
        self,
        name: str,
        *,
        subclass_of: Names = (),
        value_of: str | None = None,
        **keywords: Unpack[NewConcept],
    ) -> Entry | Preview:
        """Add a concept, or a value of an attribute.

        Args:
            name: The concept's name, or the value's label.
            subclass_of: The classes that it belongs to.
            value_of: The attribute that it is a value of. It may then be a concept already.
        """
        fields, options = _split(keywords)
        return self.make(
            lambda snapshot: adding.add_concept(snapshot, name, fields, subclass_of, value_of),
            **options,
        )

    @checked
    def add_attribute(
        self, name: str, *, subclass_of: Names = (), **keywords: Unpack[NewAttribute]
    ) -> Entry | Preview:
        """Add an attribute, which is unknown in every case.

        Unless `kind` is given it is a symbol, or a number if it has a unit or intervals.

        Args:
            name: The attribute's name.
            subclass_of: The classes that it belongs to.
        """
        fields, options = _split(keywords)
        return self.make(
            lambda snapshot: adding.add_attribute(snapshot, name, fields, subclass_of), **options
        )

    @checked
    def add_relation_type(
        self, name: str, *, inverse: str | None = None, **keywords: Unpack[NewRelationType]
    ) -> Entry | Preview:
        """Add a kind of link.

        Args:
            name: Its name read forwards, such as "masks".
            inverse: Its name read backwards. If that is `name`, the type is symmetric.
        """
        fields, options = _split(keywords)
        return self.make(
            lambda snapshot: adding.add_relation_type(snapshot, name, fields, inverse), **options
        )

    @checked
    def link(
        self,
        subject: str,
        relation: str,
        object_: str,
        strength: float | None = None,
        **options: Unpack[EditOptions],
    ) -> Entry | Preview:
        """State a relation, or set the strength of one that is stated already.

        Args:
            subject: The concept that the relation starts from.
            relation: The name of a relation type, or of its inverse.
            object_: The concept that it leads to.
            strength: Above 0, and at most 1. By default it is the type's usual strength.
        """
        return self.make(
            lambda snapshot: linking.link(snapshot, subject, relation, object_, strength), **options
        )

    @checked
    def unlink(
        self, subject: str, relation: str, object_: str, **options: Unpack[EditOptions]
    ) -> Entry | Preview:
        """Remove a relation.

        Args:
            subject: The concept that the relation starts from.
            relation: The name of a relation type, or of its inverse.
            object_: The concept that it leads to.
        """
        return self.make(
            lambda snapshot: linking.unlink(snapshot, subject, relation, object_), **options
        )

    @checked
    def set(
        self,
        name: str | None = None,
        *,
        relation_type: bool = False,
        **keywords: Unpack[FieldChanges],
    ) -> Entry | Preview:
        """Set fields of a concept, an attribute, a relation type or the knowledge base.

        Lists and tables add to what is there. `None` clears a severity, a weight or a similarity.

        Args:
            name: What to change. Without it, the fields are those of the knowledge base.
            relation_type: Whether `name` means a relation type, even if a concept has it too.
        """
        fields, options = _split(keywords)
        return self.make(
            lambda snapshot: setting.set_fields(snapshot, name, fields, relation_type), **options
        )

    @checked
    def rename(
        self, name: str, new: str, *, relation_type: bool = False, **options: Unpack[EditOptions]
    ) -> Entry | Preview:
        """Rename a concept, a value, an attribute or a relation type. The cases follow.

        Args:
            name: Its present name, which stays as a synonym unless it is a relation type's.
            new: Its new name. For `ATTRIBUTE=VALUE`, the new value will do.
            relation_type: Whether `name` means a relation type, even if a concept has it too.
        """
        return self.make(
            lambda snapshot: renaming.rename(snapshot, name, new, relation_type=relation_type),
            **options,
        )

    @checked
    def merge(
        self, name: str, into: str, *, relation_type: bool = False, **options: Unpack[EditOptions]
    ) -> Entry | Preview:
        """Make two concepts, attributes or relation types one. The cases follow.

        Args:
            name: The one that goes.
            into: The one that stays. Where both say something, what it says stands.
            relation_type: Whether the names mean relation types, even if concepts have them too.
        """
        return self.make(
            lambda snapshot: merging.merge(snapshot, name, into, relation_type=relation_type),
            **options,
        )

    @checked
    def remove(
        self,
        name: str,
        *,
        cascade: bool = False,
        relation_type: bool = False,
        **options: Unpack[EditOptions],
    ) -> Entry | Preview:
        """Remove a concept, an attribute or a relation type.

        Args:
            name: What to remove.
            cascade: Also take it out of whatever uses it. Otherwise it must be unused.
            relation_type: Whether `name` means a relation type, even if a concept has it too.
        """
        return self.make(
            lambda snapshot: removing.remove(
                snapshot, name, cascade=cascade, relation_type=relation_type
            ),
            **options,
        )

    @checked
    def add_case(
        self,
        record: cases.Record,
        *,
        id: str | int | None = None,
        status: str | None = None,
        new_diagnosis: bool = False,
        **options: Unpack[EditOptions],
    ) -> Entry | Preview:
        """Add one case.

        Args:
            record: A dict of attributes and values, or a list of `ATTRIBUTE=VALUE` items.
            id: The case's id. By default it is a free number.
            status: "open", "confirmed", "corrected" or "failed". By default a case with a
                diagnosis is confirmed, and one without is open.
            new_diagnosis: Accept a new diagnosis that looks like a misspelling of a known one.
        """
        return self.make(
            lambda snapshot: cases.add_case(
                snapshot, record, id=id, status=status, new_diagnosis=new_diagnosis
            ),
            **options,
        )

    @checked
    def correct_case(
        self,
        id: str | int,
        record: cases.Record = (),
        *,
        status: str | None = None,
        new_diagnosis: bool = False,
        **options: Unpack[EditOptions],
    ) -> Entry | Preview:
        """Set some cells of a case, or its status.

        Args:
            id: The case's id.
            record: The cells to set, as for `add_case`. `None` or "?" makes one unknown.
            status: Its new status. By default a first diagnosis marks the case confirmed, and
                another diagnosis marks it corrected.
            new_diagnosis: Accept a new diagnosis that looks like a misspelling of a known one.
        """
        return self.make(
            lambda snapshot: cases.correct_case(
                snapshot, str(id), record, status=status, new_diagnosis=new_diagnosis
            ),
            **options,
        )

    @checked
    def diagnose(
        self,
        ids: Names,
        diagnosis: str,
        *,
        new_diagnosis: bool = False,
        spot_check: bool = False,
        **options: Unpack[EditOptions],
    ) -> Entry | Preview:
        """Confirm one diagnosis for cases that lack one, as one change.

        Args:
            ids: The cases, such as a suggestion's `ids`. One with another diagnosis is refused.
            diagnosis: What they all had.
            new_diagnosis: Accept a new diagnosis that looks like a misspelling of a known one.
            spot_check: They are one of a backlog's `spot_checks`, and count toward its estimate.
        """
        from creek.editing.diagnosing import diagnose

        listed = [ids] if isinstance(ids, str) else list(ids)
        return self.make(
            lambda snapshot: diagnose(
                snapshot, listed, diagnosis, new_diagnosis=new_diagnosis, spot_check=spot_check
            ),
            **options,
        )

    @checked
    def remove_cases(self, *ids: str, **options: Unpack[EditOptions]) -> Entry | Preview:
        """Remove cases. The values that only they had stay in the net.

        Args:
            ids: The ids of the cases.
        """
        return self.make(lambda snapshot: cases.remove_cases(snapshot, *ids), **options)

    @checked
    def dismiss_flags(self, *ids: str, **options: Unpack[EditOptions]) -> Entry | Preview:
        """Keep the audit from listing cases as wrong diagnoses or outliers, until they change.

        Args:
            ids: The ids of the cases that you have checked and found right.
        """
        return self.make(lambda snapshot: cases.dismiss_flags(snapshot, *ids), **options)

    @checked
    def undo(self, **options: Unpack[EditOptions]) -> Entry | Preview:
        """Reverse the latest change that still stands."""
        return self._reverse("undo", **options)

    @checked
    def redo(self, **options: Unpack[EditOptions]) -> Entry | Preview:
        """Reverse the latest undo."""
        return self._reverse("redo", **options)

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


def _split(keywords: Mapping[str, Any]) -> tuple[dict[str, Any], EditOptions]:
    """Separate the fields that an edit sets from the options that every edit takes."""
    fields = dict(keywords)
    options = {name: fields.pop(name) for name in EditOptions.__annotations__ if name in fields}
    return fields, cast(EditOptions, options)
