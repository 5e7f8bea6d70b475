"""An opening: the first guesses of a game, fixed before any colours are seen."""

from collections.abc import Sequence

from tilewise.core.errors import NotationError
from tilewise.core.position import Position
from tilewise.core.text import quoted
from tilewise.core.words import Word


def opening_words(position: Position, opener: str | Sequence[str]) -> tuple[Word, ...]:
    """The words of an opening, given as a list or as a text such as "parse,clint".

    The first must be legal now. The others need only be accepted words, since hard mode can't
    judge them before the colours are known. Raises `NotationError` or `IllegalGuessError`.

    >>> from tilewise import start
    >>> opening_words(start("classic", rule="hard"), "PARSE, clint")
    ('parse', 'clint')
    """
    lexicon = position.lexicon
    parts = _parts(position, opener) if isinstance(opener, str) else list(opener)
    if not parts or not all(part.strip() for part in parts):
        raise NotationError(
            f"The opener {quoted(','.join(parts))} lacks a word. "
            "Give one word, or several joined by commas."
        )
    words = (position.check(parts[0]), *map(Position(lexicon).check, parts[1:]))
    if repeated := next((word for word in words if words.count(word) > 1), None):
        raise NotationError(f"The opener has {lexicon.upper(repeated)} more than once.")
    return words


def _parts(position: Position, text: str) -> list[str]:
    """The text cut at its commas and spaces. Where two commas meet, the part is empty."""
    if text.strip() in position.lexicon.spellings:  # a user's list may have a comma as a letter
        return [text]
    return [word for part in text.split(",") for word in part.split() or [""]]
