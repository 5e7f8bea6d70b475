"""Lower bounds for the exact search: of all the guesses of a set, and of the groups of one."""

from tilewise.kernels import memo
from tilewise.kernels.arrays import Indices, Ints
from tilewise.kernels.declaring import as_bool, as_int, kernel, step
from tilewise.kernels.groups import split
from tilewise.kernels.memo import EXACT, ROUGH, SCANNED
from tilewise.kernels.problem import (
    BOUND,
    GRADE,
    HIGH,
    LOST,
    LOW,
    SIZE,
    WEIGHT,
    WORK,
    Problem,
    Scratch,
    allow,
    clear_members,
    key_of,
    mark_members,
    rows_of,
    weight_of,
)
from tilewise.kernels.scan import COLUMN_BITS, COLUMN_MASK, count_groups, scan, sort_by_merit
from tilewise.kernels.weighing import sort_by_weighted_merit, weighted_scan

_FEW = 12
"""A group of up to this many words tries them as guesses, which often settles it with no scan."""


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
    """List in `contenders[level]` the guesses whose bound is under the ceiling; return how many.

    They go by falling merit, then by column. With `first`, only the first of them is listed.
    """
    weight, found, perfect = weight_of(problem, rows), scratch.contenders[-1], left == 2
    floor = max(_idle_merit(problem, rows), 3 * weight - ceiling, weight - 1 if perfect else -1)
    if left < 2:
        return 0
    legal = mark_members(problem, scratch, level, rows)
    if problem.is_weighted:
        count, work = weighted_scan(problem, scratch, rows, legal, floor, perfect, first)
    else:
        count, work = scan(problem, scratch, rows, legal, floor, perfect, first)
    clear_members(problem, scratch, rows)
    scratch.counters[WORK] += work + count
    if first and count:
        scratch.contenders[level, 0] = found[count - 1]
        return 1
    if problem.is_weighted:
        sort_by_weighted_merit(found[:count], scratch.contenders[level])
    else:
        sort_by_merit(found[:count], scratch.contenders[level], scratch.tally[: weight + 2])
    return count


@step
def _idle_merit(problem: Problem, rows: Indices) -> int:
    """The most merit at which a guess is sure to split nothing, and so is not worth listing.

    Splitting off weightless words adds no merit, so a set that has some gets one less.
    """
    return int(problem.weights[rows[0]] - (problem.weights[rows[-1]] == 0))


@kernel
def bound_guess(
    problem: Problem,
    scratch: Scratch,
    level: int,
    rows: Indices,
    column: int,
    left: int,
    most_merit: int,
    limit: int,
) -> tuple[int, int]:
    """Split the set, and bound its groups by all that is known short of searching them.

    Returns the number of groups in `groups[level]`, and the bound on the guess's cost. It stops
    once that reaches the limit. No guess has more merit than `most_merit` for any of the groups.
    """
    count, merit, largest = split(problem, scratch, level, rows, column)
    groups, left = scratch.groups[level][:count], left - 1
    total = 3 * weight_of(problem, rows) - merit + (LOST if left < min(largest, 2) else 0)
    for group in groups:
        total += _by_weight(problem, group, rows_of(scratch, level, group), left, most_merit)
    for group in groups:
        if total < limit:
            total += _by_own_words(problem, scratch, level, group, column, left)
    for group in groups:
        if total < limit and group[GRADE] != EXACT:
            known, group[GRADE] = memo.probe(problem.memo, group[HIGH], group[LOW])
            total += _raise(group, known)
    # A scan gains most for its time on a group of middle size, so the very large ones go last.
    for is_large in (False, True):
        for group in groups:
            if total >= limit:
                return count, total
            if (
                group[GRADE] == ROUGH
                and group[WEIGHT]
                and (group[WEIGHT] > 2 * most_merit) == is_large
            ):
                allow(problem, scratch, level, group, column)
                room = LOST if limit == LOST or left == 2 else group[BOUND] + limit - total
                total += _by_scan(problem, scratch, level, group, left, room)
    return count, total


@step
def _by_weight(problem: Problem, group: Ints, rows: Indices, left: int, most_merit: int) -> int:
    """Set a group's first bound, from its weight alone.

    Returns how far that is above the least of any group: one guess for its heaviest word, and two
    for each other.
    """
    weight = weight_of(problem, rows)
    group[WEIGHT], group[GRADE] = weight, ROUGH
    group[BOUND] = 2 * weight - problem.weights[rows[0]]
    is_lost = left < 2 or (left == 2 and weight > most_merit)
    return _raise(group, LOST if is_lost else 3 * weight - most_merit)


@step
def _by_own_words(
    problem: Problem, scratch: Scratch, level: int, group: Ints, column: int, left: int
) -> int:
    """Try a small group's own words as guesses. If that doesn't settle it, find its key.

    The least cost needs a heaviest word that tells all apart. On equal weights that is 2n - 1, and
    a word that leaves a single pair costs 2n.
    """
    rows, most, rise = rows_of(scratch, level, group), 0, 0
    if len(rows) <= _FEW:
        for row in rows[:1] if problem.is_weighted else rows:
            own = as_int(problem.own[row])
            most = max(most, count_groups(problem.table, rows, own, scratch.seen))
            if most == len(rows):
                group[GRADE] = EXACT
                return 0
        if not problem.is_weighted:
            rise = _raise(group, 2 * len(rows))
            if most == len(rows) - 1 and left > 2:
                group[GRADE] = EXACT
                return rise
    group[HIGH], group[LOW] = key_of(problem, rows, column, left)
    memo.prefetch(problem.memo, group[HIGH])
    return rise


@step
def _by_scan(
    problem: Problem, scratch: Scratch, level: int, group: Ints, left: int, room: int
) -> int:
    """Bound a group by its guess of most merit, which is exact if that leaves only pairs."""
    rows, tally = rows_of(scratch, level, group), scratch.tally
    if not line_up(problem, scratch, level + 1, rows, left, room, as_bool(True)):
        return settle(problem, group, room, as_int(ROUGH))
    best, largest = scratch.contenders[level + 1, 0], 0
    for row in rows:
        tally[problem.table[row, best & COLUMN_MASK]] += 1
        largest = max(largest, tally[problem.table[row, best & COLUMN_MASK]])
    for row in rows:
        tally[problem.table[row, best & COLUMN_MASK]] = 0
    bound = 3 * group[WEIGHT] - (best >> COLUMN_BITS)
    return settle(problem, group, bound, EXACT if largest <= 2 else SCANNED)


@step
def _raise(group: Ints, bound: int) -> int:
    """Raise a group's bound to this one, if that is higher, and return the rise."""
    rise = max(0, bound - group[BOUND])
    group[BOUND] += rise
    return rise


@step
def settle(problem: Problem, group: Ints, bound: int, grade: int) -> int:
    """Record what was learnt of a group, and return how much its bound rose."""
    rise, group[GRADE] = _raise(group, min(bound, LOST)), grade
    memo.write(problem.memo, group[HIGH], group[LOW], group[SIZE], group[BOUND], grade)
    return rise
