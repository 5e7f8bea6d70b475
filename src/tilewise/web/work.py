"""Running the library off the event loop, in lanes, so that slow work can't hold up quick work."""

import asyncio
import contextvars
import functools
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from tilewise.core.errors import TilewiseError
from tilewise.core.stopping import check_wanted
from tilewise.solver.cores import cores

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MAX_WAITING = 200


class BusyError(TilewiseError):
    """Too many calls are waiting for a thread."""


class Lane:
    """Some threads. As a decorator, it makes a function a coroutine that runs in one of them."""

    def __init__(self, threads: int) -> None:
        self.pool, self._waiting = ThreadPoolExecutor(threads, "tilewise"), 0

    def __call__(
        self, call: Callable[Arguments, Result]
    ) -> Callable[Arguments, Coroutine[Any, Any, Result]]:
        @functools.wraps(call)
        async def awaited(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            if self._waiting >= MAX_WAITING:
                raise BusyError("Tilewise is busy. Try again in a moment.")
            # The context carries the request's player, day and job into the thread.
            context, work = contextvars.copy_context(), functools.partial(call, *args, **kwargs)
            self._waiting += 1
            try:
                return await asyncio.wrap_future(self.pool.submit(context.run, _if_wanted, work))
            finally:
                self._waiting -= 1

        return awaited


def _if_wanted(work: Callable[[], Result]) -> Result:
    check_wanted()
    return work()


quick = Lane(8)
"""For work of a few milliseconds, unless it waits for a locked store."""

# Few threads bound the memory: a search holds tens of megabytes.
searching = Lane(cores() + 1)
"""For one search or one picture."""
slow = Lane(cores() + 1)
"""For many searches, or a whole chat."""
