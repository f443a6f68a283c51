"""Folds and samples that depend on what the rows hold, never on their order."""

import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Ints


def scramble(keys: NDArray[np.uint64], seed: int = 0) -> NDArray[np.uint64]:
    """Return a fixed one-to-one mix of 64-bit keys (the SplitMix64 finaliser)."""
    keys = keys + np.uint64((seed + 1) * 0x9E3779B97F4A7C15 % 2**64)
    keys = (keys ^ keys >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ keys >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return keys ^ keys >> np.uint64(31)


def checksums(texts: Iterable[str]) -> NDArray[np.uint64]:
    """Return the CRC-32 of each text, which is the same in every process."""
    return np.fromiter((zlib.crc32(text.encode()) for text in texts), np.uint64)


def shuffled(keys: NDArray[np.uint64], seed: int = 0) -> Ints:
    """Return the rows in a random order that follows from their keys."""
    return np.argsort(scramble(keys, seed), kind="stable")


def deal(order: Ints, strata: NDArray[Any], folds: int) -> Ints:
    """Return each row's stratified fold. Rows are dealt out in `order`, stratum by stratum.

    >>> deal(np.arange(4), np.array([0, 1, 0, 1]), 2).tolist()
    [0, 0, 1, 1]
    """
    fold = np.empty(len(order), np.int64)
    fold[order[np.argsort(strata[order], kind="stable")]] = np.arange(len(order)) % folds
    return fold
