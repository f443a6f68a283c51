"""Whether an edit conflicts with a revision that its maker has not seen."""

from __future__ import annotations

from creek.editing.change import Change
from creek.store.delta import Delta
from creek.store.history import ChangeKind, Entry

_INTAKE: tuple[ChangeKind, ...] = ("retain", "sync", "spot-check")
"""These add to the net only the values that their cases bring, which overrules nobody."""


def conflicts(change: Change, entry: Entry, inverse: Delta) -> bool:
    """Return whether both touch the same case or proposal, or both edit the knowledge.

    The knowledge counts as one thing, since inheritance and paths let any part bear on another.
    `inverse` undoes the revision of `entry`, so it has a key for all that the revision touched.
    """
    delta = change.delta
    return bool(
        delta.cases.keys() & inverse.cases.keys()
        or delta.proposals.keys() & inverse.proposals.keys()
        or (_edits_knowledge(change.kind, delta) and _edits_knowledge(entry.kind, inverse))
    )


def _edits_knowledge(kind: ChangeKind, delta: Delta) -> bool:
    net = delta.concepts, delta.types, delta.relations
    return kind not in _INTAKE and any((*net, delta.attributes, delta.settings, delta.background))
