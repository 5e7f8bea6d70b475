"""Following live feeds, for the command line and the server alike.

The feeds run in one background thread, so that their connections stay alive while the caller is
busy. That thread puts what it reads in a queue, and the caller empties the queue tick by tick.
"""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from queue import Empty, SimpleQueue
from typing import TypeAlias

from tilewise.core.errors import TilewiseError
from tilewise.core.share import Post, Share
from tilewise.feeds.bluesky import Bluesky
from tilewise.feeds.feed import Feed, FeedError
from tilewise.feeds.mastodon import Mastodon
from tilewise.feeds.options import FeedOptions, Notify, Service, State
from tilewise.feeds.recording import Recording
from tilewise.feeds.x import X
from tilewise.shares.share_filter import ShareFilter
from tilewise.storage.files import FilePath

TICK = 0.15
"""The seconds that one batch of shares covers."""
BACKLOG = 5000
"""How many posts may wait for the caller before the feeds pause."""

_FEEDS: dict[Service, Callable[[FeedOptions, Notify], Feed]] = {
    Service.BLUESKY: Bluesky,
    Service.MASTODON: Mastodon,
    Service.X: X,
}

_Message: TypeAlias = Post | str | Exception | None
"""A post or a notice. The last message is the error that ended the feeds, or else None."""


@contextmanager
def follow(
    options: FeedOptions,
    share_filter: ShareFilter,
    notify: Notify,
    *,
    record: FilePath | None = None,
    watch: Callable[[State], None] = lambda _: None,
) -> Iterator[Iterator[list[Share]]]:
    """Give an iterator of the new shares of each `TICK`, until the duration or the last feed ends.

    A tick without shares gives an empty list. A bad URL or a missing token raises on entry, and
    the iterator raises a `FeedError` if no feed works. Leaving the block closes the connections.

    `watch` is told the state of the best feed at each tick. Different threads may enter, iterate
    and leave, one at a time. Only the one that iterates calls the filter and the callbacks.
    """
    pump = _Pump(options)
    with closing(Recording(record)) if record else nullcontext() as recording, pump:
        yield _batches(pump, share_filter, notify, watch, recording)


class _Pump:
    """Runs the feeds in a background thread, from entering the pump until leaving it."""

    def __init__(self, options: FeedOptions) -> None:
        self._queue: SimpleQueue[_Message] = SimpleQueue()
        self._feeds = [_FEEDS[service](options, self._queue.put) for service in options.services]
        self._duration = options.duration or math.inf
        self._errors: dict[Feed, TilewiseError] = {}
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="tilewise-feeds", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join(timeout=2)

    @property
    def state(self) -> State:
        return min((feed.state for feed in self._feeds), key=list(State).index)

    def next_tick(self) -> Iterator[_Message]:
        """The messages that are waiting, or that arrive within a tick."""
        end = time.monotonic() + TICK
        with suppress(Empty):
            while (left := end - time.monotonic()) > 0:
                yield self._queue.get(timeout=left)

    def _run(self) -> None:
        try:
            asyncio.run(self._read_feeds())
        except Exception as error:
            self._queue.put(error)
        else:
            self._queue.put(None)

    async def _read_feeds(self) -> None:
        tasks = [asyncio.create_task(self._read_feed(feed)) for feed in self._feeds]
        ended = asyncio.create_task(asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION))
        deadline = time.monotonic() + self._duration
        while not (ended.done() or self._stop.is_set() or time.monotonic() >= deadline):
            await asyncio.wait([ended], timeout=0.02)
        await _cancel(tasks)
        if all(feed in self._errors or not feed.has_answered for feed in self._feeds):
            errors = (self._errors.get(feed) or feed.unreachable() for feed in self._feeds)
            raise FeedError("\n".join(map(str, errors)))

    async def _read_feed(self, feed: Feed) -> None:
        try:
            await feed.run(self._deliver)
        except TilewiseError as error:
            self._errors[feed] = error
            if len(self._errors) < len(self._feeds):
                self._queue.put(f"{error} Going on without {feed.name}.")

    async def _deliver(self, post: Post) -> None:
        self._queue.put(post)
        while self._queue.qsize() > BACKLOG:
            await asyncio.sleep(0.01)


async def _cancel(tasks: list[asyncio.Task[None]]) -> None:
    """End the tasks, and raise the error of any that has failed.

    A timeout inside a network library can swallow a cancellation. So it is repeated until the
    task ends, which `asyncio.TaskGroup` would not do.
    """
    while running := [task for task in tasks if task.cancel()]:
        await asyncio.wait(running, timeout=0.5)
    await asyncio.gather(*(task for task in tasks if not task.cancelled()))


def _batches(
    pump: _Pump,
    share_filter: ShareFilter,
    notify: Notify,
    watch: Callable[[State], None],
    recording: Recording | None,
) -> Iterator[list[Share]]:
    while True:
        shares: list[Share] = []
        for message in pump.next_tick():
            if isinstance(message, Post):
                shares += _sift(message, share_filter, recording)
            elif isinstance(message, str):
                notify(message)
            else:
                yield shares
                if message is not None:
                    raise message
                return
        watch(pump.state)
        yield shares


def _sift(post: Post, share_filter: ShareFilter, recording: Recording | None) -> list[Share]:
    shares = share_filter.sift(post)
    if recording:
        for share in shares:
            recording.add(post, share)
    return shares
