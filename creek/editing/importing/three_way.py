"""The three-way merge of one entry: its value here, in a text folder, and in the history.

An entry is a dict of its fields, which may be dicts in turn. `None` stands for what is absent.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from creek.cases.model.casebase import Case
from creek.cases.model.snapshot import Snapshot
from creek.semnet.model import Frozen
from creek.store.database import Database
from creek.store.digest import as_text, digest, entry_hash, records_of
from creek.store.history import stacks

Side = Literal["folder", "here"]
Finding = Literal["newer", "lacking", "conflict"]
"""Why a difference was not simply applied: it was changed here since the export; the folder
lacks it, and nobody said to remove it; or both sides changed it."""

_LISTS = ("synonyms", "references", "annotations")
"""The fields to which both sides can add without conflict."""


class Earlier(NamedTuple):
    """A value that an entry or a field once had."""

    value: Any
    replaced_by_folder: bool = False
    """Whether the revision that followed was an import of the same folder."""

    def mapped(self, function: Callable[[Any], Any]) -> Earlier:
        """Return a copy with `function` applied to the value, unless that is absent."""
        return self if self.value is None else self._replace(value=function(self.value))


@dataclass(frozen=True)
class Past:
    """The values that entries have had since a folder was exported, the oldest first."""

    values: dict[tuple[str, Any], list[Earlier]] = field(default_factory=dict)
    """By kind and key. An entry that has not changed has none."""
    base_is_known: bool = False
    """If not, the folder may be of any age, so `values` goes back to the first revision."""

    @classmethod
    def since(cls, base: str, folder: str, present: Snapshot, database: Database) -> Past:
        """Read the history back to the revision whose digest is `base`, or else to its start.

        `folder` is the key that earlier imports of this folder left in the history.
        """
        values: dict[tuple[str, Any], list[Earlier]] = defaultdict(list)
        records = records_of(present)
        total = digest(present) if base else 0
        changes, _ = stacks(database.history()[: present.revision + 1])
        while changes and as_text(total) != base:
            change = changes.pop()
            inverse = database.inverse(change.revision)
            for kind in (*records, "cases"):
                restored: dict[Any, Frozen | Case | None] = getattr(inverse, kind)
                if base and restored:
                    now = present.cases.some(restored) if kind == "cases" else records[kind]
                    for key, entry in restored.items():
                        later = values[kind, key]
                        total += entry_hash(entry)
                        total -= entry_hash(later[-1].value if later else now.get(key))
                for key, entry in restored.items():
                    values[kind, key].append(Earlier(entry, change.folder == folder))
        return cls({key: later[::-1] for key, later in values.items()}, as_text(total) == base)

    def of(self, kind: str, key: object, fields: Callable[[Any], Any]) -> list[Earlier]:
        """Return the earlier values of one entry, each as its `fields`."""
        return [earlier.mapped(fields) for earlier in self.values.get((kind, key), ())]


class FieldDifference(NamedTuple):
    """A difference that was not simply applied. An empty `path` means the whole entry."""

    finding: Finding
    path: tuple[str, ...]
    here: Any
    folder: Any


@dataclass
class Merge:
    """The merge of one entry, which collects the differences that it does not simply apply.

    >>> merge = Merge()
    >>> merge.entry({"a": 2, "b": 1}, {"a": 1, "b": 3}, [Earlier({"a": 1, "b": 1})])
    {'a': 2, 'b': 3}
    >>> merge.differences
    [FieldDifference(finding='newer', path=('a',), here=2, folder=1)]
    """

    removes_entry: bool = True
    removes_fields: bool = True
    """Whether an entry, or a field, goes because the folder dropped it."""
    prefer: Side | None = None
    """Which side wins a conflict."""
    differences: list[FieldDifference] = field(default_factory=list)

    def entry(self, here: Any, folder: Any, past: Sequence[Earlier], *, whole: bool = False) -> Any:
        """Return the merged entry.

        Where both sides have added it, it is merged field by field, unless it must stay `whole`.
        """
        if here is None or folder is None:
            return self._value(here, folder, past, ())
        past = _since_last_import(past, here, key=lambda value: value is None)
        if whole and past and past[0].value is None:
            return self._value(here, folder, past, ())
        return self._fields(here, folder, past, ())

    def _fields(
        self,
        here: dict[str, Any],
        folder: dict[str, Any],
        past: Sequence[Earlier],
        path: tuple[str, ...],
    ) -> dict[str, Any]:
        merged = {}
        for name in here | folder:
            ours, theirs = here.get(name), folder.get(name)
            if ours != theirs:
                earlier = [one._replace(value=(one.value or {}).get(name)) for one in past]
                if isinstance(ours, dict) or isinstance(theirs, dict):
                    ours = self._fields(ours or {}, theirs or {}, earlier, (*path, name)) or None
                else:
                    ours = self._value(ours, theirs, earlier, (*path, name))
            if ours is not None:
                merged[name] = ours
        return merged

    def _value(self, here: Any, folder: Any, past: Sequence[Earlier], path: tuple[str, ...]) -> Any:
        if here == folder:
            return here
        held = [earlier.value for earlier in _since_last_import(past, here)]
        may_remove = self.removes_fields if path else self.removes_entry
        finding: Finding
        if folder in held:
            finding = "newer"
        elif folder is None and not may_remove:
            finding = "lacking"
        elif not held or held[0] == here:
            return folder
        elif len(path) == 1 and path[0] in _LISTS:
            return _merged_list(here or (), folder or (), held[0] or ())
        else:
            finding = "conflict"
        self.differences.append(FieldDifference(finding, path, here, folder))
        return folder if finding == "conflict" and self.prefer == "folder" else here


def _since_last_import(
    past: Sequence[Earlier], now: Any, key: Callable[[Any], Any] = lambda value: value
) -> Sequence[Earlier]:
    """Drop what came before the folder's own last change to a value, for that is its new base."""
    following = now
    for position in reversed(range(len(past))):
        value, replaced_by_folder = past[position]
        if replaced_by_folder and key(value) != key(following):
            return past[position + 1 :]
        following = value
    return past


def _merged_list(here: Sequence[str], folder: Sequence[str], base: Sequence[str]) -> Any:
    kept = [item for item in here if item in folder or item not in base]
    added = [item for item in folder if item not in base and item not in here]
    return (*kept, *added) or None
