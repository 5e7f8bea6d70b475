"""The accepted words that most players know."""

from functools import cache
from pathlib import Path

from tilewise.core.words import Word
from tilewise.storage.files import FilePath, read_own_json

FORMAT, VERSION = "tilewise-familiar", 1
SHIPPED = Path(__file__).parent / "data" / "familiar.json"


@cache
def familiar_words(path: FilePath = SHIPPED) -> frozenset[Word]:
    """The words of a file that fitting/familiar.py wrote."""
    words = read_own_json(path, FORMAT, VERSION)["words"]
    return frozenset(words.split())
