"""The past answers: downloading, importing, listing and removing them."""

import datetime
import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal, NotRequired, TypedDict

from tilewise.core.calendar import date_of, machines_day, players_day, today
from tilewise.core.errors import TilewiseError
from tilewise.history import stored
from tilewise.history.dates import DateOrder
from tilewise.history.stored import Answer, Trust, stored_history, stored_past
from tilewise.operations.operation import Pace, Puzzle, Request, Word, operation
from tilewise.operations.replies import FailedDayJson, filled, printed_by, says
from tilewise.storage import store

if TYPE_CHECKING:
    from tilewise.history.importing import Imported

_REPORT_EVERY = 0.2

_downloading = threading.Lock()
"""A second download waits for the first, and then finds nothing missing."""


class CoverageJson(TypedDict):
    stored: Annotated[int, says("The answers before today.")]
    missing: Annotated[int, says("The days before today without an answer.")]
    unconfirmed: Annotated[int, says("Those stored under a number that nothing confirms.")]
    today: Annotated[int, says("The number of today's puzzle.")]


class HistoryJson(CoverageJson):
    has_today: bool
    latest: Annotated[int | None, says("The last puzzle before today whose answer is stored.")]


@operation("GET history")
def history(_: Request) -> HistoryJson:
    """How complete the past answers are. It tells none of them."""
    past, has_today = stored_past(), today() in stored_history()
    return filled(HistoryJson, past, has_today=has_today, latest=max(past.answers, default=None))


class PastAnswerJson(TypedDict):
    puzzle: int
    date: datetime.date
    answer: str


@printed_by("history show")
class PastAnswersJson(CoverageJson):
    word: NotRequired[Annotated[str, says("The word that was searched for.")]]
    used: NotRequired[bool]
    answers: Annotated[list[PastAnswerJson], says("Newest first.")]


@printed_by("history sync")
class SyncedJson(CoverageJson):
    added: int
    replaced: int
    failed: Annotated[list[FailedDayJson], says("Only an error's JSON has any.")]


class ProgressJson(TypedDict):
    done: int
    total: int


@operation("POST history/sync", Pace.WAITING)
def sync(_: Request) -> Iterator[tuple[Literal["progress"], ProgressJson]]:
    """Download today's answer and the missing ones, from the address in the server's settings."""
    from tilewise.history.sync import syncing  # httpx is slow to import

    players_day.set(min(today(), machines_day() + 1))  # a wrong clock must not fetch the future
    with _downloading:
        due = 0.0
        for synced in syncing(None, with_today=True):
            if time.monotonic() > due or synced.done == 1:  # a player may wait for today's
                due = time.monotonic() + _REPORT_EVERY
                yield "progress", {"done": synced.done, "total": synced.wanted}


class HistoryFileRequest(Request):
    file: bytes
    date_order: Annotated[DateOrder | None, says("How to read 01/02/2022, if in doubt.")] = None


class AnswerClashJson(TypedDict):
    """A line that disagrees with the store. The two words are null from today on."""

    place: Annotated[str, says("Such as `line 3`.")]
    puzzle: int
    date: datetime.date
    stored: str | None
    given: str | None


@printed_by("history import")
class ImportedAnswersJson(CoverageJson):
    added: int
    unchanged: int
    replaced: int
    skipped: Annotated[int, says("The words with no day.")]
    conflicts: list[AnswerClashJson]


@operation(pace=Pace.SEARCH, upload="history/import")
def import_history(asked: HistoryFileRequest) -> ImportedAnswersJson:
    """Add the past answers of a file. Only the owner may."""
    from tilewise.history.importing import import_history  # its readers are slow to import

    _check_is_owner()
    return imported_json(import_history(asked.file, asked.date_order))


def imported_json(imported: "Imported") -> ImportedAnswersJson:
    clashes = [filled(AnswerClashJson, c, date=date_of(c.puzzle)) for c in imported.conflicts]
    return filled(ImportedAnswersJson, imported, stored_past(), conflicts=clashes)


class BuiltInRequest(Request):
    answers: tuple[tuple[Puzzle, Word], ...]


@operation()
def add_answers(asked: BuiltInRequest) -> CoverageJson:
    """Store the answers that the site was built with, as the NYT's."""
    held = stored_history(Trust.NYT)
    if new := [Answer(n, word, Trust.NYT) for n, word in asked.answers if held.get(n) != word]:
        stored.save_rows(new, replace=True)
    return filled(CoverageJson, stored_past())


class AnswersRequest(Request):
    puzzles: Annotated[Word, says("Such as `1881-1891`.")]


@printed_by("history remove")
class RemovedAnswersJson(CoverageJson):
    removed: int


@operation("DELETE history")
def remove_answers(asked: AnswersRequest) -> RemovedAnswersJson:
    """Remove stored answers. Only the owner may."""
    from tilewise.leagues.periods import puzzles_in

    _check_is_owner()
    wanted = puzzles_in(asked.puzzles, None)
    removed = stored.remove_answers(wanted[0], wanted[-1])
    return filled(RemovedAnswersJson, stored_past(), removed=removed)


def _check_is_owner() -> None:
    if store.player.get() is not None:
        raise TilewiseError(
            "All players share the past answers, so only the owner can change them."
        )
