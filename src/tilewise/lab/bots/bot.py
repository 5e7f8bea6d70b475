"""A bot as the user names it: a command, or a function in a Python file."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tilewise.core.errors import FileError, TilewiseError
from tilewise.core.text import escaped, quoted
from tilewise.solver.strategies import Builtin

GUESS_TIMEOUT = 10.0
START_TIMEOUT = 30.0

_LONGEST_TIMEOUT = 86_400
_FUNCTION = re.compile(r"(?P<file>.+\.py):(?P<function>[\w.]+)", re.IGNORECASE)
_END_OF_PATH = re.compile(r"\.py(:[\w.]*)?\s*$", re.IGNORECASE)


class Bot:
    """A program that plays over the line protocol. Nothing runs until it is given to `bench`.

    `command` is a list of arguments, or a text that is split as a shell would split it. The
    timeouts are in seconds. With `keep_going`, a benchmark never gives up on it.
    """

    def __init__(
        self,
        command: str | Sequence[str],
        *,
        guess_timeout: float = GUESS_TIMEOUT,
        start_timeout: float = START_TIMEOUT,
        keep_going: bool = False,
    ) -> None:
        if not all(0 < seconds <= _LONGEST_TIMEOUT for seconds in (guess_timeout, start_timeout)):
            raise TilewiseError("A bot's timeouts must be above zero, and at most a day.")
        self.arguments = _split(command) if isinstance(command, str) else list(map(str, command))
        if not any(self.arguments[:1]):
            raise TilewiseError("The bot's command is empty.")
        self.name = _one_line(command if isinstance(command, str) else shlex.join(self.arguments))
        self.guess_timeout, self.start_timeout = guess_timeout, start_timeout
        self.keep_going = keep_going

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"

    @classmethod
    def from_function(cls, place: str, **settings: Any) -> "Bot":
        """The strategy at "FILE.py:FUNCTION", with the settings of any other bot."""
        if not (match := _FUNCTION.fullmatch(place)):
            raise TilewiseError(f"{quoted(place, 200)} names no function. Write FILE.py:FUNCTION.")
        if not _is_file(match["file"]):
            raise FileError(f"There is no file {escaped(match['file'])}.")
        # -P keeps the user's files in the current folder from hiding the modules of the host.
        host = [sys.executable, "-P", "-m", "tilewise.lab.bots.host"]
        bot = cls([*host, str(_path(match["file"]).absolute()), match["function"]], **settings)
        bot.name = _one_line(place)
        return bot


def names_a_file(strategy: str) -> bool:
    """Whether a name from `strategies_in` is meant as FILE.py:FUNCTION, even if it is malformed."""
    return ".py" in strategy.lower()


def strategies_in(text: str) -> list[str]:
    r"""The strategies in a list with commas. A path keeps its case, and may hold commas itself.

    >>> strategies_in(r"Entropy, C:\Bots, old\Mine.py:guess,naive")
    ['entropy', 'C:\\Bots, old\\Mine.py:guess', 'naive']
    """
    names, parts = [], []
    for part in text.split(","):
        parts.append(part)
        if _END_OF_PATH.search(part):
            first = _start_of_path(parts)
            names += [*parts[:first], ",".join(parts[first:])]
            parts = []
    return [name.strip() if names_a_file(name) else name.strip().lower() for name in names + parts]


def _start_of_path(parts: list[str]) -> int:
    """How many of the parts come before the path that the last of them ends.

    A file that exists settles it. Otherwise the path begins after the built-in strategies.
    """
    for first in range(len(parts)):
        match = _FUNCTION.fullmatch(",".join(parts[first:]).strip())
        if match and _is_file(match["file"]):
            return first
    return [part.strip().lower() in tuple(Builtin) for part in parts].index(False)


def _split(command: str) -> list[str]:
    """On Windows a backslash is part of a path, and no escape."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise TilewiseError(f"The command {quoted(command, 200)} is malformed: {error}.") from None
    return [str(_path(word)) if word.startswith("~/") else word for word in words]


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises on an unknown user)


def _is_file(text: str) -> bool:
    return os.path.isfile(_path(text))  # noqa: PTH113 (pathlib's raises on a name that is too long)


def _one_line(text: str) -> str:
    return escaped(text.strip().replace("\n", " "))
