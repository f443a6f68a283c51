"""Choosing the sentence encoder of a knowledge base that exists, as one change."""

from __future__ import annotations

from dataclasses import replace

from creek.cases.model.narratives import encoder_settings, offered_encoder, unencoded
from creek.cases.model.snapshot import Snapshot
from creek.core.errors import CreekError
from creek.core.messages import Operation, Option, Phrase
from creek.core.wording import counted
from creek.editing.change import Change


def encode(snapshot: Snapshot, model: str | None) -> Change:
    """Return the change that gives a snapshot this encoder, which is fetched if need be.

    With no `model`, the snapshot keeps the one that it has, at the same revision. The vectors are
    made when the change is applied.
    """
    if not (snapshot.schema.texts or snapshot.schema.diagnosis):
        raise CreekError(
            f"{snapshot.name} has no narratives to encode.",
            Phrase("Name their column with {} of {}.", Option("text"), Operation("build")),
        )
    old = snapshot.settings
    if model is None and old.encoder:
        new = encoder_settings(old, old.encoder, old.encoder_revision)
    else:
        new = encoder_settings(old, model or offered_encoder())
    after = replace(snapshot, settings=new)
    if new != old:
        summary = f"set the encoder to {new.encoder}" if new.encoder else "removed the encoder"
        return Change.of(summary, snapshot, after)
    if new.encoder and (missing := len(unencoded(snapshot))):
        # Vectors are no part of a delta, and are stored only beside one that is not empty.
        change = Change.of(f"encoded {counted(missing, 'text')}", snapshot, after)
        return replace(change, delta=change.delta.with_learned(snapshot.learned))
    summary = f"the encoder {new.encoder} is ready" if new.encoder else "there is no encoder"
    return Change.of(summary, snapshot, after)
