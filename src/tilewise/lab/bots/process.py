"""A program that can't be trusted to read, to answer or to end.

Each of its three pipes has a thread, so that the caller only ever waits with a time limit. What is
kept of its output is bounded.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from tilewise.core.text import escaped
from tilewise.lab.records import Cause, FaultError

LONGEST_LINE = 1000

_TAIL_BYTES, _TAIL_LINES = 2000, 10
_GLANCE = 0.1
_MOMENT = 1.0
"""Seconds to wait for what should happen at once, such as an exit after the pipes have closed."""

_PYTHON_SETTINGS = {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
"""They spare a bot in Python the two commonest mistakes with pipes."""


class Process:
    """A running program, with whatever it starts. The constructor raises `OSError`."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self._guard = _start_guard()
        try:
            self._child = subprocess.Popen(
                arguments,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | _PYTHON_SETTINGS,
                process_group=self._guard.pid if self._guard else None,
            )
        except BaseException:
            self._end_group()
            raise
        self._to_write: SimpleQueue[bytes | None] = SimpleQueue()
        self._to_read: SimpleQueue[bool] = SimpleQueue()
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._tail = b""
        _serve(self._child.stdin, self._write)
        _serve(self._child.stdout, self._read)
        self._listener = _serve(self._child.stderr, self._listen)

    @property
    def stderr(self) -> str:
        """The last lines of its standard error, safe to print. They are complete after `end`."""
        lines = self._tail.decode(errors="replace").expandtabs(4).rstrip().splitlines()
        return escaped("\n".join(lines[-_TAIL_LINES:]))

    def ask(self, lines: Iterable[str], seconds: float) -> str:
        """Send the lines, and give the next line of its output. Raises `FaultError`."""
        self._to_write.put("".join(f"{line}\n" for line in lines).encode(errors="replace"))
        self._to_read.put(True)
        reply = self._next_line(seconds)
        if len(reply) > LONGEST_LINE:
            raise FaultError(Cause.GARBAGE, f"It wrote a line of over {LONGEST_LINE:,} bytes.")
        if not reply:
            raise FaultError(Cause.CRASH, self._how_it_ended())
        return reply.decode("utf-8-sig", "replace").strip()

    def end(self, politely: bool = False) -> None:
        """Kill it and its children. `politely`, it first gets a moment to see its input end."""
        try:
            if politely:
                self._close_pipes()
                self._status()
        finally:
            if sys.platform == "win32" and self._child.poll() is None:
                command = ["taskkill", "/F", "/T", "/PID", str(self._child.pid)]
                subprocess.run(command, capture_output=True, check=False)
            self._child.kill()
            self._end_group()
            self._child.wait()
            self._close_pipes()  # any sooner, and its complaint of that would end up in `stderr`
        self._listener.join(_MOMENT)

    def _close_pipes(self) -> None:
        self._to_write.put(None)
        self._to_read.put(False)

    def _next_line(self, seconds: float) -> bytes:
        """The next line, or nothing if its output has ended. A long wait could miss Ctrl-C."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            has_exited = self._child.poll() is not None
            with suppress(Empty):
                return self._lines.get(timeout=min(left, _MOMENT if has_exited else _GLANCE))
            if has_exited:  # but a child of its own holds the pipe open
                return b""
        raise FaultError(Cause.TIMEOUT, f"It gave no reply within {seconds:g} s.")

    def _end_group(self) -> None:
        if self._guard and sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._guard.pid, signal.SIGKILL)
            self._guard.communicate()
            self._guard = None

    def _status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._child.wait(_MOMENT)
        return None

    def _how_it_ended(self) -> str:
        if (status := self._status()) is None:
            return "It closed its output."
        if status < 0:
            return f"It was ended by signal {-status} ({signal.strsignal(-status)})."
        return f"It exited with status {status}."

    def _write(self, pipe: IO[bytes]) -> None:
        for text in iter(self._to_write.get, None):
            pipe.write(text)
            pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        """A line is read only when one is wanted, so a flood just fills the pipe and waits."""
        while self._to_read.get():
            self._lines.put(pipe.readline(LONGEST_LINE + 1))
        pipe.readline(LONGEST_LINE)  # a farewell should not meet a closed pipe

    def _listen(self, pipe: IO[bytes]) -> None:
        while chunk := os.read(pipe.fileno(), 2**16):
            self._tail = (self._tail + chunk)[-_TAIL_BYTES:]


def _start_guard() -> "subprocess.Popen[bytes] | None":
    """The leader of a new process group, which kills that group when its own input ends.

    Its input ends when Tilewise does, even if that is killed or loses its terminal, and so has no
    chance to tidy up. Windows has no such groups.
    """
    if sys.platform == "win32":
        return None
    script = "trap '' HUP INT TERM; read line; kill -s KILL 0"
    quiet = subprocess.DEVNULL
    return subprocess.Popen(
        ["/bin/sh", "-c", script],
        stdin=subprocess.PIPE,
        stdout=quiet,
        stderr=quiet,
        process_group=0,
    )


def _serve(pipe: IO[bytes] | None, work: Callable[[IO[bytes]], None]) -> threading.Thread:
    """Work on a pipe in a new thread, and then close it. A broken pipe shows as a missing reply."""

    def run() -> None:
        assert pipe
        with suppress(OSError), pipe:
            work(pipe)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
