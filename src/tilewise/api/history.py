"""The past answers: downloading, importing and looking them up."""

import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from tilewise.api.schema import Json
from tilewise.core.calendar import date_of, today
from tilewise.core.errors import TilewiseError
from tilewise.core.progress import Progress, silent
from tilewise.core.words import Word, parse_word
from tilewise.history.dates import DateOrder
from tilewise.history.stored import (
    Answer,
    PastAnswers,
    Trust,
    remove_answers,
    save_rows,
    stored_history,
    stored_past,
)
from tilewise.lexicons.choices import Choices, before
from tilewise.storage import store
from tilewise.storage.files import FilePath

if TYPE_CHECKING:
    from tilewise.history.importing import Imported
    from tilewise.history.sync import Synced


class Listing(NamedTuple):
    past: PastAnswers
    word: Word | None
    """The word that was searched for."""
    answers: list[tuple[int, Word]]
    """Each with its puzzle, newest first."""


def sync(
    base_url: str | None, with_today: bool, timeout: float, progress: Progress = silent
) -> tuple["Synced", PastAnswers]:
    """Which answers were downloaded, and the past answers after that."""
    from tilewise.history.sync import sync_history  # httpx is slow to import

    synced = sync_history(base_url, with_today=with_today, timeout=timeout, progress=progress)
    return synced, stored_past()


def sync_json(synced: "Synced", past: PastAnswers) -> Json:
    """A sync in which a day failed is an error, whose JSON lists those days under `failed`."""
    counts = {"added": len(synced.added), "replaced": len(synced.replaced)}
    return {**counts, "failed": [], **_coverage_json(past)}


def status_json() -> Json:
    """How complete the past answers are, and whether today's is stored.

    `stamp` changes whenever those that today's advice goes by do.
    """
    known = sorted(before(today(), Choices().read_history().known).items())
    stamp = zlib.crc32(repr(known).encode())
    return {
        **_coverage_json(stored_past()),
        "has_today": today() in stored_history(),
        "stamp": stamp,
    }


def remove(puzzles: str) -> Json:
    """Remove the stored answers of a range such as 1881-1891. They are every player's."""
    from tilewise.leagues.periods import puzzles_in

    if store.player.get() is not None:
        raise TilewiseError(
            "All players share the past answers, so only the owner can remove some."
        )
    wanted = puzzles_in(puzzles, None)
    return {"removed": remove_answers(wanted[0], wanted[-1]), **_coverage_json(stored_past())}


def add_answers(answers: Iterable[tuple[int, Word]]) -> None:
    """Store the answers that the site was built with, as the NYT's. Seldom is any of them new."""
    stored = stored_history(Trust.NYT)
    if new := [(n, answer) for n, answer in answers if stored.get(n) != answer]:
        save_rows((Answer(n, answer, Trust.NYT) for n, answer in new), replace=True)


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
    counts = {"stored": len(past.answers), "missing": past.missing}
    return {**counts, "unconfirmed": past.unconfirmed, "today": past.today}
