"""The `tilewise` command: its streams, and how a run ends."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence

import typer

from tilewise.cli.commands import dispatch
from tilewise.cli.output import STAND_INS, explained, print_error, print_json
from tilewise.core.errors import TilewiseError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def run(args: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        return dispatch(args)
    except TilewiseError as error:
        message, details = explained(error), error.details()
    except typer.TyperException as error:
        message, details = error.format_message(), {}
    except typer.Abort:
        return INTERRUPTED
    print_error(message)
    if "--json" in args:
        print_json({"error": message, **details})
    return BAD_INPUT


def _prepare_streams() -> None:
    """A stream that the caller closed acts as an empty one, and no character stops a run."""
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
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC):
            raise
        # Else Python would try to write the rest as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.ENOSPC:
            print_error("The disk is full. Free some space and try again.")
        return FAILED
    return status


def main() -> None:
    # Importing Numba makes many lasting objects. Searching them for garbage would take a
    # fifth of a short run.
    gc.set_threshold(500_000)
    _prepare_streams()
    status = _run_and_flush(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
