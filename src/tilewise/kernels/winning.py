"""The search for any way to win: can every word of a set be found in time, at whatever cost?

A guess fails through a *core*: words that it leaves in one group, and that can't be won with the
guesses left. In normal play every guess that keeps the core together fails too, and the guesses
that split it best are tried next. A *family*, words that differ in one place such as _ILLS, is the
likeliest core and the quickest to test, so each group's largest family goes before the groups.

A failure is a proof unless `Problem.tries` limits the guesses that are tried.
"""

import numpy as np

from tilewise.kernels import memo
from tilewise.kernels.arrays import WIDTH, Indices, Ints, Masks
from tilewise.kernels.declaring import as_bool, as_int, kernel, lanes, step
from tilewise.kernels.groups import revive, split, strike, take
from tilewise.kernels.problem import (
    ANY,
    CORE_SIZE,
    CORE_START,
    NODES,
    SIZE,
    START,
    STOPPED,
    WINNER,
    WORK,
    Problem,
    Scratch,
    allow,
    clear_members,
    key_of,
    mark_members,
    must_stop,
    rows_of,
)
from tilewise.kernels.rules import NORMAL, STRICT
from tilewise.kernels.scan import COLUMN_BITS, COLUMN_MASK, scan, tell_apart

_LESSONS = 16
"""After this many failures in one set, more cores no longer change the order of its guesses."""

_CORE_WEIGHT = 3
"""To order guesses, an extra group made of a core counts as this many made of the whole set."""


@kernel
def win(
    problem: Problem, scratch: Scratch, level: int, start: int, size: int, left: int, only: int
) -> int:
    """0 if the set `rows[level, start : start + size]` can be won with `left` guesses.

    The guess is then in `WINNER`, and `only` may fix it. Otherwise the result is `STOPPED`, or how
    many of the set's first words already can't be won. After a fixed guess, `CORE_START` and
    `CORE_SIZE` give its core in the next level's rows.
    """
    rows, alive = scratch.rows[level][start : start + size], scratch.alive[level]
    scratch.counters[NODES] += 1
    if only == ANY and left <= 2:
        return _within_two(problem, scratch, level, rows, left)
    column = _most_groups(problem, scratch, level, rows) if only == ANY else only
    turn = 0
    while column != ANY:
        if must_stop(problem, scratch):
            return STOPPED

        # 1. Find a lost family or group. Any n words can be won in n guesses.
        count, _, largest = split(problem, scratch, level, rows, column)
        core, turn = rows[: size if left - 1 < min(largest, 2) else 0], turn + 1
        families = _list_families(problem, scratch, level, count, size, left - 1)
        for i in range(count + families):
            group = scratch.groups[level, (count + i) % (count + families)]
            if len(core) or group[SIZE] < left:
                continue
            words = rows_of(scratch, level, group)
            low, high = key_of(problem, words, column, left - 1)  # swapped, unlike those of costs
            lost, grade = memo.probe(problem.memo, high, low)
            if grade != memo.EXACT:
                allow(problem, scratch, level, group, column)
                place, any_ = group[START], as_int(ANY)
                lost = win(problem, scratch, level + 1, place, len(words), left - 1, any_)
                if lost == STOPPED:
                    return STOPPED
                memo.write(problem.memo, high, low, len(words), lost, as_int(memo.EXACT))
            core, scratch.counters[CORE_START] = words[:lost], group[START]
        scratch.counters[WINNER], scratch.counters[CORE_SIZE] = column, len(core)
        if not len(core):
            return 0
        if only != ANY or turn == problem.tries:
            break

        # 2. Learn from the core, and take the next guess.
        if turn == 1:
            _score_all(problem, scratch, level, rows)
        take(alive, column)
        if problem.rule == NORMAL:
            strike(problem, scratch, alive, core)
        if turn <= _LESSONS:
            _favour_splitters(problem, scratch, level, core)
        column = _best_alive(scratch, alive, scratch.contenders[level])
    return size


@step
def _within_two(problem: Problem, scratch: Scratch, level: int, rows: Indices, left: int) -> int:
    """As `win`. With two guesses left, the first has to tell all the words apart."""
    scratch.counters[WINNER] = problem.own[rows[0]]
    if left < 2 or len(rows) <= 2:
        return 0 if len(rows) <= left else len(rows)
    legal = mark_members(problem, scratch, level, rows)
    scratch.counters[WINNER], needed = tell_apart(problem, scratch, rows, legal)
    clear_members(problem, scratch, rows)
    return needed


@step
def _most_groups(problem: Problem, scratch: Scratch, level: int, rows: Indices) -> int:
    legal, yes = mark_members(problem, scratch, level, rows), as_bool(True)
    count, work = scan(problem, scratch, rows, legal, as_int(1), not yes, yes)
    clear_members(problem, scratch, rows)
    scratch.counters[WORK] += work
    return scratch.contenders[-1, count - 1] & COLUMN_MASK  # type: ignore[no-any-return]


@step
def _score_all(problem: Problem, scratch: Scratch, level: int, rows: Indices) -> None:
    """Make each guess that splits the set alive, with its merit in `contenders[level, column]`."""
    legal, no = mark_members(problem, scratch, level, rows), as_bool(False)
    count, work = scan(problem, scratch, rows, legal, as_int(1), no, no)
    clear_members(problem, scratch, rows)
    scratch.counters[WORK] += work + count
    revive(scratch.alive[level], scratch.contenders[-1][:count])
    for contender in scratch.contenders[-1][:count]:
        scratch.contenders[level, contender & COLUMN_MASK] = contender >> COLUMN_BITS


@step
def _favour_splitters(problem: Problem, scratch: Scratch, level: int, core: Indices) -> None:
    no = as_bool(False)
    count, work = scan(problem, scratch, core, scratch.alive[level], as_int(1), no, no)
    scratch.counters[WORK] += work + count
    for contender in scratch.contenders[-1][:count]:
        gain = _CORE_WEIGHT * ((contender >> COLUMN_BITS) - 1)
        scratch.contenders[level, contender & COLUMN_MASK] += gain


@step
def _best_alive(scratch: Scratch, alive: Masks, scores: Ints) -> int:
    """The first column of the highest score, or `ANY` if none is left."""
    best, highest, work = ANY, 0, 0
    for block in range(len(alive)):
        waiting = alive[block]
        while waiting:
            column = block * WIDTH + lanes.lowest(waiting)
            waiting, work = waiting & (waiting - 1), work + 1
            if scores[np.uintp(column)] > highest:
                best, highest = column, scores[np.uintp(column)]
    scratch.counters[WORK] += work // 8
    return best


@step
def _list_families(
    problem: Problem, scratch: Scratch, level: int, count: int, end: int, left: int
) -> int:
    """After the groups and their rows, list each one's largest family, if that may be lost.

    In strict play fewer words allow fewer guesses, so a lost family proves nothing.
    """
    groups, families = scratch.groups[level], 0
    for i in range(count if left > 2 and problem.rule != STRICT else 0):
        if groups[i, SIZE] > left + 3:
            rows = rows_of(scratch, level, groups[i])
            size = _largest_family(problem, scratch, rows, scratch.rows[level + 1][end:])
            if left + 3 <= size < len(rows):
                groups[count + families, START], groups[count + families, SIZE] = end, size
                families, end = families + 1, end + size
    return families


@step
def _largest_family(problem: Problem, scratch: Scratch, rows: Indices, members: Indices) -> int:
    """Write the rows of the set's largest family into `members`, and return their number."""
    tally, largest, size = scratch.tally, problem.families[rows[0], 0], 0
    for row in rows:
        for family in problem.families[row]:
            tally[family] += 1
            largest = family if tally[family] > tally[largest] else largest
    for row in rows:
        for family in problem.families[row]:
            tally[family] = 0
            if family == largest:
                members[size], size = row, size + 1
    scratch.counters[WORK] += len(rows)
    return size
