"""The past answers: downloading, importing and looking them up."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from tilewise.api.schema import Json
from tilewise.core.calendar import date_of, today
from tilewise.core.progress import Progress, silent
from tilewise.core.words import Word, parse_word
from tilewise.history.dates import DateOrder
from tilewise.history.stored import PastAnswers, save_answers, stored_history, stored_past
from tilewise.storage.files import FilePath

if TYPE_CHECKING:
    from tilewise.history.importing import Imported


class Listing(NamedTuple):
    past: PastAnswers
    word: Word | None
    """The word that was searched for."""
    answers: list[tuple[int, Word]]
    """Each with its puzzle, newest first."""


def sync(
    base_url: str | None, with_today: bool, timeout: float, progress: Progress = silent
) -> tuple[int, PastAnswers]:
    """How many answers were downloaded, and the past answers after that."""
    from tilewise.history.sync import sync_history  # httpx is slow to import

    added = sync_history(base_url, with_today=with_today, timeout=timeout, progress=progress)
    return added, stored_past()


def sync_json(added: int, past: PastAnswers) -> Json:
    """A sync in which a day failed is an error, whose JSON lists those days under `failed`."""
    return {"added": added, "failed": [], **_coverage_json(past)}


def status_json() -> Json:
    """How complete the past answers are, and whether today's is stored."""
    return {**_coverage_json(stored_past()), "has_today": today() in stored_history()}


def add_answers(answers: Iterable[tuple[int, Word]]) -> None:
    """Store those that are missing. If none is, the store isn't written."""
    stored = stored_history()
    if missing := [(puzzle, answer) for puzzle, answer in answers if puzzle not in stored]:
        save_answers(missing)


def import_file(
    path: FilePath, order: DateOrder | None, replace: bool, shift: int
) -> tuple["Imported", PastAnswers]:
    """What became of the file's answers, and the past answers after that."""
    from tilewise.history.importing import import_history  # its readers are slow to import

    return import_history(path, order, replace, shift), stored_past()


def import_json(imported: "Imported", past: PastAnswers) -> Json:
    conflicts = [
        {"place": c.place, **_day_json(c.puzzle), "stored": c.stored, "given": c.given}
        for c in imported.conflicts
    ]
    return {
        "added": imported.added,
        "unchanged": imported.unchanged,
        "replaced": imported.replaced,
        "skipped": imported.skipped,
        "conflicts": conflicts,
        **_coverage_json(past),
    }


def listing(word: str | None, most: int | None) -> Listing:
    """Every puzzle before today that had the word or, without a word, the latest answers."""
    past = stored_past()
    if word:
        return Listing(past, parse_word(word), past.newest_first(word))
    return Listing(past, None, past.newest_first(word)[:most])


def listing_json(found: Listing) -> Json:
    answers = [{**_day_json(puzzle), "answer": answer} for puzzle, answer in found.answers]
    search = {"word": found.word, "used": bool(answers)} if found.word else {}
    return {**search, "answers": answers, **_coverage_json(found.past)}


def _day_json(puzzle: int) -> Json:
    return {"puzzle": puzzle, "date": str(date_of(puzzle))}


def _coverage_json(past: PastAnswers) -> Json:
    return {"stored": len(past.answers), "missing": past.missing, "today": past.today}
