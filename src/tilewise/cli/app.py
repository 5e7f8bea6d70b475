"""The `tilewise` command: its streams, and how a run ends."""

import contextlib
import errno
import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from typing import TextIO

from tilewise.cli.commands import COMMANDS, command_named, completed
from tilewise.cli.params import call, quickly
from tilewise.cli.streams import STAND_INS, print_json
from tilewise.core.errors import TilewiseError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


class _Notes(logging.Handler):
    """The library's warnings, as notes. One may have a `tip`, as an error does."""

    def emit(self, record: logging.LogRecord) -> None:
        from tilewise.cli.output import note

        with contextlib.suppress(OSError):  # a warning is not worth ending the work for
            note(" ".join([record.getMessage(), getattr(record, "tip", "")]).rstrip())


_NOTES = _Notes()


def run(args: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    logging.getLogger("tilewise").addHandler(_NOTES)
    try:
        return _dispatch(args)
    except TilewiseError as error:
        status, problem = BAD_INPUT, error
    except MemoryError:
        status, problem = FAILED, TilewiseError("Out of memory. Free some, or use smaller inputs.")
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        logging.getLogger("tilewise").removeHandler(_NOTES)
    from tilewise.cli.output import explained, print_error

    print_error(explained(problem))
    if "--json" in args:
        print_json(problem.json() | {"error": explained(problem)})
    return status


def _dispatch(args: Sequence[str]) -> int:
    name, *rest = words = completed(args)
    command = command_named(name) if name in COMMANDS else None
    if callable(command) and (values := quickly(command, rest)) is not None:
        return call(command, values)
    from tilewise.cli import typers

    return typers.dispatch(words)


def _prepare_streams() -> None:
    """Make a closed stream act as an empty one, and replace characters that a stream can't take."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, errors="replace"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if mode == "r" else STAND_INS)


def _run_and_flush(args: Sequence[str]) -> int:
    """Output that can't be written, to a closed pipe or a full disk, ends without a traceback."""
    try:
        status = run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:  # while the output is flushed, or an error printed
        return INTERRUPTED
    except OSError as error:
        with contextlib.suppress(OSError):
            _explain(error)
        for stream in (sys.stdout, sys.stderr):
            _flush_or_drop(stream)
        return FAILED
    return status


def _explain(error: OSError) -> None:
    from tilewise.cli.output import print_error

    if error.errno == errno.ENOSPC:
        print_error("The disk is full. Free some space and try again.")
    elif error.errno not in _CLOSED_PIPE or error.filename:
        print_error(f"The system refused: {error}")


def _flush_or_drop(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:  # Python would try again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def main() -> None:
    # Imports make many lasting objects, and searching them for garbage would slow a short run.
    gc.set_threshold(500_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads would spin
    _prepare_streams()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # as Ctrl-C, which keeps results
    status = _run_and_flush(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
