"""Finding the guesses of most merit for words of unequal weight.

A guess's *merit* is the weight that it can win within two guesses, that of the heaviest word of
each group, plus its own weight. After that guess a set of weight W costs at least 3W - merit.
"""

import numpy as np

from tilewise.kernels.arrays import WIDTH, Indices, Ints, Masks
from tilewise.kernels.declaring import lanes, step
from tilewise.kernels.problem import BUFFER_ROWS, Problem, Scratch, weight_of
from tilewise.kernels.scan import COLUMN_BITS, COLUMN_MASK, count_groups, four_new

_ROUNDING = 2e-5
"""A sum of `BUFFER_ROWS` single floats is off by less than this share of the whole."""


@step
def weighted_scan(
    problem: Problem,
    scratch: Scratch,
    rows: Indices,
    legal: Masks,
    floor: int,
    perfect: bool,
    rising: bool,
) -> tuple[int, int]:
    """As `scan.scan`. Floats rule most guesses out, and the others are weighed exactly."""
    heavy, weight, found, work = len(rows), weight_of(problem, rows), 0, 0
    while not problem.weights[rows[heavy - 1]]:
        heavy -= 1
    for block in range(len(legal)):
        if floor >= weight + problem.weights[rows[0]]:
            break
        hopeful, own = legal[block], scratch.members[block]
        if hopeful & ~own:
            sifted, read = _sift(problem, scratch, rows[:heavy], block, hopeful, floor, weight)
            hopeful, work = hopeful & (own | sifted), work + read
        while hopeful:
            column = block * WIDTH + lanes.lowest(hopeful)
            hopeful &= hopeful - 1
            merit, work = _merit(problem, scratch, rows[:heavy], column), work + heavy // 4
            if merit > floor and not (
                perfect and count_groups(problem.table, rows, column, scratch.seen) < len(rows)
            ):
                scratch.contenders[-1, found] = merit << COLUMN_BITS | column
                found += 1
                floor = merit if rising else floor
    return found, work


@step
def _sift(
    problem: Problem,
    scratch: Scratch,
    rows: Indices,
    block: int,
    hopeful: int,
    floor: int,
    unread: int,
) -> tuple[int, int]:
    """The hopeful lanes whose merit, without their own weight, may pass the floor; and the work.

    `unread` is the weight of the rows still to be read, which is the most that a merit can gain.
    """
    weights, singles, last = problem.weights, scratch.singles, len(rows) - 1
    merit, margin, work = lanes.full(singles, 0.0), _ROUNDING * unread, 0
    for i in range(0, min(len(rows), BUFFER_ROWS), 4):
        new_a, new_b, new_c, new_d = four_new(problem.table, rows, i, block * WIDTH, scratch.buffer)
        a, b = weights[rows[i]], weights[rows[min(i + 1, last)]]
        c, d = weights[rows[min(i + 2, last)]], weights[rows[min(i + 3, last)]]
        merit = lanes.add_where(new_a, merit, lanes.full(singles, a))
        merit = lanes.add_where(new_b, merit, lanes.full(singles, b))
        merit = lanes.add_where(new_c, merit, lanes.full(singles, c))
        merit = lanes.add_where(new_d, merit, lanes.full(singles, d))
        unread = unread - (a + b + c + d) if i + 3 < last else 0
        hopeful &= lanes.above(merit, lanes.full(singles, floor - unread - margin))
        work += 4 + i // 5
        if not hopeful:
            break
    return hopeful, work


@step
def _merit(problem: Problem, scratch: Scratch, rows: Indices, column: int) -> int:
    seen = scratch.seen
    seen[-1] += 1
    stamp, merit = seen[-1], 0
    for row in rows:
        name = problem.table[row, np.uintp(column)]
        merit += problem.weights[row] * (
            np.int64(seen[name] != stamp) + (problem.own[row] == column)
        )
        seen[name] = stamp
    return merit


@step
def sort_by_weighted_merit(found: Ints, ordered: Ints) -> None:
    """By falling merit, then by column: a Shell sort, since merits are too many to count."""
    for i, contender in enumerate(found):
        ordered[i] = contender
    gap = len(found)
    while gap > 1:
        gap = max(1, gap * 5 // 12)
        for i in range(gap, len(found)):
            moving, place = ordered[i], i
            while place >= gap and ordered[place - gap] ^ COLUMN_MASK < moving ^ COLUMN_MASK:
                ordered[place], place = ordered[place - gap], place - gap
            ordered[place] = moving
