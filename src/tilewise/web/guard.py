"""Who may talk to the server, and how much they may send."""

import ipaddress
import secrets
import socket
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilewise.web.access import invitation

MAX_BODY = 8 * 2**20

_COOKIE_SETTINGS: dict[str, Any] = {"max_age": 400 * 86_400, "httponly": True, "samesite": "lax"}
"""Browsers keep a cookie for 400 days at most, so each visit to the page renews it."""

_CAUSES = {401: "signed_out", 404: "not_found", 413: "too_large", 422: "request"}
_COOKIE = "tilewise_token"
_SIGNED_OUT = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Tilewise</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<main><h1>Scan the code to sign in</h1>
<p>The computer that runs Tilewise shows a QR code and an address. Open either on this device.</p>
<p>If you have played here before, your games are still there.</p></main></html>
"""
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return JSONResponse(
        {"error": message, "cause": _CAUSES.get(status, "refused")}, status, headers
    )


def too_large() -> Response:
    return refusal(413, f"The request is larger than the limit of {MAX_BODY // 2**20} MiB.")


def is_navigation(request: Request) -> bool:
    """Whether a browser opens the page. Programs ask for any type, and so get no player."""
    return request.scope["path"] in ("/", "/index.html") and _wants_html(request)


def _wants_html(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")


def is_guest(request: Request) -> bool:
    """Whether the request came in by the invitation, and not by the owner's token."""
    return bool(request.scope.get("tilewise.guest"))


def with_cookie(send: Send, name: str, value: str) -> Send:
    """`send`, with a lasting cookie added to the response."""
    carrier = Response()
    carrier.set_cookie(name, value, **_COOKIE_SETTINGS)
    return _with_headers(send, {"set-cookie": carrier.headers["set-cookie"]})


def _with_headers(send: Send, headers: Mapping[str, str]) -> Send:
    async def adding(message: Message) -> None:
        if message["type"] == "http.response.start":
            for name, value in headers.items():
                if name == "set-cookie" or name not in MutableHeaders(scope=message):
                    MutableHeaders(scope=message).append(name, value)
        await send(message)

    return adding


class Guard:
    """Refuses requests from other sites and, if the server has a token, those without it.

    The Host header must be a loopback name or, with a token, another name of this machine. That
    stops a site whose own name was pointed at this machine. The Origin header stops any other site.
    """

    def __init__(self, app: ASGIApp, host: str, token: str | None) -> None:
        self._app, self._token = app, token
        machine = socket.gethostname().lower()
        self._names = {host.lower(), machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, send = Request(scope), _with_headers(send, _HEADERS)
        response = self._check_site(request) or self._check_token(request) or _check_size(request)
        if not response and self._token and scope["path"] == "/":
            send = with_cookie(send, _COOKIE, _given_token(request))
            if "token" in request.query_params:  # so that it leaves the address bar
                response = RedirectResponse("/", 303)
        await (response or self._app)(scope, receive, send)

    def _check_site(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        if not self._is_ours(host):
            return refusal(403, "The Host header names another site. Use the printed address.")
        is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if request.headers.get("origin", f"http://{host}") != f"http://{host}" or (
            is_foreign and request.scope["path"].startswith("/api")
        ):
            return refusal(403, "Requests from another Origin are refused.")
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        is_other_name = bool(self._token and (_address(name) or name in self._names))
        return "@" not in host and (is_loopback(name) or is_other_name)

    def _check_token(self, request: Request) -> Response | None:
        if not self._token:
            return None
        given = _given_token(request).encode(errors="replace")
        if secrets.compare_digest(given, invitation(self._token).encode()):
            request.scope["tilewise.guest"] = True
        elif not secrets.compare_digest(given, self._token.encode()):
            if _wants_html(request):
                return HTMLResponse(_SIGNED_OUT, 401)
            return refusal(401, "The token is missing or wrong. Use the printed address.")
        return None


def _given_token(request: Request) -> str:
    bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
    return request.query_params.get("token") or bearer or request.cookies.get(_COOKIE, "")


def _check_size(request: Request) -> Response | None:
    """Starlette enforces the limit, but would refuse a declared size in plain text, not in JSON."""
    return too_large() if int(request.headers.get("content-length", 0)) > MAX_BODY else None
