"""From the chances of each tile's letter and colour to the likeliest rows, by the game's rules.

Each row is an accepted word, and one answer gives all the patterns. The picture may also break
those rules, as another game's does, so that has a small chance too: such a row is never sure.
"""

import unicodedata
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewise.core.lexicon import Flags, Floats, Lexicon, Spellings
from tilewise.core.words import Clue, Pattern, Word, pattern_of
from tilewise.lexicons.familiar import familiar_words
from tilewise.lexicons.openers import RAREST, opener_popularity
from tilewise.screenshots.letters import SHAPES

_SURE = 0.99
"""A row with at least this probability is reported as sure."""
_MISREAD = 1e-4
"""Added to each letter's chance, since the network is too sure of shapes that it hasn't seen."""
_OVERRULED = 0.003
"""A letter or colour with a lower chance than this is never chosen just to satisfy the rules."""
_FAMILIAR = 10
"""A prior: a familiar word is played this many times as often as another."""
_WINNING = 100
"""A prior: the last row is this many times as likely to be the answer as any other word."""
_UNLISTED, _MISCOLOURED = 2e-3, 1e-6
"""The weight of a word that isn't accepted, and of a pattern that the answer doesn't give."""
_MOST_WORDS = 60


class ScannedRow(NamedTuple):
    """An entered row of a picture."""

    word: Word
    pattern: Pattern
    sure: bool
    alternatives: tuple[Word, ...] = ()
    """If the row is in doubt: other words that it may be, likeliest first."""

    @property
    def clue(self) -> Clue:
        return Clue(self.word, self.pattern)


class _RowCandidates(NamedTuple):
    """What one row may be, before the other rows are heeded."""

    words: dict[Word, bool]
    """The words that best fit the letters, each with whether it agrees with every clear letter."""
    fits: Floats
    """For each word and each answer, the chance of what the row shows."""
    may_be: Flags
    """For each tile and colour, whether the tile may have it."""
    plain: Clue
    """The likeliest letters and colours, with no regard to the rules."""
    against_rules: float
    """The chance of what the row shows, if it breaks a rule or is none of `words`."""


def shape_of(letter: str) -> int | None:
    """The letter's place in `SHAPES`. The network reads past accents."""
    place = SHAPES.find(unicodedata.normalize("NFD", letter)[0])
    return None if place < 0 else place


def likeliest_rows(shapes: Floats, colours: Floats, lexicon: Lexicon) -> list[ScannedRow]:
    """The rows, from the chances of each shape and of each colour, by row and column."""
    spellings, familiar = lexicon.spellings, familiar_words()
    usage = np.array([_FAMILIAR if word in familiar else 1 for word in spellings.words])
    rows = [_candidates(*row, spellings, usage) for row in zip(shapes, colours, strict=True)]
    for place, word in enumerate(rows[-1].words):
        rows[-1].fits[place, spellings.ids[word]] *= _WINNING
    by_answer = [row.fits.sum(0) + row.against_rules for row in rows]
    answers = usage / usage.sum()  # any word, since the picture may be of any day
    for chances in by_answer:
        answers = answers * chances
        answers /= answers.sum()
    return [
        _likeliest(row, answers / chances, spellings, is_opener=row is rows[0])
        for row, chances in zip(rows, by_answer, strict=True)
    ]


def _candidates(
    shapes: Floats, colours: Floats, spellings: Spellings, usage: Floats
) -> _RowCandidates:
    columns = np.arange(spellings.length)[:, None]
    places = [shape_of(letter) for letter in spellings.alphabet]
    letters = np.array([shapes[:, p] if p is not None else 0 * shapes[:, 0] for p in places]).T
    chances = (letters + _MISREAD)[columns, spellings.letters].prod(0) * usage
    ids = np.argsort(-chances, kind="stable")[:_MOST_WORDS]
    ids = ids[chances[ids] > chances.max() * 1e-5]
    fits = np.array([chances[i] * colours[columns, _tiles(spellings, i)].prod(0) for i in ids])
    seen = "".join(SHAPES[place] for place in shapes[:, : len(SHAPES)].argmax(1))
    unlisted = 0 if seen in spellings.spelt else _UNLISTED * shapes[:, : len(SHAPES)].max(1).prod()
    word = seen if unlisted > chances.max() else spellings.words[ids[0]]
    left_out = chances.sum() - chances[ids].sum()
    against_rules = (unlisted + left_out) / 3**spellings.length + _MISCOLOURED * chances.sum()
    plain = Clue(word, "".join(map(str, colours.argmax(1))))
    is_legible = letters[columns, spellings.letters[:, ids]].min(0) > _OVERRULED
    words = dict(zip((spellings.words[i] for i in ids), is_legible.tolist(), strict=True))
    return _RowCandidates(words, fits, colours > _OVERRULED, plain, against_rules)


def _tiles(spellings: Spellings, guess: int) -> NDArray[np.uint8]:
    """`pattern_of` the guess and every answer at once, as a digit by column and answer.

    The solver's kernels do the same, but to load them takes longer than a whole scan.
    """
    letters = spellings.letters[:, guess]
    is_green = spellings.letters == letters[:, None]
    tiles: NDArray[np.uint8] = 2 * is_green.astype(np.uint8)
    for letter in np.unique(letters):
        columns = np.flatnonzero(letters == letter)
        spare = spellings.counts[letter] - is_green[columns].sum(0)
        for column in columns:
            is_yellow = ~is_green[column] & (spare > 0)
            tiles[column] += is_yellow
            spare -= is_yellow
    return tiles


def _likeliest(
    row: _RowCandidates, answers: Floats, spellings: Spellings, is_opener: bool
) -> ScannedRow:
    """The row, given how much the other rows favour each answer."""
    chances = row.fits * answers
    by_word = chances.sum(1)
    if row.against_rules * answers.sum() > by_word.sum():
        return ScannedRow(*row.plain, sure=False)
    words = list(row.words)
    # A message mostly hides the first row. What people open with ranks its words, but proves none.
    ranks = by_word * [
        _as_opener(word) if is_opener and by_word.max() < _SURE else 1 for word in words
    ]
    order = np.argsort(-ranks, kind="stable")
    best, word = order[0], words[order[0]]
    tiles = _tiles(spellings, spellings.ids[word])
    codes = 3 ** np.arange(spellings.length) @ tiles
    by_pattern = np.bincount(codes, chances[best])
    pattern = pattern_of(
        spellings.folding.letters(word), spellings.folded[np.argmax(codes == by_pattern.argmax())]
    )
    has_those_colours = row.may_be[range(spellings.length), list(map(int, pattern))].all()
    if not (has_those_colours and row.words[word]):
        pattern = pattern if has_those_colours else row.plain.pattern
        return ScannedRow(row.plain.word, pattern, False, () if word == row.plain.word else (word,))
    if by_pattern.max() >= _SURE:
        return ScannedRow(word, pattern, sure=True)
    others = [words[i] for i in order[1:4] if by_word[i] > (1 - _SURE) / 4]
    return ScannedRow(word, pattern, False, tuple(others))


def _as_opener(word: Word) -> float:
    known = opener_popularity().get(word)
    return 1 + RAREST / known.one_in if known else 1
