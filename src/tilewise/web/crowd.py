"""Routes for shares and the crowd, and their streams of server-sent events."""

import asyncio
import io
import json
from collections import Counter
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import StreamingResponse

from tilewise.core.calendar import MAX_PUZZLE, today
from tilewise.core.errors import TilewiseError
from tilewise.core.share import Share
from tilewise.crowd.feeds.merging import live_posts
from tilewise.crowd.feeds.settings import Service, Settings
from tilewise.crowd.inference import Crowd
from tilewise.crowd.reading.posts import read_posts
from tilewise.crowd.reading.sieve import Sieve
from tilewise.crowd.simulation import simulated_answer, simulated_shares
from tilewise.crowd.watching import awaited, growing
from tilewise.lexicons.loading import start
from tilewise.web import models
from tilewise.web.work import off_loop

router = APIRouter(tags=["crowd"])

MAX_PUZZLES, MAX_UNPACKED, MAX_LIVE, MAX_LIVE_SECONDS = 20, 32 * 2**20, 4, 3600
_DEMO_GRIDS, _SHOWN_GRIDS, _TOP, _TICK = 25, 12, 6, 0.4

_Events = AsyncGenerator[tuple[str, dict[str, Any]], None]
_Puzzle = Annotated[int | None, Query(ge=0, le=MAX_PUZZLE)]
_following: set[object] = set()


class _EventStream(StreamingResponse):
    """It closes its source as soon as the client has gone."""

    media_type = "text/event-stream"

    def __init__(self, events: _Events) -> None:
        self._source = events
        super().__init__(self._lines())

    async def _lines(self) -> AsyncGenerator[str, None]:
        try:
            async for kind, data in self._source:
                yield f"event: {kind}\ndata: {json.dumps(data)}\n\n"
            yield "event: end\ndata: {}\n\n"
        except (TilewiseError, HTTPException) as error:
            message = getattr(error, "detail", str(error))
            yield f"event: error\ndata: {json.dumps({'error': message})}\n\n"

    async def __call__(self, *args: Any) -> None:
        async with aclosing(self._source):
            await super().__call__(*args)


def _read(data: bytes, sieve: Sieve) -> list[Share]:
    posts = read_posts(io.BytesIO(data), sieve.skipped, max_unpacked=MAX_UNPACKED)
    return [share for _, share in sieve.sift_all(posts)]


@router.post("/shares", response_model=models.Shares)
async def shares(asked: models.TextRequest) -> Any:
    """The shares in a text: a message, a pasted chat, or the content of an export."""
    sieve = Sieve()
    found = await off_loop(_read, asked.text.encode(errors="replace"), sieve)
    return {"shares": [share._asdict() for share in found], "skipped": sieve.skipped}


@router.post("/crowd", response_model=models.Verdicts)
async def verdicts(asked: models.CrowdRequest) -> Any:
    """A verdict on `puzzle`, or else on each of the last 20 puzzles in the text."""

    def work() -> dict[str, Any]:
        sieve = Sieve()
        crowd = Crowd(puzzle=asked.puzzle).add(_read(asked.text.encode(errors="replace"), sieve))
        puzzles = sorted(crowd.grids)[-MAX_PUZZLES:]
        return {
            "puzzles": [crowd.verdict(puzzle).document(asked.top) for puzzle in puzzles],
            "skipped": sieve.skipped + crowd.skipped,
            "omitted": len(crowd.grids) - len(puzzles),
        }

    return await off_loop(work)


@router.post("/crowd/replay", response_class=_EventStream, status_code=200)
async def replay(request: Request, puzzle: _Puzzle = None) -> _EventStream:
    """The body is any file that `tilewise shares` reads. Events follow one puzzle's grids."""
    sieve = Sieve()
    found = await off_loop(_read, await request.body(), sieve)
    everyone = await off_loop(lambda: Crowd().add(found))
    if not found:
        raise TilewiseError(
            'No shares found. One is a line such as "Wordle 1,724 3/6" and squares.'
        )
    chosen = puzzle if puzzle is not None else everyone.latest() if everyone.grids else today()
    takes_unnumbered = puzzle is not None or not everyone.grids
    own = [s for s in found if s.puzzle == chosen or (s.puzzle is None and takes_unnumbered)]
    sieve.skipped += Counter(other_puzzle=len(found) - len(own))
    return _EventStream(_unfolding(own, chosen, sieve, {"puzzles": everyone.grids}))


@router.get("/crowd/demo", response_class=_EventStream, status_code=200)
async def demo(seed: Annotated[int, Query(ge=0, le=2**32)] = 0) -> _EventStream:
    """Events from simulated players."""

    def simulate() -> list[Share]:
        answer = simulated_answer(start().lexicon, seed)
        return list(islice(simulated_shares(answer, today(), seed), _DEMO_GRIDS))

    return _EventStream(_unfolding(await off_loop(simulate), today(), Sieve(), {"simulated": True}))


@router.get("/crowd/live", response_class=_EventStream, status_code=200)
async def live(feed: Service = Service.BLUESKY, puzzle: _Puzzle = None) -> _EventStream:
    """Events from a feed, since midnight. Its address and token come from the server's settings."""
    if len(_following) >= MAX_LIVE:
        raise HTTPException(429, f"At most {MAX_LIVE} feeds can be followed at once.")
    return _EventStream(_live(Settings((feed,), duration=MAX_LIVE_SECONDS), puzzle))


def _update(
    crowd: Crowd, puzzle: int, new: Iterable[Share], skipped: Counter[str]
) -> dict[str, Any]:
    return crowd.verdict(puzzle).document(_TOP) | {
        "new": [share.rows for share in new if share.puzzle in (puzzle, None)][-_SHOWN_GRIDS:],
        "skipped": skipped + crowd.skipped,
        "shares": [{"hard": share.hard, "rows": share.rows} for share in crowd.weighed(puzzle)],
    }


async def _unfolding(
    found: list[Share], puzzle: int, sieve: Sieve, more: dict[str, Any]
) -> _Events:
    crowd = await off_loop(Crowd, puzzle=puzzle)
    for batch in growing(found):
        await off_loop(crowd.add, batch)
        yield "update", await off_loop(_update, crowd, puzzle, batch, sieve.skipped) | more


async def _live(settings: Settings, puzzle: int | None) -> _Events:
    crowd, sieve = await off_loop(Crowd, puzzle=puzzle), Sieve()
    notices: list[str] = []
    arrived: list[Share] = []

    async def gather() -> None:
        async with aclosing(live_posts(settings, notices.append)) as posts:
            async for post in posts:
                arrived.extend(sieve.sift(post))

    _following.add(reader := asyncio.create_task(gather()))
    reader.add_done_callback(_following.discard)
    try:
        while not reader.done() or arrived or notices:
            await asyncio.wait([reader], timeout=_TICK)
            while notices:
                yield "notice", {"text": notices.pop(0)}
            batch, arrived[:] = arrived[:], []
            if batch and crowd.add(batch).grids:
                shown = puzzle if puzzle is not None else awaited(crowd)
                shown = shown if shown in crowd.grids else crowd.latest()
                yield "update", await off_loop(_update, crowd, shown, batch, sieve.skipped.copy())
            else:
                yield "tick", {}  # writing is how a closed tab is noticed
        reader.result()
    finally:
        reader.cancel()
