"""A list of a language's commonest words, from the package wordfreq."""

import logging
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice

from tilewise.core.errors import TilewiseError
from tilewise.core.folding import NAMES, Folding, parse_folding
from tilewise.core.lexicon import MAX_LETTERS, Lexicon
from tilewise.core.text import quoted
from tilewise.core.words import MAX_LENGTH, MIN_LENGTH, Word
from tilewise.lexicons.offensive import read_offensive

ANSWERS, ACCEPTED = 8_000, 20_000
"""How many of the commonest words are answers, and how many are accepted as guesses."""

_DAMPING = 1 / 3
"""A word's weight is its frequency to this power, which fits the NYT's answers best.

An editor prefers common words, but far less strongly than writers do.
"""

_RAREST_LETTER = 5e-5
"""A letter that makes up less of a language's text than this is taken for a foreign one."""

_NEIGHBOURS_LETTERS = {"fa": "كيىة", "uk": "ыэъё", "ur": "كيىة"}
"""By language: Arabic or Russian letters that are common in its texts, but not in its alphabet."""


def frequent_words(language: str, length: int, fold: str | None = None) -> Lexicon:
    """The commonest words, weighted by their use. The folding is by default the language's."""
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        raise TilewiseError(f"Words have {MIN_LENGTH} to {MAX_LENGTH} letters, not {length}.")
    frequencies = _frequencies(language)
    folding = parse_folding(fold or (language if language in NAMES else "none"))
    alphabet = _alphabet(frequencies, folding, language)
    uses: dict[str, float] = defaultdict(float)
    spelt: dict[str, Word] = {}
    for word, frequency in frequencies.items():  # the commonest first
        letters = folding.letters(word)
        if len(letters) == length and alphabet.issuperset(letters):
            # wordfreq writes the Greek final sigma as any other.
            spelt.setdefault(letters, word[:-1] + "ς" if word.endswith("σ") else word)
            uses[letters] += frequency
    if language == "de":
        logging.getLogger("tilewise").warning("This list writes ß as ss, as its source does.")
    if not uses:
        raise TilewiseError(f"No word of {length} letters is known for {language}.")
    commonest = sorted(uses, key=uses.__getitem__, reverse=True)[:ACCEPTED]
    accepted = {spelt[letters]: uses[letters] ** _DAMPING for letters in commonest}
    unfit = set(read_offensive() if language == "en" else ())
    answers = islice((pair for pair in accepted.items() if pair[0] not in unfit), ANSWERS)
    return Lexicon(dict(answers), accepted, language, folding.name)


def _frequencies(language: str) -> Mapping[str, float]:
    try:
        import wordfreq
    except ImportError:
        raise TilewiseError(
            "A list from a language needs wordfreq. "
            'In the folder of Tilewise, run: pip install ".[languages]"'
        ) from None
    if language not in (known := sorted(set(wordfreq.available_languages()) - {"ja", "zh"})):
        raise TilewiseError(
            f"There is no list for the language {quoted(language)}. Use one of: {', '.join(known)}."
        )
    return wordfreq.get_frequency_dict(language)


def _alphabet(frequencies: Mapping[str, float], folding: Folding, language: str) -> set[str]:
    """The letters of the language's own script that its texts use at all often."""
    shares: dict[str, float] = defaultdict(float)
    for word, frequency in islice(frequencies.items(), 50_000):
        for letter in folding.letters(word):
            shares[letter] += frequency
    letters = [letter for letter in shares if unicodedata.category(letter)[0] in "LM"]
    script, least = (
        _script(max(letters, key=shares.__getitem__)),
        _RAREST_LETTER * sum(shares.values()),
    )
    used = (letter for letter in letters if shares[letter] >= least or letter.isascii())
    alphabet = {letter for letter in used if _script(letter) == script}
    if len(alphabet) > MAX_LETTERS:
        raise TilewiseError(f"With this folding, {language} has more than {MAX_LETTERS} letters.")
    return alphabet.difference(_NEIGHBOURS_LETTERS.get(language, ""))


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
