"""The search's cache: what is known of the cost of a set, shared by all threads without locks.

A line of the table holds two entries. An entry is three 64-bit integers: each half of a 128-bit
key xor the data, and the data. An entry that two threads wrote at once fails the check against
its key, so it reads as missing. Losing an entry costs only time.

The data is a lower bound, its grade, and the size of the set.
"""

import numpy as np

from tilewise.kernels.arrays import Ints, aligned_zeros
from tilewise.kernels.declaring import lanes, step

_LINE = 8
"""Integers in a line of the table, which fill one line of the processor's cache."""

ROUGH, SCANNED, EXACT = range(3)
"""A bound's *grade*: it is from the set's size alone, or at least a scan's, or the exact cost."""

_SECOND = 4
_BOUND_SHIFT, _SIZE_SHIFT = 2, 46


def allocate(most_bytes: int) -> Ints:
    """An empty table. Its number of lines is a power of two, and at least one."""
    lines = 1 << max(0, (most_bytes // (8 * _LINE)).bit_length() - 1)
    return aligned_zeros(lines, _LINE, np.int64)


@step
def prefetch(memo: Ints, high: int) -> None:
    """Start to fetch a key's line, which is seldom in the processor's cache."""
    lanes.prefetch(memo, high & (len(memo) - 1), 0)


@step
def probe(memo: Ints, high: int, low: int) -> tuple[int, int]:
    """The stored bound and its grade, or 0 and `ROUGH`."""
    line = high & (len(memo) - 1)
    for at in (0, _SECOND):
        data = memo[line, at + 2]
        if memo[line, at] ^ data == high and memo[line, at + 1] ^ data == low:
            return (data & ((1 << _SIZE_SHIFT) - 1)) >> _BOUND_SHIFT, data & 3
    return 0, ROUGH


@step
def write(memo: Ints, high: int, low: int, size: int, bound: int, grade: int) -> None:
    """The first entry of a line keeps the largest set, and the second takes any other."""
    line = high & (len(memo) - 1)
    is_second = memo[line, _SECOND] ^ memo[line, _SECOND + 2] == high
    at = _SECOND if is_second or size < memo[line, 2] >> _SIZE_SHIFT else 0
    data = size << _SIZE_SHIFT | bound << _BOUND_SHIFT | grade
    memo[line, at], memo[line, at + 1], memo[line, at + 2] = high ^ data, low ^ data, data
