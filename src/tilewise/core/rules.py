"""Which guesses a clue still allows. Words must be folded already, unless a folding is given."""

from collections import Counter
from enum import StrEnum

import numpy as np

from tilewise.core.errors import TilewiseError
from tilewise.core.folding import NONE, Folding
from tilewise.core.lexicon import Flags, Ids, Spellings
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


def fitting(spellings: Spellings, clue: Clue) -> Flags:
    """For every accepted word, whether it would have given the clue, had it been the answer."""
    flags, revealed = hard_mode_guesses(spellings, clue), _revealed(clue)
    for place, (letter, tile) in enumerate(zip(*clue, strict=True)):
        if tile != GREEN:
            flags &= spellings.letters[place] != spellings.alphabet.index(letter)
        if tile == GREY:
            flags &= spellings.counts[spellings.alphabet.index(letter)] == revealed[letter]
    # All these give one pattern. It is another if the clue has a letter grey and then yellow.
    is_possible = pattern_of(clue.word, spellings.folded[flags.argmax()]) == clue.pattern
    return flags if is_possible else np.zeros_like(flags)


def codes_of(spellings: Spellings, guess: Word, answers: Ids) -> Ids:
    """As `pattern_of` against each of the answers, with each pattern read in base 3."""
    own = list(map(spellings.alphabet.index, guess))
    greens = [row.take(answers) == c for row, c in zip(spellings.letters, own, strict=True)]
    spare = {c: spellings.counts[c].take(answers) for c in own}
    for letter, green in zip(own, greens, strict=True):
        spare[letter] -= green
    codes = np.zeros(len(answers), np.intp)
    for letter, green in zip(own, greens, strict=True):
        yellow = ~green & (spare[letter] > 0)
        spare[letter] -= yellow
        codes = 3 * codes + (green * np.uint8(2) + yellow)
    return codes


def _greens(clue: Clue) -> list[tuple[int, str]]:
    return [(place, clue.word[place]) for place, tile in enumerate(clue.pattern) if tile == GREEN]


def _revealed(clue: Clue) -> Counter[str]:
    return Counter(letter for letter, tile in zip(*clue, strict=True) if tile != GREY)
