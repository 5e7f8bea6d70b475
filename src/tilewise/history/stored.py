"""The answers in the local store. They may include today's and later ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from tilewise.core.calendar import today
from tilewise.core.errors import NotationError
from tilewise.core.text import quoted
from tilewise.core.words import Word, parse_word
from tilewise.storage import store


def is_answer(text: str) -> bool:
    """Whether the text has the form of a real answer: five letters, A to Z."""
    return len(text) == 5 and text.isascii() and text.isalpha()


def stored_history() -> dict[int, Word]:
    """Each stored puzzle's answer, oldest first. Empty if there is no store."""
    with store.reading(shared=True) as connection:
        return dict(connection.execute("SELECT puzzle, answer FROM answers ORDER BY puzzle"))


def save_answers(answers: Iterable[tuple[int, Word]], replace: bool = False) -> dict[int, Word]:
    """Store all the answers or none, and return what the store held for those puzzles before.

    A puzzle that has an answer keeps it, unless `replace` is set.
    """
    held = {}
    with store.writing(shared=True) as connection:
        for puzzle, answer in answers:
            found = connection.execute("SELECT answer FROM answers WHERE puzzle = ?", [puzzle])
            if row := found.fetchone():
                held[puzzle] = row[0]
            if not row or (replace and row[0] != answer):
                connection.execute("REPLACE INTO answers VALUES (?, ?)", [puzzle, answer])
    return held


@dataclass(frozen=True)
class PastAnswers:
    """The answers before today. It holds no later one, so it can spoil no puzzle."""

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


def known_answers() -> dict[int, Word]:
    """The stored past answers, to check a file's puzzle numbers against.

    If the store can't be read there are none, so that a history file still works in its place.
    """
    try:
        return stored_past().answers
    except store.StoreError:
        return {}
