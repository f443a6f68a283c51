"""Linking two concepts, setting a link's strength, and unlinking."""

from __future__ import annotations

from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Operation, Phrase
from creek.editing import checks
from creek.editing.change import Change
from creek.editing.net import cascade
from creek.semnet.model import Relation


def link(
    snapshot: Snapshot, subject: str, relation: str, object_: str, strength: float | None = None
) -> Change:
    """Return the change that states a relation, or that gives a stated one another strength."""
    new = _stated(snapshot, subject, relation, object_)
    words, old = checks.statement(snapshot.net, new.key), snapshot.net.relations.get(new.key)
    if strength is not None:
        new = checks.revised(new, words, strength=strength)
    if old is None:
        summary = f"linked {words} ({new.strength:g})"
    elif strength in (None, old.strength):
        return Change.of(f"{words} ({old.strength:g})", snapshot, snapshot)
    else:
        # The counts behind a learned relation do not vouch for the expert's figure, so they go.
        summary = f"set {words} from {old.strength:g} to {new.strength:g}"
    return Change.of(summary, snapshot, linked(snapshot, new))


def unlink(snapshot: Snapshot, subject: str, relation: str, object_: str) -> Change:
    """Return the change that removes a stated relation. An inherited one is refused."""
    net, key = snapshot.net, _stated(snapshot, subject, relation, object_).key
    words = checks.statement(net, key)
    if key not in net.relations:
        between = [link.relation.key for link in net.links(key[0]) if link.other == key[2]]
        hint: str | Phrase
        if between:
            hint = f"Between them: {names.quoted(checks.statement(net, k) for k in between)}."
        else:
            hint = Phrase("If it is inherited, {} says from where.", Operation("frame"))
        raise CreekError(f'the net does not state "{words}".', hint)
    return Change.of(
        f"unlinked {words}", snapshot, cascade.with_net(snapshot, relations={key: None})
    )


def linked(snapshot: Snapshot, relation: Relation) -> Snapshot:
    """Return a snapshot with one relation set. Refuse one that would make the net unsound."""
    after = cascade.with_net(snapshot, relations={relation.key: relation})
    checks.require_sound(after.net, [relation.key])
    return after


def _stated(snapshot: Snapshot, subject: str, relation: str, object_: str) -> Relation:
    first, second = (snapshot.concept(checks.clean_name(end)) for end in (subject, object_))
    return snapshot.net.relation(first, checks.clean_name(relation), second)
