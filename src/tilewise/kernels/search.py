"""The exact search: the least cost of finding every word of a set.

A word costs its weight for each guess of its game. Every search runs against a *ceiling*. A result
below the ceiling is the cost itself; any other is a lower bound. A guess is refuted as soon as the
bounds of its groups add up to the ceiling, so cheap bounds are tried before costly
ones. The result is a proof unless `Problem.breadth` limits the guesses that are tried.
"""

import numpy as np

from tilewise.kernels.arrays import Ints
from tilewise.kernels.bounds import bound_guess, line_up, settle
from tilewise.kernels.declaring import as_int, kernel, step
from tilewise.kernels.groups import revive, strike, take
from tilewise.kernels.memo import EXACT, SCANNED
from tilewise.kernels.problem import (
    ANY,
    BOUND,
    CHOICE,
    GRADE,
    LOST,
    MEMBER,
    NODES,
    SIZE,
    START,
    STOPPED,
    UNLIMITED,
    WEIGHT,
    WINNER,
    Problem,
    Scratch,
    allow,
    must_stop,
    rows_of,
    weight_of,
)
from tilewise.kernels.rules import NORMAL
from tilewise.kernels.scan import COLUMN_BITS, COLUMN_MASK
from tilewise.kernels.winning import win

_WORTH_STRIKING = 50
"""With fewer contenders to go, it is quicker to try them than to strike some out."""

_SUSPICIOUS = 3
"""After this many guesses that lose, the set is tested for whether it can be won at all."""


def allocate_team(members: int) -> Ints:
    """[member]: each thread's best cost so far, with that guess's turn in the low bits."""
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
    contenders, alive = scratch.contenders[level], scratch.alive[level]
    weight, is_exact = weight_of(problem, rows), problem.breadth == UNLIMITED
    if level and not weight:  # weightless words only have to be found in time
        lost = win(problem, scratch, level, start, size, left, as_int(ANY))
        return STOPPED if lost == STOPPED else LOST * (lost > 0)
    scratch.counters[NODES] += 1
    turn, count, losses, most_merit = 0, 1, 0, problem.most_merit
    contenders[0] = 2 * weight << COLUMN_BITS | max(only, 0)
    is_listed = only != ANY
    while True:
        # 1. Line up the guesses that could beat the best. Without a ceiling to go by, the one of
        #    most merit goes first and alone, since its cost shortens the list.
        if not is_listed:
            is_listed = turn > 0 or (is_exact and best < LOST)
            count = line_up(problem, scratch, level, rows, left, best, not is_listed)
            most_merit = contenders[0] >> COLUMN_BITS
            revive(alive, contenders[:count])
        if turn >= count or turn > problem.breadth:
            return best
        contender, turn = contenders[turn], turn + 1
        column, least = contender & COLUMN_MASK, 3 * weight - (contender >> COLUMN_BITS)
        limit = best if level else _team_limit(team, turn, best)
        if must_stop(problem, scratch):
            return STOPPED
        if not level and turn > 1 and turn % len(team) != scratch.counters[MEMBER]:
            continue

        # 2. Contenders come by merit, so one whose bound is too high ends the list. Those of most
        #    merit may all lose, so a narrow search ends with any guess that is sure to win.
        if least >= limit:
            return best
        if turn > problem.breadth:
            lost = win(problem, scratch, level, start, size, left, as_int(ANY))
            if lost:
                return STOPPED if lost == STOPPED else best
            column = scratch.counters[WINNER]
        elif only == ANY and not take(alive, column):
            continue
        if not level and scratch.floors[column] >= limit:
            continue

        # 3. Bound its groups by their weights, their own words, the cache, and a scan of each.
        found, total = bound_guess(problem, scratch, level, rows, column, left, most_merit, limit)
        groups = scratch.groups[level][:found]
        if only == ANY and found and groups[0, SIZE] == size:
            total = LOST

        # 4. Search the open groups, smallest first. Each has to rise only by its share of the gap
        #    to the limit, since a bound's last steps are by far the costliest. Then repeat.
        shares = _open_shares(groups)
        while total < limit and shares:
            for i in range(found - 1, -1, -1):
                group = groups[i]
                if total >= limit or group[GRADE] == EXACT:
                    continue
                part, shares = (group[WEIGHT] + 1) / shares, shares - group[WEIGHT] - 1
                room = LOST if limit == LOST else group[BOUND] + _step_of(limit - total, part)
                allow(problem, scratch, level, group, column)
                place, words, any_ = group[START], group[SIZE], as_int(ANY)
                cost = search(problem, scratch, team, level + 1, place, words, left - 1, room, any_)
                if cost == STOPPED:
                    return STOPPED
                total += settle(problem, group, cost, EXACT if cost < room else SCANNED)
            shares = _open_shares(groups)

        # 5. Every group is exact if the total stayed under the limit.
        if not level:
            scratch.floors[column] = total
        if total < limit:
            best = limit = total
            if not level:
                scratch.counters[CHOICE] = column
                team[scratch.counters[MEMBER]] = total << COLUMN_BITS | turn

        # 6. A set costs no less for having more words, at two guesses each. So if one group alone
        #    refutes this guess, it refutes every later one that keeps that group together.
        if is_exact and found and problem.rule == NORMAL and count - turn > _WORTH_STRIKING:
            hardest = _hardest(groups)
            if least + hardest[BOUND] - 2 * hardest[WEIGHT] >= limit:
                strike(problem, scratch, alive, rows_of(scratch, level, hardest))

        # 7. If guess after guess loses, all may. The search for any way to win tells much sooner.
        losses += total >= LOST and best == ceiling
        if losses == _SUSPICIOUS and is_exact and level and left > 3:
            lost = win(problem, scratch, level, start, size, left, as_int(ANY))
            if lost:
                return STOPPED if lost == STOPPED else LOST
            losses, is_listed = losses + 1, False  # `win` has overwritten this level's list


@step
def _hardest(groups: Ints) -> Ints:
    """The group whose bound is furthest above two guesses a word."""
    hardest = groups[0]
    for group in groups:
        if group[BOUND] - 2 * group[WEIGHT] > hardest[BOUND] - 2 * hardest[WEIGHT]:
            hardest = group
    return hardest  # type: ignore[no-any-return]


@step
def _step_of(gap: int, part: float) -> int:
    """How far a group's bound must rise: a tenth more than its part of the gap to the ceiling."""
    return min(gap, 1 + int(1.1 * part * gap))


@step
def _open_shares(groups: Ints) -> int:
    shares = 0
    for group in groups:
        shares += (group[WEIGHT] + 1) * (group[GRADE] != EXACT)
    return shares


@step
def _team_limit(team: Ints, turn: int, best: int) -> int:
    """The cost to get under. A guess must beat earlier contenders, but need only tie later ones."""
    for posted in team:
        best = min(best, (posted >> COLUMN_BITS) + (posted & COLUMN_MASK > turn))
    return best
