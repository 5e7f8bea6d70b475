"""The application: its routes, its pages, and how errors are told."""

import mimetypes
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tilewise.api import schema
from tilewise.api.open_games import UnknownGameError
from tilewise.core.errors import TilewiseError
from tilewise.core.stopping import Abandoned
from tilewise.web import games, history, leagues, lists, players, record, routes, streams
from tilewise.web.guard import MAX_BODY, Guard, refusal, too_large
from tilewise.web.visits import Visits
from tilewise.web.work import BusyError

_STATIC = Path(__file__).parent / "static"


def create_app(host: str = "127.0.0.1", token: str | None = None) -> Guard:
    # FastAPI's own documentation pages load scripts from another host.
    app = FastAPI(
        title="Tilewise",
        version=version("tilewise"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        telemetry={"auto_configure": False},
        max_body_size=MAX_BODY,
        exception_handlers={
            413: _too_large,
            UnknownGameError: _not_found,
            BusyError: _busy,
            Abandoned: _stopped,
            TilewiseError: _bad_input,
            RequestValidationError: _bad_request,
            HTTPException: _refused,
        },
    )
    problems: dict[int | str, dict[str, Any]] = {"4XX": {"model": schema.Problem}}
    for module in (routes, games, record, leagues, lists, streams, history, players):
        app.include_router(module.router, prefix="/api", responses=problems)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise
    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    return Guard(Visits(app), host, token)


async def _bad_input(_: Request, error: TilewiseError) -> Response:
    return JSONResponse(schema.error_json(error), 422)


async def _not_found(_: Request, error: TilewiseError) -> Response:
    return JSONResponse(schema.error_json(error), 404)


async def _busy(_: Request, error: TilewiseError) -> Response:
    return JSONResponse(schema.error_json(error), 503, {"Retry-After": "1"})


async def _stopped(_: Request, __: Abandoned) -> Response:
    return refusal(503, streams.STOPPED)


async def _too_large(_: Request, __: HTTPException) -> Response:
    return too_large()


async def _bad_request(_: Request, error: RequestValidationError) -> Response:
    """Names the first fault, and doesn't echo the input, which may be large."""
    fault = error.errors()[0]
    place = ascii(".".join(map(str, fault["loc"][1:] or fault["loc"]))[:80])
    return JSONResponse({"error": f"{place}: {fault['msg']}.", "cause": "request"}, 422)


async def _refused(_: Request, error: HTTPException) -> Response:
    return refusal(error.status_code, error.detail, error.headers)
