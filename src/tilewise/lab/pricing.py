"""What a guess costs in one position if the best play follows it, within a budget of work."""

from functools import partial
from typing import NamedTuple

from tilewise.core.position import Position
from tilewise.core.words import Word
from tilewise.kernels.problem import LOST
from tilewise.solver.effort import Effort
from tilewise.solver.exact.budgeted import ExactElseNarrow, is_searchable, shipped_branch
from tilewise.solver.exact.search import Search

_NARROW_BREADTH = 5
_OVERTIME = 12
"""The further guesses that a search is allowed if the game's own limit can't be kept."""


class GuessTotal(NamedTuple):
    """A guess with its total of guesses over all the candidates."""

    word: Word
    total: int
    exact: bool
    """If not, the total is that of a narrow search, and may be a little too high."""
    late: bool
    """Whether it is proven that some game then runs past the limit."""


class BestPlay:
    """The totals of one position's guesses. Each search is set up when it is first needed."""

    def __init__(self, position: Position, effort: Effort) -> None:
        self._position, budget = position, effort.loss_position
        limits = position.limit, max(position.limit, len(position.clues)) + _OVERTIME
        self._by_limit = [
            ExactElseNarrow(position.with_limit(limit), effort, budget, budget, _NARROW_BREADTH)
            for limit in limits
            if limit > len(position.clues)
        ]

    @property
    def work(self) -> int:
        """What the searches have spent, with a rough figure for building the table of each."""
        table = (self._position.remaining + 50) * len(self._position.lexicon.guesses) // 4
        searches = (search for pair in self._by_limit for search in pair.searches.values())
        return sum(search.engine.work + table for search in searches)

    def best(self) -> GuessTotal | None:
        tree = shipped_branch(self._position)
        return GuessTotal(tree.guess, tree.total, True, False) if tree else self.price(None)

    def price(self, guess: Word | None) -> GuessTotal | None:
        """The price of a guess, or with None of the best one. None if no search finds it.

        The play that follows wins within the limit if it can. Otherwise it plays on, as the games
        of a benchmark do.
        """
        late, question = self._position.guesses_left < 1, partial(_searched, guess)
        for searches in self._by_limit if is_searchable(self._position) else ():
            if found := searches.ask(question, question):
                word, total, exact = found
                if word and total < LOST:
                    return GuessTotal(word, total, exact, late)
                late |= exact
        return None


def _searched(guess: Word | None, search: Search) -> tuple[Word | None, int, bool]:
    """The guess, or else the best one; its total, or `LOST`; and whether that is exact."""
    word = guess or search.best_guess(search.table.position)
    return word, search.price(word) if word else LOST, search.engine.is_exact
