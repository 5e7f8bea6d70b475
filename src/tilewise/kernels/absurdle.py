"""Finding the guesses that may win Absurdle in three, where the host keeps a largest group.

Such a guess leaves a group that a second guess tells apart, so that the third is the word left.
"""

from typing import NamedTuple

import numpy as np

from tilewise.kernels.arrays import D2, WIDTH, Codes, Indices, Ints, aligned_zeros
from tilewise.kernels.declaring import kernel, lanes, step
from tilewise.kernels.scan import four_new

_COMPARED = 32
"""The most words of a group that are compared. A guess seldom tells so many apart."""


class Scratch(NamedTuple):
    rows: Indices
    """[word]: the group in hand."""
    buffer: D2[Codes]
    """[word, lane]: its patterns under one block of guesses."""
    tally: Ints
    """[pattern]: how many words get it. Zero between uses."""

    @classmethod
    def allocate(cls, table: Codes, patterns: int) -> "Scratch":
        buffer = aligned_zeros(_COMPARED + 1, WIDTH, table.dtype)
        return cls(np.zeros(len(table), np.uint32), buffer, np.zeros(patterns, np.int64))


@kernel
def first_hopeful(table: D2[Codes], columns: Indices, scratch: Scratch) -> int:
    """The place in `columns` of the first guess that may win in three, or else `len(columns)`.

    The kernel knows neither the host's tie-break nor hard mode, so the caller must check the guess.
    """
    tally = scratch.tally
    for place, column in enumerate(columns):
        largest, is_hopeful = 0, False
        for row in range(len(table)):
            tally[table[row, column]] += 1
            largest = max(largest, tally[table[row, column]])
        for row in range(len(table)):
            pattern = table[row, column]
            if tally[pattern] == largest and not is_hopeful:
                group = _group(table, column, row, scratch.rows)
                is_hopeful = _can_tell_apart(table, group[:_COMPARED], scratch.buffer)
            tally[pattern] = 0
        if is_hopeful:
            return place
    return len(columns)


@step
def _group(table: Codes, column: int, first: int, rows: Indices) -> Indices:
    """The rows from `first` on that get the same pattern as row `first`."""
    size = 0
    for row in range(first, len(table)):
        rows[size] = row
        size += table[row, column] == table[first, column]
    return rows[:size]


@step
def _can_tell_apart(table: Codes, rows: Indices, buffer: Codes) -> bool:
    for first in range(0, table.shape[1], WIDTH):
        groups, apart = lanes.full(buffer, 0), -1
        for i in range(0, len(rows), 4):
            a, b, c, d = four_new(table, rows, i, first, buffer)
            groups = lanes.add(groups, lanes.add(lanes.add(a, b), lanes.add(c, d)))
            apart = lanes.equal(groups, lanes.full(buffer, min(i + 4, len(rows))))
            if not apart:
                break
        if apart:
            return True
    return False
