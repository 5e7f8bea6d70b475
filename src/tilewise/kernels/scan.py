"""Finding the guesses that split a set into the most groups, 64 guesses at a time.

A guess's *merit* is its number of groups, plus one if it is in the set. For a set of n words it
costs at least 3n - merit: every word takes two guesses, all but one in each group take a third,
and the guess itself takes one fewer.

`table[row, column]` is the *name* of a word's group under a guess: its pattern's code, or any other
number that the group's words share. A scan is fastest if the large groups have the small names.
"""

from typing import Any

import numpy as np

from tilewise.kernels.arrays import SET_SIZE, WIDTH, Codes, Indices, Ints, Masks
from tilewise.kernels.declaring import as_bool, as_int, inlined_step, lanes, step
from tilewise.kernels.problem import WORK, Problem, Scratch, clear_members, mark_members

_PAIRWISE = 20
"""Up to this many words, comparing all pairs of rows is the quickest way to count groups."""

_COUNTS = _PAIRWISE
"""The row of the buffer in which a block's counts of groups are left."""

_CHUNK = 24
"""The rows read between two checks of whether any guess of a block can still pass the floor."""

COLUMN_BITS = 20
"""A *contender* is a guess in one integer: its merit above this many bits, and its column below."""

COLUMN_MASK = (1 << COLUMN_BITS) - 1


@step
def scan(
    problem: Problem,
    scratch: Scratch,
    rows: Indices,
    legal: Masks,
    floor: int,
    perfect: bool,
    rising: bool,
) -> tuple[int, int]:
    """List the legal columns of more merit than `floor` in `contenders[-1]`.

    Returns how many, and the rows read. `members` must be the set's own words. With `perfect`, only
    columns that tell all words apart count. With `rising`, each one found raises the floor, so the
    last is the best.
    """
    table, buffer, size, found, work = problem.table, scratch.buffer, len(rows), 0, 0
    for block in range(len(legal)):
        if floor > size:
            break
        if not legal[block] or problem.most_groups[block] < floor:
            continue
        first, own, unsure = block * WIDTH, scratch.members[block], 0
        if size <= _PAIRWISE:
            hopeful, read = _by_pairs(table, rows, first, legal[block], own, floor, buffer)
        else:
            hopeful, read, unsure = _by_sets(table, rows, first, legal[block], own, floor, buffer)
            read = 2 * read // 3  # such a row takes less time than a unit of work
        work += read
        while hopeful:
            lane = lanes.lowest(hopeful)
            hopeful &= hopeful - 1
            groups, bonus = as_int(buffer[_COUNTS, lane]), own >> lane & 1
            if unsure >> lane & 1 and groups + bonus > floor:
                groups = count_groups(table, rows, first + lane, scratch.seen)
                work += size // 4
            if groups + bonus > floor and (groups == size or not perfect):
                scratch.contenders[-1, found] = (groups + bonus) << COLUMN_BITS | first + lane
                found += 1
                floor = groups + bonus if rising else floor
    return found, work


@step
def best_contender(problem: Problem, scratch: Scratch, level: int, rows: Indices) -> int:
    """The first legal guess of most merit."""
    legal, yes = mark_members(problem, scratch, level, rows), as_bool(True)
    count, work = scan(problem, scratch, rows, legal, as_int(1), not yes, yes)
    clear_members(problem, scratch, rows)
    scratch.counters[WORK] += work
    return scratch.contenders[-1, count - 1]  # type: ignore[no-any-return]


@step
def tell_apart(problem: Problem, scratch: Scratch, rows: Indices, legal: Masks) -> tuple[int, int]:
    """A legal column that tells all the rows apart, and 0.

    If there is none: any column, and how many of the first rows no column tells apart.
    """
    table, buffer, needed = problem.table, scratch.buffer, 1
    for block in range(len(legal)):
        hopeful, read = legal[block], 0
        for i in range(0, min(len(rows), len(buffer)), 4):
            if not hopeful:
                break
            a, b, c, d = four_new(table, rows, i, block * WIDTH, buffer)
            if i + 4 <= needed:  # then it doesn't matter which of the four a lane fails on
                new = lanes.least(lanes.least(a, b), lanes.least(c, d))
                hopeful, read = hopeful & lanes.at_least(new, lanes.full(buffer, 1)), i + 4
                continue
            for new in (a, b, c, d):
                is_read = hopeful != 0 and read < len(rows)
                hopeful &= lanes.at_least(new, lanes.full(buffer, is_read))
                read += is_read
        scratch.counters[WORK] += read
        needed = max(needed, len(rows) if hopeful else read)
        while hopeful:
            column = block * WIDTH + lanes.lowest(hopeful)
            hopeful &= hopeful - 1
            if count_groups(table, rows, column, scratch.seen) == len(rows):
                return column, 0
    return 0, needed


@step
def _hopeful(buffer: Codes, groups: Any, own: int, floor: int) -> int:
    """The lanes whose merit, with this many groups, passes the floor."""
    reach = lanes.at_least(groups, lanes.full(buffer, floor))
    return reach & (own | ~lanes.equal(groups, lanes.full(buffer, floor)))  # type: ignore[no-any-return]


@step
def _by_pairs(
    table: Codes, rows: Indices, first: int, hopeful: int, own: int, floor: int, buffer: Codes
) -> tuple[int, int]:
    """Count groups exactly: a row starts one if it differs from every row before it.

    Gives up once no lane can pass the floor. Leaves the counts in `buffer[_COUNTS]`, and returns
    the hopeful lanes and the rows read.
    """
    last, groups = len(rows) - 1, lanes.full(buffer, 0)
    for i in range(0, len(rows), 4):
        new_a, new_b, new_c, new_d = four_new(table, rows, i, first, buffer)
        groups = lanes.add(groups, lanes.add(lanes.add(new_a, new_b), lanes.add(new_c, new_d)))
        hopeful &= _hopeful(buffer, groups, own, max(0, floor - max(0, last - i - 3)))
        if not hopeful:
            return 0, i + 4
    lanes.store(buffer, _COUNTS, 0, groups)
    return hopeful, len(rows)


@inlined_step
def four_new(
    table: Codes, rows: Indices, i: int, first: int, buffer: Codes
) -> tuple[Any, Any, Any, Any]:
    """For rows i to i + 3, a flag in each lane where the row differs from every row before it.

    The rows read so far are kept in `buffer`. Past the end, the last row repeats, so is never new.
    """
    last, one = len(rows) - 1, lanes.full(buffer, 1)
    a = lanes.load(table, rows[np.uintp(i)], first)
    b = lanes.load(table, rows[np.uintp(min(i + 1, last))], first)
    c = lanes.load(table, rows[np.uintp(min(i + 2, last))], first)
    d = lanes.load(table, rows[np.uintp(min(i + 3, last))], first)
    new_a, new_b = one, _unlike(one, b, a)
    new_c = _unlike(_unlike(one, c, a), c, b)
    new_d = _unlike(_unlike(_unlike(one, d, a), d, b), d, c)
    for j in range(i):
        earlier = lanes.load(buffer, j, 0)
        new_a, new_b = _unlike(new_a, a, earlier), _unlike(new_b, b, earlier)
        new_c, new_d = _unlike(new_c, c, earlier), _unlike(new_d, d, earlier)
    lanes.store(buffer, i, 0, a)
    lanes.store(buffer, i + 1, 0, b)
    lanes.store(buffer, i + 2, 0, c)
    lanes.store(buffer, i + 3, 0, d)
    return new_a, new_b, new_c, new_d


@step
def _unlike(flags: Any, one: Any, other: Any) -> Any:
    """The flags, cleared in the lanes where the two are equal."""
    return lanes.least(flags, lanes.xor(one, other))


@step
def _by_sets(
    table: Codes, rows: Indices, first: int, hopeful: int, own: int, floor: int, buffer: Codes
) -> tuple[int, int, int]:
    """As `_by_pairs`, for many rows: each pass counts a set's names. Also returns the unsure lanes.

    A name above those of the passes so far counts as a new group each time that it is met. A lane
    with such names is *unsure*: its count is too high. Most blocks fail to pass the floor even so.
    """
    one, counted, read, unsure = lanes.full(buffer, 1), lanes.full(buffer, 0), 0, 0
    for base in range(0, 256, SET_SIZE):
        sets, later = lanes.empty_sets(buffer), lanes.full(buffer, 0)
        lowest, highest = lanes.full(buffer, base), lanes.full(buffer, base + SET_SIZE - 1)
        for start in range(0, len(rows), _CHUNK):
            stop, fresh = min(start + _CHUNK, len(rows)), lanes.full(buffer, 0)
            for i in range(start, stop):
                lanes.prefetch(table, rows[np.uintp(i)], first + WIDTH)
                names = lanes.load(table, rows[np.uintp(i)], first)
                sets = lanes.insert(sets, lanes.xor(names, lowest))
                fresh = lanes.add(fresh, lanes.least(one, lanes.subtract_floored(names, highest)))
            later = lanes.add_capped(later, fresh)
            if len(rows) - stop <= floor:
                groups = lanes.add_capped(lanes.add(counted, lanes.sizes(sets)), later)
                hopeful &= _hopeful(buffer, groups, own, floor - (len(rows) - stop))
                if not hopeful:
                    return 0, read + stop, 0
        counted, read = lanes.add(counted, lanes.sizes(sets)), read + len(rows)
        lanes.store(buffer, _COUNTS, 0, lanes.add_capped(counted, later))
        unsure = hopeful & lanes.at_least(later, one)
        if lanes.count(unsure) <= 2:  # two lanes are counted sooner alone
            break
    return hopeful, read, unsure


@step
def count_groups(table: Codes, rows: Indices, column: int, seen: Ints) -> int:
    """The groups that one guess makes. Each call marks the names that it meets with a new stamp.

    `seen` holds each name's last stamp, and at its end the latest stamp, so it needs no clearing.
    """
    seen[-1] += 1
    stamp, groups = seen[-1], 0
    for row in rows:
        name = table[row, np.uintp(column)]
        groups += seen[name] != stamp
        seen[name] = stamp
    return groups


@step
def sort_by_merit(found: Ints, ordered: Ints, tally: Ints) -> None:
    """A stable counting sort, by falling merit. It takes and leaves `tally` zero."""
    for contender in found:
        tally[contender >> COLUMN_BITS] += 1
    place = 0
    for merit in range(len(tally) - 1, -1, -1):
        place, tally[merit] = place + tally[merit], place
    for contender in found:
        ordered[tally[contender >> COLUMN_BITS]] = contender
        tally[contender >> COLUMN_BITS] += 1
    for merit in range(len(tally)):
        tally[merit] = 0
