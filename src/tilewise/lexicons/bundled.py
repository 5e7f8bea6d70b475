"""The word lists that come with Tilewise. docs/credits.md names their sources."""

from functools import cache
from pathlib import Path

from tilewise.core.words import Word

_DATA = Path(__file__).parent / "data"


@cache
def bundled_words(name: str) -> tuple[Word, ...]:
    return tuple((_DATA / f"{name}.txt").read_text(encoding="ascii").split())
