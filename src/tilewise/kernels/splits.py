"""How each guess splits weighted candidates into groups of one pattern.

A *tally* packs a weight and a count in one integer, so that one addition serves both. Integer
sums don't depend on their order, so guesses that make the same groups tie exactly.
"""

import math
from typing import NamedTuple

import numpy as np

from tilewise.kernels.arrays import D2, WIDTH, Codes, Doubles, Indices, Ints, aligned_zeros
from tilewise.kernels.declaring import kernel, lanes, step, summing_step
from tilewise.kernels.patterns import block_codes

COUNT_BITS = 17
"""A tally's low bits count words: enough for the longest list."""

WHOLE = 1 << 45
"""Chances become integer weights that add up to this."""

_AT_ONCE = 8
"""Guesses tallied at a time. Their tallies stay in the first-level cache."""

BITS, EXPECTED, WORST, GROUPS = range(4)
"""The rows of `figures`."""

_ROOT_HALF = int(np.float64(math.sqrt(0.5)).view(np.int64))
_TO_BITS = 2 / math.log(2)


class Scratch(NamedTuple):
    """One thread's memory."""

    codes: D2[Codes]
    """[candidate, lane]: the patterns of one block of guesses."""
    groups: D2[Ints]
    """[guess, pattern]: the tallies of the guesses in hand. Zero between uses."""
    found: Ints
    """[group]: one guess's tallies, without the empty ones."""

    @classmethod
    def allocate(cls, terms: Codes, candidates: int, patterns: int) -> "Scratch":
        return cls(
            codes=aligned_zeros(candidates, WIDTH, terms.dtype),
            groups=np.zeros((_AT_ONCE, patterns), np.int64),
            found=np.empty(patterns, np.int64),
        )


@kernel
def measure(
    terms: D2[Codes],
    placements: D2[Indices],
    tallies: Ints,
    first: int,
    last: int,
    scratch: Scratch,
    figures: D2[Doubles],
) -> None:
    """Fill `figures` for blocks `first` to `last` of the guesses, from each word's tally."""
    codes, groups, found = scratch
    for block in range(first * WIDTH, last * WIDTH, WIDTH):
        for row in range(len(codes)):
            lanes.store(codes, row, 0, block_codes(terms, placements, row, block))
        for lane in range(0, WIDTH, _AT_ONCE):
            _tally(codes, lane, tallies, groups)
            for i in range(_AT_ONCE):
                count = _drain(groups[i], codes, lane + i, found)
                _sum_up(found, count, figures, block + lane + i)


@step
def _tally(codes: Codes, lane: int, tallies: Ints, groups: Ints) -> None:
    for row in range(len(codes)):
        tally = tallies[row]
        for i in range(_AT_ONCE):
            groups[i, codes[row, np.uintp(lane + i)]] += tally


@step
def _drain(groups: Ints, codes: Codes, lane: int, found: Ints) -> int:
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
def _sum_up(found: Ints, count: int, figures: Doubles, guess: int) -> None:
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
    """The logarithm of a positive x, within 1e-13. A call to C's would stop a loop vectorising.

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
