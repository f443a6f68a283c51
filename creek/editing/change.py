"""A change: one edit of a knowledge base, worked out against one revision."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from creek.cases.casebase import Case
from creek.cases.snapshot import Snapshot
from creek.store.delta import Delta


@dataclass(frozen=True)
class Change:
    """It is applied whole or not at all, and only to the revision that it was made against."""

    summary: str
    delta: Delta
    revision: int

    @classmethod
    def of(
        cls, summary: str, old: Snapshot, new: Snapshot, cases: Mapping[str, Case | None] = {}
    ) -> Change:
        """The change that gives `old` the net, attributes and settings of `new`, and sets `cases`."""
        return cls(summary, Delta.between(old, new, cases), old.revision)

    def outcome(self, before: Snapshot) -> tuple[Snapshot, Delta]:
        """The next snapshot, learned anew where the change calls for it; and the whole delta."""
        from creek.cases.learn import keep_current

        after = replace(self.delta.apply(before), revision=before.revision + 1)
        if self.delta.learned or (learned := keep_current(after, before)) is after.learned:
            return after, self.delta
        return replace(after, learned=learned), self.delta.with_learned(learned)
