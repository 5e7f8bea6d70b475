"""The NYT's endpoint for one day's puzzle: its address, its replies and when to ask again."""

import json
import os
import threading
import time

import httpx
from tenacity import RetryCallState, Retrying, stop_after_attempt

from tilewise.core.calendar import date_of
from tilewise.core.errors import TilewiseError
from tilewise.core.text import quoted
from tilewise.core.words import Word
from tilewise.history.stored import is_answer
from tilewise.network import (
    RETRY_POLICY,
    FetchError,
    TransientError,
    UnreachableError,
    connection_errors,
    endpoint_of,
    last_error,
    open_client,
    parse_url,
    raise_if_transient,
    retry_after,
)

DEFAULT_URL = "https://www.nytimes.com"
PATH = "/svc/wordle/v2"
ATTEMPTS = 4
MAX_PAUSE = 60.0
"""If the server asks for a pause of more seconds than this, the download ends."""
MAX_REPLY_BYTES = 64 * 2**10


class HostError(FetchError):
    """The whole server is out of reach, so it is useless to ask for other days."""


def endpoint_url(base_url: str | None = None) -> httpx.URL:
    """The address that a date is added to. Default: `TILEWISE_NYT_URL`, else the NYT's.

    >>> endpoint_url("http://localhost:8000/") == endpoint_url("http://localhost:8000" + PATH)
    True
    """
    if base_url is None:
        base_url = os.environ.get("TILEWISE_NYT_URL") or DEFAULT_URL
    if (url := parse_url(base_url)) is None:
        raise TilewiseError(
            f"{quoted(base_url, 80)} is not a base URL such as http://localhost:8000.",
            tip="Check --base-url and TILEWISE_NYT_URL.",
        )
    return endpoint_of(url, PATH)


class Endpoint:
    """A client for several threads. When the server asks one of them to pause, they all do."""

    def __init__(self, url: httpx.URL, timeout: float) -> None:
        self._url, self._timeout = url, timeout
        self._client = open_client(httpx.Client, url, timeout)
        self._closed = threading.Event()
        self._has_replied = False
        self._resume_at = 0.0

    def __str__(self) -> str:
        """The address, without a password that it may hold."""
        return str(self._url.copy_with(userinfo=b""))

    def close(self) -> None:
        self._closed.set()
        self._client.close()

    def answer(self, puzzle: int) -> Word:
        """The puzzle's answer, or a `FetchError`."""
        retrying = Retrying(
            **RETRY_POLICY, stop=stop_after_attempt(ATTEMPTS), before_sleep=self._check_host
        )
        return retrying(self._request, puzzle)

    def _check_host(self, state: RetryCallState) -> None:
        """Give up early on a server that has never replied: the address is probably wrong."""
        error = last_error(state)
        is_absent = isinstance(error, UnreachableError) and not self._has_replied
        if is_absent and state.attempt_number > 1:
            raise HostError(f"it can't be reached ({error})")

    def _request(self, puzzle: int) -> Word:
        self._wait_out_pause()
        url = endpoint_of(self._url, f"/{date_of(puzzle)}.json")
        deadline = time.monotonic() + self._timeout
        with connection_errors(self._timeout), self._client.stream("GET", url) as reply:
            self._has_replied = True
            self._check_status(reply)
            return solution_in(_body(reply, deadline), puzzle)

    def _wait_out_pause(self) -> None:
        # A loop, since another thread may lengthen the pause meanwhile.
        while not self._closed.wait(max(self._resume_at - time.monotonic(), 0)):
            if time.monotonic() >= self._resume_at:
                return
        raise HostError("the download has ended")

    def _check_status(self, reply: httpx.Response) -> None:
        status = reply.status_code
        if status == 200:
            return
        pause = retry_after(reply.headers.get("Retry-After", ""))
        if pause > MAX_PAUSE:
            raise HostError(f"it asks for a pause of {pause:,.0f} s (HTTP {status})")
        self._resume_at = max(self._resume_at, time.monotonic() + pause)
        raise_if_transient(status, pause)
        raise FetchError(f"HTTP {status}")


def _body(reply: httpx.Response, deadline: float) -> bytes:
    """The reply's bytes. httpx times only each read, so a reply that trickles needs a deadline."""
    body = b""
    for chunk in reply.iter_raw():
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise FetchError("the reply is too large")
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("too slow")
    return body


def solution_in(body: bytes, puzzle: int) -> Word:
    """The answer in a reply for that puzzle, or a `FetchError`.

    No error quotes the reply, since it may hold today's answer.
    """
    try:
        document = json.loads(body)
    except (ValueError, RecursionError):
        raise TransientError("the reply is not JSON") from None
    solution = document.get("solution") if isinstance(document, dict) else None
    if not isinstance(solution, str) or not is_answer(solution):
        raise FetchError("the reply has no solution of five letters")
    is_that_day = document.get("print_date") == date_of(puzzle).isoformat()
    # Number 0 has no `days_since_launch`, and `id` is not the number.
    if not is_that_day or document.get("days_since_launch") not in (None, puzzle):
        raise FetchError("the reply is for another day")
    return solution.lower()
