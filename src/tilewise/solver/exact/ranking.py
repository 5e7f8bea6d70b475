"""Ranking the guesses of one position by their totals."""

import bisect
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np

from tilewise.core.position import Position
from tilewise.core.words import Word
from tilewise.kernels.arrays import Ints, ints
from tilewise.kernels.problem import LOST
from tilewise.solver.exact.search import Search
from tilewise.solver.splits import measure

Batch: TypeAlias = list[tuple[Word, int]]
"""Guesses, each with its ceiling."""

_LARGEST_BATCH = 32


class Opener(NamedTuple):
    """A first guess, with the guesses that its games take, summed over the answers."""

    word: Word
    total: float
    """An `int`, except on weights. There it is the mean times the number of answers."""


class Contenders:
    """The legal guesses that can win or split, each with a lower bound on its total.

    They go by that bound, then by bits, then by spelling.
    """

    def __init__(self, position: Position, weights: Ints | None = None) -> None:
        """`weights` are as in `Engine`."""
        self._spellings = position.lexicon.spellings
        splits = measure(position, position.legal_ids())
        can_win = splits.probability > 0
        if weights is None:
            weights = np.ones(len(self._spellings.words), np.int64)
        # At best, each of a guess's groups has one of the heaviest words.
        heaviest = np.cumsum(np.sort(weights[position.candidate_ids])[::-1])
        merit = heaviest[splits.groups.astype(int) - 1] + can_win * weights[splits.ids]
        # With two guesses left, the first has to tell all the words apart.
        loses = (splits.worst_case > 1) & (position.guesses_left <= 2)
        bounds = 3 * heaviest[-1] - merit + LOST * ints(loses)
        order = np.lexsort((-splits.bits, bounds))
        order = order[((splits.groups > 1) | can_win)[order]]
        self._ids, self._bounds = splits.ids[order], bounds[order]
        self._places = np.full(len(self._spellings.words), -1)
        self._places[self._ids] = np.arange(len(order))
        self.least_bound = int(self._bounds[0])

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[tuple[Word, int]]:
        words = self._spellings.words
        return zip(map(words.__getitem__, self._ids), map(int, self._bounds), strict=True)

    def place_of(self, word: Word) -> int:
        return int(self._places[self._spellings.ids[word]])


class Ranking:
    """What is known of each guess so far. Of equal totals, the earlier contender ranks higher."""

    def __init__(self, contenders: Contenders, top: int) -> None:
        self.contenders, self.top = contenders, top
        self.totals: dict[Word, int] = {}
        self.bounds: dict[Word, int] = {}
        """Lower bounds, for the guesses whose search reached its ceiling."""
        self.ceiling = LOST
        """At least `top` guesses are known to cost less than this, though not which ones."""
        self.order: dict[Word, int] = {}
        """Each guess's turn to be priced, if that is not its place among the contenders."""
        self._leaders: list[tuple[int, int, Word]] = []

    @property
    def tried(self) -> int:
        return len(self.totals) + len(self.bounds)

    def record(self, word: Word, cost: int, ceiling: int) -> None:
        if word in self.totals or self.contenders.place_of(word) < 0:
            return
        if cost < ceiling:
            self.totals[word] = cost
            self.bounds.pop(word, None)
            bisect.insort(self._leaders, (cost, self.contenders.place_of(word), word))
        else:
            self.bounds[word] = cost

    def leaders(self) -> list[Opener]:
        return [Opener(word, cost) for cost, _, word in self._leaders[: self.top]]

    def lower_bound(self) -> int:
        """No guess has a lower total, provided that the search is exact."""
        known = self.bounds | self.totals
        return min(known.get(word, bound) for word, bound in self.contenders)

    def open_guesses(self) -> Iterator[tuple[Word, int]]:
        """Each guess that could still make the top, with its ceiling at the time it is taken."""
        turns: Iterable[tuple[int, tuple[Word, int]]] = enumerate(self.contenders)
        if self.order:
            turns = sorted(turns, key=lambda turn: self.order[turn[1][0]])
        for place, (word, bound) in turns:
            ceiling = self.ceiling
            if len(self._leaders) >= self.top:
                cost, its_place, _ = self._leaders[self.top - 1]
                ceiling = min(ceiling, cost + (place < its_place))
            if bound >= ceiling and not self.order:
                return  # later bounds are no lower, and later ceilings no higher
            if word not in self.totals and self.bounds.get(word, bound) < ceiling:
                yield word, ceiling

    def settle(self, search: Search) -> None:
        """Price the open guesses in this thread. Raises `Stopped`."""
        for word, ceiling in self.open_guesses():
            self.record(word, search.price(word, ceiling), ceiling)

    def settle_by(
        self, submit: Callable[[Batch], "Future[list[int]]"], width: int, tick: Callable[[], None]
    ) -> None:
        """Price the open guesses with `width` batches under way, calling `tick` as they go.

        The first batches hold one guess each, since the ceiling falls fast at first, and those
        guesses are slow to refute. With an `order`, which only a long list has, all batches do.
        """
        guesses, sent = self.open_guesses(), 0
        running: dict[Future[list[int]], Batch] = {}
        try:
            while True:
                while len(running) < width:
                    size = 1 if self.order else min(_LARGEST_BATCH, 1 + sent // 64)
                    if not (batch := list(islice(guesses, size))):
                        break
                    running[submit(batch)], sent = batch, sent + size
                if not running:
                    return
                for future in wait(running, 0.1, FIRST_COMPLETED).done:
                    for (word, ceiling), cost in zip(
                        running.pop(future), future.result(), strict=True
                    ):
                        self.record(word, cost, ceiling)
                tick()
        finally:
            for future in running:
                future.cancel()
