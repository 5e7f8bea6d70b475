"""Building whole trees from searches, and finishing them quickly after a stop."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from tilewise.core.position import Position
from tilewise.core.progress import Progress, silent
from tilewise.core.stopping import Abandoned
from tilewise.core.tree import Tree
from tilewise.core.words import GREEN, Pattern, Word
from tilewise.solver.cores import threaded
from tilewise.solver.exact.engine import Engine, Stopped
from tilewise.solver.exact.ranking import Contenders
from tilewise.solver.exact.search import NARROW_BREADTH, Search
from tilewise.solver.families import huge_family

_CACHE_BYTES_PER_WORD = 2**12
_SECONDS_PER_TABLE_WORK = 150e-9

_FEW = 8
"""Up to this many words are first tried as guesses in Python, which mostly spares a search."""


class _Fork(NamedTuple):
    """A fixed guess, and what follows each of its patterns: a free position, or another such."""

    position: Position
    guess: Word
    wins: bool
    after: "dict[Pattern, _Fork | Position]"

    def walk(self) -> "Iterator[_Fork | Position]":
        yield self
        for rest in self.after.values():
            yield from rest.walk() if isinstance(rest, _Fork) else [rest]

    def tree(self, done: Mapping[Position, Tree]) -> Tree:
        branches = {
            pattern: rest.tree(done) if isinstance(rest, _Fork) else done[rest]
            for pattern, rest in self.after.items()
        }
        return Tree(self.guess, self.wins, branches)


def _fork(position: Position, opening: Sequence[Word]) -> _Fork:
    """The forks of an opening. It ends early in a branch where the rule forbids its next word."""
    guess, *later = opening
    outcomes = position.outcomes(guess)
    wins = outcomes.pop(GREEN * position.lexicon.length, None) is not None
    after: dict[Pattern, _Fork | Position] = {
        pattern: _fork(rest, later) if later and rest.allows(later[0]) else rest
        for pattern, rest in outcomes.items()
    }
    return _Fork(position, guess, wins, after)


class TreePlan:
    """The tree of an opening, built a branch at a time, so that a stop loses little."""

    def __init__(self, engine: Engine, position: Position, *opening: Word) -> None:
        self.engine, self.position, self.opening = engine, position, opening
        self._root = _fork(position, opening)
        self._forks = [each for each in self._root.walk() if isinstance(each, _Fork)]
        free = (each for each in self._root.walk() if isinstance(each, Position))
        # Small branches go first: they are quick, and the likeliest to be lost.
        self._open = sorted(free, key=lambda rest: rest.remaining)
        self._done: dict[Position, Tree] = {}
        self._best_so_far: dict[Position, Word | None] = {}
        self.is_lost = any(fork.position.guesses_left < 1 for fork in self._forks)

    def complete(self, search: Search | None = None, progress: Progress = silent) -> Tree | None:
        """The best tree, or None if some branch is lost. Raises `Stopped`.

        Small branches keep Python busy and large ones the kernels, so the two kinds overlap.
        """
        engine, branch = self.engine, partial(self._branch, search=search)
        is_shared = engine.is_exact and engine.threads > 1 and not self.is_lost
        large = [
            rest for rest in self._open if is_shared and rest.remaining >= engine.thresholds.team
        ]
        with threaded(2 if large else 1) as run:
            try:
                small = self._open[: len(self._open) - len(large)]
                self._fill(chain(map(branch, small), run(branch, large)), progress)
            except (KeyboardInterrupt, Abandoned):
                engine.stop()  # or leaving the block would wait for the other threads
                raise
        return None if self.is_lost else self._root.tree(self._done)

    def _fill(self, trees: Iterator[Tree | None], progress: Progress) -> None:
        """Take a tree for each open branch in turn, until one is lost."""
        done = self.position.remaining - sum(rest.remaining for rest in self._open)
        while self._open and not self.is_lost:
            position = self._open[0]
            if tree := next(trees):
                self._done[self._open.pop(0)] = tree
            self.is_lost = tree is None
            done += position.remaining
            progress(done, self.position.remaining)

    def check_families(self) -> None:
        """Set `is_lost` if a branch's huge family alone is lost, which is seen much sooner."""
        for position in () if self.is_lost else self._open:
            family = huge_family(position, self.engine.thresholds.huge_family)
            if family and not Search(self.engine, family).winning_guess(family):
                self.is_lost = True
                return

    def lower_bound(self) -> int:
        """The opening's cost is at least this, provided that the engine is exact."""
        engine = self.engine
        fixed = sum(engine.weight_of(fork.position) for fork in self._forks)
        done = sum(engine.cost_of(tree, position) for position, tree in self._done.items())
        unknown = sum(Contenders(rest, engine.weights).least_bound for rest in self._open)
        return fixed + done + unknown

    def complete_narrowly(self, narrow: Engine) -> Tree | None:
        """The tree with its open branches filled in by a narrow search. Raises `Stopped`."""
        done = dict(self._done)
        for position in () if self.is_lost else reversed(self._open):
            first = self._best_so_far.get(position)
            narrow.count(0, _table_work(position))
            plan = TreePlan(narrow, position, first) if first else None
            if not (tree := plan.complete() if plan else best_tree(narrow, position)):
                self.is_lost = True
                break
            done[position] = tree
        return None if self.is_lost else self._root.tree(done)

    def _branch(self, position: Position, search: Search | None) -> Tree | None:
        try:
            return best_tree(self.engine, position, search, self._best_so_far.__setitem__)
        except Stopped as stop:
            self._best_so_far.setdefault(position, stop.guess)
            raise Stopped from None


def best_tree(
    engine: Engine,
    position: Position,
    search: Search | None = None,
    chosen: Callable[[Position, Word | None], None] = lambda *_: None,
) -> Tree | None:
    """The position's best tree, or None if it is lost. Raises `Stopped`.

    `chosen` is called with the first guess before the branches are built, so a stop can't lose it.
    """
    if position.guesses_left < min(position.remaining, 2):
        return None
    if position.remaining <= _FEW and (tree := _perfect_tree(position)):
        return tree
    # A narrow search keeps to its table, on which its earlier results depend.
    if search is None or (engine.is_exact and position.remaining >= engine.thresholds.own_table):
        search = Search(engine, position)
    chosen(position, guess := search.best_guess(position))
    return TreePlan(engine, position, guess).complete(search) if guess else None


def fallback_tree(
    engine: Engine, position: Position, plans: Callable[[Engine], Iterable[TreePlan]]
) -> Tree | None:
    """After a stop: the tree of the first plan that can be finished within one budget.

    The searches are *narrow*: they try only a few guesses in each position. `plans` is given their
    engine.
    """
    effort = engine.effort
    budget = effort.finish_narrowly + effort.finish_tables * _table_work(position)
    narrow = Engine(position.remaining * _CACHE_BYTES_PER_WORD, NARROW_BREADTH, budget, effort)
    narrow.weights = engine.weights
    with contextlib.suppress(Stopped), narrow.running(1):
        for plan in plans(narrow):
            if tree := plan.complete_narrowly(narrow):
                return tree
    return None


def fallback_seconds(position: Position) -> float:
    """About how long `fallback_tree` takes."""
    return _table_work(position) * _SECONDS_PER_TABLE_WORK


def _table_work(position: Position) -> int:
    """About the work of building the position's table, in the units of a budget."""
    return position.remaining * len(position.lexicon.guesses) // 8


def _perfect_tree(position: Position) -> Tree | None:
    """If a likeliest word tells all the others apart: its tree, which no other tree can beat."""
    lexicon, ids = position.lexicon, position.candidate_ids
    words, weights = lexicon.words_at(ids), lexicon.weights[ids].tolist()
    heaviest = max(weights)
    for guess, weight in zip(words, weights, strict=True):
        if weight == heaviest:
            others = {lexicon.pattern(guess, word): word for word in words if word != guess}
            if len(others) == len(words) - 1:
                return Tree(guess, True, {key: Tree(word, True) for key, word in others.items()})
    return None
