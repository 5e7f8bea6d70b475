"""Pricing the openers of a ranking against their ceilings."""

from functools import cached_property

import numpy as np

from tilewise.core.position import Position
from tilewise.core.words import Clue, Word
from tilewise.kernels.problem import LOST, UNLIMITED
from tilewise.solver.exact.engine import Stopped
from tilewise.solver.exact.long_lists import is_long
from tilewise.solver.exact.ranking import Batch
from tilewise.solver.exact.search import BoundedGroup, Search
from tilewise.solver.exact.sieve import Floors, Sieve, can_sift

_STRIDE_POWER, _STRIDE_FACTOR = 0.75, 1 / 6
"""A group's bound rises in strides that grow with its weight: 3 guesses at 30, and 60 at 2,500."""

_LOOK_AHEAD = 4
"""A step also takes what the sieve already knows for so many strides, to spare it later passes."""


class Pricer:
    """Prices the openers of a search's position as `Search.price` does. Any thread may call it."""

    def __init__(self, search: Search) -> None:
        self.search, engine, position = search, search.engine, search.table.position
        self._ids = position.lexicon.spellings.ids
        self._is_long = is_long(engine, position) and engine.is_exact
        self._sieve = Sieve(search) if can_sift(engine, position) else None
        self._floors = self._sieve.whole() if self._sieve and not self._is_long else Floors(search)

    def __call__(self, batch: Batch) -> list[int]:
        if (highest := max(ceiling for _, ceiling in batch)) < LOST:
            self._floors.lift(np.array([self._ids[guess] for guess, _ in batch]), highest, highest)
        return [self._price(guess, ceiling) for guess, ceiling in batch]

    def _price(self, guess: Word, ceiling: int) -> int:
        if self._floors.by_id[self._ids[guess]] >= ceiling:
            return ceiling
        if self._is_long and ceiling < LOST:
            return self._by_branches(guess, ceiling)
        return self.search.price(guess, ceiling)

    def _by_branches(self, guess: Word, ceiling: int) -> int:
        """Close the gap to the ceiling wherever that is cheapest.

        Each group raises its bound while a guess costs no more work than a common price. When none
        can, the price doubles.
        """
        total, groups = self.search.groups(guess, ceiling)
        branches = [_Branch(self.search, self._sieve, guess, group) for group in groups]
        price = self.search.engine.thresholds.first_price
        while total < ceiling and (branches := [each for each in branches if not each.is_exact]):
            for branch in branches:
                while total < ceiling and (rise := branch.step(ceiling - total, price)):
                    total += rise
            price *= 2
        return min(total, ceiling)


class _Branch:
    """A group of an opener, whose lower bound is raised step by step."""

    def __init__(
        self, whole: Search, sieve: Sieve | None, guess: Word, group: BoundedGroup
    ) -> None:
        self._whole, self._sieve, self._guess, self._group = whole, sieve, guess, group
        self._bound, self.is_exact = group.bound, group.is_exact

    def step(self, gap: int, price: int) -> int:
        """Raise the bound by a stride or the gap, and return the rise.

        That is 0 if the price is too low. The floors then keep the work for the next try.
        """
        if self.is_exact:
            return 0
        engine, floors = self._whole.engine, self._floors
        stride = 1 + int(_STRIDE_FACTOR * engine.weight_of(self._position) ** _STRIDE_POWER)
        needed, budget = self._bound + min(gap, stride), min(UNLIMITED, price * stride)
        wanted = self._bound + min(gap, _LOOK_AHEAD * stride)
        try:
            bound = floors.lift(floors.search.table.guesses, needed, wanted, budget)
            if bound < needed:
                bound = floors.search.cost(self._position, needed, budget, floors.by_id)
        except Stopped:
            engine.check()
            return 0
        rise, self._bound, self.is_exact = bound - self._bound, bound, bound < needed
        return rise

    @cached_property
    def _position(self) -> Position:
        return _after(self._whole.table.position, self._guess, self._group)

    @cached_property
    def _floors(self) -> Floors:
        """A large group gets its own table, in which about half of the guesses are dominated."""
        engine, position = self._whole.engine, self._position
        if self._sieve and can_sift(engine, position):
            return self._sieve.after(self._guess, position)
        is_large = position.remaining >= engine.thresholds.own_table
        return Floors(Search(engine, position) if is_large else self._whole)


def _after(position: Position, guess: Word, group: BoundedGroup) -> Position:
    lexicon = position.lexicon
    clue = Clue(guess, lexicon.pattern(guess, lexicon.guesses[group.ids[0]]))
    return position.among(group.ids[:1]).after(clue).among(group.ids)
