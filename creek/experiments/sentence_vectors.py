"""Sentence vectors for the baselines: of each text as it was written, with its denials."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from creek.cases.model.narratives import encoder_of, with_vectors
from creek.cases.model.snapshot import Snapshot
from creek.core.errors import CreekError
from creek.core.messages import Operation, Phrase
from creek.text.encoder import Encoder
from creek.text.negation import affirmed
from creek.text.vectors import Batch, UnitVectors, Vectors, unit


class VerbatimVectors:
    """Encodes with a knowledge base's own encoder. All folds and methods share one of these."""

    def __init__(self) -> None:
        self._encoded = Vectors()

    def of_cases(self, snapshot: Snapshot) -> UnitVectors:
        """Return each case's vector, or zeros if it has no text. No text is encoded twice."""
        encoder, keys = _encoder(snapshot), snapshot.corpus.keys
        stored = with_vectors(snapshot).vectors
        _, firsts = np.unique(keys, return_index=True)
        rows = firsts[self._encoded.lacks(keys[firsts])]
        # The stored vectors leave out denials, so they serve only for the texts that have none.
        texts = {row: snapshot.narrative(row) for row in rows.tolist()}
        if denying := {row: text for row, text in texts.items() if affirmed(text) != text}:
            batch = Batch(keys[list(denying)], encoder.encode_verbatim(list(denying.values())))
            self._encoded = self._encoded.adding(batch)
        vectors = stored.of(keys)
        if self._encoded.batches:
            is_encoded = ~self._encoded.lacks(keys)
            vectors[is_encoded] = self._encoded.of(keys[is_encoded])
        return vectors

    def of_queries(self, snapshot: Snapshot, texts: Sequence[str]) -> UnitVectors:
        """Return these texts' vectors. They are not kept, so that each method's time has them."""
        has_words = np.array([bool(text) for text in texts])
        return unit(_encoder(snapshot).encode_verbatim(texts)) * has_words[:, None]


def _encoder(snapshot: Snapshot) -> Encoder:
    if encoder := encoder_of(snapshot):
        return encoder
    raise CreekError(
        f"sentence vectors need an encoder, and {snapshot.name} has none on this machine.",
        Phrase("Add one with {}, or choose other methods.", Operation("encode")),
    )
