"""What a strategy that looks ahead knows of a guess."""

from typing import NamedTuple

from tilewise.core.words import Word


class Forecast(NamedTuple):
    word: Word
    expected_guesses: float | None = None
    """From here on, this one included."""
    proven: bool = False
    risk: float | None = None
    """The chance of passing six guesses."""
