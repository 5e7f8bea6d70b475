"""Proofs for advice, each within a fixed budget of work."""

import contextlib
from functools import cache
from itertools import islice
from pathlib import Path

from tilewise.core.position import MAX_CLUES, Position
from tilewise.core.rules import Rule
from tilewise.core.tree import Tree
from tilewise.core.words import TURNS, Word
from tilewise.lexicons.shipped import Shipped, shipped_lexicon
from tilewise.solver.exact.engine import LOST, Engine, Stopped
from tilewise.solver.exact.planning import Plan
from tilewise.solver.exact.ranking import Contenders, Opener, Ranking
from tilewise.solver.exact.search import Search
from tilewise.solver.exact.weights import WHOLE, whole_weights
from tilewise.solver.lookahead import Forecast
from tilewise.trees.files import read_tree

_DATA = Path(__file__).parents[1] / "data"

_FIRST_BUDGET = 150_000_000
"""Work for proving the first guess: enough after any sensible opener on the shipped lists."""

_OTHERS_BUDGET = 30_000_000
_NARROW_BUDGET = 40_000_000
_NARROW_BREADTH = 2
_NARROW_GUESSES = 12
_CACHE_BYTES_PER_WORD = 2**13

_MOST_TO_PROVE = 1_000
"""With more candidates, a proof never fits the budget."""

_LARGEST_GROUP = 600
"""A guess that leaves more is seldom priced within the budget, so it is not tried."""

_MOST_CELLS = 64_000_000

_MOST_WEIGHTED, _WEIGHTED_BUDGET = 120, 2_000_000
"""On weights a proof only confirms the advice, so it may take no more than a moment."""


def exact_forecasts(position: Position, top: int) -> list[Forecast]:
    """Up to `top` guesses that are sure to win in time, best first.

    The proven ones lead, and the others have the figures of a narrow search. The first guess is
    the same for any `top`.
    """
    proven = [Opener(tree.guess, tree.total)] if (tree := shipped_branch(position)) else []
    found = proven
    is_searchable = position.remaining * len(position.lexicon.guesses) <= _MOST_CELLS
    if len(proven) < top and is_searchable and position.guesses_left > 0:
        proven, found = _searched(position, top, proven)
    return [
        Forecast(word, total / position.remaining, place < len(proven), 0.0)
        for place, (word, total) in enumerate(found[:top])
    ]


def exact_forecast(position: Position, guess: Word) -> Forecast | None:
    """One guess's proven forecast. None if it may lose, or the budget is too small to price it."""
    if max(after.remaining for after in position.outcomes(guess).values()) > _LARGEST_GROUP:
        return None
    engine = Engine(position.remaining * _CACHE_BYTES_PER_WORD, budget=_FIRST_BUDGET * 2)
    try:
        tree = Plan(engine, position, guess).complete()
    except Stopped:
        return None
    return Forecast(guess, tree.total / position.remaining, True, 0.0) if tree else None


def confirmed(position: Position, forecast: Forecast) -> Forecast:
    """On weights: the guess's exact forecast, if it is proven the best. Otherwise as it is.

    It is if it wins every game in time, and no play takes fewer guesses even without a limit.
    Then no penalty for losing can favour another.
    """
    if position.remaining > _MOST_WEIGHTED or forecast.risk != 0:
        return forecast
    engine = Engine(position.remaining * _CACHE_BYTES_PER_WORD, budget=_WEIGHTED_BUDGET)
    engine.weights = whole_weights(position)
    search = Search(engine, position.with_limit(MAX_CLUES), everything=True)
    with contextlib.suppress(Stopped):
        estimate = int((forecast.expected_guesses or 0) * WHOLE) + position.remaining * TURNS
        cost = search.price(forecast.word, estimate, position=position)
        if cost < estimate and search.cost(search.table.position, cost) >= cost:
            return Forecast(forecast.word, round(cost / engine.weight_of(position), 9), True, 0.0)
    return forecast


def _searched(
    position: Position, top: int, proven: list[Opener]
) -> tuple[list[Opener], list[Opener]]:
    """Two rankings: the guesses whose place is proven, and those followed by the unproven."""
    ranking = Ranking(Contenders(position), 1)
    cache = position.remaining * _CACHE_BYTES_PER_WORD
    if position.remaining <= _MOST_TO_PROVE:
        engine = Engine(cache, budget=_FIRST_BUDGET)
        search = Search(engine, position, everything=True)
        with contextlib.suppress(Stopped):
            if not proven:
                ranking.settle(search)
                proven = ranking.leaders()
            ranking.top = top
            engine.allow(_OTHERS_BUDGET)
            ranking.settle(search)
            proven = _joined(proven, ranking.leaders())
            return proven, proven
    narrow = Search(Engine(cache, _NARROW_BREADTH, _NARROW_BUDGET), position, everything=True)
    totals = dict(ranking.totals)
    with contextlib.suppress(Stopped):
        for word, _ in islice(ranking.contenders, _NARROW_GUESSES):
            totals[word] = totals.get(word) or narrow.price(word)
    found = [Opener(word, total) for word, total in totals.items() if total < LOST]
    return proven, _joined(proven, sorted(found, key=lambda opener: opener.total))


def _joined(first: list[Opener], others: list[Opener]) -> list[Opener]:
    words = {opener.word for opener in first}
    return first + [opener for opener in others if opener.word not in words]


def shipped_branch(position: Position) -> Tree | None:
    """The position's branch of a shipped tree, if it has one.

    Those trees are optimal only for all the answers of their lexicon, and a limit of six guesses.
    """
    name = position.lexicon.name
    has_tree = name in (Shipped.CLASSIC, Shipped.ORIGINAL) and position.rule is not Rule.STRICT
    if not has_tree or position.limit != TURNS or position.lexicon is not shipped_lexicon(name):
        return None
    tree = shipped_tree(name, position.rule).after(position.clues)
    return tree if tree and tree.games == position.remaining else None


@cache
def shipped_tree(name: str, rule: Rule) -> Tree:
    return read_tree(_DATA / f"{name}-{rule}.json").tree
