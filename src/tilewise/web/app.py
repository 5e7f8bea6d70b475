"""The application: its routes, its pages, and how errors are told."""

import mimetypes
from importlib.metadata import version
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from tilewise.core.errors import TilewiseError
from tilewise.core.stopping import Abandoned
from tilewise.operations.openapi import openapi
from tilewise.operations.operation import every_operation
from tilewise.web.guard import MAX_BODY, Guard, refusal, too_large
from tilewise.web.routes import json_response, routes_for
from tilewise.web.visits import Visits

_STATIC = Path(__file__).parent / "static"


def create_app(host: str = "127.0.0.1", token: str | None = None) -> Guard:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise
    routes = [
        *routes_for(every_operation()),
        Route("/api/openapi.json", _description),
        Mount("/", StaticFiles(directory=_STATIC, html=True)),
    ]
    handlers = {
        TilewiseError: _failed,
        Abandoned: _failed,
        HTTPException: _refused,
        ClientDisconnect: _unheard,
    }
    app = Starlette(routes=routes, exception_handlers=handlers, max_body_size=MAX_BODY)
    return Guard(Visits(app), host, token)


def _description(_: Request) -> Response:
    return json_response(openapi(every_operation(), version("tilewise")))


async def _failed(_: Request, error: Any) -> Response:
    return json_response(
        error.json(), error.status, {"Retry-After": "1"} if error.status == 503 else None
    )


async def _unheard(*_: Any) -> Response:
    return refusal(400, "The request was cut short.")


async def _refused(_: Request, error: Any) -> Response:
    if error.status_code == 413:
        return too_large()
    return refusal(error.status_code, error.detail, error.headers)
