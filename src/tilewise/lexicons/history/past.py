"""The part of the history that can be shown."""

from dataclasses import dataclass

from tilewise.core.calendar import today
from tilewise.core.errors import NotationError, quoted
from tilewise.core.words import Word, parse_word
from tilewise.lexicons.history.entries import is_answer
from tilewise.lexicons.history.stored import stored_history


@dataclass(frozen=True)
class Past:
    """The answers before today. It holds no later one, so nothing made from it can spoil."""

    answers: dict[int, Word]
    today: int

    @property
    def missing(self) -> list[int]:
        return [puzzle for puzzle in range(self.today) if puzzle not in self.answers]

    def newest_first(self, word: str | None = None) -> list[tuple[int, Word]]:
        """The puzzles with their answers: all of them, or those that had the word."""
        answers = sorted(self.answers.items(), reverse=True)
        if word is None:
            return answers
        if not is_answer(wanted := parse_word(word)):
            raise NotationError(f"{quoted(word)} can't be an answer: those have 5 letters, A to Z.")
        return [(puzzle, answer) for puzzle, answer in answers if answer == wanted]


def stored_past() -> Past:
    now = today()
    return Past({puzzle: word for puzzle, word in stored_history().items() if puzzle < now}, now)
