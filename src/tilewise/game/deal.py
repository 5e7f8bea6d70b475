"""A deal: which game is played, and on which answers."""

import hashlib
import math
from enum import StrEnum
from typing import NamedTuple

from tilewise.core.calendar import date_of
from tilewise.core.errors import TilewiseError
from tilewise.core.lexicon import Lexicon
from tilewise.core.rules import Rule
from tilewise.core.text import counted
from tilewise.core.words import Word


class Kind(StrEnum):
    """Where the answers come from. Saved games hold these names."""

    NYT = "nyt"
    SCHEDULE = "schedule"
    DRAWN = "drawn"
    """By the day's number: for several boards, or from a user's list."""
    RANDOM = "random"
    CHOSEN = "chosen"
    ABSURDLE = "absurdle"


class Deal(NamedTuple):
    kind: Kind
    puzzle: int | None
    answers: tuple[Word, ...]
    """One for each board. Absurdle has none."""
    rule: Rule

    @property
    def title(self) -> str:
        """Which game this is, without its answers."""
        parts = [self._origin()]
        if len(self.answers) > 1:
            parts.append(f"{len(self.answers)} boards")
        if self.rule is not Rule.NORMAL:
            parts.append(f"{self.rule} mode")
        return ", ".join(parts)

    def _origin(self) -> str:
        day = f"{self.puzzle} ({date_of(self.puzzle or 0)})"
        return {
            Kind.NYT: f"Wordle {day}: the NYT's answer",
            Kind.SCHEDULE: f"Game {day}: the classic schedule, not the NYT's game",
            Kind.DRAWN: f"Game {day}: drawn by its number, not the NYT's game",
            Kind.RANDOM: "A random game",
            Kind.CHOSEN: "A game of your choice",
            Kind.ABSURDLE: "Absurdle",
        }[self.kind]


def draw(lexicon: Lexicon, count: int, seed: str, spare: Word = "") -> tuple[Word, ...]:
    """Different answers, by weight. `spare` is drawn only if no other is left.

    Each word runs a race on its hash, which unlike `random` is the same in every release of Python.
    """
    if count > len(lexicon.answers):
        have = counted(len(lexicon.answers), "answer")
        raise TilewiseError(f"{count} boards need {count} answers, but {lexicon.name} has {have}.")

    def finish(word: Word) -> tuple[bool, float]:
        luck = int.from_bytes(hashlib.sha256(f"{seed} {word}".encode()).digest()[:6])
        return word == spare, -math.log((luck + 1) / 2**48) / lexicon.probability(word)

    return tuple(sorted(lexicon.answers, key=finish)[:count])
