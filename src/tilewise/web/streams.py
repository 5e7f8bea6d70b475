"""The routes that answer with server-sent events, as the crowd's verdict grows.

Each gets its events from a dependency. That runs before the reply begins, so it can still refuse
the request, and it is closed when the client has gone.
"""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from typing import Annotated, TypeAlias

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.sse import EventSourceResponse, ServerSentEvent

from tilewise.api import crowd
from tilewise.api.schema import error_json
from tilewise.core.calendar import MAX_PUZZLE
from tilewise.core.errors import TilewiseError
from tilewise.core.stopping import Abandoned
from tilewise.feeds.options import FeedOptions, Service
from tilewise.lexicons.choices import Choices
from tilewise.web.work import Lane, slow

router = APIRouter(prefix="/crowd", tags=["crowd"], default_response_class=EventSourceResponse)

MAX_LIVE, MAX_LIVE_SECONDS = 4, 3600
STOPPED = "Tilewise was stopped. Try again once it is back."

_NextEvent: TypeAlias = Callable[[], Awaitable[crowd.Event | None]]
"""Gives None after the last event."""

_Puzzle = Annotated[int | None, Query(ge=0, le=MAX_PUZZLE)]

_followed: set[object] = set()
"""The feeds that are being read."""


async def _upload(request: Request, puzzle: _Puzzle = None) -> _NextEvent:
    events = await slow(crowd.replay)(Choices(puzzle=puzzle), await request.body())
    return slow(lambda: next(events, None))


async def _simulation(seed: Annotated[int, Query(ge=0, le=2**32)] = 0) -> _NextEvent:
    events = await slow(crowd.demo)(Choices(), seed)
    return slow(lambda: next(events, None))


async def _feed(
    feed: Service = Service.BLUESKY,
    puzzle: _Puzzle = None,
    since: Annotated[int | None, Query(ge=0, description="Unix seconds; default midnight.")] = None,
    detailed: Annotated[bool, Query(description="Add the events `state` and `other`.")] = False,
) -> AsyncIterator[_NextEvent]:
    if len(_followed) >= MAX_LIVE:
        raise HTTPException(429, f"At most {MAX_LIVE} feeds can be followed at once.")
    options = FeedOptions((feed,), duration=MAX_LIVE_SECONDS)
    if since is not None:
        options = replace(options, since=min(since, time.time()))
    events = crowd.live(Choices(puzzle=puzzle), options, detailed)
    lane = Lane(1)  # a feed mostly waits, so it leaves the shared threads free
    _followed.add(events)
    try:
        yield lane(lambda: next(events, None))
    finally:
        _followed.discard(events)
        lane.pool.submit(events.close)
        lane.pool.shutdown(wait=False)


async def sent(next_event: _NextEvent) -> AsyncIterator[ServerSentEvent]:
    """The events, and then `end` or `error`."""
    try:
        while event := await next_event():
            yield ServerSentEvent(event=event.kind, data=event.data)
        yield ServerSentEvent(event="end", data={})
    except TilewiseError as error:
        yield ServerSentEvent(event="error", data=error_json(error))
    except Abandoned:  # a client that has gone won't read this, so the cause is the server's end
        yield ServerSentEvent(event="error", data={"error": STOPPED})


@router.post("/replay")
async def replay(source: Annotated[_NextEvent, Depends(_upload)]) -> AsyncIterator[ServerSentEvent]:
    """The body is any file that `tilewise shares` reads. Events follow one puzzle's grids."""
    async for event in sent(source):
        yield event


@router.get("/demo")
async def demo(
    source: Annotated[_NextEvent, Depends(_simulation)],
) -> AsyncIterator[ServerSentEvent]:
    """Events from simulated players."""
    async for event in sent(source):
        yield event


@router.get("/live")
async def live(source: Annotated[_NextEvent, Depends(_feed)]) -> AsyncIterator[ServerSentEvent]:
    """Events from a feed, since midnight. Its address and token come from the server's settings."""
    async for event in sent(source):
        yield event
