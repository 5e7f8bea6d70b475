"""What each request runs under: its player, that player's day, and a job that ends with it."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilewise.core.errors import TilewiseError
from tilewise.core.stopping import Job, current_job
from tilewise.storage import players
from tilewise.web.guard import is_guest, is_loopback, is_navigation, refusal, with_cookie

_OWNER_COOKIE = "tilewise_owner"
_PLAYER_COOKIE = "tilewise_player"

_jobs: set[Job] = set()


def abandon_all() -> None:
    for job in _jobs.copy():
        job.abandon()


def _may_be_owner(request: Request) -> bool:
    """Whether this browser may choose the owner's data: it is on this machine, and is no guest."""
    client, server = request.scope.get("client"), request.scope.get("server")
    is_here = bool(client and server and (is_loopback(client[0]) or client[0] == server[0]))
    return is_here and not is_guest(request)


def _player_of(request: Request) -> str | None:
    """The key that a program names or that a browser was given. None is the owner."""
    if "tilewise-player" in request.headers:
        return request.headers["tilewise-player"]
    if request.cookies.get(_OWNER_COOKIE) and _may_be_owner(request):
        return None
    return _browsers_key(request)


def _browsers_key(request: Request) -> str | None:
    key = request.cookies.get(_PLAYER_COOKIE, "")
    return key if players.is_key(key) else None


class Visits:
    """Gives each browser its key with the page, and runs each call of the API as its player."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"].startswith("/api/"):
            await self._call_api(scope, receive, send)
            return
        if scope["type"] == "http" and is_navigation(request := Request(scope)):
            key = _browsers_key(request) or secrets.token_urlsafe(16)
            send = with_cookie(send, _PLAYER_COOKIE, key)
        await self._app(scope, receive, send)

    async def _call_api(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, app = Request(scope), self._app
        player, visit = _player_of(request), players.Visit(_may_be_owner(request))
        players.visit.set(visit)
        async with AsyncExitStack() as stack:
            try:
                stack.enter_context(players.acting_as(player, request.headers.get("tilewise-day")))
            except TilewiseError as error:
                app = refusal(422, str(error))
            if player is None and is_guest(request):
                app = refusal(401, "This request names no player. Open the page again.")
            receive = await stack.enter_async_context(_as_job(receive))
            await app(scope, receive, partial(_remembering, visit, send))


async def _remembering(visit: players.Visit, send: Send, message: Message) -> None:
    if visit.chose_owner is not None:
        send = with_cookie(send, _OWNER_COOKIE, "yes" if visit.chose_owner else "")
    await send(message)


@asynccontextmanager
async def _as_job(receive: Receive) -> AsyncIterator[Receive]:
    """A job that is abandoned when the client goes.

    Only `receive` tells of that. So a task reads it, and the app gets the messages from a queue.
    """
    job, messages = Job(), asyncio.Queue[Message](1)

    async def listen() -> None:
        while (message := await receive())["type"] != "http.disconnect":
            await messages.put(message)
        job.abandon()
        while True:
            await messages.put(message)

    listener, before = asyncio.create_task(listen()), current_job.set(job)
    _jobs.add(job)
    try:
        yield messages.get
    finally:
        _jobs.discard(job)
        job.abandon()
        listener.cancel()
        current_job.reset(before)
