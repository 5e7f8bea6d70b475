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

from tilewise.cli.output import STAND_INS, Notes, explained, print_error, print_json
from tilewise.core.errors import TilewiseError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

_NOTES = Notes()
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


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
    print_error(explained(problem))
    if "--json" in args:
        print_json(problem.json() | {"error": explained(problem)})
    return status


def _dispatch(args: Sequence[str]) -> int:
    """`hint` without options is the commonest command, and Typer would slow it by a quarter."""
    if list(args[:1]) != ["hint"] or any(word.startswith("-") for word in args):
        from tilewise.cli.commands import dispatch

        return dispatch(args)
    from tilewise.cli.board import offer_sync, show_hint
    from tilewise.coach import advice
    from tilewise.lexicons.choices import Choices

    now = advice.situation(Choices(), args[1:])
    show_hint(advice.hint(now), high_contrast=False)
    offer_sync(now)
    return 0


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
