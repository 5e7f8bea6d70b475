"""The word lists that come with Tilewise. NOTICE credits their sources."""

from enum import StrEnum
from functools import cache
from pathlib import Path

import numpy as np

from tilewise.core.errors import TilewiseError, quoted
from tilewise.core.lexicon import Lexicon
from tilewise.core.words import Word

DATA = Path(__file__).parent / "data"


class Shipped(StrEnum):
    NYT = "nyt"
    CLASSIC = "classic"
    ORIGINAL = "original"


def shipped_lexicon(name: str) -> Lexicon:
    """The same object every time."""
    return _lexicon(str(name))  # the cache would tell a `Shipped` from its text


@cache
def _lexicon(name: str) -> Lexicon:
    match name:
        case Shipped.NYT:
            classic = shipped_lexicon(Shipped.CLASSIC)
            return classic.reweighted(np.where(classic.weights > 0, 50.0, 1.0), "nyt")
        case Shipped.CLASSIC:
            return Lexicon(_words("classic-schedule"), _words("nyt-accepted"), "classic")
        case Shipped.ORIGINAL:
            return Lexicon(_words("original-answers"), _words("original-accepted"), "original")
    raise TilewiseError(f"There is no lexicon {quoted(name)}. Use one of: {', '.join(Shipped)}.")


def _words(name: str) -> list[Word]:
    return (DATA / f"{name}.txt").read_text(encoding="ascii").split()
