"""Running the library off the event loop, in lanes, so that slow work can't hold up quick work."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tilewise.core.errors import TilewiseError
from tilewise.core.stopping import check_wanted
from tilewise.operations.operation import Pace
from tilewise.solver.cores import cores

Result = TypeVar("Result")

MAX_WAITING = 200


class BusyError(TilewiseError):
    """Too many calls are waiting for a thread."""

    cause, status = "busy", 503


class Lane:
    """Some threads, and the calls that wait for them."""

    def __init__(self, threads: int) -> None:
        self.pool, self._waiting = ThreadPoolExecutor(threads, "tilewise"), 0

    async def run(self, work: Callable[[], Result]) -> Result:
        if self._waiting >= MAX_WAITING:
            raise BusyError("Tilewise is busy. Try again in a moment.")
        # The context carries the request's player, day and job into the thread.
        context = contextvars.copy_context()
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self.pool.submit(context.run, _if_wanted, work))
        finally:
            self._waiting -= 1


def _if_wanted(work: Callable[[], Result]) -> Result:
    check_wanted()
    return work()


# Few threads bound the memory: a search holds tens of megabytes.
LANES = {Pace.QUICK: Lane(8), Pace.SEARCH: Lane(cores() + 1), Pace.SLOW: Lane(cores() + 1)}
