"""One call from the page: JSON in, and JSON out with the status that the server would give."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from tilewise.core.errors import TilewiseError
from tilewise.core.stopping import Abandoned, Job, current_job
from tilewise.operations.operation import keys_in, operation_in
from tilewise.storage.players import acting_as

_ASK_EVERY = 0.5
"""In seconds. To ask takes a trip to another process, and most calls end sooner."""

_stream: list[Iterator[object]] = []
"""It holds the latest, since a page follows one at a time."""


class _PageJob(Job):
    """A busy worker gets no messages, so it must ask whether the page still waits."""

    def __init__(self, is_wanted: Callable[[], bool]) -> None:
        super().__init__()
        self._is_wanted, self._asked = is_wanted, time.monotonic()

    def check(self) -> None:
        if time.monotonic() > self._asked + _ASK_EVERY:
            self.is_abandoned, self._asked = not self._is_wanted(), time.monotonic()
        super().check()


def call(name: str, text: str, file: Any, date: str, is_wanted: Callable[[], bool]) -> str:
    """`name` is an operation's after its module's, and `file` a Uint8Array if there is an upload.

    A stream gives its first event. The name `next` gives each further one, and then null.
    """
    job = current_job.set(_PageJob(is_wanted))
    try:
        with acting_as(None, date):
            status, reply = 200, _reply(name, text, file)
    except (TilewiseError, Abandoned) as error:
        status, reply = error.status, error.json()
    except ModuleNotFoundError as error:  # the worker fetches it, and calls again
        status, reply = 424, {"module": error.name}
    except MemoryError:
        message = "That needs more memory than this browser allows."
        status, reply = 413, {"error": message, "cause": "too_large"}
    finally:
        current_job.reset(job)
    return json.dumps([status, reply], default=list)


def _reply(name: str, text: str, file: Any) -> object:
    if name != "next":
        operation = operation_in(*name.split("."))
        upload = {} if file is None else {"file": file.to_bytes()}
        reply = operation.function(operation.asked(keys_in(text) | upload))
        if not operation.is_stream:
            return reply
        _stream[:] = [reply]
    return next(_stream[0], None)


def forget_games() -> None:
    """For when the store is put back to an earlier state. The page then resumes its game."""
    if games := sys.modules.get("tilewise.operations.games"):
        games.open_games.clear()
