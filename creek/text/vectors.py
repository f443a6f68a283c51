"""Sentence vectors, kept by the hash of their text, so that no edit or undo can misplace one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Mask
from creek.core.lazy import cached_property
from creek.text.corpus import Keys
from creek.text.encoder import Int8Vectors

UnitVectors = NDArray[np.float32]


class Batch(NamedTuple):
    """Vectors that were made together, with the keys of their texts."""

    keys: Keys
    vectors: Int8Vectors


@dataclass(frozen=True, eq=False)
class Vectors:
    """All that one encoder has made for a knowledge base. It only ever grows."""

    revision: str = ""
    """The `Encoder.revision` that made them."""
    batches: tuple[Batch, ...] = ()

    def adding(self, batch: Batch) -> Vectors:
        """Return these vectors and a batch more."""
        return replace(self, batches=(*self.batches, batch))

    def lacks(self, keys: Keys) -> Mask:
        """Tell which of these texts have no vector. An empty text needs none."""
        stored = np.concatenate([np.zeros(1, np.uint64), *(batch.keys for batch in self.batches)])
        return ~np.isin(keys, stored)

    def of(self, keys: Keys) -> UnitVectors:
        """Return the vector of each of these texts, or zeros if it has none."""
        stored, vectors = self._in_order
        places = stored.searchsorted(keys).clip(max=len(stored) - 1)
        return unit(vectors[places] * (stored[places] == keys)[:, None])

    @cached_property
    def _in_order(self) -> Batch:
        """All the vectors, by ascending key."""
        keys, vectors = map(np.concatenate, zip(*self.batches, strict=True))
        order = np.argsort(keys)
        return Batch(keys[order], vectors[order])


def unit(vectors: Int8Vectors) -> UnitVectors:
    """Scale vectors to a length of 1. One of zeros stays as it is."""
    floats = vectors.astype(np.float32)
    floats /= np.sqrt(np.einsum("ij,ij->i", floats, floats)).clip(min=1)[:, None]
    return floats
