"""The exact search: the least total of guesses that finds every word of a set.

Every search runs against a *ceiling*. A result below the ceiling is the cost itself; any other is
a lower bound. A guess is refuted as soon as the bounds of its groups add up to the ceiling, so the
bounds are tightened from the cheapest to the dearest. The result is a proof unless
`Problem.breadth` limits the guesses that are tried.

`kernels.bounds` has the steps, and the layout of the memory that they share with this loop.
"""

import numpy as np

from tilewise.kernels.arrays import Ints
from tilewise.kernels.bounds import (
    BOUND,
    BUDGET,
    CHOICE,
    GRADE,
    LOST,
    MEMBER,
    NODES,
    SIZE,
    START,
    WORK,
    Problem,
    Scratch,
    allow,
    bound_groups,
    line_up,
    settle,
    split,
)
from tilewise.kernels.declaring import as_int, kernel, step
from tilewise.kernels.memo import EXACT, SCANNED
from tilewise.kernels.scan import (
    COLUMN_BITS,
    COLUMN_MASK,
)

STOPPED = -1
"""The result of a search that was told to stop, or ran out of budget. It is never cached."""

ANY = -1
"""In place of a column: every legal guess."""


def allocate_team(members: int) -> Ints:
    """[member]: the best cost that each thread has found, and below it that contender's turn."""
    return np.full(members, LOST << COLUMN_BITS, np.int64)


@kernel
def search(
    problem: Problem,
    scratch: Scratch,
    team: Ints,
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
    rows, best = scratch.rows[level][start : start + size], ceiling
    scratch.counters[NODES] += 1
    turn, count = 0, 1
    scratch.contenders[level, 0] = (size + 1) << COLUMN_BITS | max(only, 0)
    while True:
        # 1. Line up the guesses that could beat the best. The one of most merit goes first and
        #    alone, since its cost shortens the list.
        if only == ANY and turn < min(2, problem.breadth):
            count = line_up(problem, scratch, level, rows, left, best, turn == 0)
        if turn >= min(count, problem.breadth):
            return best
        contender, turn = scratch.contenders[level, turn], turn + 1
        limit = best if level else _team_limit(team, turn, best)
        if problem.stop[0] or scratch.counters[WORK] > scratch.counters[BUDGET]:
            return STOPPED
        if not level and turn > 1 and turn % len(team) != scratch.counters[MEMBER]:
            continue

        # 2. Contenders come by merit, so one whose bound is too high ends the list.
        if 3 * size - (contender >> COLUMN_BITS) >= limit:
            return best

        # 3. Bound its groups by their sizes, the cache, their own words, and a scan of each.
        column = contender & COLUMN_MASK
        open_groups, total = split(problem, scratch, level, rows, column, left)
        total = bound_groups(problem, scratch, level, open_groups, column, left - 1, total, limit)

        # 4. Search the groups that are still open, smallest first, each with all the room left.
        for i in range(open_groups - 1, -1, -1):
            group = scratch.groups[level, i]
            if total >= limit:
                break
            if group[GRADE] != EXACT:
                room = LOST if limit == LOST else limit - total + group[BOUND]
                allow(problem, scratch, level + 1, group, column)
                cost = search(
                    problem,
                    scratch,
                    team,
                    level + 1,
                    group[START],
                    group[SIZE],
                    left - 1,
                    room,
                    as_int(ANY),
                )
                if cost == STOPPED:
                    return STOPPED
                total += settle(problem, group, cost, EXACT if cost < room else SCANNED)

        # 5. Every group is exact if the total stayed under the limit.
        if total < limit:
            best = total
            if not level:
                scratch.counters[CHOICE] = column
                team[scratch.counters[MEMBER]] = total << COLUMN_BITS | turn


@step
def _team_limit(team: Ints, turn: int, best: int) -> int:
    """The cost to get under. A guess must beat earlier contenders, but need only tie later ones."""
    for posted in team:
        best = min(best, (posted >> COLUMN_BITS) + (posted & COLUMN_MASK > turn))
    return best
