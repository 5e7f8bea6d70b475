"""The routes of the past answers. No reply holds an answer."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import APIRouter
from fastapi.sse import EventSourceResponse, ServerSentEvent

from tilewise.api import history
from tilewise.api.crowd import Event
from tilewise.api.schema import Json
from tilewise.core.calendar import machines_day, players_day, today
from tilewise.core.progress import Progress
from tilewise.core.stopping import check_wanted
from tilewise.web.requests import Word
from tilewise.web.streams import sent
from tilewise.web.work import Lane, quick

router = APIRouter(prefix="/history", tags=["history"])

_TIMEOUT, _REPORT_EVERY = 10, 0.2

_downloading = Lane(1)
"""A second download waits for the first, and then finds nothing missing."""


@router.get("", name="history")
@quick
def status() -> Json:
    """How many past answers are `stored` and `missing`, and whether it `has_today`'s."""
    return history.status_json()


@router.delete("")
@quick
def remove(puzzles: Word) -> Json:
    """Remove the stored answers of a range such as 1881-1891. Only the owner may."""
    return history.remove(puzzles)


@router.post("/sync", response_class=EventSourceResponse)
async def sync() -> AsyncIterator[ServerSentEvent]:
    """Download the missing answers and today's, from the address in the server's settings."""
    steps = {"done": 0, "total": 0}
    download = asyncio.create_task(
        _download(lambda done, total: steps.update(done=done, total=total))
    )
    download.add_done_callback(asyncio.Task.exception)  # its client may have gone

    async def next_event() -> Event | None:
        finished, _ = await asyncio.wait([download], timeout=_REPORT_EVERY)
        return download.result() if finished else Event("progress", steps.copy())

    async for event in sent(next_event):
        yield event


@_downloading
def _download(progress: Progress) -> None:
    def report(done: int, total: int) -> None:
        check_wanted()
        progress(done, total)

    players_day.set(min(today(), machines_day() + 1))  # a wrong clock must not fetch the future
    history.sync(None, True, _TIMEOUT, report)
