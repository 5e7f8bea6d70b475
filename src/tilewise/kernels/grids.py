"""The chance of a shared grid under each answer. `crowd.findings` explains the terms.

Answers come in blocks of `BLOCK`, whose words repeat letters in the same places. Every inner loop
runs across a block.
"""

from typing import NamedTuple

import numpy as np

from tilewise.kernels import lanes
from tilewise.kernels.compiler import Array, kernel, step, summing_step
from tilewise.kernels.patterns import block_codes

BLOCK = 128
SETS = 32


class Habits(NamedTuple):
    """What is the same for every answer."""

    edges: Array
    found: Array
    greens: Array
    change: Array
    pairs: Array
    """The greens and the found letters of each row of `pooled`."""
    kinds: Array
    moves: Array
    repeat: Array


class Desk(NamedTuple):
    """One thread's memory."""

    totals: Array
    """By mood, greens and letters known: the weight of all that a player may do next."""
    ready: Array
    beliefs: Array
    """Two tables, used in turn: the chance of the rows so far, by the letters that they found."""
    spent: Array


@kernel
def pile_up(
    terms: Array, placements: Array, weights: Array, numbers: Array, codes: Array, piles: Array
) -> None:
    """Add the four `weights[g]` to `piles[a, f]`, for each guess g that finds f in answer a.

    `numbers` gives the finding of a key, and `codes` is a row of scratch.
    """
    for answer in range(len(placements)):
        for first in range(0, terms.shape[1], lanes.WIDTH):
            lanes.store(codes, 0, first, block_codes(terms, placements, answer, first))
        sums = piles[answer]
        for guess in range(len(weights)):
            lanes.add_row(sums, numbers[codes[0, guess]], weights, guess)


@kernel
def transpose(piles: Array, turned: Array) -> None:
    """`turned[i, f, a] = piles[a, f, i]`, in an order that stays in the cache."""
    for finding in range(piles.shape[1]):
        for i in range(piles.shape[2]):
            for a in range(BLOCK):
                turned[i, finding, a] = piles[a, finding, i]


@kernel
def pool(appeal: Array, pairs: Array, pooled: Array) -> None:
    """Add up the findings that differ only in where their yellows stand."""
    for kind in range(len(appeal)):
        for row in pooled[kind]:
            _clear(row)
        for finding, pair in enumerate(pairs):
            for a in range(BLOCK):
                pooled[kind, pair, a] += appeal[kind, finding, a]


@kernel
def chances(
    h: Habits,
    d: Desk,
    appeal: Array,
    pooled: Array,
    spread: Array,
    settle: Array,
    grids: Array,
    results: Array,
) -> None:
    """`results[block, grid]` becomes the grid's chance, summed over the letters it may have found.

    By block: `appeal` is each finding's weight, `pooled` their sums by greens and letters, and
    `spread` the inverse of how many words make each near miss. `settle` settles a set.
    """
    for block in range(len(results)):
        _clear(d.ready)
        tables = appeal[block], pooled[block], spread[block], settle[block]
        for grid in range(len(grids)):
            for a in range(BLOCK):
                d.beliefs[0, 0, a] = 1
            hard, rows = grids[grid, 0], grids[grid][1:]
            live, greens, turn = 1, 0, 0  # `live` has a bit for each set that may be known
            while turn < len(rows) and rows[turn] >= 0:
                live = _advance(h, d, tables, hard, rows[: turn + 1], greens, live)
                greens, turn = greens | h.greens[rows[turn]], turn + 1
            _add_up(d.beliefs[turn & 1], live, results[block, grid])


@step
def _clear(cells: Array) -> None:
    for i in range(len(cells)):
        cells[i] = 0


@step
def _add_up(beliefs: Array, live: int, result: Array) -> None:
    _clear(result)
    for known in range(SETS):
        for a in range(BLOCK if live >> known & 1 else 0):
            result[a] += beliefs[known, a]


@step
def _spend(h: Habits, d: Desk, spread: Array, earlier: Array, last: int) -> None:
    """The share of the last row's appeal that is gone, if it was a near miss: one with no yellow.

    To make it again takes another word, and there may be few.
    """
    times, greens = 0, h.greens[last]
    for pattern in earlier:
        times += pattern == last and h.found[h.edges[last]] == greens
    rate, most = np.float32(times * h.repeat[0]), h.repeat[1]
    for a in range(BLOCK):
        d.spent[a] = most * min(np.float32(1), rate * spread[greens, a])


@summing_step
def _advance(
    h: Habits, d: Desk, tables: tuple[Array, ...], hard: int, rows: Array, greens: int, live: int
) -> int:
    """Take the beliefs through the last of the rows; return the sets that may be known after it."""
    appeal, pooled, spread, settle = tables
    turn, after = len(rows) - 1, 0
    pattern, last = rows[turn], rows[max(0, turn - 1)]
    mood, kind, miss = 2 * turn + hard, h.kinds[turn], h.edges[last]
    moves, is_again = (
        h.moves[mood, h.change[greens, h.greens[pattern]]],
        np.float32(pattern == last),
    )
    _spend(h, d, spread, rows[:turn], last)
    for known in range(SETS):
        if not live >> known & 1:
            continue
        # 1. Divide the belief by the weight of all that the player may do.
        context = (mood * SETS + greens) * SETS + known
        total, before = d.totals[context], d.beliefs[turn & 1, known]
        if not d.ready[context]:
            _weigh_choices(h, pooled[kind], settle, h.moves[mood], greens, known, total)
            d.ready[context] = 1
        again = h.moves[
            mood, h.change[greens, h.greens[last]], h.change[known, settle[h.found[miss]]]
        ]
        for a in range(BLOCK):
            left = total[a] - again * appeal[kind, miss, a] * d.spent[a]
            before[a] *= (np.float32(1) - is_again * d.spent[a]) / left

        # 2. Pass it on through each finding that shows this pattern.
        for finding in range(h.edges[pattern], h.edges[pattern + 1]):
            found = settle[h.found[finding]]
            move, belief = moves[h.change[known, found]], d.beliefs[1 - (turn & 1), known | found]
            if not after >> (known | found) & 1:
                after |= 1 << (known | found)
                _clear(belief)
            for a in range(BLOCK):
                belief[a] += move * before[a] * appeal[kind, finding, a]
    return after


@summing_step
def _weigh_choices(
    h: Habits, pooled: Array, settle: Array, moves: Array, greens: int, known: int, total: Array
) -> None:
    _clear(total)
    for pair in range(len(pooled)):
        move = moves[h.change[greens, h.pairs[pair, 0]], h.change[known, settle[h.pairs[pair, 1]]]]
        for a in range(BLOCK):
            total[a] += move * pooled[pair, a]
