"""Driving the search kernel: its memory, its threads, and when it must stop."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import numpy as np

from tilewise import kernels
from tilewise.core.lexicon import MAX_LETTERS, Ids
from tilewise.core.position import Position
from tilewise.core.stopping import stoppable
from tilewise.core.words import Word
from tilewise.kernels.arrays import Ints, Masks
from tilewise.solver.table import Table

Result = TypeVar("Result")

UNLIMITED = 1 << 60

LOST = 1 << 30
"""The cost of a position that can't be won within the limit, as in the kernel."""

_WORTH_A_TEAM = 60
"""Fewer candidates are searched by one thread."""


class Stopped(Exception):  # noqa: N818 (it is no error)
    """The search was told to stop, or spent its budget. It may have found a good guess."""

    def __init__(self, guess: Word | None = None) -> None:
        self.guess = guess


class Engine:
    """The settings and the cache of the searches of one lexicon and rule.

    A `budget` counts work, about 10 ns a unit. With one thread, where it runs out is repeatable.
    """

    def __init__(self, cache_bytes: int, breadth: int = UNLIMITED, budget: int = UNLIMITED) -> None:
        self.breadth, self.budget = breadth, budget
        self.nodes = self.work = 0
        self.memo = kernels.memo.allocate(cache_bytes)
        self.stop_flag = np.zeros(1, np.int64)
        self.pool: ThreadPoolExecutor | None = None
        self.threads = 1
        self._lock = threading.Lock()

    @property
    def is_exact(self) -> bool:
        return self.breadth == UNLIMITED

    def stop(self) -> None:
        self.stop_flag[0] = 1

    def check(self) -> None:
        """Raise `Stopped` if a search would."""
        if self.stop_flag[0] or self.work > self.budget:
            raise Stopped

    def allow(self, work: int) -> None:
        """Let searches go on for this much more work, also after a stop."""
        self.stop_flag[0], self.budget = 0, self.work + work

    def count(self, nodes: int, work: int) -> None:
        with self._lock:
            self.nodes, self.work = self.nodes + nodes, self.work + work

    def submit(self, call: Callable[..., Result], *args: Any) -> Future[Result]:
        assert self.pool, "the engine is not running"
        return self.pool.submit(call, *args)

    @contextmanager
    def running(self, threads: int, seconds: float | None = None) -> Iterator[None]:
        """Search in other threads, which leaves this one free to see Ctrl-C."""
        timer = threading.Timer(min(seconds or 0, threading.TIMEOUT_MAX), self.stop)
        self.pool, self.threads = ThreadPoolExecutor(threads), threads
        try:
            if seconds is not None:
                timer.start()
            yield
        finally:
            timer.cancel()
            self.stop()
            self.pool.shutdown(cancel_futures=True)
            self.pool, self.threads = None, 1


class Search:
    """The searches of one position and of those after it, on one table. Any thread may call it."""

    def __init__(self, engine: Engine, position: Position, everything: bool = False) -> None:
        engine.check()  # a large table takes long, and can't be stopped
        self.engine, self.table = engine, Table(position, everything)
        self.table.rename_groups()
        self._problem = self._new_problem()
        self._scratches: dict[int, kernels.bounds.Scratch] = {}
        self._compile()

    def price(self, guess: Word, ceiling: int = LOST) -> int:
        """The total of a guess in the table's position, or the ceiling if the total reaches it."""
        position = self.table.position
        column = int(self.table.column_of[position.lexicon.spellings.ids[guess]])
        cost, _ = self._prepared(position, kernels.search.allocate_team(1), ceiling, column)(0)
        if cost == kernels.search.STOPPED:
            raise Stopped
        return cost

    def best_guess(self, position: Position) -> Word | None:
        """A guess of the least total, in this or a later position. None if none wins in time."""
        engine = self.engine
        team = kernels.search.allocate_team(
            engine.threads if position.remaining >= _WORTH_A_TEAM else 1
        )
        run = self._prepared(position, team, LOST, kernels.search.ANY)
        results = list((engine.pool.map if engine.pool else map)(run, range(len(team))))
        winner = int(team.argmin())
        guess = None
        if team[winner] >> kernels.scan.COLUMN_BITS < LOST:
            guess = position.lexicon.guesses[self.table.guesses[results[winner][1]]]
        if any(cost == kernels.search.STOPPED for cost, _ in results):
            raise Stopped(guess)
        return guess

    def _prepared(
        self, position: Position, team: Ints, ceiling: int, only: int
    ) -> Callable[[int], tuple[int, int]]:
        """The call that each member of the team makes, which gives its cost and its column."""
        rows, legal = self.table.rows_of(position), self.table.legal_in(position)
        return partial(self._run, rows, legal, team, position.guesses_left, ceiling, only)

    def _run(
        self, rows: Ids, legal: Masks, team: Ints, left: int, ceiling: int, only: int, member: int
    ) -> tuple[int, int]:
        bounds, engine, scratch = kernels.bounds, self.engine, self._scratch()
        scratch.rows[0, : len(rows)], scratch.legal[0], scratch.counters[:] = rows, legal, 0
        scratch.counters[[bounds.BUDGET, bounds.MEMBER]] = engine.budget - engine.work, member
        with stoppable(engine.stop):
            cost = kernels.search.search(
                self._problem, scratch, team, 0, 0, len(rows), left, ceiling, only
            )
        engine.count(*scratch.counters[[bounds.NODES, bounds.WORK]].tolist())
        return cost, int(scratch.counters[bounds.CHOICE])

    def _compile(self) -> None:
        """Run an empty search, so that any compiling is done in this thread, which sees Ctrl-C."""
        search = kernels.search
        search.search(
            self._problem, self._scratch(), search.allocate_team(1), 0, 0, 0, 0, 0, search.ANY
        )

    def _new_problem(self) -> "kernels.bounds.Problem":
        table, engine = self.table, self.engine
        position, ids = table.position, table.position.candidate_ids
        # A narrow search depends on its breadth and its table, so it shares no keys with another.
        seed = 0 if engine.is_exact else [engine.breadth, len(position.clues), *ids.tolist()]
        salts = (1 + 2 * position.lexicon.length) * MAX_LETTERS
        keys = _random_keys(seed, salts + int(ids[-1]) + 1)
        return kernels.bounds.Problem(
            table=table.cells,
            own=table.column_of[ids],
            keys=keys[salts + ids],
            letters=table.letters,
            counts=table.counts,
            salts=keys[:salts].reshape(-1, MAX_LETTERS, 2),
            memo=engine.memo,
            stop=engine.stop_flag,
            rule=table.rule,
            breadth=engine.breadth,
        )

    def _scratch(self) -> "kernels.bounds.Scratch":
        """The calling thread's own."""
        table, thread = self.table, threading.get_ident()
        if thread not in self._scratches:
            self._scratches[thread] = kernels.bounds.Scratch.allocate(
                table.cells, table.patterns, table.blocks, table.position.guesses_left
            )
        return self._scratches[thread]


def _random_keys(seed: int | list[int], count: int) -> Ints:
    """128 bits each. For one seed, a longer list begins with the shorter."""
    return np.random.PCG64(seed).random_raw((count, 2)).view(np.int64)
