"""From searches to whole trees."""

from tilewise.core.position import Position
from tilewise.core.progress import Progress, silent
from tilewise.core.tree import Tree
from tilewise.core.words import GREEN, Pattern, Word, pattern_of
from tilewise.solver.exact.engine import Engine, Search, Stopped
from tilewise.solver.exact.ranking import Contenders

_WORTH_A_TABLE = 100
"""From this many candidates, a position is searched faster on a table of its own."""

_HASTY_BREADTHS = (2, 8, 32)
_HASTY_BUDGET = 100_000_000
_HASTY_CACHE = 2**22


class Plan:
    """The tree of one guess, built a branch at a time, so that a stop loses little."""

    def __init__(self, engine: Engine, position: Position, guess: Word) -> None:
        self.engine, self.position, self.guess = engine, position, guess
        outcomes = position.outcomes(guess).items()
        # Small branches go first: they are quick, and the likeliest to be lost.
        self._open = dict(sorted(outcomes, key=lambda item: item[1].remaining))
        self._wins = self._open.pop(GREEN * len(guess), None) is not None
        self._done: dict[Pattern, Tree] = {}
        self._leads: dict[Pattern, Word | None] = {}
        self.is_lost = engine.left(position) < 1

    def complete(self, search: Search | None = None, progress: Progress = silent) -> Tree | None:
        """The best tree, or None if some branch is lost. Raises `Stopped`."""
        done = self.position.remaining - sum(rest.remaining for rest in self._open.values())
        for pattern, position in list(self._open.items()):
            if self.is_lost:
                break
            if tree := self._branch(pattern, position, search):
                self._done[pattern] = tree
                del self._open[pattern]
            self.is_lost = tree is None
            done += position.remaining
            progress(done, self.position.remaining)
        return (
            None if self.is_lost else Tree(self.guess, self._wins, dict(sorted(self._done.items())))
        )

    def lower_bound(self) -> int:
        """For the guess's total, if the engine is exact."""
        done = sum(tree.total for tree in self._done.values())
        unknown = sum(Contenders(position).least_bound for position in self._open.values())
        return self.position.remaining + done + unknown

    def hasty_tree(self) -> Tree | None:
        """The finished branches, and the others by a brief, narrow search."""
        branches = dict(self._done)
        for pattern, position in self._open.items():
            tree = hasty_tree(position, self.engine.max_guesses, self._leads.get(pattern))
            if tree is None:
                return None
            branches[pattern] = tree
        return Tree(self.guess, self._wins, dict(sorted(branches.items())))

    def _branch(self, pattern: Pattern, position: Position, search: Search | None) -> Tree | None:
        if position.remaining <= 2:
            return _tiny_tree(position, self.engine.left(position))
        # A narrow search keeps to its table, on which its earlier results depend.
        if search is None or (self.engine.is_exact and position.remaining >= _WORTH_A_TABLE):
            search = Search(self.engine, position)
        try:
            guess = self._leads[pattern] = search.best_guess(position)
        except Stopped as stop:
            self._leads[pattern] = stop.guess
            raise
        return Plan(self.engine, position, guess).complete(search) if guess else None


def hasty_tree(position: Position, max_guesses: int, guess: Word | None = None) -> Tree | None:
    """A good tree in little time, if one turns up. The search widens only while it finds none."""
    if position.remaining <= 2 and not guess:
        return _tiny_tree(position, max_guesses - len(position.clues))
    for breadth in _HASTY_BREADTHS:
        engine = Engine(max_guesses, _HASTY_CACHE, breadth, _HASTY_BUDGET)
        search = Search(engine, position)
        try:
            first = guess or search.best_guess(position)
        except Stopped as stop:
            if not (first := stop.guess):
                break
        try:
            engine.budget = engine.work + _HASTY_BUDGET
            if first and (tree := Plan(engine, position, first).complete(search)):
                return tree
        except Stopped:
            break
    return None


def _tiny_tree(position: Position, left: int) -> Tree | None:
    """One or two words: guess them in turn."""
    if left < position.remaining:
        return None
    guess, *others = position.lexicon.words_at(position.candidate_ids)
    return Tree(guess, True, {pattern_of(guess, other): Tree(other, True) for other in others})
