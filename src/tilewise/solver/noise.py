"""Repeatable random bits. NumPy's generators take longer to load than a turn takes to search."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from tilewise.core.lexicon import Ids


def noise(seed: object, rows: int, columns: int) -> NDArray[np.int64]:
    """For one seed, a table with more rows begins with the one that has fewer."""
    bits = hashlib.shake_128(repr(seed).encode()).digest(8 * rows * columns)
    return np.frombuffer(bytearray(bits), "<i8").reshape(rows, columns)


def shuffled(count: int) -> Ids:
    return np.argsort(noise(0, count, 1)[:, 0])
