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
from tilewise.feeds.documents import BLUESKY_POSTS, parse_json, text_at
from tilewise.feeds.feed import TIMEOUT, Deliver, Feed
from tilewise.feeds.jetstream import Cursor
from tilewise.feeds.options import HOUR, FeedOptions, Notify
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

# In the user's URL, these parameters would make the stream silent or unreadable.
_UNSUPPORTED = ("wantedCollections", "compress", "zstdDictionary", "requireHello")


class Bluesky(Feed):
    name = "Bluesky"
    default_url = "wss://jetstream.us-east.bsky.network"
    schemes = ("http", "https", "ws", "wss")

    def __init__(self, options: FeedOptions, notify: Notify) -> None:
        super().__init__(options.bluesky_url, options.since, notify)
        self._cursor = Cursor(options.since)
        if options.since < time.time() - REPLAY_WINDOW:
            self.notify(f"only the last {REPLAY_WINDOW // HOUR} hours can be replayed.")

    async def run(self, deliver: Deliver) -> None:
        async for attempt in self._retrying():
            cursor = self._cursor.value
            with attempt:
                await self._stream(deliver)
            if self._cursor.value != cursor:  # the connection worked, so the delays start afresh
                attempt.retry_state.attempt_number = 1

    async def _stream(self, deliver: Deliver) -> None:
        """Read one connection, from the cursor until it fails."""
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
        wanted |= {
            "maxMessageSizeBytes": str(MAX_EVENT_BYTES),
            "cursor": str(self._cursor.resume()),
        }
        return str(url.copy_merge_params(wanted))

    def _refusal(self, response: Response) -> Exception:
        """The error for a handshake that the server refused."""
        status, body = response.status_code, bytes(response.body)
        pauses = map(retry_after, response.headers.get_all("Retry-After"))
        raise_if_transient(status, max(pauses, default=0))
        name = text_at(parse_json(body), "error")
        if name == "CursorTooOld" and self._cursor.sequence:
            self._cursor.expire()
            return TransientError("the cursor has expired")
        detail = quoted(name or body.decode(errors="replace").strip(), 80)
        return self.error(f"{self.server} refused the stream (HTTP {status}: {detail}).")

    def _read(self, frame: Any) -> Post | None:
        if isinstance(frame, dict) and frame.get("$type") == "error":
            raise TransientError(f"the server ended the stream with {quoted(frame.get('error'))}")
        return self._cursor.read(frame)
