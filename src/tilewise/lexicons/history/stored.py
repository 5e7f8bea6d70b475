"""The answers in the local store. They may include today's and later ones."""

from collections.abc import Iterable

from tilewise.core import store
from tilewise.core.words import Word


def stored_history() -> dict[int, Word]:
    """Each stored puzzle's answer, oldest first. Empty if there is no store."""
    with store.reading() as connection:
        return dict(connection.execute("SELECT puzzle, answer FROM answers ORDER BY puzzle"))


def save_answers(answers: Iterable[tuple[int, Word]], replace: bool = False) -> dict[int, Word]:
    """Store all the answers or none, and return what the store held for those puzzles before.

    A puzzle that has an answer keeps it, unless `replace` is set.
    """
    held = {}
    with store.writing() as connection:
        for puzzle, answer in answers:
            found = connection.execute("SELECT answer FROM answers WHERE puzzle = ?", [puzzle])
            if row := found.fetchone():
                held[puzzle] = row[0]
            if not row or (replace and row[0] != answer):
                connection.execute("REPLACE INTO answers VALUES (?, ?)", [puzzle, answer])
    return held
