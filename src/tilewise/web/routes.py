"""A route for each operation. Streams answer with server-sent events."""

import json
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from functools import partial
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from tilewise.core.errors import TilewiseError
from tilewise.core.stopping import Abandoned
from tilewise.operations import openapi
from tilewise.operations.operation import Operation, Pace, keys_in
from tilewise.web.work import LANES, Lane

MAX_WAITING_STREAMS = 4

_FLAGS = {"yes": True, "on": True, "no": False, "off": False}

_waiting: Counter[str] = Counter()
"""By operation, the streams that have a thread of their own."""


class TooManyError(TilewiseError):
    cause, status = "too_many", 429


def routes_for(operations: list[Operation]) -> list[Route]:
    return [
        Route(f"/api/{route.path}", partial(_answer, route), methods=[route.method])
        for route in openapi.routes_of(operations)
    ]


def json_response(
    document: object, status: int = 200, headers: dict[str, str] | None = None
) -> Response:
    return Response(json.dumps(document, default=list), status, headers, "application/json")


async def _answer(route: openapi.Route, request: Request) -> Response:
    operation = route.operation
    given = keys_in(await request.body()) if route.has_json_body else _query(operation, request)
    if route.takes_file:
        given["file"] = await request.body()
    asked = operation.asked(given | request.path_params)
    if operation.is_stream:
        return await _stream(operation, asked)
    return await LANES[operation.pace_of(asked)].run(
        lambda: json_response(operation.function(asked))
    )


def _query(operation: Operation, request: Request) -> dict[str, object]:
    """The request's keys in the query. Any other, such as one that defeats a cache, is ignored.

    A removal keeps them all, and so is refused: without its misspelt key it would remove more.
    """
    query, given = request.query_params, dict[str, object]()
    if request.method == "DELETE":
        given |= {key: query[key] for key in query if key != "token"}
    for field in msgspec.structs.fields(operation.request):
        if (text := query.get(key := field.encode_name)) is None:
            continue
        if isinstance(field.default, bool):
            given[key] = _FLAGS.get(text.lower(), text)
        else:
            given[key] = query.getlist(key) if field.default == () else text
    return given


async def _stream(operation: Operation, asked: Any) -> Response:
    """The operation is called before the reply begins, so that it can still refuse the request."""
    if operation.pace is not Pace.WAITING:
        lane = LANES[operation.pace]
        return _Events(await lane.run(partial(operation.function, asked)), lane)
    if _waiting[operation.name] >= MAX_WAITING_STREAMS:
        raise TooManyError(f"At most {MAX_WAITING_STREAMS} of these can run at once.")
    return _WaitingEvents(operation.function(asked), operation.name)


class _Events(StreamingResponse):
    """The events, and then `end` or `error`."""

    media_type = "text/event-stream"

    def __init__(self, events: Iterator[tuple[str, object]], lane: Lane) -> None:
        self.events, self.lane = events, lane
        super().__init__(self._lines())

    async def _lines(self) -> AsyncIterator[str]:
        try:
            while event := await self.lane.run(partial(next, self.events, None)):
                yield _line(*event)
            yield _line("end", {})
        except (TilewiseError, Abandoned) as error:
            yield _line("error", error.json())


class _WaitingEvents(_Events):
    """They mostly wait, so they get a thread of their own and leave the shared ones free."""

    def __init__(self, events: Any, name: str) -> None:
        super().__init__(events, Lane(1))
        self._name, self._close = name, events.close
        _waiting[name] += 1

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            _waiting[self._name] -= 1
            self.lane.pool.submit(self._close)
            self.lane.pool.shutdown(wait=False)


def _line(name: str, data: object) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
