"""The answers in the local store. They may include today's and later ones."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from tilewise.core.calendar import today
from tilewise.core.errors import NotationError
from tilewise.core.text import quoted
from tilewise.core.words import Word, parse_word
from tilewise.storage import games, store


class Trust(IntEnum):
    """How sure it is that a stored answer is its puzzle's. A surer one replaces it."""

    NUMBER = 0
    """A file gave it under a number that nothing confirms. Lists count from 0 or from 1."""
    FILE = 1
    NYT = 2


_DROP_MISNUMBERED = f"""DELETE FROM answers
    WHERE trust = {Trust.NUMBER:d} AND answer = ?1 AND puzzle BETWEEN ?2 - 7 AND ?2 + 7"""
"""The editor repeats no word within a week, so its unconfirmed copy has the wrong number."""


class Answer(NamedTuple):
    """A row of the table `answers`."""

    puzzle: int
    answer: Word
    trust: Trust


def is_answer(text: str) -> bool:
    """Whether the text has the form of a real answer: five letters, A to Z."""
    return len(text) == 5 and text.isascii() and text.isalpha()


def stored_history(least: Trust = Trust.NUMBER) -> dict[int, Word]:
    """Each stored puzzle's answer, oldest first. Empty if there is no store."""
    with store.reading(shared=True) as connection:
        query = "SELECT puzzle, answer FROM answers WHERE trust >= ? ORDER BY puzzle"
        return dict(connection.execute(query, [least]))


def save_answers(answers: Iterable[tuple[int, Word]], trust: Trust = Trust.NYT) -> dict[int, Word]:
    """As `save_rows`, for answers that are all equally sure."""
    return save_rows(Answer(puzzle, answer, trust) for puzzle, answer in answers)


def save_rows(rows: Iterable[Answer], replace: bool = False) -> dict[int, Word]:
    """Store all the answers or none, and return what the store held for those puzzles before.

    A puzzle keeps its answer unless the new one is surer, or `replace` is set.
    """
    held = {}
    with store.writing(shared=True) as connection:
        for row in rows:
            query = "SELECT answer, trust FROM answers WHERE puzzle = ?"
            if old := connection.execute(query, [row.puzzle]).fetchone():
                held[row.puzzle] = old[0]
            if not old or row.trust > old[1] or (replace and row.answer != old[0]):
                connection.execute("REPLACE INTO answers VALUES (?, ?, ?)", row)
            if row.trust > Trust.NUMBER:
                connection.execute(_DROP_MISNUMBERED, [row.answer, row.puzzle])
    return held


def remove_answers(first: int, last: int | None = None) -> int:
    """Remove the stored answers of a puzzle, or of a range with both its ends. Gives how many."""
    with store.writing(shared=True) as connection:
        statement = "DELETE FROM answers WHERE puzzle BETWEEN ? AND ?"
        return connection.execute(statement, [first, first if last is None else last]).rowcount


def finished_days() -> dict[int, Word]:
    """The NYT's puzzles that the player has finished, each with its answer or, for a share, ""."""
    with store.reading() as connection:
        return games.finished_days(connection)


def is_secret(puzzle: int, finished: Container[int]) -> bool:
    """Whether the player may still play the puzzle on its day, so that nothing may tell of it."""
    return puzzle >= today() and puzzle not in finished


@dataclass(frozen=True)
class PastAnswers:
    """The answers before today. It holds no later one, so it can spoil no puzzle."""

    answers: dict[int, Word]
    today: int
    unconfirmed: int = 0
    """How many of them have only a number that nothing confirms."""

    @property
    def stored(self) -> int:
        return len(self.answers)

    @property
    def missing(self) -> int:
        return self.today - self.stored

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
    with store.reading(shared=True) as connection:
        query = "SELECT puzzle, answer, trust FROM answers WHERE puzzle < ? ORDER BY puzzle"
        rows = connection.execute(query, [now]).fetchall()
    unconfirmed = sum(trust == Trust.NUMBER for _, _, trust in rows)
    return PastAnswers({puzzle: answer for puzzle, answer, _ in rows}, now, unconfirmed)


def known_answers(least: Trust = Trust.FILE) -> dict[int, Word]:
    """The stored past answers, to check a file's puzzle numbers against.

    If the store can't be read there are none, so that a history file still works in its place.
    """
    try:
        return {n: word for n, word in stored_history(least).items() if n < today()}
    except store.StoreError:
        return {}
