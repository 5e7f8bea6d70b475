"""The `tilewise` command: its subcommands, and how a run ends."""

import gc
import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from tilewise.cli import (
    assist,
    bench,
    crowd,
    history,
    optimize,
    shares,
    solve,
    table,
    train,
    verify,
)
from tilewise.cli.output import print_error, print_json
from tilewise.core.errors import TilewiseError

BAD_INPUT, INTERRUPTED = 2, 130

# A clue in the ascii notation may begin with a dash.
_TAKES_CLUES = {"ignore_unknown_options": True}

app = typer.Typer(rich_markup_mode="markdown", pretty_exceptions_enable=False)
app.command(context_settings=_TAKES_CLUES)(assist.hint)
app.command(context_settings=_TAKES_CLUES)(solve.solve)
app.command()(assist.score)
app.command(context_settings=_TAKES_CLUES)(optimize.optimize)
app.command()(bench.bench)
app.command()(train.train)
app.command()(table.table)
app.command()(verify.verify)
app.command()(crowd.crowd)
app.command()(shares.shares)
app.add_typer(history.app, name="history")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tilewise {version('tilewise')}")
        raise typer.Exit


@app.callback()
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
        return app(_completed(args), prog_name="tilewise", standalone_mode=False) or 0
    except TilewiseError as error:
        message, details = str(error), error.details()
    except typer.TyperException as error:
        message, details = error.format_message(), {}
    except typer.Abort:
        return INTERRUPTED
    print_error(message)
    if "--json" in args:
        print_json({"error": message, **details})
    return BAD_INPUT


def main() -> None:
    # Importing Numba makes many lasting objects. Searching them for garbage would take a
    # fifth of a short run.
    gc.set_threshold(500_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
