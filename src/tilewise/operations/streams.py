"""The crowd's verdict as it grows, grid by grid: from a file, a simulation or a live feed."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from msgspec import Meta

from tilewise.core.share import Post, Share
from tilewise.crowd.survey import Survey, replayed
from tilewise.crowd.watching import growing, in_focus
from tilewise.feeds.documents import BLUESKY_POSTS, parse_json
from tilewise.feeds.jetstream import PageCursor
from tilewise.feeds.options import FeedOptions, Service, State
from tilewise.lexicons.choices import Choices
from tilewise.operations.crowd import VerdictJson, verdict_json
from tilewise.operations.operation import Pace, Puzzle, Request, operation
from tilewise.operations.replies import Skipped, filled, says

MAX_LIVE_SECONDS = 3600

_DEMO_GRIDS = 25
_LOOK_BACK = 600
"""Seconds. Every post reaches the page, a few megabytes a minute, so a phone can't replay more."""
_NEW_GRIDS_SHOWN, _CANDIDATES_SHOWN, _OTHERS_SHOWN = 12, 6, 4


class WeighedGridJson(TypedDict):
    hard: bool
    rows: list[str]


class UpdateJson(VerdictJson):
    new: Annotated[list[list[str]], says("The rows of the latest grids.")]
    skipped: Skipped
    shares: Annotated[list[WeighedGridJson], says("A sample, to pass to `hint`.")]
    puzzles: NotRequired[Annotated[dict[int, int], says("The grids of each puzzle in a file.")]]
    simulated: NotRequired[bool]


class NoticeJson(TypedDict):
    text: str


class FeedStateJson(TypedDict):
    state: State


class TickJson(TypedDict):
    """Nothing came."""


Update: TypeAlias = tuple[Literal["update"], UpdateJson]
FeedEvent: TypeAlias = (
    tuple[Literal["update", "other"], UpdateJson]
    | tuple[Literal["notice"], NoticeJson]
    | tuple[Literal["state"], FeedStateJson]
    | tuple[Literal["tick"], TickJson]
)


class ReplayRequest(Request):
    file: bytes
    puzzle: Annotated[Puzzle | None, says("Default: the file's latest.")] = None


@operation(pace=Pace.SLOW, upload="crowd/replay")
def replay(asked: ReplayRequest) -> Iterator[Update]:
    """Follow one puzzle's grids, in any file that `shares` reads."""
    survey, own, puzzles = replayed(Choices(puzzle=asked.puzzle), asked.file)
    return _unfolding(survey, own, puzzles=puzzles)


class DemoRequest(Request):
    seed: Annotated[int, Meta(ge=0, le=2**32)] = 0


@operation("GET crowd/demo", Pace.SLOW)
def demo(asked: DemoRequest) -> Iterator[Update]:
    """Follow the grids of simulated players."""
    survey = Survey(Choices())
    _, endless = survey.simulate(asked.seed)
    return _unfolding(survey, [(Post(""), s) for s in islice(endless, _DEMO_GRIDS)], simulated=True)


class LiveRequest(Request):
    feed: Service = Service.BLUESKY
    puzzle: Puzzle | None = None
    since: Annotated[
        Annotated[int, Meta(ge=0)] | None, says("Unix seconds. Default: midnight.")
    ] = None
    detailed: Annotated[bool, says("Add `state`, and `other` for the most shared puzzles.")] = False


@operation("GET crowd/live", Pace.WAITING)
def live(asked: LiveRequest) -> Iterator[FeedEvent]:
    """Follow a feed, for up to an hour. Its address and token come from the server's settings."""
    from tilewise.feeds.following import follow  # the network libraries are slow to import

    options = FeedOptions((asked.feed,), duration=MAX_LIVE_SECONDS)
    if asked.since is not None:
        options = replace(options, since=min(asked.since, time.time()))
    survey, notices, told = Survey(Choices(puzzle=asked.puzzle)), list[str](), None
    states: deque[State] = deque([State.CONNECTING], maxlen=1)
    with follow(options, survey.share_filter, notices.append, watch=states.append) as batches:
        for batch in batches:
            while notices:
                yield "notice", NoticeJson(text=notices.pop(0))
            if asked.detailed and told != states[0]:
                yield "state", FeedStateJson(state=(told := states[0]))
            yield from _taken_in(survey, batch, asked.detailed)


class RelayRequest(Request):
    """What has happened at the page's own socket to Bluesky."""

    since: Annotated[float | None, says("Begin anew, from this time.")] = None
    socket: Annotated[str | None, says("`open` or `close`.")] = None
    frames: tuple[str, ...] = ()


class ConnectJson(TypedDict):
    query: str
    seconds: Annotated[float, says("How long to wait first.")]


_relayed: list[tuple[Survey, PageCursor]] = []
"""It holds the latest, since a page follows one feed at a time."""


@operation(pace=Pace.SLOW)
def relay(asked: RelayRequest) -> Iterator[FeedEvent | tuple[Literal["connect"], ConnectJson]]:
    """As `live`, for a page that holds the socket itself."""
    if is_new := asked.since is not None or not _relayed:
        since = max(asked.since or 0, time.time() - _LOOK_BACK)
        _relayed[:] = [(Survey(Choices()), PageCursor(since))]
    survey, cursor = _relayed[0]
    if asked.frames:
        posts = (cursor.read(parse_json(frame.encode())) for frame in asked.frames)
        batch = [share for post in posts if post for share in survey.share_filter.sift(post)]
        yield from _taken_in(survey, batch, detailed=True)
    elif asked.socket == "open":
        cursor.opened()
        yield "state", FeedStateJson(state=State.LIVE)
    else:
        seconds = 0 if is_new else cursor.closed()
        yield "state", FeedStateJson(state=State.CONNECTING if is_new else State.RETRYING)
        query = f"wantedCollections={BLUESKY_POSTS}&cursor={cursor.resume()}"
        yield "connect", ConnectJson(query=query, seconds=seconds)


def _taken_in(survey: Survey, batch: list[Share], detailed: bool) -> Iterator[FeedEvent]:
    if not (batch and survey.crowd.add(batch).grids):
        yield "tick", TickJson()
        return
    yield "update", _update(survey, focus := in_focus(survey.crowd), batch)
    leading = {puzzle for puzzle, _ in survey.crowd.grids.most_common(_OTHERS_SHOWN) if detailed}
    for puzzle in sorted(leading.intersection(share.puzzle for share in batch) - {focus}):
        yield "other", _update(survey, puzzle, batch)


def _unfolding(survey: Survey, found: list[tuple[Post, Share]], **more: object) -> Iterator[Update]:
    for batch in growing(found):
        for post, share in batch:
            survey.crowd.add([share], post.author, post.name)
        yield "update", _update(survey, survey.setup.day, [share for _, share in batch], **more)


def _update(survey: Survey, puzzle: int, batch: list[Share], **more: object) -> UpdateJson:
    new = [share.rows for share in batch if share.puzzle in (puzzle, None)][-_NEW_GRIDS_SHOWN:]
    verdict = verdict_json(survey.crowd.verdict(puzzle), _CANDIDATES_SHOWN)
    return filled(
        UpdateJson, survey, **verdict, new=new, shares=survey.crowd.weighed(puzzle), **more
    )
