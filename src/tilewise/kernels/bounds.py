"""The memory of the exact search, and its steps that split a set and bound its groups."""

from typing import NamedTuple

import numpy as np

from tilewise.kernels import memo
from tilewise.kernels.arrays import D2, D3, WIDTH, Bytes, Codes, Indices, Ints, Masks, aligned_zeros
from tilewise.kernels.declaring import as_bool, as_int, step
from tilewise.kernels.memo import EXACT, ROUGH, SCANNED
from tilewise.kernels.rules import HARD, STRICT, narrow
from tilewise.kernels.scan import (
    COLUMN_BITS,
    COLUMN_MASK,
    PAIRWISE,
    count_groups,
    scan,
    sort_by_merit,
)

LOST = 1 << 30
"""The cost of a set that can't be won within the limit."""

GROUP_FIELDS = 6
START, SIZE, BOUND, GRADE, HIGH, LOW = range(GROUP_FIELDS)
"""The fields of a group: its place in the next level's rows, its bound, and its key."""

COUNTERS = 5
NODES, WORK, BUDGET, MEMBER, CHOICE = range(COUNTERS)
"""The fields of `Scratch.counters`."""

_FEW = 12
"""Up to this many words, one of them often splits the rest well enough."""


class Problem(NamedTuple):
    """What all threads share. Rows are the possible answers, and columns the guesses."""

    table: D2[Codes]
    """[row, column]: the name of the word's group under the guess."""
    own: Indices
    """[row]: the column of the same word."""
    keys: D2[Ints]
    """[row, 2]: 128 random bits. A set's key is their sum over its rows."""
    letters: D2[Bytes]
    counts: D2[Bytes]
    """As in `Spellings`, by column. Only hard mode reads these two."""
    salts: D3[Ints]
    """[fact, value, 2]: 128 random bits to add for the guesses left and each revealed letter."""
    memo: D2[Ints]
    stop: Ints
    """One flag, which another thread may set."""
    rule: int
    breadth: int
    """How many guesses to try for a set, by merit."""


class Scratch(NamedTuple):
    """One thread's memory. A level is a depth of the search."""

    rows: D2[Indices]
    """[level, word]: the sets under search."""
    legal: D2[Masks]
    """[level, block]: the guesses that the rule allows."""
    groups: D3[Ints]
    """[level, group, field]: the groups of three words or more of the guess under trial."""
    contenders: D2[Ints]
    """[level, turn]: the guesses to try. One more row at the end holds passing lists."""
    members: Masks
    """[block]: the words of the set under a scan. Zero between scans."""
    tile: D2[Codes]
    """[word, lane]: the block of the table under a scan, and then its counts of groups."""
    seen: Ints
    """[name]: the stamps of `count_groups`."""
    tally: Ints
    """[name or merit]: counts for sorting. Zero between uses."""
    counters: Ints

    @classmethod
    def allocate(cls, table: Codes, patterns: int, blocks: int, left: int) -> "Scratch":
        """For searches of up to `left` guesses, among so many blocks of the table's guesses."""
        words, columns = table.shape
        levels = max(0, min(left, words)) + 3  # each guess but a given first one leaves fewer words
        return cls(
            rows=np.empty((levels, words), np.uint32),
            legal=np.empty((levels, blocks), np.int64),
            groups=np.empty((levels, words // 3 + 1, GROUP_FIELDS), np.int64),
            contenders=np.empty((levels + 1, columns), np.int64),
            members=np.zeros(blocks, np.int64),
            tile=aligned_zeros(PAIRWISE + 1, WIDTH, table.dtype),
            seen=np.zeros(patterns + 1, np.int64),
            tally=np.zeros(max(patterns, words + 2), np.int64),
            counters=np.zeros(COUNTERS, np.int64),
        )


@step
def line_up(
    problem: Problem,
    scratch: Scratch,
    level: int,
    rows: Indices,
    left: int,
    ceiling: int,
    first: bool,
) -> int:
    """Put the guesses whose bound is under the ceiling, or only the first, in `contenders[level]`.

    They go by falling merit, then by column.
    """
    size, found = len(rows), scratch.contenders[-1]
    floor = max(1, 3 * size - ceiling, size - 1 if left == 2 else 0)
    if left < 2 or floor > min(size, len(scratch.seen) - 1):
        return 0
    for row in rows:
        scratch.members[problem.own[row] >> 6] |= 1 << as_int(problem.own[row] & 63)
    legal = (
        scratch.legal[level if problem.rule == HARD else 0]
        if problem.rule != STRICT
        else scratch.members
    )
    count, work = scan(
        problem.table,
        rows,
        legal,
        scratch.members,
        floor,
        left == 2,
        first,
        scratch.tile,
        scratch.seen,
        found,
    )
    for row in rows:
        scratch.members[problem.own[row] >> 6] = 0
    scratch.counters[WORK] += work + count
    if first and count:
        scratch.contenders[level, 0] = found[count - 1]
        return 1
    sort_by_merit(found[:count], scratch.contenders[level], scratch.tally[: size + 2])
    return count


@step
def split(
    problem: Problem, scratch: Scratch, level: int, rows: Indices, column: int, left: int
) -> tuple[int, int]:
    """Sort the rows into the next level by group. List the groups of three or more, largest first.

    Returns their number, and the guess's cost if each group of m words took the least, 2m - 1.
    """
    names, groups, tally = scratch.contenders[-1], scratch.groups[level], scratch.tally
    for i, row in enumerate(rows):
        names[i] = problem.table[row, np.uintp(column)]
        tally[np.uintp(names[i])] += 1
    scratch.counters[WORK] += len(rows)
    count, total, end = 0, len(rows), 0
    for i, row in enumerate(rows):
        name = np.uintp(names[i])
        size = tally[name]
        if size > 0:  # the group's first row: from here on its tally is minus its next place
            if problem.own[row] != column:
                total += 2 * size - 1 if left > min(size, 2) else LOST
            if size > 2:
                place = count
                while place and groups[place - 1, SIZE] < size:
                    groups[place, START] = groups[place - 1, START]
                    groups[place, SIZE] = groups[place - 1, SIZE]
                    place -= 1
                groups[place, START], groups[place, SIZE] = end, size
                count += 1
            tally[name], end = -end, end + size
        scratch.rows[level + 1, np.uintp(-tally[name])] = row
        tally[name] -= 1
    for i in range(len(rows)):
        tally[np.uintp(names[i])] = 0
    return count, total


@step
def bound_groups(
    problem: Problem,
    scratch: Scratch,
    level: int,
    count: int,
    column: int,
    left: int,
    total: int,
    limit: int,
) -> int:
    """Raise the total by all that is known of the groups short of searching them."""
    for i in range(count):
        if total >= limit:
            return total
        group = scratch.groups[level, i]
        rows = scratch.rows[level + 1][group[START] : group[START] + group[SIZE]]
        bound, grade = _by_own_words(problem, scratch, rows, left)
        if grade != EXACT:
            group[HIGH], group[LOW] = _key(problem, rows, column, left)
            known, grade = memo.probe(problem.memo, group[HIGH], group[LOW])
            bound = max(bound, known)
        group[BOUND], group[GRADE] = bound, grade
        total += bound - (2 * len(rows) - 1)
    for i in range(count):
        if total >= limit:
            return total
        group = scratch.groups[level, i]
        if group[GRADE] == ROUGH:
            allow(problem, scratch, level + 1, group, column)
            rows = scratch.rows[level + 1][group[START] : group[START] + group[SIZE]]
            bound, grade = _by_scan(problem, scratch, level + 1, rows, left)
            total += settle(problem, group, bound, grade)
    return total


@step
def _by_own_words(problem: Problem, scratch: Scratch, rows: Indices, left: int) -> tuple[int, int]:
    """A bound and its grade, from trying a small set's own words as guesses.

    Only such a word that tells all apart reaches 2n - 1. One that leaves a single pair costs 2n.
    """
    size, most = len(rows), 0
    if size > _FEW:
        return 2 * size - 1, ROUGH
    for row in rows:
        most = max(most, count_groups(problem.table, rows, as_int(problem.own[row]), scratch.seen))
        if most == size:
            return 2 * size - 1, EXACT
    return 2 * size, EXACT if most == size - 1 and left > 2 else ROUGH


@step
def _by_scan(
    problem: Problem, scratch: Scratch, level: int, rows: Indices, left: int
) -> tuple[int, int]:
    """The bound from the guess of most merit, which is exact if it leaves only pairs."""
    if not line_up(problem, scratch, level, rows, left, as_int(LOST), as_bool(True)):
        return LOST, EXACT
    merit, column = (
        scratch.contenders[level, 0] >> COLUMN_BITS,
        scratch.contenders[level, 0] & COLUMN_MASK,
    )
    largest = 0
    for row in rows:
        scratch.tally[problem.table[row, column]] += 1
        largest = max(largest, scratch.tally[problem.table[row, column]])
    for row in rows:
        scratch.tally[problem.table[row, column]] = 0
    return 3 * len(rows) - merit, EXACT if largest <= 2 else SCANNED


@step
def settle(problem: Problem, group: Ints, bound: int, grade: int) -> int:
    """Record what was learnt of a group, and return how much its bound rose."""
    rise = bound - group[BOUND]
    group[BOUND], group[GRADE] = bound, grade
    memo.write(problem.memo, group[HIGH], group[LOW], group[SIZE], bound, grade)
    return rise  # type: ignore[no-any-return]


@step
def _key(problem: Problem, rows: Indices, column: int, left: int) -> tuple[int, int]:
    """The cache's key: of the set, the guesses left and, in hard mode, the revealed letters."""
    left = min(left, len(rows))
    high, low = problem.salts[0, left, 0], problem.salts[0, left, 1]
    for row in rows:
        high, low = high + problem.keys[row, 0], low + problem.keys[row, 1]
    if problem.rule == HARD:
        answer, length = problem.own[rows[0]], len(problem.letters)
        for place in range(length):
            letter = problem.letters[place, answer]
            # The answer's nth copy of a letter was revealed if the guess has n copies too.
            copy = 1
            for earlier in range(place):
                copy += problem.letters[earlier, answer] == letter
            if problem.counts[letter, column] >= copy:
                high, low = (
                    high + problem.salts[copy, letter, 0],
                    low + problem.salts[copy, letter, 1],
                )
            if problem.letters[place, column] == letter:
                green = 1 + length + place
                high, low = (
                    high + problem.salts[green, letter, 0],
                    low + problem.salts[green, letter, 1],
                )
    return high, low


@step
def allow(problem: Problem, scratch: Scratch, level: int, group: Ints, column: int) -> None:
    """In hard mode, set `legal[level]` to the guesses allowed in a group of this guess."""
    if problem.rule == HARD:
        answer = as_int(problem.own[scratch.rows[level, group[START]]])
        narrow(
            problem.letters,
            problem.counts,
            column,
            answer,
            scratch.legal[level - 1],
            scratch.legal[level],
        )
