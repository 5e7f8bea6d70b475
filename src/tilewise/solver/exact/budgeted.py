"""Exact searches within the budgets of an effort, and the proofs that advice gets from them."""

import contextlib
from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from tilewise.core.position import MAX_CLUES, Position
from tilewise.core.rules import Rule
from tilewise.core.tree import Tree
from tilewise.core.words import TURNS, Word
from tilewise.kernels.arrays import Ints
from tilewise.kernels.problem import LOST, UNLIMITED
from tilewise.lexicons.shipped import Shipped, shipped_lexicon
from tilewise.solver.effort import Effort
from tilewise.solver.exact.engine import Engine, Stopped
from tilewise.solver.exact.planning import TreePlan
from tilewise.solver.exact.ranking import Contenders, Opener, Ranking
from tilewise.solver.exact.search import NARROW_BREADTH, Search
from tilewise.solver.exact.weights import WHOLE, whole_weights
from tilewise.solver.lookahead import Forecast
from tilewise.solver.table import MOST_CELLS
from tilewise.trees import jsonform

Result = TypeVar("Result")

_DATA = Path(__file__).parents[1] / "data"

_NARROW_GUESSES = 12
"""How many first guesses the narrow search prices, when a proof has run out."""

_MOST_TO_PROVE = 1_000
"""With more candidates, a proof hardly ever fits its budget."""

_LARGEST_GROUP = 600
"""A guess that may leave more words is seldom priced within the budget, so it is not tried."""


def search_within(
    position: Position,
    effort: Effort,
    budget: int,
    breadth: int = UNLIMITED,
    weights: Ints | None = None,
) -> Search:
    """A search of any legal guess, which raises `Stopped` once it has spent the budget."""
    engine = Engine.of(position, effort, budget, breadth)
    engine.weights = weights
    return Search(engine, position, everything=True)


class ExactElseNarrow:
    """An exact search of one position, and a narrow one for when that runs out.

    Each is set up when it is first needed. Its budget covers all the questions that it is asked.
    """

    def __init__(
        self,
        position: Position,
        effort: Effort,
        exact_budget: int,
        narrow_budget: int,
        breadth: int = NARROW_BREADTH,
    ) -> None:
        self._position, self._effort = position, effort
        self._budgets = {UNLIMITED: exact_budget, breadth: narrow_budget}
        self.searches: dict[int, Search] = {}
        """By breadth: those that have been set up."""

    def ask(
        self, exact: Callable[[Search], Result] | None, narrow: Callable[[Search], Result]
    ) -> Result | None:
        """What `exact` makes of the exact search or, failing that, `narrow` of the narrow one.

        None if both searches run out.
        """
        for question, (breadth, budget) in zip((exact, narrow), self._budgets.items(), strict=True):
            if question:
                with contextlib.suppress(Stopped):
                    return question(self._search(breadth, budget))
        return None

    def _search(self, breadth: int, budget: int) -> Search:
        if breadth not in self.searches:
            self.searches[breadth] = search_within(self._position, self._effort, budget, breadth)
        self.searches[breadth].engine.check()
        return self.searches[breadth]


def is_searchable(position: Position) -> bool:
    return position.remaining * len(position.lexicon.guesses) <= MOST_CELLS


def exact_forecasts(position: Position, top: int, effort: Effort) -> list[Forecast]:
    """Up to `top` guesses that are sure to win in time, best first.

    The proven ones lead, and the others have the figures of a narrow search. The first guess is
    the same for any `top`.
    """
    proven = [Opener(tree.guess, tree.total)] if (tree := shipped_branch(position)) else []
    found = proven
    if len(proven) < top and is_searchable(position) and position.guesses_left > 0:
        proven, found = _searched(position, top, proven, effort)
    return [
        Forecast(word, total / position.remaining, place < len(proven), 0.0)
        for place, (word, total) in enumerate(found[:top])
    ]


def exact_forecast(position: Position, guess: Word, effort: Effort) -> Forecast | None:
    """One guess's proven forecast. None if it may lose, or the budget is too small to price it."""
    if max(after.remaining for after in position.outcomes(guess).values()) > _LARGEST_GROUP:
        return None
    try:
        tree = TreePlan(Engine.of(position, effort, effort.given_proof), position, guess).complete()
    except Stopped:
        return None
    return Forecast(guess, tree.total / position.remaining, True, 0.0) if tree else None


def confirmed(position: Position, forecast: Forecast, effort: Effort) -> Forecast:
    """On weights: the guess's exact forecast, if it is proven the best, or else `forecast`.

    A guess is the best if it wins every game in time, and no play takes fewer guesses even without
    a limit. Then no penalty for losing can favour another guess.
    """
    unlimited, weights = position.with_limit(MAX_CLUES), whole_weights(position)
    search = search_within(unlimited, effort, effort.weighted_proof, weights=weights)
    with contextlib.suppress(Stopped):
        estimate = int((forecast.expected_guesses or 0) * WHOLE) + position.remaining * TURNS
        cost = search.price(forecast.word, estimate, position=position)
        if cost < estimate and search.cost(search.table.position, cost) >= cost:
            return Forecast(
                forecast.word, round(cost / search.engine.weight_of(position), 9), True, 0.0
            )
    return forecast


def _searched(
    position: Position, top: int, proven: list[Opener], effort: Effort
) -> tuple[list[Opener], list[Opener]]:
    """Two rankings: the guesses whose place is proven, and those followed by the unproven."""
    ranking = Ranking(Contenders(position), 1)

    def prove(search: Search) -> list[Opener]:
        nonlocal proven
        if not proven:
            if not search.winning_guess(position):  # far quicker than to refute each guess
                return []
            ranking.settle(search)
            proven = ranking.leaders()
        ranking.top = top
        search.engine.allow(effort.later_proofs)
        ranking.settle(search)
        proven = _joined(proven, ranking.leaders())
        return proven

    searches = ExactElseNarrow(position, effort, effort.proof, effort.narrow)
    can_prove = position.remaining <= _MOST_TO_PROVE
    found = searches.ask(prove if can_prove else None, partial(_estimated, ranking))
    return proven, _joined(proven, found or [])


def _estimated(ranking: Ranking, narrow: Search) -> list[Opener]:
    """The guesses that the ranking has priced, and the first few others as the budget allows."""
    totals = dict(ranking.totals)
    with contextlib.suppress(Stopped):
        for word, _ in islice(ranking.contenders, _NARROW_GUESSES):
            totals[word] = totals.get(word) or narrow.price(word)
    found = [Opener(word, total) for word, total in totals.items() if total < LOST]
    return sorted(found, key=lambda opener: opener.total)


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
    path = _DATA / f"{name}-{rule}.json"
    return jsonform.parse(path.read_text("utf-8"), path).tree
