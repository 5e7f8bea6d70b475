"""Standard input, where a person may be typing."""

import contextlib
import sys

from tilewise.cli.output import note


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def enable_line_editing() -> None:
    if is_interactive():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` line editing)


def invite_paste(files: list[str]) -> None:
    if "-" in files and is_interactive():
        note("Paste the shares, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
