"""Reading Bluesky's Jetstream in either wire format, and resuming it. Others hold the socket."""

import time
from typing import Any

from tilewise.core.errors import TilewiseError
from tilewise.core.retrying import FIRST_ATTEMPTS, back_off
from tilewise.core.share import Post
from tilewise.feeds.documents import bluesky_post, unix_time
from tilewise.feeds.options import DAY

FIRST_TIME_CURSOR = 10**15
"""A server takes a smaller cursor for a sequence number, and a larger one for microseconds."""
REWIND = 5 * 10**6
"""The microseconds that are read again when a time replaces an expired sequence number."""


class Cursor:
    """A place in the stream: the latest event's sequence number if it has one, else its time."""

    def __init__(self, since: float) -> None:
        self._since = since
        self.sequence: int | None = None
        self._time = self._resumed_at = max(int(since * 10**6), FIRST_TIME_CURSOR)

    @property
    def value(self) -> int:
        return self.sequence or self._time

    def resume(self) -> int:
        """The value for a new connection."""
        self._resumed_at = self._time
        return self.value

    def expire(self) -> None:
        self.sequence, self._time = None, self._time - REWIND

    def read(self, frame: Any) -> Post | None:
        """Move to the frame's event, and return its post if that may hold a share."""
        if not isinstance(frame, dict):
            return None
        event = frame.get("payload")
        if isinstance(event, dict):  # the new format
            commit: Any = event
            did, sequence = event.get("did"), event.get("seq")
            stamp: object = round((unix_time(event.get("time")) or 0) * 10**6)
        else:
            commit = frame.get("commit")
            did, sequence = frame.get("did"), frame.get("cursor")
            stamp = frame.get("time_us")
        if type(sequence) is int and 0 < sequence < FIRST_TIME_CURSOR:
            self.sequence = sequence
        # A time far in the future is junk. As a cursor it would skip all events until the newest.
        if type(stamp) is int and FIRST_TIME_CURSOR <= stamp < (time.time() + DAY) * 10**6:
            # Given a recent time, a server may replay from hours before it.
            if stamp >= self._resumed_at:
                self._time = stamp
            if stamp / 10**6 < self._since:
                return None
        return bluesky_post(did, commit)


class PageCursor(Cursor):
    """For a page's socket, which can't tell why it has closed."""

    def __init__(self, since: float) -> None:
        super().__init__(since)
        self._failures, self._has_answered = 0, False

    def opened(self) -> None:
        self._failures, self._has_answered = 0, True

    def closed(self) -> float:
        """The seconds to wait before the next connection."""
        self._failures += 1
        if self._failures >= FIRST_ATTEMPTS and not self._has_answered:
            raise UnreachedError("Bluesky can't be reached.")
        return back_off(self._failures)


class UnreachedError(TilewiseError):
    cause, status = "feed", 502
