"""The sums over a player's results, one for each day."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from tilewise.core.words import TURNS

Result: TypeAlias = int | None
"""The guesses of a win, or None for a loss."""

LOSS = TURNS + 1
"""The guesses that a loss counts as."""


@dataclass(frozen=True)
class Record:
    """A player's results by puzzle. A loss ends a streak, and so does a day without a game.

    >>> record = Record({1: 3, 2: 4, 3: 4, 4: None, 5: 2, 7: 6, 8: 5}, today=9)
    >>> record.games, record.wins, record.longest_streak, record.current_streak, record.mean
    (7, 6, 3, 2, 4.0)
    """

    results: Mapping[int, Result]
    today: int
    archive: frozenset[int] = frozenset()
    """The puzzles that were played after their day. As in the NYT's game, streaks ignore them."""

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return sum(self.distribution.values())

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def distribution(self) -> dict[int, int]:
        counts = Counter(self.results.values())
        return {guesses: counts[guesses] for guesses in range(1, TURNS + 1)}

    @property
    def mean(self) -> float | None:
        """The mean guesses of the games won."""
        return sum(filter(None, self.results.values())) / self.wins if self.wins else None

    @property
    def total(self) -> int:
        return sum(result or LOSS for result in self.results.values())

    @property
    def score(self) -> float:
        """The mean guesses of all games, where a loss counts as seven."""
        return self.total / max(self.games, 1)

    @property
    def current_streak(self) -> int:
        """The wins in a row up to today, or up to yesterday if today is not played yet."""
        is_played = self.today in self.results and self.today not in self.archive
        last = self.today if is_played else self.today - 1
        return self._streaks().get(last, 0)

    @property
    def longest_streak(self) -> int:
        return max(self._streaks().values(), default=0)

    def _streaks(self) -> dict[int, int]:
        """For each day won, the wins in a row up to it."""
        streaks: dict[int, int] = {}
        for puzzle in sorted(self.results):
            if self.results[puzzle] and puzzle not in self.archive:
                streaks[puzzle] = streaks.get(puzzle - 1, 0) + 1
        return streaks
