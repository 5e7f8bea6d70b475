"""On a very long list: which openers go first, which are hopeless, and how each is priced."""

from collections.abc import Iterator

import numpy as np

from tilewise import kernels
from tilewise.core.position import Position
from tilewise.core.rules import Rule
from tilewise.core.words import Clue, Word
from tilewise.kernels.problem import LOST
from tilewise.solver.exact.engine import Engine, Stopped
from tilewise.solver.exact.search import BoundedGroup, Search
from tilewise.solver.families import largest_family
from tilewise.solver.table import Table

_LARGE_FAMILY = 6
"""Families of at least this many words count in the order of openers."""

_FAMILY_BITS = 0.4
"""The penalty in that order, in bits, for each standard deviation of an opener's *repeats*.

A repeat is a word of a large family that gets the same pattern as an earlier word of that family.
"""

_SHARE_POWER = 1.25
"""A group takes a share of the gap to the ceiling by this power of its weight.

It is above 1 because a large group's bound rises more cheaply than a small one's.
"""

_BUDGET_GROWTH = 1.6
"""A group's budget for one step is multiplied by this each time that it runs out."""

_SHORTEST_STRIDE = 16
"""A step raises a group's bound by at least one guess for every so many of its words.

A shorter step would mostly repeat the work of the one before.
"""


def is_long(engine: Engine, position: Position) -> bool:
    return position.remaining >= engine.thresholds.long_list and position.rule is Rule.NORMAL


def by_promise(table: Table) -> list[Word]:
    """The table's guesses by their bits, less a penalty for keeping large families together."""
    cells, families = table.cells[:, : len(table.guesses)], table.families
    repeats = np.zeros(len(table.guesses))
    for family in np.flatnonzero(np.bincount(families.ravel()) >= _LARGE_FAMILY):
        names = np.sort(cells[(families == family).any(axis=1)], axis=0)
        repeats += (names[1:] == names[:-1]).sum(axis=0)
    promise = table.splits.bits[table.guesses] - _FAMILY_BITS * repeats / (repeats.std() or 1)
    return list(table.position.lexicon.words_at(table.guesses[np.argsort(-promise, kind="stable")]))


def hopeless(engine: Engine, position: Position) -> Iterator[Word]:
    """The guesses after which the largest family alone can't be won in time.

    With the whole dictionary, _ILLS rules out 40% of the openers, in less time than it takes to
    price three of them.
    """
    family = largest_family(position)
    if family.remaining < family.guesses_left:
        return
    alone, lexicon = Search(engine, family, everything=True), position.lexicon
    failing = np.zeros(len(lexicon.guesses), bool)
    for id_ in alone.table.guesses.tolist():
        if not failing[id_] and (alike := alone.failing_like(lexicon.guesses[id_])) is not None:
            yield from lexicon.words_at(np.flatnonzero(alike & ~failing))
            failing |= alike


def price(search: Search, guess: Word, ceiling: int) -> int:
    """As `Search.price`. It spreads the gap to the ceiling over the groups as the kernel does.

    Unlike the kernel, it gives each large group a table of its own. That is quicker to search,
    since about half of the guesses are dominated among so few words.
    """
    position, engine = search.table.position, search.engine
    if not (is_long(engine, position) and engine.is_exact and ceiling < LOST):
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
    """A group of an opener, whose lower bound is raised step by step."""

    def __init__(self, search: Search, guess: Word, group: BoundedGroup) -> None:
        self._search, self._bound, self.is_exact = search, group.bound, False
        self._position = _after(search.table.position, guess, group)
        self._budget = search.engine.thresholds.long_list_step * self._position.remaining
        self._has_stalled = self._is_winnable = False
        self._weight = search.engine.weight_of(self._position)
        self._stride, self.share = self._weight + 1, 1 + int(self._weight**_SHARE_POWER)

    def raise_by(self, step: int) -> int:
        """Try to raise the bound by up to this much, and return the rise.

        Proving a bound near the true cost takes much work, and the cost itself more. If the budget
        runs out, the next stride is shorter, and meanwhile other groups take more of the gap.
        """
        position, step = self._position, min(step, self._stride)
        is_large = position.remaining >= self._search.engine.thresholds.long_list_own_table
        if is_large and self._search.table.position is not position:
            self._search = Search(self._search.engine, position)
        try:
            if self._has_stalled and not self._is_winnable:  # a lost group's bound rises for ever
                if self._search.is_lost(position, self._budget):
                    return LOST
                self._is_winnable = True
            rise = self._search.cost(position, self._bound + step, self._budget) - self._bound
        except Stopped:
            self._search.engine.check()
            self._has_stalled = True
            self._budget = int(self._budget * _BUDGET_GROWTH) + 1
            self._stride = max(step // 2, self._weight // _SHORTEST_STRIDE + 1)
            return 0
        self._bound, self.is_exact = self._bound + rise, rise < step
        return rise


def _after(position: Position, guess: Word, group: BoundedGroup) -> Position:
    lexicon = position.lexicon
    clue = Clue(guess, lexicon.pattern(guess, lexicon.guesses[group.ids[0]]))
    return position.among(group.ids[:1]).after(clue).among(group.ids)
