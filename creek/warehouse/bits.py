"""Bit strings: a set of rows, one bit each, so that a conjunction is an AND and a count is quick.

One string is a Python integer. Many at once are a matrix of 64-bit words, for NumPy and kernels.
"""

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Ints, Mask

Words = NDArray[np.uint64]


def string(mask: Mask) -> int:
    """Return the bit string of the rows where `mask` holds; row 0 is the lowest bit.

    >>> bin(string(np.array([True, False, True, True])))
    '0b1101'
    """
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def mask(bits: int, length: int) -> Mask:
    """Return a bit string as a mask of `length` rows."""
    packed = np.frombuffer(bits.to_bytes((length + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=length, bitorder="little").view(np.bool_)


def words(strings: list[int], length: int) -> Words:
    """Return bit strings of `length` rows as a matrix, with a row for each string."""
    width = (length + 63) // 64
    packed = b"".join(bits.to_bytes(8 * width, "little") for bits in strings)
    return np.frombuffer(packed, "<u8").reshape(len(strings), width)


def ones(matrix: Words) -> Ints:
    """Return the population count of each string of a matrix.

    >>> ones(words([0b1101, 2**70], 71)).tolist()
    [3, 1]
    """
    return np.bitwise_count(matrix).sum(axis=-1, dtype=np.int64)
