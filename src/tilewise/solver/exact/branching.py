"""Pricing a guess on a very long list, with a table of its own for each large group."""

from tilewise import kernels
from tilewise.core.position import Position
from tilewise.core.rules import Rule
from tilewise.core.words import Clue, Word
from tilewise.solver.exact.engine import LOST
from tilewise.solver.exact.search import Group, Search

_WORTH_BRANCHING = 5_000
"""With fewer candidates, a guess is refuted in less time than its groups' tables take."""

_WORTH_A_TABLE = 150

_SHARE_POWER = 1.25
"""A large group's bound rises more cheaply than a small one's, so it takes more of the gap."""


def price(search: Search, guess: Word, ceiling: int) -> int:
    """As `Search.price`. It spreads the gap to the ceiling over the groups as the kernel does.

    A group's own table lacks the guesses that others dominate there, which is about half of them.
    """
    position, engine = search.table.position, search.engine
    is_long = position.remaining >= _WORTH_BRANCHING and position.rule is Rule.NORMAL
    if not (is_long and engine.is_exact and ceiling < LOST):
        return search.price(guess, ceiling)
    total, groups = search.groups(guess, ceiling)
    branches = [_Branch(search, guess, group) for group in reversed(groups) if not group.is_exact]
    while total < ceiling and branches:
        shares = sum(branch.share for branch in branches)
        for branch in branches:
            if total < ceiling:
                part, shares = branch.share / shares, shares - branch.share
                total += branch.raise_by(kernels.search.step_of(ceiling - total, part))
        branches = [branch for branch in branches if not branch.is_exact]
    return min(total, ceiling)


class _Branch:
    def __init__(self, search: Search, guess: Word, group: Group) -> None:
        self._search, self._bound, self.is_exact = search, group.bound, False
        self._position = _after(search.table.position, guess, group)
        self.share = 1 + int(search.engine.weight_of(self._position) ** _SHARE_POWER)

    def raise_by(self, step: int) -> int:
        """Try to raise the bound by this much, and return the rise. If less, the bound is exact."""
        position = self._position
        if position.remaining >= _WORTH_A_TABLE and self._search.table.position is not position:
            self._search = Search(self._search.engine, position)
        rise = self._search.cost(position, self._bound + step) - self._bound
        self._bound, self.is_exact = self._bound + rise, rise < step
        return rise


def _after(position: Position, guess: Word, group: Group) -> Position:
    lexicon = position.lexicon
    clue = Clue(guess, lexicon.pattern(guess, lexicon.guesses[group.ids[0]]))
    return position.among(group.ids[:1]).after(clue).among(group.ids)
