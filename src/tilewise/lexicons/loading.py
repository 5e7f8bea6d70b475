"""From the options that name word lists to a lexicon, and to the start of a game."""

from pathlib import Path

from tilewise.core.errors import TilewiseError
from tilewise.core.files import FilePath
from tilewise.core.lexicon import Lexicon
from tilewise.core.position import Position
from tilewise.core.words import Word
from tilewise.lexicons.shipped import shipped_lexicon
from tilewise.lexicons.wordlist import read_words


def start(
    words: str | Lexicon = "nyt",
    *,
    answers: FilePath | None = None,
    guesses: FilePath | None = None,
    rule: str = "normal",
) -> Position:
    """The position before the first guess.

    `words` is "nyt", "classic", "original" or a `Lexicon`. `answers` (a file, or "all") and
    `guesses` (a file, or "answers") replace its lists. `rule` is "normal", "hard" or "strict".
    """
    base = words if isinstance(words, Lexicon) else shipped_lexicon(words)
    return Position(_with_lists(base, answers, guesses), rule)


def _with_lists(base: Lexicon, answers: FilePath | None, guesses: FilePath | None) -> Lexicon:
    if answers is None and guesses is None:
        return base
    own_guesses = None if guesses in (None, "answers") else list(read_words(guesses or ""))
    if answers == "all":
        if own_guesses:
            return Lexicon(own_guesses, name=Path(guesses or "").name)
        return base.opened()
    weights = read_words(answers) if answers else _inherited_answers(base, own_guesses)
    name = Path(answers).name if answers else f"{base.name} with other guesses"
    if own_guesses and (length := len(own_guesses[0])) != len(next(iter(weights))):
        raise TilewiseError(
            f"The words of {guesses} have {length} letters, unlike the answers. "
            "Give --answers of that length, or --answers all."
        )
    borrows = guesses is None and _covers(base, list(weights))
    return Lexicon(weights, base.guesses if borrows else own_guesses or (), name)


def _inherited_answers(base: Lexicon, guesses: list[Word] | None) -> dict[Word, float]:
    """The base's answers. Where those are all its accepted words, fewer guesses are fewer too."""
    answers = base.answers
    if guesses and answers == base.guesses:
        answers = tuple(word for word in guesses if word in base.spellings.ids) or answers
    return {word: base.probability(word) for word in answers}


def _covers(base: Lexicon, words: list[Word]) -> bool:
    """Whether the base accepts nine in ten of the words."""
    return 10 * sum(word in base.spellings.ids for word in words) >= 9 * len(words)
