"""How each guess splits weighted candidates into groups of one pattern.

A *tally* packs a weight and a count in one integer, so that one addition serves both. Integer
sums don't depend on their order, so guesses that make the same groups tie exactly.
"""

import math

import numpy as np

from tilewise.kernels import lanes
from tilewise.kernels.compiler import Array, kernel, step, summing_step
from tilewise.kernels.patterns import block_codes

COUNT_BITS = 17
"""A tally's low bits count words: enough for the longest list."""

WHOLE = 1 << 45
"""The weight of all candidates together."""

ABREAST = 8
"""Guesses tallied at a time. Their tallies stay in the first-level cache."""

BITS, EXPECTED, WORST, GROUPS = range(4)

_ROOT_HALF = int(np.float64(math.sqrt(0.5)).view(np.int64))
_TO_BITS = 2 / math.log(2)


@kernel
def measure(
    terms: Array,
    placements: Array,
    tallies: Array,
    first: int,
    last: int,
    codes: Array,
    groups: Array,
    figures: Array,
) -> None:
    """Fill `figures` for blocks `first` to `last` of the guesses, given the candidates' tallies.

    Scratch: `codes` is candidates by a block. `groups` has a row of zeros, one for each pattern,
    for each guess abreast, and leaves them so; and one more row.
    """
    for block in range(first * lanes.WIDTH, last * lanes.WIDTH, lanes.WIDTH):
        for row in range(len(codes)):
            lanes.store(codes, row, 0, block_codes(terms, placements, row, block))
        for lane in range(0, lanes.WIDTH, ABREAST):
            _tally(codes, lane, tallies, groups)
            for i in range(ABREAST):
                count = _drain(groups[i], codes, lane + i, groups[ABREAST])
                _sum_up(groups[ABREAST], count, figures, block + lane + i)


@step
def _tally(codes: Array, lane: int, tallies: Array, groups: Array) -> None:
    for row in range(len(codes)):
        tally = tallies[row]
        for i in range(ABREAST):
            groups[i, codes[row, np.uintp(lane + i)]] += tally


@step
def _drain(groups: Array, codes: Array, lane: int, found: Array) -> int:
    """Move one guess's groups to the front of `found`, without a branch; return how many.

    Visits each candidate or each pattern, whichever are fewer.
    """
    count = 0
    by_candidate = len(codes) < len(groups)
    for i in range(len(codes) if by_candidate else len(groups)):
        code = np.uintp(codes[i, lane]) if by_candidate else np.uintp(i)
        tally = groups[code]
        groups[code] = 0
        found[np.uintp(count)] = tally
        count += tally != 0
    return count


@summing_step
def _sum_up(found: Array, count: int, figures: Array, guess: int) -> None:
    bits, expected, worst = 0.0, 0.0, 0
    for i in range(count):
        chance, size = (found[i] >> COUNT_BITS) * (1 / WHOLE), found[i] & ((1 << COUNT_BITS) - 1)
        bits -= chance * log2(chance)
        expected += chance * size
        worst = max(worst, size)
    figures[BITS, guess], figures[EXPECTED, guess] = bits, expected
    figures[WORST, guess], figures[GROUPS, guess] = worst, count


@summing_step
def log2(x: float) -> float:
    """Within 1e-13 for a positive x. Unlike the C library's, it lets its loop vectorise.

    With x = m * 2**e and m within a factor of root 2 from 1, ln m = 2 artanh((m - 1) / (m + 1)).
    """
    raw = np.float64(x).view(np.int64)
    exponent = (raw - _ROOT_HALF) >> 52
    mantissa = np.int64(raw - (exponent << 52)).view(np.float64)
    z = (mantissa - 1) / (mantissa + 1)
    y = z * z
    tail = 1 / 9 + y * (1 / 11 + y * (1 / 13 + y * (1 / 15)))
    series = 1 + y * (1 / 3 + y * (1 / 5 + y * (1 / 7 + y * tail)))
    return float(exponent + _TO_BITS * z * series)
