"""What a guess costs in one position if the best play follows it, within a budget of work."""

from contextlib import suppress
from typing import NamedTuple

from tilewise.core.position import Position
from tilewise.core.words import Word
from tilewise.solver.exact.budgeted import shipped_branch
from tilewise.solver.exact.engine import LOST, UNLIMITED, Engine, Stopped
from tilewise.solver.exact.search import Search

_BUDGET = 70_000_000
"""Work for each kind of search in one position: enough to price a sensible opener exactly."""

_NARROW_BREADTH = 5
_CACHE_BYTES_PER_WORD = 2**13
_MOST_CELLS = 64_000_000
_OVERTIME = 12
"""The guesses that a search has once the game's own limit can't be kept."""


class Price(NamedTuple):
    """A guess with its total of guesses over all the candidates."""

    word: Word
    total: int
    exact: bool
    """If not, the total is that of a narrow search, and may be a little too high."""
    late: bool
    """Whether it is proven that some game then runs past the limit."""


class Pricer:
    """The searches of one position. Each is set up when it is first needed."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._searches: dict[tuple[int, int], Search] = {}

    @property
    def work(self) -> int:
        """What the searches have spent, with a rough figure for building the table of each."""
        table = (self._position.remaining + 50) * len(self._position.lexicon.guesses) // 4
        return sum(search.engine.work + table for search in self._searches.values())

    def best(self) -> Price | None:
        tree = shipped_branch(self._position)
        return Price(tree.guess, tree.total, True, False) if tree else self.price(None)

    def price(self, guess: Word | None) -> Price | None:
        """The price of a guess, or with None of the best one. None if no search finds it.

        The play that follows wins within the limit if it can. Otherwise it plays on, as the games
        of a benchmark do.
        """
        position, late = self._position, False
        if position.remaining * len(position.lexicon.guesses) > _MOST_CELLS:
            return None
        for limit in (position.limit, max(position.limit, len(position.clues)) + _OVERTIME):
            for breadth in (UNLIMITED, _NARROW_BREADTH):
                with suppress(Stopped):
                    if found := self._searched(guess, limit, breadth):
                        return Price(*found, breadth == UNLIMITED, late)
                    late |= breadth == UNLIMITED
                    break  # a narrower search would find nothing either
        return None

    def _searched(self, guess: Word | None, limit: int, breadth: int) -> tuple[Word, int] | None:
        """None if the search finds no way to win within this limit. Raises `Stopped`."""
        position = self._position.with_limit(limit)
        if position.guesses_left < 1:
            return None
        if (limit, breadth) not in self._searches:
            engine = Engine(position.remaining * _CACHE_BYTES_PER_WORD, breadth, _BUDGET)
            self._searches[limit, breadth] = Search(engine, position, everything=True)
        search = self._searches[limit, breadth]
        search.engine.check()
        word = guess or search.best_guess(position)
        return (word, total) if word and (total := search.price(word)) < LOST else None
