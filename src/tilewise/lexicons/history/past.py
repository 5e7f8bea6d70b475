"""The part of the history that can be shown."""

from dataclasses import dataclass
from itertools import pairwise

from tilewise.core.calendar import today
from tilewise.core.errors import NotationError
from tilewise.core.text import quoted
from tilewise.core.words import Word, parse_word
from tilewise.lexicons.history.entries import is_answer
from tilewise.lexicons.history.stored import stored_history


@dataclass(frozen=True)
class PastAnswers:
    """The answers before today. It holds no later one, so nothing made from it can spoil."""

    answers: dict[int, Word]
    today: int

    @property
    def missing(self) -> int:
        return self.today - len(self.answers)

    @property
    def gaps(self) -> list[tuple[int, int]]:
        """The first and the last puzzle of each run of missing ones.

        >>> PastAnswers({2: "sissy", 4: "awake"}, today=7).gaps
        [(0, 1), (3, 3), (5, 6)]
        """
        edges = pairwise([-1, *sorted(self.answers), self.today])
        return [(before + 1, after - 1) for before, after in edges if after - before > 1]

    def newest_first(self, word: str | None = None) -> list[tuple[int, Word]]:
        """The puzzles with their answers: all of them, or those that had the word."""
        answers = sorted(self.answers.items(), reverse=True)
        if word is None:
            return answers
        if not is_answer(wanted := parse_word(word)):
            raise NotationError(f"{quoted(word)} can't be an answer: those have 5 letters, A to Z.")
        return [(puzzle, answer) for puzzle, answer in answers if answer == wanted]


def stored_past() -> PastAnswers:
    now = today()
    return PastAnswers({n: word for n, word in stored_history().items() if n < now}, now)
