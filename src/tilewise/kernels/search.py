"""The exact search: the least total of guesses that finds every word of a set.

Every search runs against a *ceiling*. A result below the ceiling is the cost itself; any other is
a lower bound. A guess is refuted as soon as the bounds of its groups add up to the ceiling, so the
bounds are tightened from the cheapest to the dearest. Nothing here is pruned unsoundly unless
`Problem.breadth` is set low.
"""

from typing import NamedTuple

import numpy as np

from tilewise.kernels import memo
from tilewise.kernels.compiler import Array, as_bool, as_int, kernel, step
from tilewise.kernels.memo import EXACT, ROUGH, SCANNED
from tilewise.kernels.rules import HARD, STRICT, narrow
from tilewise.kernels.scan import COLUMN_BITS, count_groups, scan

LOST = 1 << 30
"""The cost of a set that can't be won within the limit."""

STOPPED = -1
"""The result of a search that was told to stop, or ran out of budget. It is never cached."""

ANY = -1
"""In place of a column: every legal guess."""

GROUP_FIELDS = 6
START, SIZE, BOUND, GRADE, HIGH, LOW = range(GROUP_FIELDS)
"""The fields of a group: its place in the next level's rows, its bound, and its key."""

COUNTERS = 5
NODES, WORK, BUDGET, MEMBER, CHOICE = range(COUNTERS)
"""The fields of `Desk.counters`."""

_COLUMN = (1 << COLUMN_BITS) - 1
_FEW = 12
"""Up to this many words, one of them often splits the rest well enough."""


class Problem(NamedTuple):
    """What all threads share. Rows are the possible answers, and columns the guesses."""

    table: Array
    own: Array
    """The column of each row's word."""
    keys: Array
    """Two random words for each row. A set's key is their sum."""
    letters: Array
    counts: Array
    """As in `Spellings`, by column. Only hard mode reads these two."""
    salts: Array
    """Two random words for each thing, other than the set, that a cost depends on."""
    memo: Array
    stop: Array
    """One flag, which another thread may set."""
    rule: int
    breadth: int
    """How many guesses to try for a set, by merit."""


class Desk(NamedTuple):
    """One thread's memory. The first four have a row for each level of the search."""

    rows: Array
    legal: Array
    groups: Array
    contenders: Array
    members: Array
    """Zero between scans."""
    tile: Array
    seen: Array
    tally: Array
    """Zero between uses."""
    counters: Array


@kernel
def search(
    p: Problem,
    d: Desk,
    team: Array,
    level: int,
    start: int,
    size: int,
    left: int,
    ceiling: int,
    only: int,
) -> int:
    """The cost of the set `rows[level, start : start + size]` with `left` guesses to go.

    `legal[level]` holds its guesses, and `only` may fix the next one. At level 0 a team of threads
    shares the contenders out. Each member posts its best cost, with that contender's turn, in
    `team`, and keeps the column as its `CHOICE`. Of equal guesses the first contender wins,
    whatever the threads and the cache do.
    """
    rows, best = d.rows[level][start : start + size], ceiling
    d.counters[NODES] += 1
    turn, count = 0, 1
    d.contenders[level, 0] = (size + 1) << COLUMN_BITS | max(only, 0)
    while True:
        # 1. Line up the guesses that could beat the best. The one of most merit goes first and
        #    alone, since its cost shortens the list.
        if only == ANY and turn < min(2, p.breadth):
            count = _line_up(p, d, level, rows, left, best, turn == 0)
        if turn >= min(count, p.breadth):
            return best
        contender, turn = d.contenders[level, turn], turn + 1
        limit = best if level else _team_limit(team, turn, best)
        if p.stop[0] or d.counters[WORK] > d.counters[BUDGET]:
            return STOPPED
        if not level and turn > 1 and turn % len(team) != d.counters[MEMBER]:
            continue

        # 2. Contenders come by merit, so one whose bound is too high ends the list.
        if 3 * size - (contender >> COLUMN_BITS) >= limit:
            return best

        # 3. Bound its groups by their sizes, the cache, their own words, and a scan of each.
        column = contender & _COLUMN
        open_groups, total = _split(p, d, level, rows, column, left)
        total = _bound_groups(p, d, level, open_groups, column, left - 1, total, limit)

        # 4. Search the groups that are still open, smallest first, each for all the slack.
        for i in range(open_groups - 1, -1, -1):
            group = d.groups[level, i]
            if total >= limit:
                break
            if group[GRADE] != EXACT:
                room = LOST if limit == LOST else limit - total + group[BOUND]
                _allow(p, d, level + 1, group, column)
                cost = search(
                    p, d, team, level + 1, group[START], group[SIZE], left - 1, room, as_int(ANY)
                )
                if cost == STOPPED:
                    return STOPPED
                total += _settle(p, group, cost, EXACT if cost < room else SCANNED)

        # 5. Every group is exact if the total stayed under the limit.
        if total < limit:
            best = total
            if not level:
                d.counters[CHOICE] = column
                team[d.counters[MEMBER]] = total << COLUMN_BITS | turn


@step
def _team_limit(team: Array, turn: int, best: int) -> int:
    """A guess must beat those before it, and equal those after it."""
    for posted in team:
        best = min(best, (posted >> COLUMN_BITS) + (posted & _COLUMN > turn))
    return best


@step
def _line_up(
    p: Problem, d: Desk, level: int, rows: Array, left: int, ceiling: int, first: bool
) -> int:
    """Put the guesses whose bound is under the ceiling, or only the first, in `contenders[level]`.

    They go by falling merit, then by column.
    """
    size, found = len(rows), d.contenders[-1]
    floor = max(1, 3 * size - ceiling, size - 1 if left == 2 else 0)
    if left < 2 or floor > min(size, len(d.seen) - 1):
        return 0
    for row in rows:
        d.members[p.own[row] >> 6] |= 1 << as_int(p.own[row] & 63)
    legal = d.legal[level if p.rule == HARD else 0] if p.rule != STRICT else d.members
    count, work = scan(
        p.table, rows, legal, d.members, floor, left == 2, first, d.tile, d.seen, found
    )
    for row in rows:
        d.members[p.own[row] >> 6] = 0
    d.counters[WORK] += work + count
    if first and count:
        d.contenders[level, 0] = found[count - 1]
        return 1
    _sort_by_merit(found[:count], d.contenders[level], d.tally[: size + 2])
    return count


@step
def _sort_by_merit(found: Array, ordered: Array, tally: Array) -> None:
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


@step
def _split(p: Problem, d: Desk, level: int, rows: Array, column: int, left: int) -> tuple[int, int]:
    """Sort the rows into the next level by group. List the groups of three or more, largest first.

    Returns their number, and the guess's cost if each group of m words took the least, 2m - 1.
    """
    names, groups, tally = d.contenders[-1], d.groups[level], d.tally
    for i, row in enumerate(rows):
        names[i] = p.table[row, np.uintp(column)]
        tally[np.uintp(names[i])] += 1
    d.counters[WORK] += len(rows)
    count, total, end = 0, len(rows), 0
    for i, row in enumerate(rows):
        name = np.uintp(names[i])
        size = tally[name]
        if size > 0:  # the group's first row: from here on its tally is minus its next place
            if p.own[row] != column:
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
        d.rows[level + 1, np.uintp(-tally[name])] = row
        tally[name] -= 1
    for i in range(len(rows)):
        tally[np.uintp(names[i])] = 0
    return count, total


@step
def _bound_groups(
    p: Problem, d: Desk, level: int, count: int, column: int, left: int, total: int, limit: int
) -> int:
    """Raise the total by all that is known of the groups short of searching them."""
    for i in range(count):
        if total >= limit:
            return total
        group = d.groups[level, i]
        rows = d.rows[level + 1][group[START] : group[START] + group[SIZE]]
        bound, grade = _by_own_words(p, d, rows, left)
        if grade != EXACT:
            group[HIGH], group[LOW] = _key(p, rows, column, left)
            known, grade = memo.probe(p.memo, group[HIGH], group[LOW])
            bound = max(bound, known)
        group[BOUND], group[GRADE] = bound, grade
        total += bound - (2 * len(rows) - 1)
    for i in range(count):
        if total >= limit:
            return total
        group = d.groups[level, i]
        if group[GRADE] == ROUGH:
            _allow(p, d, level + 1, group, column)
            rows = d.rows[level + 1][group[START] : group[START] + group[SIZE]]
            bound, grade = _by_scan(p, d, level + 1, rows, left)
            total += _settle(p, group, bound, grade)
    return total


@step
def _by_own_words(p: Problem, d: Desk, rows: Array, left: int) -> tuple[int, int]:
    """Only a word of the set that tells all apart reaches 2n - 1. One pair left makes it 2n."""
    size, most = len(rows), 0
    if size > _FEW:
        return 2 * size - 1, ROUGH
    for row in rows:
        most = max(most, count_groups(p.table, rows, as_int(p.own[row]), d.seen))
        if most == size:
            return 2 * size - 1, EXACT
    return 2 * size, EXACT if most == size - 1 and left > 2 else ROUGH


@step
def _by_scan(p: Problem, d: Desk, level: int, rows: Array, left: int) -> tuple[int, int]:
    """The bound from the guess of most merit, which is exact if it leaves only pairs."""
    if not _line_up(p, d, level, rows, left, as_int(LOST), as_bool(True)):
        return LOST, EXACT
    merit, column = d.contenders[level, 0] >> COLUMN_BITS, d.contenders[level, 0] & _COLUMN
    largest = 0
    for row in rows:
        d.tally[p.table[row, column]] += 1
        largest = max(largest, d.tally[p.table[row, column]])
    for row in rows:
        d.tally[p.table[row, column]] = 0
    return 3 * len(rows) - merit, EXACT if largest <= 2 else SCANNED


@step
def _settle(p: Problem, group: Array, bound: int, grade: int) -> int:
    """Record what was learnt of a group, and return how much its bound rose."""
    rise = bound - group[BOUND]
    group[BOUND], group[GRADE] = bound, grade
    memo.write(p.memo, group[HIGH], group[LOW], group[SIZE], bound, grade)
    return rise  # type: ignore[no-any-return]


@step
def _key(p: Problem, rows: Array, column: int, left: int) -> tuple[int, int]:
    """A cost depends on the set, the guesses left and, in hard mode, what must be played."""
    left = min(left, len(rows))
    high, low = p.salts[0, left, 0], p.salts[0, left, 1]
    for row in rows:
        high, low = high + p.keys[row, 0], low + p.keys[row, 1]
    if p.rule == HARD:
        answer, length = p.own[rows[0]], len(p.letters)
        for place in range(length):
            letter = p.letters[place, answer]
            # The answer's nth copy of a letter was revealed if the guess has n copies too.
            copy = 1
            for earlier in range(place):
                copy += p.letters[earlier, answer] == letter
            if p.counts[letter, column] >= copy:
                high, low = high + p.salts[copy, letter, 0], low + p.salts[copy, letter, 1]
            if p.letters[place, column] == letter:
                green = 1 + length + place
                high, low = high + p.salts[green, letter, 0], low + p.salts[green, letter, 1]
    return high, low


@step
def _allow(p: Problem, d: Desk, level: int, group: Array, column: int) -> None:
    """In hard mode, set `legal[level]` to the guesses allowed in a group of this guess."""
    if p.rule == HARD:
        answer = as_int(p.own[d.rows[level, group[START]]])
        narrow(p.letters, p.counts, column, answer, d.legal[level - 1], d.legal[level])
