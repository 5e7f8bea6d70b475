"""Words, patterns and clues, and the plain scorer that defines the game."""

import unicodedata
from typing import NamedTuple, TypeAlias

from tilewise.core.errors import NotationError
from tilewise.core.text import quoted

Word: TypeAlias = str
"""In lower case, one code point a letter."""

Pattern: TypeAlias = str
"""The colours of one row, one digit a tile."""

GREY, YELLOW, GREEN = "012"
MIN_LENGTH, MAX_LENGTH = 2, 11
TURNS = 6


class Clue(NamedTuple):
    """A word with the pattern that it got."""

    word: Word
    pattern: Pattern

    def __str__(self) -> str:
        return f"{self.word}={self.pattern}"

    @property
    def won(self) -> bool:
        return self.pattern == GREEN * len(self.word)


def fold(text: str) -> str:
    """The text in the one spelling that words are compared in.

    >>> fold("CRANE"), fold("Straße"), fold("ΛΟΓΟΣ") == fold("λογος")
    ('crane', 'straße', True)
    """
    if text.isascii():
        return text.lower()
    # Letter by letter, since folding a whole word can change its length.
    letters = unicodedata.normalize("NFC", text)
    return "".join(c.casefold() if len(c.casefold()) == 1 else c.lower()[0] for c in letters)


def upper(word: Word) -> str:
    """The word in capitals, with its length kept."""
    return "".join(c.upper() if len(c.upper()) == 1 else c for c in word)


def parse_word(text: str) -> Word:
    """The word that the text spells, or a `NotationError`."""
    word = fold(text.strip())
    if not word.isprintable() or " " in word:
        raise NotationError(f"{quoted(text)} is not a word: it has a space or a hidden character.")
    if not MIN_LENGTH <= len(word) <= MAX_LENGTH:
        raise NotationError(
            f"{quoted(text)} is not a word: words have {MIN_LENGTH} to {MAX_LENGTH} letters."
        )
    return word


def pattern_of(guess: Word, answer: Word) -> Pattern:
    """Greens first; then each letter of the answer left over turns one tile yellow, left first."""
    spare = [a for g, a in zip(guess, answer, strict=True) if g != a]
    pattern = ""
    for g, a in zip(guess, answer, strict=True):
        if g == a:
            pattern += GREEN
        elif g in spare:
            spare.remove(g)
            pattern += YELLOW
        else:
            pattern += GREY
    return pattern


def score(guess: str, answer: str) -> Pattern:
    """The pattern that a guess gets: 2 for green, 1 for yellow, 0 for grey.

    >>> score("speed", "abide"), score("SPEED", "erase")
    ('00101', '10110')
    """
    guess, answer = parse_word(guess), parse_word(answer)
    if len(guess) != len(answer):
        raise NotationError(
            f"{upper(guess)} has {len(guess)} letters, but {upper(answer)} has {len(answer)}."
        )
    return pattern_of(guess, answer)
