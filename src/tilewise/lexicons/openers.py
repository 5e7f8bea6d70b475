"""How common each opening word is among the users of the NYT's WordleBot."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from tilewise.core.words import Word
from tilewise.storage.files import FilePath, read_own_json

FORMAT, VERSION = "tilewise-openers", 1
SHIPPED = Path(__file__).parent / "data" / "openers.json"

RAREST = 10_000
"""Only the words that open one game in this many are listed."""


class Popularity(NamedTuple):
    rank: int
    one_in: int
    """The word opens about one game in this many."""


@cache
def opener_popularity(path: FilePath = SHIPPED) -> dict[Word, Popularity]:
    """The common openers, from a file that fitting/openers.py wrote."""
    listed = read_own_json(path, FORMAT, VERSION)["one_in"]
    return {word: Popularity(rank, n) for rank, (word, n) in enumerate(listed.items(), 1)}
