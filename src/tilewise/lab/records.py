"""What a benchmark writes down about a game."""

from enum import StrEnum
from typing import NamedTuple

from tilewise.core.boards import turns_for
from tilewise.core.words import Word


class BenchGame(NamedTuple):
    """One game of a benchmark."""

    answer: Word
    """With several boards, their answers joined by slashes."""
    guesses: tuple[Word, ...]
    """Empty if the lexicon lacks the answer, or if a bot made no guess."""
    seed: int = 0
    puzzle: int | None = None

    @property
    def _answers(self) -> list[Word]:
        return [self.answer] if self.answer in self.guesses else self.answer.split("/")

    @property
    def found(self) -> bool:
        return set(self._answers) <= set(self.guesses)

    @property
    def solved(self) -> bool:
        return self.found and len(self.guesses) <= turns_for(len(self._answers))


class Cause(StrEnum):
    """The ways in which a bot forfeits a game."""

    TIMEOUT = "timeout"
    CRASH = "crash"
    GARBAGE = "garbage"
    ILLEGAL = "illegal"
    ENDLESS = "endless"


class Fault(NamedTuple):
    """A game that a bot forfeited."""

    game: BenchGame
    cause: Cause
    message: str
    stderr: str
    """The last lines that the bot wrote to its standard error."""


class FaultError(Exception):
    """Ends a bot's game. It never leaves the lab: the referee makes a `Fault` of it."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause
