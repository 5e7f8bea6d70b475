"""The chance of a grid under an answer, by following the words that may have made it.

A *path* is the words of the rows so far. There are too many, so after each row a few are
drawn by their chances, and stand for all: a particle filter.
`crowd.policy` explains how a player picks a word.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewise.kernels.arrays import D2, D3, D5, Bytes, Doubles, Ints, Singles
from tilewise.kernels.declaring import as_int, kernel, step

LENGTH, TURNS, LETTERS, COPIES = 5, 6, 26, 3

LAPSES = 3 * 4 * 3 * 2
"""The ways to depart from the clues: greens moved, letters left out, greys, and yellows kept."""

TRACE = np.float32(1e-12)
"""A popularity too small to matter, which keeps a logarithm finite."""

_GREEN, _LETTER, _GREY, _YELLOW = 1, 6, 36, 216
"""A word's four counts of lapses are the digits of one number, in base 6."""


class Tables(NamedTuple):
    """The fitted policy by which players choose words, as `crowd.policy.tables` lays it out."""

    slots: D2[Bytes]
    """[word, place]: the letter, plus `LETTERS` for each earlier copy of it in the word."""
    popularity: D2[Singles]
    """[turn, word]"""
    lapse_of: Bytes
    """[the number made of a word's counts]: its kind of lapse."""
    bias: D5[Singles]
    power: D5[Singles]
    """[turn, hard, greens known, letters known, lapse]: the two terms of a lapse's log odds."""


class Grid(NamedTuple):
    """One share, and its player's habits."""

    hard: int
    rows: Ints
    """Pattern codes."""
    opener: Singles
    """[word]: the chance that this player opens with it."""
    second: Singles
    """[word]: the chance that it is the second word by habit."""
    habit: float
    """The sum of those chances. The rest is left to the policy."""


class Scratch(NamedTuple):
    paths: D3[Ints]
    """[turn % 2, path, turn]: the paths before that turn."""
    weights: D2[Doubles]
    """[turn % 2, path]"""
    matches: Ints
    """The words that give the row's pattern."""
    chances: D2[Singles]
    """[path, match]"""
    limits: D2[Ints]
    """[2, letter]: the least and the most copies that the clues allow."""
    terms: D2[NDArray[np.int16]]
    """[place, slot]: what a letter there adds to a word's counts."""
    rates: Singles
    """[lapse]: what turns the popularity of a word of this lapse into its chance."""

    @classmethod
    def allocate(cls, words: int, paths: int) -> "Scratch":
        return cls(
            np.zeros((2, paths, TURNS), np.int64),
            np.zeros((2, paths)),
            np.empty(words, np.int64),
            np.empty((paths, words), np.float32),
            np.empty((2, LETTERS), np.int64),
            np.empty((LENGTH, COPIES * LETTERS), np.int16),
            np.empty(LAPSES, np.float32),
        )


@kernel
def later_rows(
    tables: Tables, grid: Grid, codes: D2[Bytes], offset: float, scratch: Scratch, results: Doubles
) -> None:
    """`results[a]` becomes the chance of the rows after the first, given the first, or else 0.

    `codes[a]` has each word's pattern against answer a. `offset`, between 0 and 1, decides the
    draws. The scratch is left with the paths of the last answer.
    """
    for answer in range(len(results)):
        paths, chance = as_int(1), 1.0
        scratch.weights[0, 0] = 1
        for turn in range(len(grid.rows)):
            matches = _matching(codes[answer], grid.rows[turn], len(tables.slots), scratch.matches)
            total = 0.0
            for path in range(paths):
                total += _extend(tables, grid, scratch, turn, path, matches)
            if not total:
                chance = 0.0
                break
            if turn:  # the first row is given, so it only weighs the openers
                chance *= total
            paths = _draw(scratch, turn, paths, matches, total, offset)
        results[answer] = chance


@kernel
def choices(
    tables: Tables, grid: Grid, words: Ints, scratch: Scratch, lapses: Bytes, chances: Singles
) -> tuple[int, int]:
    """Fill in each word's lapse and chance as the next after `words`, which made the first rows.

    Returns how many greens and letters are known.
    """
    greens, letters = _take_in(tables.slots, words, grid.rows, scratch)
    _rate(tables, scratch, len(words), grid.hard, greens, letters)
    for word in range(len(lapses)):
        lapses[word] = _lapse(tables, scratch.terms, word)
        chances[word] = tables.popularity[len(words), word] * scratch.rates[lapses[word]]
    return greens, letters


@step
def _matching(codes: Bytes, pattern: int, words: int, matches: Ints) -> int:
    count = 0
    for word in range(words):
        if codes[word] == pattern:
            matches[count] = word
            count += 1
    return count


@step
def _extend(
    tables: Tables, grid: Grid, scratch: Scratch, turn: int, path: int, count: int
) -> float:
    """Fill in the chance of the path with each matching word after it, and return their sum."""
    weight, chances, total = scratch.weights[turn & 1, path], scratch.chances[path], 0.0
    by_policy = 1 - grid.habit if turn == 1 else 1
    if turn:
        words = scratch.paths[turn & 1, path][:turn]
        greens, letters = _take_in(tables.slots, words, grid.rows, scratch)
        _rate(tables, scratch, turn, grid.hard, greens, letters)
    for match in range(count):
        word = scratch.matches[match]
        if turn:
            rate = scratch.rates[_lapse(tables, scratch.terms, word)]
            by_habit = grid.second[word] if turn == 1 else 0
            chances[match] = weight * (by_policy * tables.popularity[turn, word] * rate + by_habit)
        else:
            chances[match] = grid.opener[word]
        total += chances[match]
    return total


@step
def _take_in(slots: Bytes, words: Ints, rows: Ints, scratch: Scratch) -> tuple[int, int]:
    """Fill in `terms` from the clues so far. Returns how many greens and letters are known."""
    terms, least, most = scratch.terms, scratch.limits[0], scratch.limits[1]
    for letter in range(LETTERS):
        least[letter], most[letter] = 0, COPIES
    for turn in range(len(words)):
        _count_copies(slots[words[turn]], rows[turn], least, most)
    letters = greens = 0
    for letter in range(LETTERS):
        letters += least[letter]
        for copy in range(COPIES):
            term = _GREY * (copy >= most[letter]) - _LETTER * (copy < least[letter])
            for place in range(LENGTH):
                terms[place, copy * LETTERS + letter] = term
    for place in range(LENGTH):
        seen = 0
        for turn in range(len(words)):
            letter, tile = slots[words[turn], place] % LETTERS, _tile(rows[turn], place)
            if least[letter] and not seen >> letter & 1:
                seen, greens = seen | 1 << letter, greens + (tile == 2)
                for copy in range(COPIES):
                    terms[place, copy * LETTERS + letter] += -_GREEN if tile == 2 else _YELLOW
    for slot in range(COPIES * LETTERS):  # a word that keeps nothing has all these lapses
        terms[0, slot] += _GREEN * greens + _LETTER * letters
    return greens, letters


@step
def _count_copies(slots: Bytes, pattern: int, least: Ints, most: Ints) -> None:
    for place in range(LENGTH):
        letter, coloured = slots[place] % LETTERS, 0
        for other in range(LENGTH):
            coloured += slots[other] % LETTERS == letter and _tile(pattern, other) > 0
        least[letter] = max(least[letter], coloured)
        if not _tile(pattern, place):
            most[letter] = coloured


@step
def _tile(pattern: int, place: int) -> int:
    return pattern // (81, 27, 9, 3, 1)[place] % 3


@step
def _lapse(tables: Tables, terms: NDArray[np.int16], word: int) -> int:
    counts = 0
    for place in range(LENGTH):
        counts += terms[place, tables.slots[word, place]]
    return as_int(tables.lapse_of[np.uint64(counts)])


@step
def _rate(tables: Tables, scratch: Scratch, turn: int, hard: int, greens: int, known: int) -> None:
    """Fill in `rates`: each lapse's chance, over the popularity of all its words."""
    rates, popularity = scratch.rates, tables.popularity[turn]
    bias, power = tables.bias[turn, hard, greens, known], tables.power[turn, hard, greens, known]
    for lapse in range(LAPSES):
        rates[lapse] = 0
    for word in range(len(popularity)):
        rates[np.uint64(_lapse(tables, scratch.terms, word))] += popularity[word]
    total = 0.0
    for lapse in range(LAPSES):
        mass = rates[lapse] + TRACE
        rates[lapse] = np.exp(bias[lapse] + (power[lapse] - 1) * np.log(mass))
        total += rates[lapse] * mass
    for lapse in range(LAPSES):
        rates[lapse] /= total


@step
def _draw(scratch: Scratch, turn: int, paths: int, count: int, total: float, offset: float) -> int:
    """Draw the longer paths at even steps of their summed chances. Returns how many differ."""
    before, after = scratch.paths[turn & 1], scratch.paths[1 - (turn & 1)]
    weights = scratch.weights[1 - (turn & 1)]
    most, drawn, distinct, so_far = len(weights), as_int(0), as_int(0), 0.0
    for path in range(paths):
        for match in range(count):
            so_far += scratch.chances[path, match]
            times = min(as_int(so_far / total * most + 1 - offset), most) - drawn
            if times > 0:
                for earlier in range(turn):
                    after[distinct, earlier] = before[path, earlier]
                after[distinct, turn], weights[distinct] = scratch.matches[match], times / most
                drawn, distinct = drawn + times, distinct + 1
    for unused in range(distinct, most):
        weights[unused] = 0
    return distinct
