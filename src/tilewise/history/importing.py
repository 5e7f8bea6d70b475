"""Adding a file's answers to the store."""

from typing import NamedTuple

from tilewise.core.calendar import today
from tilewise.core.words import Word
from tilewise.history.dates import DateOrder
from tilewise.history.reading import MAX_BYTES, PuzzleAnswer, parse_history
from tilewise.history.schedule import first_answers
from tilewise.history.stored import Answer, Trust, known_answers, save_rows, stored_history
from tilewise.storage.files import FilePath, decode, plain_text, read_text


class AnswerConflict(NamedTuple):
    """A line that disagrees with the store or with an earlier line.

    For today's puzzle and later ones both words are None, so that nothing is spoiled.
    """

    place: str
    """Such as "line 3"."""
    puzzle: int
    stored: Word | None
    given: Word | None


class Imported(NamedTuple):
    """What became of the file's lines."""

    added: int
    unchanged: int
    replaced: int
    conflicts: list[AnswerConflict]
    skipped: int
    """Words with neither a date nor a puzzle number."""


def import_history(
    source: FilePath | bytes, order: DateOrder | None = None, replace: bool = False, shift: int = 0
) -> Imported:
    """Store the answers that the store lacks. A file with a broken line stores nothing.

    The file wins over a stored number that nothing confirms and, with `replace`, over any answer.
    Within the file, a puzzle's first line wins.
    """
    known, unconfirmed = ({}, {}) if replace else (known_answers(), known_answers(Trust.NUMBER))
    path = "The file" if isinstance(source, bytes) else source
    text = (
        plain_text(decode(source, path))
        if isinstance(source, bytes)
        else read_text(path, MAX_BYTES)
    )
    answers, skipped = parse_history(text, path, known, order, shift, unconfirmed)
    firsts = {n: Answer(n, word, trust) for _, n, word, trust in answers[::-1] if trust is not None}
    held = save_rows(firsts.values(), replace)
    stored = stored_history()
    kept = [(first_answers() if a.trust is None else stored).get(a.puzzle) for a in answers]
    conflicts = [_conflict(a, w) for a, w in zip(answers, kept, strict=True) if a.answer != w]
    added = len(firsts) - len(held)
    replaced = sum(stored.get(puzzle) != answer for puzzle, answer in held.items())
    unchanged = len(answers) - added - replaced - len(conflicts)
    return Imported(added, unchanged, replaced, conflicts, skipped)


def _conflict(given: PuzzleAnswer, stored: Word | None) -> AnswerConflict:
    if given.puzzle >= today():
        return AnswerConflict(given.line.place, given.puzzle, None, None)
    return AnswerConflict(given.line.place, given.puzzle, stored, given.answer)
