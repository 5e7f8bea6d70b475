"""One call from the page: JSON in, and JSON out with the status that the server would give."""

import json
import time
from collections.abc import Callable
from typing import Any

from tilewise.api.open_games import UnknownGameError
from tilewise.api.players import acting_as
from tilewise.api.schema import error_json
from tilewise.browser.operations import OPERATIONS, games
from tilewise.core.errors import TilewiseError
from tilewise.core.stopping import Abandoned, Job, current_job

_ASK_EVERY = 0.1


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
    """`file` is a Uint8Array, if the operation takes an upload."""
    given = {key: value for key, value in json.loads(text).items() if value is not None}
    current_job.set(_PageJob(is_wanted))
    try:
        with acting_as(None, date):
            status, reply = (
                200,
                OPERATIONS[name](**given, **({} if file is None else {"file": file.to_bytes()})),
            )
    except UnknownGameError as error:
        status, reply = 404, error_json(error)
    except TilewiseError as error:
        status, reply = 422, error_json(error)
    except MemoryError:
        status, reply = 413, {"error": "That needs more memory than this browser allows."}
    except Abandoned:
        status, reply = 503, {"error": "Nobody waits for this."}
    return json.dumps([status, reply], default=list)


def forget_games() -> None:
    """For when the store is put back to an earlier state. The page then resumes its game."""
    games.clear()
