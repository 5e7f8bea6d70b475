"""What the live feeds and `history sync` share: addresses, HTTP clients and the retry policy.

This module imports httpx and tenacity, which are slow to load, so import it only to connect.
"""

import ipaddress
import math
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx
from tenacity import RetryCallState, retry_if_exception_type

from tilewise.core.errors import TilewiseError
from tilewise.core.retrying import back_off

USER_AGENT = "tilewise"
HTTP_SCHEMES = ("http", "https")

_Client = TypeVar("_Client", httpx.Client, httpx.AsyncClient)


class FetchError(Exception):
    """A request has failed. The message gives the cause as a phrase, such as "HTTP 404"."""


class TransientError(FetchError):
    """Another attempt may succeed. `pause` is the seconds that the server asks to wait first."""

    def __init__(self, cause: str, pause: float = 0) -> None:
        super().__init__(cause)
        self.pause = pause


class RateLimitError(TransientError):
    """The server works, but has had too many requests."""


class UnreachableError(TransientError):
    """No connection could be made, or the server said nothing in time."""


def parse_url(text: str, schemes: Collection[str] = HTTP_SCHEMES) -> httpx.URL | None:
    """The server's URL without a final slash, or None if the text isn't one.

    A missing scheme means https, except on this machine.

    >>> parse_url("social.example/"), parse_url("localhost:8000"), parse_url("ftp://localhost")
    (URL('https://social.example'), URL('http://localhost:8000'), None)
    """
    text = text.strip()
    try:
        if "://" not in text:
            scheme = "http" if is_loopback(httpx.URL(f"//{text}")) else "https"
            text = f"{scheme}://{text}"
        url = httpx.URL(text)
        url.raw_host.decode().encode("idna")  # the resolver would fail on a name such as a..b
        has_server = url.host and (url.port is None or 0 < url.port < 2**16)
        if has_server and url.scheme in schemes and " " not in text and "#" not in text:
            return url.copy_with(path=url.path.rstrip("/"))
    except (httpx.InvalidURL, UnicodeError):
        pass
    return None


def endpoint_of(url: httpx.URL, path: str) -> httpx.URL:
    """The URL with the path added, unless it ends in that path already."""
    return url.copy_with(path=url.path.rstrip("/").removesuffix(path) + path)


def is_loopback(url: httpx.URL) -> bool:
    try:
        return ipaddress.ip_address(url.host).is_loopback
    except ValueError:
        return url.host == "localhost"


def open_client(kind: type[_Client], url: httpx.URL, timeout: float) -> _Client:
    """A client for the server at the URL. It sends nothing to a server that a reply names."""
    try:
        return kind(
            # A compressed reply could unpack to any size, so none is asked for.
            headers={
                "User-Agent": USER_AGENT,
                "Accept": "application/json",
                "Accept-Encoding": "identity",
            },
            timeout=timeout,
            follow_redirects=False,
            # A proxy could read a token that is sent unencrypted to this machine.
            trust_env=url.scheme == "https" or not is_loopback(url),
        )
    except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
        raise TilewiseError(f"The proxy or certificate settings are broken: {error}") from None


@contextmanager
def connection_errors(timeout: float) -> Iterator[None]:
    """Turn httpx's failures into a `TransientError` that names the cause."""
    try:
        yield
    except httpx.TimeoutException:
        raise UnreachableError(f"no reply within {timeout:g} s") from None
    except (httpx.ConnectError, httpx.ProxyError) as error:
        raise UnreachableError(f"no connection: {error}") from None
    except httpx.RequestError:
        raise TransientError("the reply broke off") from None


def raise_if_transient(status: int, pause: float) -> None:
    """Raise a `TransientError` if another attempt may get a better HTTP status."""
    if status == 429:
        raise RateLimitError("rate limited (HTTP 429)", pause)
    if status == 408 or status >= 500:
        raise TransientError(f"HTTP {status}", pause)


def retry_after(header: str) -> float:
    """The seconds that a `Retry-After` header asks for, as a number or a date. 0 if neither."""
    try:
        seconds = float(header)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(header).timestamp() - time.time()
        except (ValueError, OverflowError):
            return 0
    return max(seconds, 0) if math.isfinite(seconds) else 0


def last_error(state: RetryCallState) -> TransientError:
    """The error that tenacity is about to retry."""
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, TransientError)
    return error


def _delay(state: RetryCallState) -> float:
    return max(back_off(state.attempt_number), last_error(state).pause)


RETRY_POLICY: dict[str, Any] = {
    "retry": retry_if_exception_type(TransientError),
    "wait": _delay,
    "reraise": True,
}
"""The arguments of tenacity that say what is retried and when. Each caller adds when to stop."""
