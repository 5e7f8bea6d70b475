"""The `tilewise` command: its subcommands, and how a run ends."""

import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from tilewise.cli.output import explained, print_error, print_json
from tilewise.core.errors import TilewiseError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

_COMMANDS = {
    "hint": "assist",
    "solve": "solve",
    "score": "assist",
    "play": "play",
    "autoplay": "play",
    "stats": "stats",
    "review": "review",
    "crowd": "crowd",
    "shares": "shares",
    "history": "history",
    "optimize": "optimize",
    "verify": "verify",
    "bench": "bench",
    "train": "train",
    "table": "table",
    "sql": "sql",
    "serve": "serve",
}
"""The module that has each, as a function or a Typer app of that name."""

# A clue in the ascii notation may begin with a dash.
_TAKE_CLUES = ("hint", "solve", "optimize")


def _app(wanted: str) -> typer.Typer:
    """With only the wanted command if there is one, since importing them all slows every start."""
    app = typer.Typer(rich_markup_mode="markdown", pretty_exceptions_enable=False)
    app.callback()(_tilewise)
    for name in [wanted] if wanted in _COMMANDS else _COMMANDS:
        command = getattr(importlib.import_module(f"tilewise.cli.{_COMMANDS[name]}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(context_settings={"ignore_unknown_options": name in _TAKE_CLUES})(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tilewise {version('tilewise')}")
        raise typer.Exit


def _tilewise(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A Wordle assistant, solver and benchmark. Try: `tilewise hint crane=01101`"""


def _completed(args: Sequence[str]) -> list[str]:
    """Typer has no option whose value may be left out, as that of `--live` may."""
    words = []
    for word, following in zip(args, [*args[1:], "-"], strict=False):
        words += [word, "bluesky"] if word == "--live" and following.startswith("-") else [word]
    return words or ["--help"]


def run(args: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        words = _completed(args)
        return _app(words[0])(words, prog_name="tilewise", standalone_mode=False) or 0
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
            stream.reconfigure(errors="replace")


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
