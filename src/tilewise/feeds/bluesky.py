"""Bluesky's Jetstream: every post on the network, over a WebSocket, in either wire format."""

import time
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import (
    ConnectionClosed,
    InvalidProxy,
    InvalidStatus,
    InvalidURI,
    WebSocketException,
)
from websockets.frames import CloseCode
from websockets.http11 import Response

from tilewise.core.share import Post
from tilewise.core.text import quoted
from tilewise.feeds.documents import BLUESKY_POSTS, bluesky_post, parse_json, text_at, unix_time
from tilewise.feeds.feed import TIMEOUT, Deliver, Feed
from tilewise.feeds.options import DAY, HOUR, FeedOptions, Notify
from tilewise.network import (
    USER_AGENT,
    TransientError,
    endpoint_of,
    is_loopback,
    raise_if_transient,
    retry_after,
)

OLD_PATH = "/subscribe"
NEW_PATH = "/xrpc/network.bsky.jetstream.subscribeEvents"
REPLAY_WINDOW = 36 * HOUR
MAX_EVENT_BYTES = 2**20
"""The server is asked to leave out larger events."""
MAX_FRAME_BYTES = 8 * MAX_EVENT_BYTES
FIRST_TIME_CURSOR = 10**15
"""A server takes a smaller cursor for a sequence number, and a larger one for microseconds."""
REWIND = 5 * 10**6
"""The microseconds that are read again when a time replaces an expired sequence number."""

# In the user's URL, these parameters would make the stream silent or unreadable.
_UNSUPPORTED = ("wantedCollections", "compress", "zstdDictionary", "requireHello")


class Bluesky(Feed):
    name = "Bluesky"
    default_url = "wss://jetstream.us-east.bsky.network"
    schemes = ("http", "https", "ws", "wss")

    def __init__(self, options: FeedOptions, notify: Notify) -> None:
        super().__init__(options.bluesky_url, options.since, notify)
        # The cursor is the latest event's sequence number if the server sends one, else its time.
        self._sequence: int | None = None
        self._time = self._resumed_at = max(int(options.since * 10**6), FIRST_TIME_CURSOR)
        if options.since < time.time() - REPLAY_WINDOW:
            self.notify(f"only the last {REPLAY_WINDOW // HOUR} hours can be replayed.")

    async def run(self, deliver: Deliver) -> None:
        async for attempt in self._retrying():
            cursor = self._cursor()
            with attempt:
                await self._stream(deliver)
            if self._cursor() != cursor:  # the connection worked, so the delays start afresh
                attempt.retry_state.attempt_number = 1

    def _cursor(self) -> int:
        return self._sequence or self._time

    async def _stream(self, deliver: Deliver) -> None:
        """Read one connection, from the cursor until it fails."""
        self._resumed_at = self._time
        async with await self._connect() as socket:
            self._connected()
            try:
                while True:
                    post = self._read(parse_json(await socket.recv(decode=False)))
                    if post and self._admit(post):
                        await deliver(post)
            except ConnectionClosed as error:
                if error.sent and error.sent.code == CloseCode.MESSAGE_TOO_BIG:
                    # Resuming would only bring the same frame again.
                    limit = MAX_FRAME_BYTES // 2**20
                    raise self.error(f"a frame is past the limit of {limit} MiB.") from None
                raise TransientError("the connection dropped") from None

    async def _connect(self) -> ClientConnection:
        try:
            return await connect(
                self._stream_url(),
                user_agent_header=USER_AGENT,
                proxy=None if is_loopback(self.url) else True,
                open_timeout=TIMEOUT,
                close_timeout=0.1,  # in a catch-up, the server's close frame is far down the queue
                max_size=MAX_FRAME_BYTES,
            )
        except InvalidStatus as error:
            raise self._refusal(error.response) from None
        except TimeoutError:
            raise TransientError(f"no reply within {TIMEOUT:g} s") from None
        except (ImportError, InvalidProxy):
            raise self.error("the proxy settings are broken or need python-socks.") from None
        except InvalidURI:
            raise self.error(f"{self.server} redirects to a URL that is no WebSocket.") from None
        except (OSError, EOFError, ValueError, WebSocketException) as error:
            raise TransientError(f"no connection: {error}") from None

    def _stream_url(self) -> str:
        url = self.url.copy_with(scheme=self.url.scheme.replace("http", "ws"))
        for name in _UNSUPPORTED:
            url = url.copy_remove_param(name)
        if url.path.endswith(NEW_PATH):
            wanted = {"collections": BLUESKY_POSTS, "kinds": "commit"}
        else:
            url, wanted = endpoint_of(url, OLD_PATH), {"wantedCollections": BLUESKY_POSTS}
        wanted |= {"maxMessageSizeBytes": str(MAX_EVENT_BYTES), "cursor": str(self._cursor())}
        return str(url.copy_merge_params(wanted))

    def _refusal(self, response: Response) -> Exception:
        """The error for a handshake that the server refused."""
        status, body = response.status_code, bytes(response.body)
        pauses = map(retry_after, response.headers.get_all("Retry-After"))
        raise_if_transient(status, max(pauses, default=0))
        name = text_at(parse_json(body), "error")
        if name == "CursorTooOld" and self._sequence:
            self._sequence, self._time = None, self._time - REWIND
            return TransientError("the cursor has expired")
        detail = quoted(name or body.decode(errors="replace").strip(), 80)
        return self.error(f"{self.server} refused the stream (HTTP {status}: {detail}).")

    def _read(self, frame: Any) -> Post | None:
        """Move the cursor to the frame's event, and return its post if that may hold a share."""
        if not isinstance(frame, dict):
            return None
        if frame.get("$type") == "error":
            raise TransientError(f"the server ended the stream with {quoted(frame.get('error'))}")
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
            self._sequence = sequence
        # A time far in the future is junk. As a cursor it would skip all events until the newest.
        if type(stamp) is int and FIRST_TIME_CURSOR <= stamp < (time.time() + DAY) * 10**6:
            # Given a recent time, a server may replay from hours before it.
            if stamp >= self._resumed_at:
                self._time = stamp
            if self._is_old(stamp / 10**6):
                return None
        return bluesky_post(did, commit)
