"""Standard input, where a person may be typing."""

import contextlib
import sys
from collections.abc import Container, Mapping

from tilewise.cli.output import note, say


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def enable_line_editing() -> None:
    if is_interactive():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` line editing)


def ask(prompt: str) -> str | None:
    """The next line, or None at the end of the input."""
    try:
        line = input(prompt).strip()
    except EOFError:
        say()
        return None
    if not is_interactive():
        say()  # no echo has ended the prompt's line
    return line


def confirm(question: str, default: bool = True) -> bool:
    """Whether the person says yes. Enter gives the default, and the end of the input says no."""
    reply = ask(f"{question} [{'Y/n' if default else 'y/N'}] ")
    return reply is not None and (reply.lower() in ("y", "yes") or (default and not reply))


def command_in(line: str, aliases: Mapping[str, str], words: Container[str]) -> str | None:
    """The command that a line names, or None if it is an accepted word, as HINT or UNDO may be."""
    text = line.lower()
    return None if text in words else aliases.get(text, text)


def invite_paste(files: list[str]) -> None:
    if "-" in files and is_interactive():
        note("Paste the shares, then press Enter and Ctrl-D (on Windows, Ctrl-Z and Enter).")
