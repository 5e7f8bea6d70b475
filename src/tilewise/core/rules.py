"""Which guesses a clue still allows. Words must be folded already, unless a folding is given."""

from collections import Counter
from enum import StrEnum

import numpy as np

from tilewise.core.errors import TilewiseError
from tilewise.core.folding import NONE, Folding
from tilewise.core.lexicon import Flags, Spellings
from tilewise.core.text import ordinal, quoted, spelt
from tilewise.core.words import GREEN, GREY, Clue, Word, pattern_of


class Rule(StrEnum):
    NORMAL = "normal"
    HARD = "hard"
    """The NYT's rule: greens stay, and revealed letters are used again."""
    STRICT = "strict"
    """Only words that can still be the answer."""


def parse_rule(name: str) -> Rule:
    try:
        return Rule(name)
    except ValueError:
        names = ", ".join(Rule)
        raise TilewiseError(f"There is no rule {quoted(name)}. Use one of: {names}.") from None


def rule_of(hard: bool, strict: bool = False) -> Rule:
    """The rule that two flags ask for. Strict play wins, since it obeys hard mode too."""
    return Rule.STRICT if strict else Rule.HARD if hard else Rule.NORMAL


def fits(word: Word, clue: Clue) -> bool:
    """Whether the word would have given the clue, had it been the answer."""
    return pattern_of(clue.word, word) == clue.pattern


def hard_mode_fault(guess: Word, previous: Clue, folding: Folding = NONE) -> str | None:
    """The message if hard mode refuses the guess.

    The previous row is enough, since it had to obey the one before.

    >>> [hard_mode_fault(word, Clue("eerie", "10102")) for word in ("ether", "crane", "erode")]
    ['5th letter must be E', 'Guess must contain E twice: two Es are needed', None]
    """
    guess, previous = folding.letters(guess), Clue(folding.letters(previous.word), previous.pattern)
    for place, letter in _greens(previous):
        if guess[place] != letter:
            return f"{ordinal(place + 1)} letter must be {folding.upper(letter)}"
    for letter, count in _revealed(previous).items():
        if guess.count(letter) < count:
            return _missing(folding.upper(letter), count)
    return None


def _missing(letter: str, count: int) -> str:
    """The message for a missing letter. Unlike the NYT's, it says how many copies are needed."""
    if count == 1:
        return f"Guess must contain {letter}"
    times = "twice" if count == 2 else f"{spelt(count)} times"
    return f"Guess must contain {letter} {times}: {spelt(count)} {letter}s are needed"


def hard_mode_guesses(spellings: Spellings, previous: Clue) -> Flags:
    """For every accepted word, whether hard mode allows it."""
    allowed = np.ones(len(spellings.words), bool)
    for place, letter in _greens(previous):
        allowed &= spellings.letters[place] == spellings.alphabet.index(letter)
    for letter, count in _revealed(previous).items():
        allowed &= spellings.counts[spellings.alphabet.index(letter)] >= count
    return allowed


def may_fit(spellings: Spellings, clue: Clue) -> Flags:
    """For every accepted word, whether it may fit the clue. A word that fits always passes."""
    flags = hard_mode_guesses(spellings, clue)
    for letter in set(clue.word) - _revealed(clue).keys():
        flags &= spellings.counts[spellings.alphabet.index(letter)] == 0
    return flags


def _greens(clue: Clue) -> list[tuple[int, str]]:
    return [(place, clue.word[place]) for place, tile in enumerate(clue.pattern) if tile == GREEN]


def _revealed(clue: Clue) -> Counter[str]:
    return Counter(letter for letter, tile in zip(*clue, strict=True) if tile != GREY)
