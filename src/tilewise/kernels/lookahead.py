"""Looking ahead on weights: the expected guesses of a good plan, with a cost on losing.

Sets hold their rows from the heaviest down. A guess's *merit* is the weight that it can win with
two guesses, that of the first word of each group, plus its own weight. A set of weight W costs at
least 3W - merit. Only the guesses of most merit are tried, so results are upper bounds.
"""

from typing import NamedTuple

import numpy as np

from tilewise.kernels import lanes
from tilewise.kernels.compiler import Array, as_int, kernel, step
from tilewise.kernels.rules import HARD, NORMAL, STRICT, narrow
from tilewise.kernels.scan import four_new

SCANNED = 128
"""A scan reads only this many of a set's heaviest words."""

DEEPEST = 32
"""Sets that are still open at this level count at their least cost."""

ANY = -1
WORK, BUDGET, BREADTH = range(3)

_FEW = 10
"""Up to this many words, the heaviest is tried before any scan."""


class Outlook(NamedTuple):
    """What all threads share. The arrays but `weights` are as in `search.Problem`."""

    table: Array
    own: Array
    weights: Array
    letters: Array
    counts: Array
    rule: int
    penalty: float
    """The guesses that a lost game counts as, beyond those that it takes."""
    tolerance: float
    """A gain in cost that isn't worth trying another guess for."""


class Desk(NamedTuple):
    """One thread's memory. The first five have a row for each level of the search."""

    rows: Array
    edges: Array
    """Where the groups of the guess under trial begin, in the next level's rows."""
    legal: Array
    columns: Array
    merits: Array
    bonus: Array
    """Two rows of floats by column: zero between scans, and scratch."""
    tile: Array
    names: Array
    """Zero between uses."""
    counters: Array


@kernel
def look(
    o: Outlook, d: Desk, level: int, start: int, size: int, left: int, ceiling: float, only: int
) -> tuple[float, float]:
    """The cost of `rows[level, start : start + size]`, or the ceiling, and the weight it loses.

    `only` may fix the next guess. Past the budget the result means nothing.
    """
    rows = d.rows[level][start : start + size]
    sorted_rows, edges = d.rows[level + 1], d.edges[level]
    whole, least = _weight(o, rows), _least_cost(o, rows, left)
    best, best_lost, turn, count = ceiling, 0.0, 0, 0
    is_simple = size <= _FEW or left == 1 or whole - o.weights[rows[0]] < o.tolerance
    while best - least > (o.tolerance if best < ceiling else 0.0):
        # 1. Pick the next guess: the heaviest word if it may well do, then those of most merit.
        if only != ANY or is_simple:
            column, is_simple = only if only != ANY else as_int(o.own[rows[0]]), False
        else:
            if not turn:
                count = _line_up(o, d, level, rows, left)
            if turn >= count or d.counters[WORK] > d.counters[BUDGET]:
                break
            hope = best - (3 * whole - d.merits[level, turn]) if size <= SCANNED else np.inf
            if left != 2 and hope <= (o.tolerance if best < ceiling else 0.0):
                break
            column, turn = d.columns[level, turn], turn + 1

        # 2. Split the set, and start from the least that each group can cost.
        groups = _split(o, d, level, rows, column)
        lost = _weight(o, sorted_rows[: edges[groups]]) if left == 1 else 0.0
        total = whole + o.penalty * lost
        for i in range(groups):
            total += _least_cost(o, sorted_rows[edges[i] : edges[i + 1]], left - 1)

        # 3. Replace each by the cost of a plan. For one or two words that is the same.
        for i in range(groups):
            group = sorted_rows[edges[i] : edges[i + 1]]
            if total >= best:
                break
            if len(group) <= 2 or level == DEEPEST:
                lost += _least_lost(o, group, left - 1)
                continue
            if o.rule == HARD:
                answer = as_int(o.own[group[0]])
                narrow(o.letters, o.counts, column, answer, d.legal[level], d.legal[level + 1])
            others = total - _least_cost(o, group, left - 1)
            room = best - others
            cost, its_lost = look(
                o, d, level + 1, edges[i], len(group), left - 1, room, as_int(ANY)
            )
            total, lost = others + cost if cost < room else best, lost + its_lost
        if total < best:
            best, best_lost = total, lost
        if only != ANY or left == 1:
            break
    return best, best_lost


@step
def _weight(o: Outlook, rows: Array) -> float:
    whole = 0.0
    for row in rows:
        whole += o.weights[row]
    return whole


@step
def _least_lost(o: Outlook, rows: Array, left: int) -> float:
    return _weight(o, rows[1:]) if left == 1 else 0.0


@step
def _least_cost(o: Outlook, rows: Array, left: int) -> float:
    """The heaviest word at once, and all others next."""
    return 2 * _weight(o, rows) - float(o.weights[rows[0]]) + o.penalty * _least_lost(o, rows, left)


@step
def _split(o: Outlook, d: Desk, level: int, rows: Array, column: int) -> int:
    """Sort the rows that don't win into the next level by group; return the number of groups."""
    edges, groups = d.edges[level], 0
    d.counters[WORK] += 8 * len(rows)
    for row in rows:
        name = o.table[row, column]
        if o.own[row] != column:
            if not d.names[name]:
                groups += 1
                d.names[name], edges[groups] = groups, 0
            edges[d.names[name]] += 1
    # Each group's count becomes its start, and rises to its end as its rows are placed.
    edges[0], end = 0, 0
    for i in range(1, groups + 1):
        edges[i], end = end, end + edges[i]
    for row in rows:
        if o.own[row] != column:
            i = d.names[o.table[row, column]]
            d.rows[level + 1, edges[i]] = row
            edges[i] += 1
    for row in rows:
        d.names[o.table[row, column]] = 0
    return groups


@step
def _line_up(o: Outlook, d: Desk, level: int, rows: Array, left: int) -> int:
    """Put the legal guesses of most merit in `columns[level]`, best first; return how many."""
    rows, breadth = rows[:SCANNED], d.counters[BREADTH]
    unit = o.weights[rows[0]]  # merits are summed in this unit, as single floats
    # With two guesses to go, winning at once hardly counts beside winning at all.
    share = 1 / (1 + o.penalty) if left == 2 else 1.0
    legal = d.legal[0 if o.rule == NORMAL else level]
    if o.rule == STRICT:
        _allow_only(o, rows, legal)
    for row in rows:
        d.bonus[0, o.own[row]] = share * o.weights[row] / unit
    count, floor, whole = 0, 1.0, _weight(o, rows) / unit  # a merit of 1 splits nothing
    for block in range(len(legal)):
        hopeful = _scan_block(o, d, rows, block, legal[block], floor, whole) if legal[block] else 0
        while hopeful:
            lane = lanes.lowest(hopeful)
            hopeful &= hopeful - 1
            merit, column = d.bonus[1, lane] * unit, block * lanes.WIDTH + lane
            count = _insert(d.merits[level][:breadth], d.columns[level], count, merit, column)
            floor = d.merits[level, count - 1] / unit if count == breadth else floor
    for row in rows:
        d.bonus[0, o.own[row]] = 0
    if not count:  # the other words are too light to show in a single float
        d.merits[level, 0], d.columns[level, 0] = 2 * unit, o.own[rows[0]]
    return max(count, 1)


@step
def _allow_only(o: Outlook, rows: Array, legal: Array) -> None:
    for block in range(len(legal)):
        legal[block] = 0
    for row in rows:
        legal[o.own[row] >> 6] |= 1 << as_int(o.own[row] & 63)


@step
def _scan_block(
    o: Outlook, d: Desk, rows: Array, block: int, hopeful: int, floor: float, unread: float
) -> int:
    """The lanes whose merit passes the floor. Their merits are left in `bonus[1]`."""
    first, last, scale = block * lanes.WIDTH, len(rows) - 1, 1 / o.weights[rows[0]]
    merit, work = lanes.load(d.bonus, 0, first), 0
    for i in range(0, len(rows), 4):
        for soon in range(i, i + 4):  # too many rows for the processor to see their order
            lanes.prefetch(o.table, rows[np.uintp(min(soon, last))], first + 2 * lanes.WIDTH)
        new_a, new_b, new_c, new_d = four_new(o.table, rows, i, first, d.tile)
        a, b = o.weights[rows[i]] * scale, o.weights[rows[min(i + 1, last)]] * scale
        c, e = o.weights[rows[min(i + 2, last)]] * scale, o.weights[rows[min(i + 3, last)]] * scale
        merit = lanes.add_where(new_a, merit, lanes.full(d.bonus, a))
        merit = lanes.add_where(new_b, merit, lanes.full(d.bonus, b))
        merit = lanes.add_where(new_c, merit, lanes.full(d.bonus, c))
        merit = lanes.add_where(new_d, merit, lanes.full(d.bonus, e))
        unread = unread - (a + b + c + e) if i + 3 < last else 0.0
        hopeful &= lanes.above(merit, lanes.full(d.bonus, floor - unread))
        work += 4 + i // 5
        if not hopeful:
            break
    d.counters[WORK] += work
    lanes.store(d.bonus, 1, 0, merit)
    return hopeful


@step
def _insert(merits: Array, columns: Array, count: int, merit: float, column: int) -> int:
    """Keep the best few, in order. One of each merit will do, as its equals split much alike."""
    place = count
    while place and merits[place - 1] < merit:
        place -= 1
    if place == len(merits) or (place and merits[place - 1] == merit):
        return count
    count = min(count + 1, len(merits))
    for i in range(count - 1, place, -1):
        merits[i], columns[i] = merits[i - 1], columns[i - 1]
    merits[place], columns[place] = merit, column
    return count
