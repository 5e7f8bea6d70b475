"""Preparing the columns of a search's table: dropping needless guesses and renaming groups."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewise.kernels.arrays import D2, D3, WIDTH, Codes, Indices, Ints
from tilewise.kernels.declaring import as_int, kernel, lanes, step


class HashTable(NamedTuple):
    """Scratch for `drop_dominated`: a hash table from the sum of a guess's keys to that guess."""

    keys: D2[Ints]
    """[slot, 2]: the two halves of the sum."""
    owners: NDArray[np.int32]
    """[slot]: the guess plus one, or 0 for an empty slot."""

    @classmethod
    def allocate(cls, guesses: int) -> "HashTable":
        slots = 4 << guesses.bit_length()
        return cls(np.empty((slots, 2), np.int64), np.zeros(slots, np.int32))


def allocate_names(table: Codes, patterns: int) -> Codes:
    """Scratch for `rename_groups`, by lane: each pattern's name plus one, then the names given."""
    return np.zeros((WIDTH, patterns + 1), table.dtype)


@kernel
def rename_groups(
    table: D2[Codes], order: Indices, first: int, last: int, names: D2[Codes]
) -> None:
    """In blocks `first` to `last`, number each column's groups as they appear in `order`.

    With rows in a random order, large groups tend to get small names.
    """
    for block in range(first * WIDTH, last * WIDTH, WIDTH):
        for lane in range(WIDTH):
            for code in range(names.shape[1]):
                names[lane, code] = 0
        for i, row in enumerate(order):
            lanes.prefetch(table, order[min(i + 4, len(order) - 1)], block)
            cells = table[row][block : block + WIDTH]
            for lane in range(WIDTH):
                code = cells[lane]
                if not names[lane, code]:
                    names[lane, -1] += 1
                    names[lane, code] = names[lane, -1]
                cells[lane] = names[lane, code] - 1


@kernel
def drop_dominated(tests: D3[Ints], known: HashTable, keep: NDArray[np.bool_]) -> None:
    """Clear `keep` for each guess whose tests another guess also makes.

    `tests[g]` has a random key for each way in which a letter of guess g splits the words, and 0
    for a letter that doesn't. Of guesses with the same tests, the first stays.
    The hash table must be empty.
    """
    for guess in range(len(tests)):
        high, low = _sum_of(tests[guess], as_int(-1))
        slot = _find(known, high, low)
        keep[guess] = not known.owners[slot]
        if keep[guess]:
            known.keys[slot, 0], known.keys[slot, 1], known.owners[slot] = high, low, guess + 1
    for guess in range(len(tests)):
        if keep[guess]:  # whatever a dropped guess dominates, a kept one dominates too
            _drop_parts(tests[guess], known, keep)


@step
def _drop_parts(tests: Ints, known: HashTable, keep: NDArray[np.bool_]) -> None:
    """Drop each guess that makes only some of these tests."""
    live = 0
    for i in range(len(tests)):
        live |= as_int(tests[i, 0] != 0) << i
    for part in range(live):
        if part & live == part:
            high, low = _sum_of(tests, part)
            owner = known.owners[_find(known, high, low)]
            if owner:
                keep[owner - 1] = False


@step
def _sum_of(tests: Ints, chosen: int) -> tuple[int, int]:
    """The sum of the keys of the tests whose bits are set in `chosen`."""
    high, low = 0, 0
    for i in range(len(tests)):
        high, low = high + tests[i, 0] * (chosen >> i & 1), low + tests[i, 1] * (chosen >> i & 1)
    return high, low


@step
def _find(known: HashTable, high: int, low: int) -> int:
    """The slot that holds this key, or else the empty one where it belongs."""
    keys, owners = known
    slot = high & (len(keys) - 1)
    while owners[np.uintp(slot)] and (keys[slot, 0] != high or keys[slot, 1] != low):
        slot = (slot + 1) & (len(keys) - 1)
    return slot
