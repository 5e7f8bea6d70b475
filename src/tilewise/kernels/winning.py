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
    UNLIMITED,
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
from tilewise.kernels.rules import HARD, NORMAL, STRICT
from tilewise.kernels.scan import COLUMN_BITS, COLUMN_MASK, best_contender, scan, tell_apart

_LESSONS = 16
"""After this many failures in one set, more cores no longer change the order of its guesses."""

_LEAST_TRIES, _TRIES_PER_WORD = 20, 3
"""A narrow search soon gives up on a small set, so that a large one can try many guesses."""

_MOST_IN_THREE, _SAMPLE = 150, 32
"""A larger set is seldom won in three guesses, so a sample is enough to order its guesses."""

_CORE_WORDS = 12
"""Seldom can one guess tell more words apart that are much alike."""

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
    if only == ANY and _is_too_large_a_family(problem, scratch, level, rows, left):
        return size
    column, turn, tries = only, 0, problem.tries
    if tries != UNLIMITED:
        tries = min(tries, _LEAST_TRIES + _TRIES_PER_WORD * size)
    if only == ANY:
        column = best_contender(problem, scratch, level, _sample(scratch, rows, left)) & COLUMN_MASK
    # Where hard mode needs many tries, small groups fail too, and far sooner than large ones.
    is_small_first = problem.rule == HARD and _LEAST_TRIES < tries < UNLIMITED
    while column != ANY:
        if must_stop(problem, scratch):
            return STOPPED

        # 1. Find a lost family or group. Any n words can be won in n guesses.
        count, _, largest = split(problem, scratch, level, rows, column)
        core, turn = rows[: size if left - 1 < min(largest, 2) else 0], turn + 1
        families = _list_families(problem, scratch, level, count, size, left - 1)
        for i in range(count + families):
            place = count + families - 1 - i if is_small_first else count + i
            group = scratch.groups[level, place % (count + families)]
            if len(core) or group[SIZE] < left:
                continue
            words = rows_of(scratch, level, group)
            if left == 3:
                _alike_first(problem, scratch, words)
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
        if only != ANY or turn == tries:
            break

        # 2. Learn from the core, and take the next guess.
        if turn == 1:
            _score_all(problem, scratch, level, rows, left)
        take(alive, column)
        if problem.rule == NORMAL:
            strike(problem, scratch, alive, core)
        if turn <= _LESSONS:
            _favour_splitters(problem, scratch, level, core)
        column = _best_alive(scratch, alive, scratch.contenders[level], column, turn > _LESSONS)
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
def _is_too_large_a_family(
    problem: Problem, scratch: Scratch, level: int, rows: Indices, left: int
) -> bool:
    """A guess takes single words off a family and leaves the rest together, so k groups take k - 1.

    No later guess takes more, and one word may be left for the last. In hard mode k is soon 2.
    """
    if problem.rule != HARD or not left < len(rows) <= len(problem.counts):  # the alphabet
        return False
    if _largest_family(problem, scratch, rows, scratch.rows[-1]) < len(rows):
        return False
    enough, yes = (len(rows) - 2) // (left - 1) + 1, as_bool(True)
    count, work = scan(problem, scratch, rows, scratch.legal[level], enough, not yes, yes)
    scratch.counters[WORK] += work
    return not count


@step
def _alike_first(problem: Problem, scratch: Scratch, rows: Indices) -> None:
    """Bring to the front some words that have few letters between them.

    No guess may tell even those apart, and as a core they are kept together by many guesses. The
    order depends on the words alone, since the cache holds only the length of a core.
    """
    if len(rows) <= _CORE_WORDS // 2:
        return
    family = scratch.rows[-1]
    _largest_family(problem, scratch, rows, family)
    letters = problem.letter_sets[family[0]]
    for place in range(min(len(rows), _CORE_WORDS)):
        nearest, fewest = place, WIDTH
        for i in range(place, len(rows)):
            new = lanes.count(problem.letter_sets[rows[i]] & ~letters)
            if new < fewest:
                nearest, fewest = i, new
        rows[place], rows[nearest] = rows[nearest], rows[place]
        letters |= problem.letter_sets[rows[place]]


@step
def _score_all(problem: Problem, scratch: Scratch, level: int, rows: Indices, left: int) -> None:
    """Make the guesses alive that may split the set, with merits in `contenders[level, column]`."""
    legal, no = mark_members(problem, scratch, level, rows), as_bool(False)
    sample = _sample(scratch, rows, left)
    count, work = scan(problem, scratch, sample, legal, as_int(len(sample) == len(rows)), no, no)
    clear_members(problem, scratch, rows)
    scratch.counters[WORK] += work + count
    revive(scratch.alive[level], scratch.contenders[-1][:count])
    for contender in scratch.contenders[-1][:count]:
        scratch.contenders[level, contender & COLUMN_MASK] = contender >> COLUMN_BITS


@step
def _sample(scratch: Scratch, rows: Indices, left: int) -> Indices:
    """The rows by which to order the guesses."""
    if left > 3 or len(rows) <= _MOST_IN_THREE:
        return rows
    sample = scratch.rows[-1][:_SAMPLE]
    for i in range(_SAMPLE):
        sample[i] = rows[i * len(rows) // _SAMPLE]
    return sample  # type: ignore[no-any-return]


@step
def _favour_splitters(problem: Problem, scratch: Scratch, level: int, core: Indices) -> None:
    no = as_bool(False)
    count, work = scan(problem, scratch, core, scratch.alive[level], as_int(1), no, no)
    scratch.counters[WORK] += work + count
    for contender in scratch.contenders[-1][:count]:
        gain = _CORE_WEIGHT * ((contender >> COLUMN_BITS) - 1)
        scratch.contenders[level, contender & COLUMN_MASK] += gain


@step
def _best_alive(scratch: Scratch, alive: Masks, scores: Ints, last: int, is_fixed: bool) -> int:
    """A column of the highest score, or `ANY` if none is left.

    Once the scores are fixed, none is above that of the `last`, and an equal one is mostly near it.
    """
    best, highest, work = ANY, 0, 0
    for i in range(len(alive)):
        block = (i + is_fixed * (last >> 6)) % len(alive)
        waiting = alive[block]
        while waiting:
            column: int = block * WIDTH + lanes.lowest(waiting)
            waiting, work = waiting & (waiting - 1), work + 1
            if is_fixed and scores[np.uintp(column)] == scores[last]:
                return column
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
    least = left + (1 if problem.rule == HARD else 3)
    for i in range(count if left > 2 and problem.rule != STRICT else 0):
        if groups[i, SIZE] > least:
            rows = rows_of(scratch, level, groups[i])
            size = _largest_family(problem, scratch, rows, scratch.rows[level + 1][end:])
            if least <= size < len(rows):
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
