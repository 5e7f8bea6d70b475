"""Deciding whether a position can be won within its limit at all, opener by opener."""

import numpy as np

from tilewise.core.words import Word
from tilewise.solver.exact.engine import LOST
from tilewise.solver.exact.ranking import Batch
from tilewise.solver.exact.search import Search


class Won(Exception):  # noqa: N818 (it is no error)
    """Ends a ranking, as one guess that wins every game is enough."""

    def __init__(self, guess: Word) -> None:
        self.guess = guess


class Refuter:
    """Prices guesses for a `Ranking`, each as `LOST`, until one wins. Any thread may call it."""

    def __init__(self, search: Search) -> None:
        self._search, self._ids = search, search.table.position.lexicon.spellings.ids
        self._failing = np.zeros(len(self._ids), bool)

    def __call__(self, batch: Batch) -> list[int]:
        for guess, _ in batch:
            if not self._failing[self._ids[guess]]:
                if (alike := self._search.failing_like(guess)) is None:
                    raise Won(guess)
                self._failing[alike] = True
        return [LOST] * len(batch)
