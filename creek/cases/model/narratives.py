"""Keeping a knowledge base's sentence vectors in step with its narratives."""

from __future__ import annotations

import os
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from creek.cases.model.descriptions import descriptions
from creek.cases.model.settings import Settings
from creek.cases.model.snapshot import Snapshot
from creek.core.messages import Note, Operation, Phrase
from creek.text import encoder
from creek.text.corpus import text_key
from creek.text.encoder import Encoder, EncoderUnavailableError
from creek.text.vectors import Batch, Vectors

NO_ENCODER = "none"
"""What a user passes for words and letters alone."""

ENCODER_VARIABLE = "CREEK_ENCODER"
"""The environment variable that replaces the default encoder, as on a machine with no network."""

MAX_ENCODED_WORDS = 400_000
"""Above this, encoding would take over a minute on two cores, so it is offered and not done."""

_WORDS_PER_TEXT = 10
"""Starting on a text costs as much as encoding this many words."""


def choose_encoder(snapshot: Snapshot, model: str | None) -> tuple[Snapshot, list[Note]]:
    """Return a new knowledge base with its narratives encoded, and what its builder should know.

    With no `model`, the default one is used if it can be had and the text is not too much.
    """
    if not (snapshot.schema.texts or model):
        return snapshot, []
    chosen = model or os.environ.get(ENCODER_VARIABLE) or encoder.DEFAULT_MODEL
    later = Phrase("Add it with {}.", Operation("encode"))
    if model is None and chosen != NO_ENCODER and _words_to_encode(snapshot) > MAX_ENCODED_WORDS:
        cause = "words and letters are matched, but not meaning, which would take minutes."
        return with_encoder(snapshot, NO_ENCODER), [Note(cause, later, kind="encoder")]
    try:
        return with_encoder(snapshot, chosen), []
    except EncoderUnavailableError as error:
        cause = f"words and letters are matched, but not meaning, since {str(error).rstrip('.')}."
        return with_encoder(snapshot, NO_ENCODER), [Note(cause, later, kind="encoder")]


def with_encoder(snapshot: Snapshot, model: str) -> Snapshot:
    """Return the snapshot with this encoder and its vectors. It is fetched if need be."""
    return with_vectors(replace(snapshot, settings=encoder_settings(snapshot.settings, model)))


def offered_encoder() -> str:
    """Return the model for someone who asks for an encoder, and names none."""
    chosen = os.environ.get(ENCODER_VARIABLE) or NO_ENCODER
    return encoder.DEFAULT_MODEL if chosen.casefold() == NO_ENCODER else chosen


def encoder_settings(settings: Settings, model: str, revision: str = "") -> Settings:
    """Return the settings with this encoder, at this revision or else its present one."""
    if model.casefold() == NO_ENCODER:
        model = revision = ""
    else:
        model = str(Path(model).resolve()) if Path(model).is_dir() else model
        revision = encoder.load(model, revision, download=True).revision
    return settings.model_copy(update={"encoder": model, "encoder_revision": revision})


def _words_to_encode(snapshot: Snapshot) -> int:
    corpus = snapshot.corpus
    lengths = corpus.lengths[np.unique(corpus.keys, return_index=True)[1]]
    return int((lengths.clip(max=encoder.MAX_TOKENS) + _WORDS_PER_TEXT).sum())


def encoder_of(snapshot: Snapshot) -> Encoder | None:
    """Return the encoder that a snapshot names, if it names one and this machine has it."""
    settings = snapshot.settings
    if not settings.encoder:
        return None
    try:
        return encoder.load(settings.encoder, settings.encoder_revision)
    except EncoderUnavailableError:
        return None


def with_vectors(snapshot: Snapshot) -> Snapshot:
    """Return the snapshot with a vector for each narrative and description, if it can be had."""
    if not snapshot.settings.encoder:
        return snapshot
    vectors, texts = _usable_vectors(snapshot), unencoded(snapshot)
    if not texts or (model := encoder_of(snapshot)) is None:
        return snapshot
    batch = Batch(np.fromiter(texts, np.uint64), model.encode(list(texts.values())))
    return replace(snapshot, vectors=vectors.adding(batch))


def unencoded(snapshot: Snapshot) -> dict[int, str]:
    """Return the texts that have no vector, by their keys."""
    vectors = _usable_vectors(snapshot)
    described = {text_key(one.text): one.text for one in descriptions(snapshot)}
    lacking = vectors.lacks(np.fromiter(described, np.uint64))
    texts = dict(compress(described.items(), lacking))
    if snapshot.schema.texts:
        keys = snapshot.corpus.keys
        rows = np.flatnonzero(vectors.lacks(keys)).tolist()
        texts |= {keys.item(row): snapshot.narrative(row) for row in rows}
    return texts


def _usable_vectors(snapshot: Snapshot) -> Vectors:
    revision = snapshot.settings.encoder_revision
    return snapshot.vectors if snapshot.vectors.revision == revision else Vectors(revision)
