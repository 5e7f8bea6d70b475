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

from tilewise.core.errors import TilewiseError
from tilewise.web import advice, crowd, explore, games, models
from tilewise.web.guard import Guard, refusal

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
        exception_handlers={
            TilewiseError: _bad_input,
            RequestValidationError: _bad_request,
            HTTPException: _refused,
        },
    )
    problems: dict[int | str, dict[str, Any]] = {"4XX": {"model": models.Problem}}
    for routes in (advice, games, crowd, explore):
        app.include_router(routes.router, prefix="/api", responses=problems)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise
    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    return Guard(app, host, token)


async def _bad_input(_: Request, error: TilewiseError) -> Response:
    return JSONResponse({"error": str(error), **error.details()}, 422)


async def _bad_request(_: Request, error: RequestValidationError) -> Response:
    """Names the first fault, and doesn't echo the input, which may be large."""
    fault = error.errors()[0]
    place = ascii(".".join(map(str, fault["loc"][1:] or fault["loc"]))[:80])
    return refusal(422, f"{place}: {fault['msg']}.")


async def _refused(_: Request, error: HTTPException) -> Response:
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)
