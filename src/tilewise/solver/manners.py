"""Which words to offer a person: familiar ones if they cost little, and no offensive one."""

from functools import lru_cache

import numpy as np

from tilewise.core.lexicon import Flags, Lexicon, Spellings
from tilewise.core.position import Position
from tilewise.core.words import Word
from tilewise.lexicons.familiar import familiar_words
from tilewise.lexicons.offensive import offensive_words
from tilewise.lexicons.shipped import Shipped, shipped_lexicon

HANDICAP = 0.065
"""An unfamiliar word is preferred to a familiar one only if it saves more guesses than this."""


def is_familiar(word: Word) -> bool | None:
    """Whether most players know the word. None for a word that the NYT doesn't accept."""
    is_known = word in shipped_lexicon(Shipped.CLASSIC).spellings.ids
    return word in familiar_words() if is_known else None


def prefers_familiar(lexicon: Lexicon) -> bool:
    """Whether the lexicon is `nyt`, perhaps with other guesses or with the crowd's weights."""
    return lexicon.weighted and lexicon.name.partition(" ")[0] == Shipped.NYT


@lru_cache(maxsize=4)
def familiar_flags(spellings: Spellings) -> Flags:
    """For every accepted word, whether it is familiar."""
    familiar = familiar_words()
    return np.array([word in familiar for word in spellings.words])


def offensive_to_avoid(position: Position) -> frozenset[Word]:
    """The offensive words that advice must not offer: all but those needed as the answer.

    One is needed if it is likelier than every other candidate that isn't offensive, and either has
    an even chance, or this is the last guess, or there is no such candidate.
    """
    offensive, lexicon = offensive_words(position.lexicon), position.lexicon
    flags = np.zeros(len(lexicon.guesses), bool)
    flags[[lexicon.spellings.ids[word] for word in offensive]] = True
    is_offensive, chances = flags[position.candidate_ids], position.probabilities
    rival = chances[~is_offensive].max(initial=0)
    is_needed = is_offensive & (chances > rival)
    if rival and position.guesses_left != 1:
        is_needed &= chances >= 0.5
    return offensive.difference(lexicon.words_at(position.candidate_ids[is_needed]))
