"""Running the library off the event loop, a few calls at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from fastapi import HTTPException

from tilewise.solver.cores import cores

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MAX_WAITING = 200

# Few threads bound the memory: a search holds tens of megabytes.
_pool = ThreadPoolExecutor(cores() + 1, "tilewise")
_waiting: set[object] = set()


async def off_loop(
    call: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    if len(_waiting) >= MAX_WAITING:
        raise HTTPException(503, "The server is busy. Try again shortly.", {"Retry-After": "1"})
    future = asyncio.wrap_future(_pool.submit(partial(call, *args, **kwargs)))
    _waiting.add(future)
    try:
        return await future
    finally:
        _waiting.discard(future)
