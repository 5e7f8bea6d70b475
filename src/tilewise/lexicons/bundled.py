"""The word lists that come with Tilewise. docs/maintainers/credits.md names their sources."""

from functools import cache
from itertools import count
from pathlib import Path

import numpy as np

from tilewise.core.lexicon import Flags, Ids
from tilewise.core.words import Word
from tilewise.history.schedule import schedule

_DATA = Path(__file__).parent / "data"


@cache
def bundled_words(name: str) -> tuple[Word, ...]:
    return tuple((_DATA / f"{name}.txt").read_text(encoding="ascii").split())


class NytLists:
    """The NYT's accepted words and its answers of 2022, as arrays for the editor's model."""

    def __init__(self) -> None:
        self.words = sorted(bundled_words("nyt-accepted"))
        self.ids = dict(zip(self.words, count()))
        self.schedule: Ids = np.array([self.ids[word] for word in schedule()])
        """The answers of 2022, in the order in which they were due."""
        self.listed: Flags = np.zeros(len(self.words), bool)
        """By word: whether it is one of those answers."""
        self.listed[self.schedule] = True
        text = np.frombuffer("".join(self.words).encode(), np.uint8)
        self.letters: Ids = (text.reshape(-1, 5).T - ord("a")).astype(np.intp, order="C")
        """`letters[i, w]` is the place in the alphabet of letter i of word w."""


@cache
def nyt_lists() -> NytLists:
    return NytLists()
