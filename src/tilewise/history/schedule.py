"""The answers that the game was launched with, in their order."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from tilewise.core.words import Word

SCHEDULED = 284
"""The first puzzle at which the NYT's answers depart from the schedule."""

_FILE = Path(__file__).parent / "data" / "classic-schedule.txt"


@cache
def schedule() -> tuple[Word, ...]:
    """The answers of the lexicon `classic`, by game."""
    return tuple(_FILE.read_text(encoding="ascii").split())


def scheduled(game: int) -> Word:
    """The answer of a game. After its last game the schedule starts again."""
    return schedule()[game % len(schedule())]


@cache
def first_answers() -> Mapping[int, Word]:
    """The NYT's answers that are known without a history, by puzzle."""
    return dict(enumerate(schedule()[:SCHEDULED]))
