"""One search for a best tree, at one set of weights, and what can be saved of it after a stop."""

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from tilewise.core.position import Position
from tilewise.core.progress import Progress, silent
from tilewise.core.tree import Tree
from tilewise.core.words import Word
from tilewise.solver.exact import cluster, long_lists
from tilewise.solver.exact.checkpoint import Checkpoint
from tilewise.solver.exact.engine import LOST, Engine, Stopped
from tilewise.solver.exact.planning import Plan, fallback_tree
from tilewise.solver.exact.ranking import Batch, Contenders, Opener, Ranking, price_all
from tilewise.solver.exact.search import TRIES, Search
from tilewise.solver.exact.winning import Refuter, Won
from tilewise.storage.files import FilePath

_LAST_BUDGET = 50_000_000
"""Work for the tree of the best opener so far, after a stop."""

_WORTH_SEEDING = 100
_SEED_BREADTH, _SEED_OPENERS = 3, 4
"""From so many candidates, a narrow search of the first openers gives the exact one a ceiling."""


class Task(NamedTuple):
    """The arguments of `optimize` that say what to search, and where."""

    position: Position
    opening: tuple[Word, ...]
    top: int
    any_tree: bool
    checkpoint: FilePath | None
    scheduler: str | None
    progress: Progress


class Found(NamedTuple):
    """Costs are in the engine's weights."""

    tree: Tree | None
    lower_bound: int
    """`LOST` if it is proven that there is no tree."""
    leaders: list[Opener]


@dataclass
class Run:
    """It ranks the openers, unless the task fixes them, and plans the best."""

    task: Task
    engine: Engine
    ranking: Ranking | None = None
    plan: Plan | None = None
    search: Search | None = None

    def __post_init__(self) -> None:
        position, opening, top, *_ = self.task
        if opening:
            self.plan = Plan(self.engine, position, *opening)
        if not opening or self.task.checkpoint:
            self.ranking = Ranking(Contenders(position, self.engine.weights), top)

    @property
    def has_searched(self) -> bool:
        return bool(self.engine.nodes or (self.ranking and self.ranking.tried))

    def finished(self, known: Tree | None = None) -> Found:
        """Raises `Stopped`. A `known` tree gives the search a ceiling."""
        task, engine = self.task, self.engine
        with self._saving() as save_if_due:
            if not task.opening and task.position.guesses_left > 0:
                self._choose_opener(known, save_if_due)
            progress = task.progress if task.opening else silent
            tree = self.plan.complete(self.search, progress) if self.plan else None
            cost = engine.cost_of(tree, task.position) if tree else LOST
            if task.opening and self.ranking and (not tree or not task.any_tree):
                self.ranking.record(task.opening[0], cost, LOST)
        return self._found(tree, cost if engine.is_exact or not tree else self._unsearched_bound())

    def cut_short(self, known: Tree | None = None) -> Found:
        """With a `known` tree, only a plan that is under way is finished."""
        is_worth_it = not known or self.plan or (self.ranking and self.ranking.totals)
        position = self.task.position
        tree = fallback_tree(self.engine, position, self._plans_so_far) if is_worth_it else None
        searched = self.plan if self.task.opening else self.ranking
        assert searched
        if isinstance(searched, Plan) and searched.is_lost:
            return self._found(None, LOST)
        is_exact = self.engine.is_exact
        return self._found(tree, searched.lower_bound() if is_exact else self._unsearched_bound())

    @contextlib.contextmanager
    def _saving(self) -> Iterator[Callable[[], None]]:
        """Resumes from the checkpoint, and saves it at the end. Gives a call to save sooner."""
        if not (self.task.checkpoint and self.ranking):
            yield lambda: None
            return
        breadth = None if self.engine.is_exact or self.task.any_tree else self.engine.breadth
        saver = Checkpoint(self.task.checkpoint, self.task.position, breadth, self.ranking)
        try:
            yield saver.save_if_due
        finally:
            saver.save()

    def _choose_opener(self, known: Tree | None, save_if_due: Callable[[], None]) -> None:
        task, engine, ranking = self.task, self.engine, self.ranking
        assert ranking
        search = self.search = Search(engine, task.position, everything=True)
        search.compile()
        if long_lists.is_long(task.position):
            ranking.order = {w: turn for turn, w in enumerate(long_lists.by_promise(search.table))}

        def tick() -> None:
            task.progress(ranking.tried, len(ranking.contenders))
            save_if_due()
            engine.check()

        if engine.weights is not None and task.top == 1 and not task.any_tree:
            # The kernel knows each guess's merit by weight, and `Contenders` only a bound on it.
            self._plan_best(search, known)
            return
        if not task.any_tree and self._may_win(search, ranking, known):
            with self._pricer(search) as (submit, width):
                ranking.settle_by(submit, width, tick)
        opener = next((leader.word for leader in ranking.leaders()), None)
        if not opener and not (engine.is_exact and ranking.tried == len(ranking.contenders)):
            opener, self.search = self._any_winner(search, tick), None
        if opener:
            self.plan = Plan(engine, task.position, opener)

    def _plan_best(self, search: Search, known: Tree | None) -> None:
        engine, position, guess = self.engine, self.task.position, None
        ceiling = engine.cost_of(known, position) + 1 if known and engine.is_exact else LOST
        try:
            guess = search.best_guess(position, ceiling)
        except Stopped as stop:
            guess = stop.guess
            raise
        finally:
            self.plan = Plan(engine, position, guess) if guess else None

    def _may_win(self, search: Search, ranking: Ranking, known: Tree | None) -> bool:
        """Give the ranking a ceiling from real trees, where that pays. False if none exists."""
        engine, position = self.engine, self.task.position
        if not engine.is_exact or position.remaining < _WORTH_SEEDING or ranking.totals:
            return True
        if known and ranking.top == 1:
            ranking.ceiling = engine.cost_of(known, position) + 1
            return True
        words = [
            word for word, _ in islice(ranking.open_guesses(), ranking.top + _SEED_OPENERS - 1)
        ]
        prices = [engine.submit(search.price, word, LOST, _SEED_BREADTH) for word in words]
        costs = sorted(price.result() for price in prices)
        if len(costs) >= ranking.top:
            ranking.ceiling = min(LOST, costs[ranking.top - 1] + 1)
        return min(costs, default=LOST) < LOST or self._any_winner(search, engine.check) is not None

    def _any_winner(self, search: Search, tick: Callable[[], None]) -> Word | None:
        """An opener that wins every game in time. None is a proof that there is none."""
        engine, ranking = self.engine, self.ranking
        assert ranking
        if guess := search.winning_guess(self.task.position, TRIES[:1]):
            return guess
        # A narrow ranking's failures prove nothing.
        proof = ranking if engine.is_exact or self.task.any_tree else Ranking(ranking.contenders, 1)
        try:
            proof.settle_by(partial(engine.submit, Refuter(search)), engine.threads, tick)
        except Won as won:
            return won.guess
        return None

    @contextlib.contextmanager
    def _pricer(
        self, search: Search
    ) -> Iterator[tuple[Callable[[Batch], "Future[list[int]]"], int]]:
        if self.task.scheduler:
            with cluster.connected(self.task.scheduler, self.task.position, self.engine) as remote:
                yield remote
        else:
            yield partial(self.engine.submit, price_all, search), self.engine.threads

    def _plans_so_far(self, narrow: Engine) -> Iterator[Plan]:
        """The plans that are worth finishing after a stop, best first."""
        position = self.task.position
        if self.plan and self.task.opening:
            yield self.plan
            return
        leaders = self.ranking.leaders()[:1] if self.ranking else []
        if plan := self.plan or next(
            (Plan(self.engine, position, word) for word, _ in leaders), None
        ):
            self.engine.allow(_LAST_BUDGET)
            with contextlib.suppress(Stopped):
                plan.complete()  # most of its positions are cached, so this may be quick
            yield plan
        if self.ranking and self.ranking.order:
            yield Plan(narrow, position, next(iter(self.ranking.order)))
        search = self.search.on(narrow) if self.search else Search(narrow, position)
        if guess := search.winning_guess(position, TRIES[:2]):
            yield Plan(narrow, position, guess)

    def _unsearched_bound(self) -> int:
        if self.task.opening:
            return Plan(self.engine, self.task.position, *self.task.opening).lower_bound()
        assert self.ranking
        return self.ranking.contenders.least_bound

    def _found(self, tree: Tree | None, lower_bound: int) -> Found:
        leaders = self.ranking.leaders() if self.ranking and not self.task.opening else []
        if tree and not leaders:
            leaders = [Opener(tree.guess, self.engine.cost_of(tree, self.task.position))]
        return Found(tree, min(lower_bound, LOST), leaders)
