"""The best guesses on weights: a tournament of ever wider searches, within a budget of work."""

import math
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tilewise import kernels
from tilewise.core.lexicon import Ids
from tilewise.core.position import Position
from tilewise.core.words import Word
from tilewise.solver.cores import cores
from tilewise.solver.forecast import Forecast
from tilewise.solver.scoring import new_table, scorer_for
from tilewise.solver.table import Table

PENALTY = 30.0
"""A game that passes six guesses counts as this many more."""

_TOLERANCE = 1e-5

_MOST_WORDS, _MOST_CELLS = 4_000, 64_000_000
"""The search ignores the candidates past this many, the least likely."""

_TURN_BUDGET, _OPENER_BUDGET = 14_000_000, 44_000_000
"""Work, at about 10 ns a unit. The opener has more, as its search starts from every word."""

_HEAT = 8
"""Guesses priced between looks at the budget. It is fixed, so that cores don't change results."""


class _Round(NamedTuple):
    guesses: int
    breadth: int
    share: float
    """Of the budget, spent by the end of this round."""


_ROUNDS = (_Round(256, 1, 0.5), _Round(16, 3, 0.8), _Round(8, 8, 1.0), _Round(4, 24, 1.0))


class _Price(NamedTuple):
    cost: float
    risk: float
    work: int

    def forecast(self, word: Word) -> Forecast:
        return Forecast(word, self.cost - PENALTY * self.risk, False, self.risk)


def weighted_forecasts(position: Position) -> list[Forecast]:
    """Promising guesses, best first. Each round prices the leaders of the last more closely.

    Those that the budget left unpriced come last.
    """
    search = _Lookahead(position)
    budget = _TURN_BUDGET if position.clues else _OPENER_BUDGET
    promising, spent = search.promising(), 0
    field = promising
    prices: dict[int, _Price] = {}
    with ThreadPoolExecutor(cores()) as pool:
        for guesses, breadth, share in _ROUNDS:
            for first in range(0, min(guesses, len(field)), _HEAT):
                heat = field[first : min(guesses, first + _HEAT)]
                # The first heat has to finish. Later ones get what is left, or are void.
                allowance = int(share * budget - spent) // len(heat) if prices else 1 << 60
                results = list(pool.map(partial(search.price, breadth, 2 * allowance), heat))
                spent += sum(result.work for result in results)
                if any(result.cost == math.inf for result in results):
                    break
                prices |= {c: min(r, prices.get(c, r)) for c, r in zip(heat, results, strict=True)}
            # Sorting is stable, so of equal guesses the more promising stays ahead.
            field = sorted(
                (c for c in field if c in prices), key=lambda c: round(prices[c].cost, 9)
            )
    field += [c for c in promising if c not in prices]
    words = zip(position.lexicon.words_at(search.table.guesses[field]), field, strict=True)
    return [prices[c].forecast(word) if c in prices else Forecast(word) for word, c in words]


def weighted_prices(position: Position, guesses: list[Word]) -> list[Forecast]:
    """For these guesses, each searched as widely as the others."""
    ids = np.array([position.lexicon.spellings.ids[word] for word in guesses])
    search, budget = _Lookahead(position, ids), 1 << 60
    columns = search.table.column_of[ids].tolist()
    prices = [_Price(math.inf, math.inf, 0)] * len(guesses)
    for _, breadth, _ in _ROUNDS:
        results = [search.price(breadth, budget, column) for column in columns]
        if any(result.cost == math.inf for result in results):
            break
        prices, budget = list(map(min, prices, results)), _TURN_BUDGET // 2
    return [price.forecast(word) for price, word in zip(prices, guesses, strict=True)]


def cost_of(forecast: Forecast) -> float:
    """What `best` minimises."""
    return (forecast.expected_guesses or 0) + PENALTY * (forecast.risk or 0)


class _Lookahead:
    """The kernel at work on one position. Any thread may call it."""

    def __init__(self, position: Position, guesses: Ids | None = None) -> None:
        """The given `guesses` can be priced even if they are poor, or unlikely answers."""
        ids = _heaviest_first(position)
        if guesses is not None:
            ids = np.append(ids, np.setdiff1d(np.intersect1d(guesses, position.candidate_ids), ids))
        self.position = position = position.among(ids)
        self.table = table = Table(position, everything=guesses is not None)
        self._rows = np.searchsorted(position.candidate_ids, ids)
        self._outlook = kernels.lookahead.Outlook(
            table=table.cells,
            own=table.column_of[position.candidate_ids],
            weights=np.maximum(position.probabilities, 1e-100),
            letters=table.letters,
            counts=table.counts,
            rule=table.rule,
            penalty=PENALTY,
            tolerance=_TOLERANCE,
        )
        self._local = threading.local()
        self._look(1, 0, 0.0, 0)  # compiles here and not in the pool, where Ctrl-C can't reach

    def promising(self) -> list[int]:
        """The columns that can win or split: by bits, and by the chance to win."""
        splits = self.table.splits
        searched = np.isin(splits.ids, self.table.guesses, kind="table")
        probes = (splits.groups > 1) & (self.position.guesses_left != 1)  # the last has to win
        places = np.flatnonzero(searched & (probes | (splits.probability > 0)))
        promise = splits.promise[places]
        order = np.lexsort((-splits.groups[places], -promise))[: _ROUNDS[0].guesses]
        return list(self.table.column_of[splits.ids[places[order]]].tolist())

    def price(self, breadth: int, budget: int, column: int) -> _Price:
        """Its cost is infinite if the budget ran out."""
        if budget <= 0:
            return _Price(math.inf, math.inf, 0)
        cost, lost, work = self._look(breadth, budget, math.inf, column)
        return _Price(cost if work <= budget else math.inf, lost, work)

    def _look(
        self, breadth: int, budget: int, ceiling: float, column: int
    ) -> tuple[float, float, int]:
        lookahead, left = kernels.lookahead, self.position.guesses_left
        if not hasattr(self._local, "desk"):
            self._local.desk = self._new_desk()
        desk = self._local.desk
        desk.counters[[lookahead.WORK, lookahead.BUDGET, lookahead.BREADTH]] = 0, budget, breadth
        cost, lost = lookahead.look(
            self._outlook, desk, 0, 0, len(self._rows), left, ceiling, column
        )
        return cost, lost, int(desk.counters[lookahead.WORK])

    def _new_desk(self) -> Any:
        size, columns = self.table.cells.shape
        legal = self.table.legal_in(self.position)
        levels, breadth = kernels.lookahead.DEEPEST + 2, _ROUNDS[-1].breadth
        desk = kernels.lookahead.Desk(
            rows=np.empty((levels, size), np.uint32),
            edges=np.empty((levels, size + 1), np.int64),
            legal=np.empty((levels, len(legal)), np.int64),
            columns=np.empty((levels, breadth), np.int64),
            merits=np.empty((levels, breadth)),
            bonus=new_table(2, columns, np.dtype(np.float32)),
            tile=new_table(kernels.lookahead.SCANNED, kernels.lanes.WIDTH, self.table.cells.dtype),
            names=np.zeros(scorer_for(self.position.lexicon).patterns, np.int64),
            counters=np.zeros(3, np.int64),
        )
        desk.rows[0], desk.legal[0] = self._rows, legal
        return desk


def _heaviest_first(position: Position) -> Ids:
    """The candidates to search. Equal ones are shuffled, so the first few are a fair sample."""
    shuffled = np.random.PCG64(0).random_raw(position.remaining)
    most = min(_MOST_WORDS, _MOST_CELLS // len(position.lexicon.guesses))
    return position.candidate_ids[np.lexsort((shuffled, -position.probabilities))[:most]]
