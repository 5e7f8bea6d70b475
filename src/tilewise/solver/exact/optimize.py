"""`optimize`: the best play from a position, and how sure that is."""

import contextlib
from dataclasses import dataclass, field
from functools import partial

from tilewise.core.errors import TilewiseError
from tilewise.core.files import FilePath
from tilewise.core.position import MAX_CLUES, Position
from tilewise.core.progress import Progress, silent
from tilewise.core.tree import Tree
from tilewise.core.words import TURNS, Word
from tilewise.solver.cores import cores
from tilewise.solver.exact import cluster
from tilewise.solver.exact.checkpoint import Checkpoint
from tilewise.solver.exact.engine import LOST, UNLIMITED, Engine, Search, Stopped
from tilewise.solver.exact.planning import Plan, hasty_tree
from tilewise.solver.exact.ranking import Contenders, Opener, Ranking, price_all

CACHE_MB = 256
_LAST_BUDGET = 100_000_000
_CACHE_BYTES_PER_WORD = 2**16
"""A small position needs no large cache, and memory takes time to map."""


@dataclass(frozen=True)
class Optimum:
    """The best tree found. Totals count the guesses from the position on, over all its answers."""

    position: Position = field(repr=False)
    tree: Tree | None
    """None if no way was found to win every game within the limit."""
    proven: bool
    """Whether no tree is better or, without a tree, that none exists."""
    lower_bound: int | None
    """No tree has a lower total. None if it is proven that there is no tree."""
    ranking: list[Opener]
    """The best first guesses. If not `proven`, their totals may be upper bounds."""
    stopped: bool
    """Whether the time limit or Ctrl-C ended the search."""
    nodes: int = field(repr=False)

    @property
    def opener(self) -> Word | None:
        return self.tree.guess if self.tree else None

    @property
    def total(self) -> int | None:
        return self.tree.total if self.tree else None

    @property
    def mean(self) -> float | None:
        return self.tree.total / self.position.remaining if self.tree else None

    @property
    def worst(self) -> int | None:
        return self.tree.worst if self.tree else None

    def document(self) -> dict[str, object]:
        """As JSON, without the tree."""
        position = self.position
        figures = "opener", "total", "mean", "worst", "proven", "lower_bound", "stopped", "nodes"
        return {
            "lexicon": position.lexicon.name,
            "rule": position.rule,
            "games": position.remaining,
            **{name: getattr(self, name) for name in figures},
            "ranking": [
                {"word": word, "total": total, "mean": total / position.remaining}
                for word, total in self.ranking
            ],
        }


def optimize(
    position: Position,
    opener: str | None = None,
    *,
    max_guesses: int = TURNS,
    top: int = 1,
    breadth: int | None = None,
    time_limit: float | None = None,
    cache_mb: float = CACHE_MB,
    threads: int | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Optimum:
    """The tree with the least total of guesses, among those that win within `max_guesses`.

    The limit counts the position's clues. Without an `opener` every legal guess is tried, and the
    `top` best are ranked. `breadth` tries only so many guesses in each later position, which is
    faster but proves nothing. After `time_limit` seconds, or on Ctrl-C, the result so far returns.
    """
    _check(position, max_guesses, top, breadth, time_limit, cache_mb, threads)
    if opener is not None and (top > 1 or checkpoint or scheduler):
        raise TilewiseError(
            "--top, --checkpoint and --scheduler go over all openers. Drop --opener."
        )
    cache = int(min(cache_mb * 2**20, position.remaining * _CACHE_BYTES_PER_WORD))
    run = _Run(position, Engine(max_guesses, cache, breadth or UNLIMITED), progress)
    if opener is None:
        run.ranking = Ranking(Contenders(position), top)
    else:
        run.plan = Plan(run.engine, position, position.check(opener))
    try:
        with run.engine.running(threads or cores(), time_limit):
            return run.finished(checkpoint, scheduler)
    except (Stopped, KeyboardInterrupt):
        return run.cut_short()


def _check(position: Position, max_guesses: int, *amounts: float | None) -> None:
    if position.lexicon.weighted:
        raise TilewiseError(
            f"The exact search needs equally likely answers, but {position.lexicon.name} has "
            "weights. Use --words classic, --words original, or --answers with a plain list."
        )
    if position.won:
        raise TilewiseError("The game is already won: there is nothing to optimize.")
    if not 1 <= max_guesses <= MAX_CLUES:
        raise TilewiseError(f"--max-guesses must be from 1 to {MAX_CLUES}.")
    if not all(amount is None or amount > 0 for amount in amounts):
        raise TilewiseError("The top, breadth, time limit, cache and threads must be above zero.")


@dataclass
class _Run:
    """First the ranking of the openers, unless one is given; then the plan of the best."""

    position: Position
    engine: Engine
    progress: Progress
    ranking: Ranking | None = None
    plan: Plan | None = None

    def finished(self, checkpoint: FilePath | None, scheduler: str | None) -> Optimum:
        search = None
        if self.ranking and self.engine.left(self.position) > 0:
            search = self._rank(self.ranking, checkpoint, scheduler)
            for leader in self.ranking.leaders()[:1]:
                self.plan = Plan(self.engine, self.position, leader.word)
        progress = silent if self.ranking else self.progress
        tree = self.plan.complete(search, progress) if self.plan else None
        if self.engine.is_exact:
            return self._result(tree, True, tree.total if tree else None)
        return self._result(tree, False, self._unsearched_bound())

    def cut_short(self) -> Optimum:
        if self.plan:
            tree = self.plan.hasty_tree()
        else:
            leaders = self.ranking.leaders() if self.ranking else []
            tree = self._tree_of(leaders[0]) if leaders else None
            tree = tree or hasty_tree(self.position, self.engine.max_guesses)
        known = self.ranking or self.plan
        bound = known.lower_bound() if known and self.engine.is_exact else self._unsearched_bound()
        return self._result(tree, False, min(bound, LOST), stopped=True)

    def _tree_of(self, leader: Opener) -> Tree | None:
        """Its total is known and most of its positions are cached, so its tree comes quickly."""
        engine, plan = self.engine, Plan(self.engine, self.position, leader.word)
        engine.stop_flag[0], engine.budget = 0, engine.work + _LAST_BUDGET
        try:
            return plan.complete()
        except Stopped:
            return plan.hasty_tree()

    def _rank(self, ranking: Ranking, path: FilePath | None, scheduler: str | None) -> Search:
        engine = self.engine
        saver = Checkpoint(path, self.position, engine, ranking) if path else None
        search = Search(engine, self.position, everything=True)

        def tick() -> None:
            self.progress(len(ranking.totals) + len(ranking.bounds), len(ranking.field))
            if saver:
                saver.save_if_due()
            if engine.stop_flag[0]:
                raise Stopped

        with contextlib.ExitStack() as stack:
            if saver:
                stack.callback(saver.save)
            if scheduler:
                submit, width = stack.enter_context(
                    cluster.connected(scheduler, self.position, engine)
                )
            else:
                submit, width = partial(engine.submit, price_all, search), engine.threads
            ranking.settle_by(submit, width, tick)
        return search

    def _unsearched_bound(self) -> int:
        if self.ranking:
            return self.ranking.field.least_bound
        assert self.plan
        return Plan(self.engine, self.position, self.plan.guess).lower_bound()

    def _result(
        self, tree: Tree | None, proven: bool, bound: int | None, stopped: bool = False
    ) -> Optimum:
        leaders = self.ranking.leaders() if self.ranking else []
        ranking = leaders or ([Opener(tree.guess, tree.total)] if tree else [])
        return Optimum(self.position, tree, proven, bound, ranking, stopped, self.engine.nodes)
