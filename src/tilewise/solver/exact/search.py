"""Calling the search kernels on one table."""

import copy
import threading
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from tilewise import kernels
from tilewise.core.lexicon import MAX_LETTERS, Flags, Ids
from tilewise.core.position import Position
from tilewise.core.stopping import stoppable
from tilewise.core.words import Word
from tilewise.kernels.arrays import Ints, Masks, ints
from tilewise.kernels.problem import (
    ANY,
    BOUND,
    BUDGET,
    CHOICE,
    CORE_SIZE,
    CORE_START,
    GRADE,
    LOST,
    MEMBER,
    NODES,
    SIZE,
    START,
    STOPPED,
    UNLIMITED,
    WINNER,
    WORK,
    Problem,
    Scratch,
)
from tilewise.kernels.sieve import Meshes, Tests, sift
from tilewise.solver.exact.engine import Engine, Result, Stopped
from tilewise.solver.families import huge_family
from tilewise.solver.noise import noise
from tilewise.solver.table import Table

NARROW_BREADTH = 2
"""The breadth of the narrow search that stands in for an exact one that has run out."""

SEED_BREADTH = 3
"""The breadth of the narrow search whose result gives an exact search its ceiling."""

_kept_noise = lru_cache(4)(noise)


class BoundedGroup(NamedTuple):
    """Words that a guess leaves together, and a lower bound on their cost."""

    ids: Ids
    bound: int
    is_exact: bool


class Search:
    """The searches of one position and of those after it, on one table. Any thread may call it.

    Its searches raise `Stopped` when the engine stops.
    """

    def __init__(self, engine: Engine, position: Position, everything: bool = False) -> None:
        engine.check()  # a large table takes long, and can't be stopped
        is_long = bool(huge_family(position, engine.thresholds.huge_family))
        self.engine, self.table = engine, Table(position, engine.thresholds, everything, is_long)
        self.table.rename_groups()
        self._problems: dict[tuple[int, int], Problem] = {}
        self._scratches: dict[int, Scratch] = {}
        self._root = self._start(position)

    def on(self, engine: Engine) -> "Search":
        """The same table, searched by another engine with the same weights."""
        other = copy.copy(self)
        other.engine, other._problems = engine, {}
        return other

    def compile(self) -> None:
        """Run an empty search, so that any compiling is done in this thread, which sees Ctrl-C."""
        if not self.engine.is_compiled:
            team = kernels.search.allocate_team(1)
            kernels.search.search(self._problem(), self._scratch(), team, 0, 0, 0, 0, 0, 0)
            self.engine.is_compiled = True

    def price(
        self,
        guess: Word,
        ceiling: int = LOST,
        breadth: int | None = None,
        position: Position | None = None,
    ) -> int:
        """A guess's cost, or the ceiling if that is less. The position defaults to the table's."""
        position = position or self.table.position
        return self._alone(self._problem(breadth), position, ceiling, self.table.column(guess))

    def cost(
        self,
        position: Position,
        ceiling: int = LOST,
        budget: int = UNLIMITED,
        floors: Ints | None = None,
    ) -> int:
        """As `price`, for the best guess of this or a later position, and within a budget.

        `floors` are lower bounds on the guesses' costs, by id. They gain what the search learns.
        """
        return self._alone(self._problem(), position, ceiling, ANY, budget, floors)

    def sift(
        self,
        tests: Tests,
        meshes: Meshes,
        guesses: Ints,
        floors: Ints,
        needed: int,
        wanted: int,
        budget: int,
    ) -> None:
        """`kernels.sieve.sift` on this table."""
        scratch, codes = self._loaded(self.table.position, budget), tests.outcomes[:1].copy()
        given = tests, meshes, codes, guesses, floors, needed, wanted
        self._call(sift, self._problem(), scratch, *given)
        if scratch.counters[WORK] > scratch.counters[BUDGET] or self.engine.stop_flag[0]:
            raise Stopped

    def best_guess(self, position: Position, ceiling: int = LOST) -> Word | None:
        """A guess of the least cost, in this or a later position. None if none wins in time.

        A narrow search may miss the best, but still finds a way to win if there is one. Some
        guess must be known to cost less than a given `ceiling`.
        """
        engine = self.engine
        if not engine.weight_of(position):
            return self.winning_guess(position)
        self.compile()
        is_large, seed = position.remaining >= engine.thresholds.team, None
        if is_large and engine.is_exact and ceiling == LOST:
            # A close ceiling spares the exact search most of its work.
            for tries in engine.thresholds.tries[:2]:
                cost, seed = self._by_team(self._problem(SEED_BREADTH, tries), position, LOST)
                if seed:
                    break
            if not (seed := seed or self.winning_guess(position)):
                return None
            ceiling = min(LOST, cost + 1)
        try:
            guess = self._by_team(self._problem(), position, ceiling)[1]
        except Stopped as stop:
            raise Stopped(stop.guess or seed) from None
        return guess if guess or engine.is_exact else self.winning_guess(position)

    def winning_guess(self, position: Position, tries: tuple[int, ...] = ()) -> Word | None:
        """Any guess after which every word can be found in time, in this or a later position.

        `tries` are as in `Thresholds`, and by default the engine's.
        """
        for each in tries or self.engine.thresholds.tries:
            lost, column, _ = self.engine.call(self._loses, position, ANY, each)
            if not lost:
                return self.table.word(column)
        return None

    def wins(self, guess: Word, tries: int = UNLIMITED) -> bool:
        """Whether every word of the table's position can be found in time after this guess."""
        return not self._loses(self.table.position, self.table.column(guess), tries)[0]

    def failing_like(self, guess: Word) -> Flags | None:
        """None if the guess wins. Otherwise, by id, the guesses that fail for the same reason."""
        table, position = self.table, self.table.position
        lost, column, core = self._loses(position, table.column(guess), UNLIMITED)
        if not lost:
            return None
        if table.rule == kernels.rules.NORMAL and position.guesses_left > 2:
            return table.keeping_together(position.candidate_ids[core])
        return np.isin(np.arange(len(position.lexicon.guesses)), table.guesses[column])

    def is_lost(self, position: Position) -> bool:
        """Whether no guess wins every game in time, in this or a later position."""
        return self._loses(position, ANY, UNLIMITED)[0]

    def groups(self, guess: Word, ceiling: int) -> tuple[int, list[BoundedGroup]]:
        """A lower bound on a guess's cost, short of a search, and its groups of three or more."""
        position, problem = self.table.position, self._problem()
        scratch = self._loaded(position)
        rows, left = scratch.rows[0, : position.remaining], position.guesses_left
        given = 0, rows, self.table.column(guess), left, problem.most_merit, ceiling
        count, total = self._call(kernels.bounds.bound_guess, problem, scratch, *given)
        ids = position.candidate_ids[scratch.rows[1, : position.remaining]]
        listed = scratch.groups[0, :count][:, [START, SIZE, BOUND, GRADE]]
        return total, [
            BoundedGroup(ids[start : start + size], bound, grade == kernels.memo.EXACT)
            for start, size, bound, grade in listed.tolist()
        ]

    def _problem(self, breadth: int | None = None, tries: int | None = None) -> Problem:
        """The kernels' shared arguments, by default for the engine's own breadth."""
        breadth = breadth or self.engine.breadth
        width = (
            breadth,
            tries or (UNLIMITED if breadth == UNLIMITED else self.engine.thresholds.tries[0]),
        )
        if width not in self._problems:
            self._problems[width] = _new_problem(self.engine, self.table, *width)
        return self._problems[width]

    def _scratch(self) -> Scratch:
        """The calling thread's own scratch memory."""
        table, thread = self.table, threading.get_ident()
        if thread not in self._scratches:
            self._scratches[thread] = Scratch.allocate(
                self._problem(), table.patterns, table.position.guesses_left
            )
        return self._scratches[thread]

    def _alone(
        self,
        problem: Problem,
        position: Position,
        ceiling: int,
        only: int,
        budget: int = UNLIMITED,
        floors: Ints | None = None,
    ) -> int:
        team = kernels.search.allocate_team(1)
        cost, _ = self._run(problem, position, team, ceiling, only, 0, budget, floors)
        if cost == STOPPED:
            raise Stopped
        return cost

    def _by_team(
        self, problem: Problem, position: Position, ceiling: int
    ) -> tuple[int, Word | None]:
        """The least cost under the ceiling and its guess, or else `LOST` and None."""
        engine, pool = self.engine, self.engine.pool
        is_small = position.remaining < engine.thresholds.team
        team = kernels.search.allocate_team(1 if is_small else engine.threads)
        run = partial(self._run, problem, position, team, ceiling, ANY)
        results = [run(0, engine.thresholds.brief)] if pool and is_small else []
        if not results or results[0][0] == STOPPED:
            team[:] = kernels.search.allocate_team(len(team))
            results = list((pool.map if pool else map)(run, range(len(team))))
        winner = int(team.argmin())
        cost = int(team[winner] >> kernels.scan.COLUMN_BITS)
        guess = self.table.word(results[winner][1]) if cost < LOST else None
        if any(cost == STOPPED for cost, _ in results):
            raise Stopped(guess)
        return cost, guess

    def _run(
        self,
        problem: Problem,
        position: Position,
        team: Ints,
        ceiling: int,
        only: int,
        member: int,
        budget: int = UNLIMITED,
        floors: Ints | None = None,
    ) -> tuple[int, int]:
        """Search as one member of a team of threads. Returns its best cost and that column."""
        scratch = self._loaded(position, budget)
        scratch.counters[MEMBER], guesses = member, self.table.guesses
        scratch.floors[: len(guesses)] = 0 if floors is None else floors[guesses]
        given = team, 0, 0, position.remaining, position.guesses_left, ceiling, only
        cost = self._call(kernels.search.search, problem, scratch, *given)
        if floors is not None:
            floors[guesses] = scratch.floors[: len(guesses)]
        return cost, int(scratch.counters[CHOICE])

    def _loses(self, position: Position, only: int, tries: int) -> tuple[bool, int, Ids]:
        """Whether the position is lost, the last column tried, and the rows of its core."""
        problem, scratch = self._problem(UNLIMITED, tries), self._loaded(position)
        given = 0, 0, position.remaining, position.guesses_left, only
        lost = self._call(kernels.winning.win, problem, scratch, *given)
        if lost == STOPPED:
            raise Stopped
        column, start, size = scratch.counters[[WINNER, CORE_START, CORE_SIZE]]
        return bool(lost), int(column), scratch.rows[1, start : start + size].astype(np.intp)

    def _loaded(self, position: Position, budget: int = UNLIMITED) -> Scratch:
        """The thread's scratch, with the position at its level 0."""
        scratch, engine = self._scratch(), self.engine
        rows, legal = self._root if position is self.table.position else self._start(position)
        scratch.rows[0, : len(rows)], scratch.legal[0] = rows, legal
        scratch.counters[:] = 0
        scratch.counters[BUDGET] = min(budget, engine.budget - engine.work)
        return scratch

    def _start(self, position: Position) -> tuple[Ids, Masks]:
        """The position's rows from the heaviest down, and its legal guesses."""
        order = np.argsort(-self.engine.weights_of(position), kind="stable")
        return self.table.rows_of(position)[order], self.table.legal_in(position)

    def _call(
        self, kernel: Callable[..., Result], problem: Problem, scratch: Scratch, *rest: object
    ) -> Result:
        """Run a kernel so that it can be stopped, and count its work."""
        with stoppable(self.engine.stop):
            result = kernel(problem, scratch, *rest)
        self.engine.count(int(scratch.counters[NODES]), int(scratch.counters[WORK]))
        return result


def _new_problem(engine: Engine, table: Table, breadth: int, tries: int) -> Problem:
    position, ids = table.position, table.position.candidate_ids
    weights, most_groups = engine.weights_of(position), table.most_groups
    salts = (1 + 2 * position.lexicon.length) * MAX_LETTERS
    keys = _kept_noise(engine.thresholds.keys, salts + 2 * len(position.lexicon.guesses), 2)
    if not breadth == tries == UNLIMITED:
        # A narrow search depends on its width and its table, so it shares no keys with another.
        keys = keys * (noise([breadth, tries, len(position.clues), *ids.tolist()], 1, 2) | 1)
    places = salts + 2 * ids + (weights == 0)  # a word that counts for nothing has another key
    return Problem(
        table=table.cells,
        own=table.column_of[ids],
        weights=weights,
        families=table.families,
        letter_sets=np.bitwise_or.reduce(
            1 << ints(position.lexicon.spellings.letters[:, ids] % 63)
        ),
        most_groups=most_groups,
        keys=keys[places],
        letters=table.letters,
        counts=table.counts,
        salts=keys[:salts].reshape(-1, MAX_LETTERS, 2),
        memo=engine.memo,
        stop=engine.stop_flag,
        rule=table.rule,
        is_weighted=int(engine.weights is not None),
        most_merit=LOST if engine.weights is not None else int(most_groups.max()) + 1,
        breadth=breadth,
        tries=tries,
    )
