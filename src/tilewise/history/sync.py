"""Downloading the NYT's answers. This imports httpx, so import it late."""

import threading
from collections.abc import Iterator
from contextlib import closing
from queue import Empty, SimpleQueue
from typing import NamedTuple, TypeAlias

from tilewise.core.calendar import date_of, today
from tilewise.core.errors import TilewiseError
from tilewise.core.text import counted, listed
from tilewise.core.words import Word
from tilewise.history.endpoint import ATTEMPTS, Endpoint, HostError, endpoint_url
from tilewise.history.stored import Trust, save_answers, stored_history
from tilewise.network import FetchError, TransientError

PARALLEL_REQUESTS = 4
MAX_FAILURES = 32
"""The download ends after this many failed requests in a row, retries included."""

_Outcome: TypeAlias = tuple[int, Word | Exception]


class Synced(NamedTuple):
    """How far a download has come."""

    wanted: int
    added: list[int]
    """The puzzles that the store lacked."""
    replaced: list[int]
    """Those for which it had another answer."""
    confirmed: list[int]
    failed: dict[int, str]
    """The cause of each failure, by puzzle."""

    @property
    def fetched(self) -> int:
        return len(self.added) + len(self.replaced) + len(self.confirmed)

    @property
    def done(self) -> int:
        return self.fetched + len(self.failed)


class SyncError(TilewiseError):
    """A download that left some answers out. Those that came are stored."""

    cause = "sync"

    def __init__(self, cause: str, synced: Synced) -> None:
        stored = f"Stored {synced.fetched:,} of {counted(synced.wanted, 'wanted answer')}."
        tip = "Run history sync again to resume, or use history import FILE."
        super().__init__(f"{cause}. {stored}", tip)
        self.synced = synced

    def details(self) -> dict[str, object]:
        failed = [
            {"puzzle": puzzle, "date": str(date_of(puzzle)), "cause": cause}
            for puzzle, cause in sorted(self.synced.failed.items())
        ]
        return {"added": len(self.synced.added), "failed": failed}


def syncing(
    base_url: str | None = None, *, with_today: bool = False, timeout: float = 10
) -> Iterator[Synced]:
    """Download the past answers that didn't come from the NYT yet, and store each as it comes.

    It yields how far it has come: at the start, and after each day. If any answer can't be had,
    the others are still stored, and a `SyncError` is raised.
    """
    url = endpoint_url(base_url)
    if not 0 < timeout <= 600:
        raise TilewiseError("The timeout must be above 0 and at most 600 seconds.")
    puzzles = _missing(today() + 1 if with_today else today())
    puzzles.sort(key=lambda puzzle: puzzle != today())  # someone may be waiting to play it
    synced = Synced(len(puzzles), [], [], [], {})
    if not puzzles:
        yield synced
        return
    save_answers([])  # a store that can't be opened for writing fails before any request
    yield synced
    with closing(Endpoint(url, timeout)) as endpoint:
        yield from _download(endpoint, puzzles, synced)
    if synced.failed:
        days = [f"{date_of(puzzle)} ({cause})" for puzzle, cause in sorted(synced.failed.items())]
        raise SyncError(f"No answer came for {listed(days, 3)}", synced)


def _missing(end: int) -> list[int]:
    """The puzzles before `end` that the store lacks, and then those that it has from a file.

    New days come before old gaps, so that a run of days that always fail can't hold them up.
    """
    stored, fetched = stored_history(), stored_history(Trust.NYT)
    latest = max((puzzle for puzzle in stored if puzzle < end), default=-1)
    missing = [day for day in (*range(latest + 1, end), *range(latest)) if day not in stored]
    return missing + [day for day in reversed(stored) if day < end and day not in fetched]


def _download(endpoint: Endpoint, puzzles: list[int], synced: Synced) -> Iterator[Synced]:
    failures, held = 0, stored_history()
    for puzzle, outcome in _outcomes(endpoint, puzzles):
        if isinstance(outcome, str):
            save_answers([(puzzle, outcome)])
            checked = synced.confirmed if held.get(puzzle) == outcome else synced.replaced
            (checked if puzzle in held else synced.added).append(puzzle)
            failures = 0
        elif isinstance(outcome, FetchError):
            synced.failed[puzzle] = str(outcome)
            failures += ATTEMPTS if isinstance(outcome, TransientError) else 1
            if isinstance(outcome, HostError):
                raise SyncError(f"Gave up on {endpoint}: {outcome}", synced)
            if failures >= MAX_FAILURES:
                raise SyncError(f"Gave up on {endpoint}: it keeps failing ({outcome})", synced)
        else:
            raise outcome
        yield synced


def _outcomes(endpoint: Endpoint, puzzles: list[int]) -> Iterator[_Outcome]:
    """Each puzzle with its answer or its error, in the order of arrival.

    A new request starts only when the caller takes an outcome, so none starts after it gives up.
    """
    done: SimpleQueue[_Outcome] = SimpleQueue()

    def fetch(puzzle: int) -> None:
        try:
            done.put((puzzle, endpoint.answer(puzzle)))
        except Exception as error:
            done.put((puzzle, error))

    for started, puzzle in enumerate(puzzles, 1):
        # Python waits at exit for a pool's threads, so Ctrl-C would hang on a silent server.
        threading.Thread(target=fetch, args=[puzzle], daemon=True).start()
        if started >= PARALLEL_REQUESTS:
            yield _next(done)
    for _ in range(min(PARALLEL_REQUESTS - 1, len(puzzles))):
        yield _next(done)


def _next(done: SimpleQueue[_Outcome]) -> _Outcome:
    while True:
        try:
            return done.get(timeout=0.1)  # on Windows, Ctrl-C can't end an endless wait
        except Empty:
            continue
