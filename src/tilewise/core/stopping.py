"""Ending work that nobody waits for any more, such as a request whose client has gone.

Long loops call `check_wanted`. Outside a `Job` that does nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Abandoned(Exception):  # noqa: N818 (it is no error)
    """The job that this work belongs to was abandoned."""

    status = 503

    def json(self) -> dict[str, object]:
        return {"error": "Tilewise was stopped. Try again once it is back.", "cause": "stopped"}


class Job:
    """The work for one request. Any thread may abandon it."""

    def __init__(self) -> None:
        self.is_abandoned = False
        self.stops: list[Callable[[], None]] = []
        """A callback for each running kernel, which makes it stop."""

    def abandon(self) -> None:
        self.is_abandoned = True
        for stop in self.stops.copy():
            stop()

    def check(self) -> None:
        if self.is_abandoned:
            raise Abandoned


current_job: ContextVar[Job | None] = ContextVar("job", default=None)


def check_wanted() -> None:
    """Raise `Abandoned` if the current job has been abandoned."""
    if job := current_job.get():
        job.check()


@contextmanager
def stoppable(stop: Callable[[], None]) -> Iterator[None]:
    """A block during which abandoning the job calls `stop`.

    The block then raises `Abandoned`, so that nobody uses its partial result.
    """
    stops = (current_job.get() or Job()).stops
    stops.append(stop)
    try:
        check_wanted()
        yield
        check_wanted()
    finally:
        stops.remove(stop)
