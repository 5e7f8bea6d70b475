"""Preparing the columns of a search's table: dropping needless guesses and renaming groups."""

import numpy as np

from tilewise.kernels import lanes
from tilewise.kernels.compiler import Array, as_int, kernel, step


@kernel
def rename_groups(table: Array, order: Array, first: int, last: int, names: Array) -> None:
    """In blocks `first` to `last`, number each column's groups as they appear in `order`.

    With rows in a random order, large groups tend to get small names. `names` is scratch: a row
    for each lane, with a cell for each pattern and one for the count of names given.
    """
    for block in range(first * lanes.WIDTH, last * lanes.WIDTH, lanes.WIDTH):
        for lane in range(lanes.WIDTH):
            for code in range(names.shape[1]):
                names[lane, code] = 0
        for i, row in enumerate(order):
            lanes.prefetch(table, order[min(i + 4, len(order) - 1)], block)
            cells = table[row][block : block + lanes.WIDTH]
            for lane in range(lanes.WIDTH):
                code = cells[lane]
                if not names[lane, code]:
                    names[lane, -1] += 1
                    names[lane, code] = names[lane, -1]
                cells[lane] = names[lane, code] - 1


@kernel
def drop_dominated(tests: Array, slots: Array, owners: Array, keep: Array) -> None:
    """Clear `keep` for each guess whose tests another guess also makes.

    `tests[g]` has a random key for each way in which a letter of guess g splits the words, and 0
    for a letter that doesn't. Of guesses with the same tests, the first stays. `slots` and
    `owners` are an empty hash table from the sum of a guess's keys to that guess.
    """
    for guess in range(len(tests)):
        high, low = _sum_of(tests[guess], as_int(-1))
        slot = _find(slots, owners, high, low)
        keep[guess] = not owners[slot]
        if keep[guess]:
            slots[slot, 0], slots[slot, 1], owners[slot] = high, low, guess + 1
    for guess in range(len(tests)):
        if keep[guess]:  # else what it dominates, its better does too
            _drop_parts(tests[guess], slots, owners, keep)


@step
def _drop_parts(tests: Array, slots: Array, owners: Array, keep: Array) -> None:
    """Drop each guess that makes only some of these tests."""
    live = 0
    for i in range(len(tests)):
        live |= as_int(tests[i, 0] != 0) << i
    for part in range(live):
        if part & live == part:
            high, low = _sum_of(tests, part)
            owner = owners[_find(slots, owners, high, low)]
            if owner:
                keep[owner - 1] = False


@step
def _sum_of(tests: Array, chosen: int) -> tuple[int, int]:
    high, low = 0, 0
    for i in range(len(tests)):
        high, low = high + tests[i, 0] * (chosen >> i & 1), low + tests[i, 1] * (chosen >> i & 1)
    return high, low


@step
def _find(slots: Array, owners: Array, high: int, low: int) -> int:
    slot = high & (len(slots) - 1)
    while owners[np.uintp(slot)] and (slots[slot, 0] != high or slots[slot, 1] != low):
        slot = (slot + 1) & (len(slots) - 1)
    return slot
