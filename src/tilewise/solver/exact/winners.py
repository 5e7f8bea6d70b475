"""Finding any opener that wins every game in time, or refuting them all."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from tilewise.core.lexicon import Flags, Ids
from tilewise.core.rules import Rule
from tilewise.core.words import Word
from tilewise.kernels.problem import LOST
from tilewise.solver.exact.ranking import Batch, Ranking
from tilewise.solver.exact.search import Search

_SHRINKING = 0.88
"""Each part of a group that is tested has at most this share of the words of the next."""


def any_winner(search: Search, ranking: Ranking, tick: Callable[[], None]) -> Word | None:
    """An opener that wins every game in time. Those that fail are recorded as `LOST`."""
    if ranking.totals:
        return ranking.leaders()[0].word
    if guess := search.winning_guess(search.table.position, search.engine.thresholds.tries[:1]):
        return guess
    try:
        engine = search.engine
        ranking.settle_by(partial(engine.submit, _Refuter(search)), engine.threads, tick)
    except _Won as won:
        return won.guess
    return None


class _Won(Exception):  # noqa: N818 (it is no error)
    """Ends a ranking, as one guess that wins every game is enough."""

    def __init__(self, guess: Word) -> None:
        self.guess = guess


class _Refuter:
    """Prices guesses for a `Ranking`, each as `LOST`, until one wins. Any thread may call it."""

    def __init__(self, search: Search) -> None:
        self._search, self._position = search, search.table.position
        self._spellings = self._position.lexicon.spellings
        self._failing = np.zeros(len(self._spellings.words), bool)
        self._least_part = self._position.remaining
        """The least size of any guess's largest group so far. A smaller part is seldom lost."""

    def __call__(self, batch: Batch) -> list[int]:
        for guess, _ in batch:
            if not self._failing[self._spellings.ids[guess]]:
                if (alike := self._failing_like(guess)) is None:
                    raise _Won(guess)
                self._failing[alike] = True
        return [LOST] * len(batch)

    def _failing_like(self, guess: Word) -> Flags | None:
        """If a part of the largest group is lost, it refutes more guesses than the whole would."""
        position = self._position
        if position.rule is Rule.NORMAL:
            group = self._search.table.largest_group(guess)
            self._least_part = min(self._least_part, len(group))
            for part in reversed(list(self._parts(group))):
                if self._search.is_lost(position.among(part).with_limit(position.limit - 1)):
                    return self._search.table.keeping_together(part)
        return self._search.failing_like(guess)

    def _parts(self, ids: Ids) -> Iterator[Ids]:
        """Ever fewer of the words, as those with the rarest letters are left out."""
        has, size = self._spellings.counts[:, ids] > 0, len(ids)
        kept = np.ones(size, bool)
        for letter in np.argsort(has.sum(axis=1), kind="stable"):
            kept &= ~has[letter]
            if (left := int(kept.sum())) < max(self._least_part, 2):
                return
            if left < _SHRINKING * size:
                size = left
                yield ids[kept]
