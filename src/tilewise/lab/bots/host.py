"""The program that makes a bot of a function: `python -m tilewise.lab.bots.host FILE FUNCTION`.

The function runs here, and not in the benchmark's process, so that it can be stopped and restarted.
"""

import importlib.util
import inspect
import os
import random
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from operator import attrgetter
from pathlib import Path
from typing import TextIO

import numpy as np

from tilewise.core.boards import Boards
from tilewise.core.lexicon import Lexicon
from tilewise.core.position import Position, Strategy
from tilewise.core.text import listed
from tilewise.core.words import Clue
from tilewise.lab.bots.protocol import GUESS, READY, SOLVED
from tilewise.lab.turns import consulted, extras_of
from tilewise.lexicons.shipped import Shipped, shipped_lexicon


class Host:
    """Follows the lines of the protocol, and asks the function for each guess."""

    def __init__(self, function: Strategy) -> None:
        self._function = function
        self._told: dict[str, list[str]] = {}
        """The values of the latest line of each kind."""
        self._after = lru_cache(maxsize=512)(Position.after)
        self._start: Position | None = None
        self._boards, self._seed = Boards(()), 0

    def reply(self, kind: str, *values: str) -> str | None:
        self._told[kind] = list(values)
        if kind == "weights":  # the last of the lines that describe the words
            self._start = self._new_start()
        elif kind == "game":
            self._begin(int(values[0]))
        elif kind == "clue":
            self._add_clue(*values)
        elif kind == GUESS:
            function, position = consulted(self._function, self._boards, self._seed)
            return _first_of(function(position))
        return READY if kind == READY else None

    def _new_start(self) -> Position:
        told = self._told
        name, chances = " ".join(told["lexicon"]), map(float, told["weights"])
        weights = dict(zip(told["answers"], chances, strict=True))
        if self._start:  # another day's weights: what was derived from the spellings is kept
            words = self._start.lexicon
            lexicon = words.reweighted(np.array([weights.get(w, 0) for w in words.guesses]))
        else:
            lexicon = _as_shipped(Lexicon(weights, told["guesses"], name, told["fold"][0]))
        return Position(lexicon, told["rule"][0]).with_limit(int(told["limit"][0]))

    def _begin(self, seed: int) -> None:
        assert self._start
        self._boards, self._seed = Boards.of(self._start, int(self._told["boards"][0])), seed
        random.seed(seed)
        np.random.seed(seed)

    def _add_clue(self, word: str, *patterns: str) -> None:
        pairs = zip(self._boards.positions, patterns, strict=True)
        after = (p if tiles == SOLVED else self._after(p, Clue(word, tiles)) for p, tiles in pairs)
        self._boards = Boards(tuple(after))


def _as_shipped(lexicon: Lexicon) -> Lexicon:
    """The shipped lexicon if this is a copy of one, since only that has its optimal trees."""
    if lexicon.name not in (Shipped.CLASSIC, Shipped.ORIGINAL) or lexicon.weighted:
        return lexicon
    shipped = shipped_lexicon(lexicon.name)
    return shipped if shipped.fingerprint == lexicon.fingerprint else lexicon


def _first_of(result: object) -> str:
    """The guess in what a strategy returned, as one line. The referee checks it."""
    guess = result
    if isinstance(result, Iterable) and not isinstance(result, str):
        guess = next(iter(result), None)
    if not isinstance(guess, str):
        sys.exit(f"The function must give a word, or words, but gave {result!r:.200}.")
    return " ".join(guess.split())


def _loaded(path: Path, name: str) -> Strategy:
    """The function. As with a script, the file can import its neighbours."""
    sys.path.insert(0, str(path.parent))
    sys.argv = [str(path)]
    title = f"_{path.stem}" if path.stem in sys.modules else path.stem
    spec = importlib.util.spec_from_loader(title, SourceFileLoader(title, str(path)))
    assert spec and spec.loader
    module = sys.modules[title] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    function: Strategy | None = None
    with suppress(AttributeError):
        function = attrgetter(name)(module)
    if not callable(function):
        own = [k for k, v in vars(module).items() if getattr(v, "__module__", None) == title]
        sys.exit(
            f"{path.name} has no function {name}." + (f" It has: {listed(own)}." if own else "")
        )
    _check_parameters(function, name)
    return function


def _check_parameters(function: Strategy, name: str) -> None:
    try:
        inspect.signature(function).bind(None, **dict.fromkeys(extras_of(function)))
    except TypeError as error:
        sys.exit(f"{name} must take a position, and may take `seed` and `boards`: {error}.")
    except ValueError:  # some compiled functions have no signature
        pass


def _private_streams() -> tuple[TextIO, TextIO]:
    """Take the protocol's pipes away from the function, whose prints go to standard error."""
    lines = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return lines, replies


def _show_error(kind: type[BaseException], error: BaseException, frames: object) -> None:
    """Print a traceback from the user's first frame on, since the host's own would not help."""
    trace = error.__traceback__
    while trace and (
        trace.tb_frame.f_globals is globals() or "<frozen" in trace.tb_frame.f_code.co_filename
    ):
        trace = trace.tb_next
    traceback.print_exception(kind, error, trace)


def main() -> None:
    lines, replies = _private_streams()
    sys.excepthook = _show_error
    host = Host(_loaded(Path(sys.argv[1]), sys.argv[2]))
    for line in lines:
        if (reply := host.reply(*line.split())) is not None:
            print(reply, file=replies, flush=True)


if __name__ == "__main__":
    main()
