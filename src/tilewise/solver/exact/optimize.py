"""`optimize`: the best play from a position, and how sure that is."""

import logging
from collections.abc import Iterator, Sequence

from tilewise.core.errors import TilewiseError
from tilewise.core.openings import opening_words
from tilewise.core.position import MAX_CLUES, Position
from tilewise.core.progress import Progress, silent
from tilewise.core.text import quoted
from tilewise.core.tree import Tree
from tilewise.core.words import TURNS
from tilewise.kernels.arrays import Ints
from tilewise.solver.cores import cores
from tilewise.solver.exact.engine import LOST, UNLIMITED, Engine, Stopped
from tilewise.solver.exact.optimum import Objective, Optimum, mean_of
from tilewise.solver.exact.planning import fallback_seconds
from tilewise.solver.exact.ranking import Opener
from tilewise.solver.exact.runs import Found, Run, Task
from tilewise.solver.exact.weights import WHOLE, rounds, whole_weights
from tilewise.storage.files import FilePath

CACHE_MB = 256

_CACHE_BYTES_PER_WORD = 2**16
"""A small position needs no large cache, and memory takes time to map."""

_ANY_TREE_BREADTH = 1


def optimize(
    position: Position,
    opener: str | Sequence[str] | None = None,
    *,
    objective: str = "mean",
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
    """The tree with the least expected guesses, among those that win within `max_guesses`.

    The limit counts the position's clues. With the objective "worst", any such tree will do.
    `opener` fixes the next guess, or several as in "parse,clint". Without it every legal guess is
    tried, and the `top` best are ranked. `breadth` tries only so many guesses in each later
    position, which is faster but proves no optimum. In about `time_limit` seconds, or on Ctrl-C once
    anything has been searched, the result so far returns.
    """
    _check(position, max_guesses, top, breadth, time_limit, cache_mb, threads)
    position, any_tree = position.with_limit(max_guesses), _objective(objective) is Objective.WORST
    opening = () if opener is None else opening_words(position, opener)
    task = Task(position, opening, top, any_tree, checkpoint, scheduler, progress)
    _check_together(task)
    words = position.remaining
    cache = int(min(cache_mb * 2**20, words * max(_CACHE_BYTES_PER_WORD, 32 * words)))
    engine = Engine(cache, breadth or (_ANY_TREE_BREADTH if any_tree else UNLIMITED))
    # The search ends early enough for a tree to be finished in time.
    seconds = time_limit and max(time_limit - fallback_seconds(position), time_limit / 4)
    best = _Best(task, engine)
    try:
        with engine.running(threads or cores(), seconds):
            for engine.weights, left_out in _rounds(task, engine):
                best.search(left_out)
        return best.optimum(stopped=False)
    except Stopped:
        return best.cut_short()
    except KeyboardInterrupt:
        if not best.has_searched:  # nothing is lost, and a tree might wait for the compiler
            raise
        logging.getLogger("tilewise").warning("Finishing the best tree so far. Ctrl-C again quits.")
        return best.cut_short()


def _objective(name: str) -> Objective:
    if (lower := str(name).strip().lower()) not in tuple(Objective):
        raise TilewiseError(f"The objective is mean or worst, not {quoted(str(name))}.")
    return Objective(lower)


def _check(position: Position, max_guesses: int, *amounts: float | None) -> None:
    if position.won:
        raise TilewiseError("The game is already won: there is nothing to optimize.")
    if not 1 <= max_guesses <= MAX_CLUES:
        raise TilewiseError(f"The limit of guesses must be from 1 to {MAX_CLUES}.")
    if not all(amount is None or amount > 0 for amount in amounts):
        raise TilewiseError("The top, breadth, time limit, cache and threads must be above zero.")


def _check_together(task: Task) -> None:
    position, opening, top, any_tree, checkpoint, scheduler, _ = task
    if opening and (top > 1 or scheduler):
        raise TilewiseError(
            "A ranking and a scheduler go over all openers.",
            tip="Leave out --opener, or --top and --scheduler.",
        )
    if len(opening) > 1 and checkpoint:
        raise TilewiseError(
            "A checkpoint holds single openers.", tip="Give one opener, or leave out --checkpoint."
        )
    if any_tree and (top > 1 or scheduler):
        raise TilewiseError(
            "The objective worst ends with the first opener that wins, so it takes no ranking "
            "and no scheduler.",
            tip="Leave out --top and --scheduler.",
        )
    if position.lexicon.weighted and (checkpoint or scheduler):
        raise TilewiseError(
            f"A checkpoint and a scheduler need equally likely answers, but {position.lexicon.name} "
            "has weights.",
            tip="Leave them out, and give --time-limit for a certified gap.",
        )


def _rounds(task: Task, engine: Engine) -> Iterator[tuple[Ints | None, int]]:
    """The weights of each search, and the least cost of the words that they leave out."""
    if not task.position.lexicon.weighted:
        yield None, 0
    elif engine.is_exact:
        yield from rounds(task.position)
    else:
        yield whole_weights(task.position), 0


class _Best:
    """The best tree and the best lower bound of the searches so far."""

    def __init__(self, task: Task, engine: Engine) -> None:
        self._task, self._engine = task, engine
        self._run: Run | None = None
        self._tree: Tree | None = None
        self._leaders: list[Opener] = []
        self._bound = self._left_out = 0

    @property
    def has_searched(self) -> bool:
        return bool(self._run and self._run.has_searched)

    def search(self, left_out: int) -> None:
        """One search at the engine's weights. Raises `Stopped`."""
        if self._bound < LOST:
            self._run, self._left_out = Run(self._task, self._engine), left_out
            self._take(self._run.finished(self._tree), is_last=not left_out)

    def cut_short(self) -> Optimum:
        assert self._run
        self._take(self._run.cut_short(self._tree), is_last=False)
        return self.optimum(stopped=True)

    def _take(self, found: Found, is_last: bool) -> None:
        position = self._task.position
        self._bound = max(self._bound, found.lower_bound + self._left_out)
        if found.tree and (
            is_last
            or not self._tree
            or mean_of(found.tree, position) < mean_of(self._tree, position)
        ):
            self._tree, self._leaders = found.tree, [] if self._left_out else found.leaders

    def optimum(self, stopped: bool) -> Optimum:
        position, tree, any_tree = self._task.position, self._tree, self._task.any_tree
        is_lost, is_weighted = self._bound >= LOST, position.lexicon.weighted
        is_best = bool(tree and (any_tree or (self._engine.is_exact and not stopped)))
        whole = WHOLE if is_weighted else position.remaining
        least = None if is_lost else self._bound / whole
        if tree and least and not any_tree and is_best:
            least = mean_of(tree, position)  # the same, but for the rounding of weights
        return Optimum(
            position,
            tree,
            proven=is_lost or is_best,
            lower_bound=None if is_lost or is_weighted else self._bound,
            ranking=self._ranking(),
            stopped=stopped,
            nodes=self._engine.nodes,
            lower_bound_mean=least,
            objective=Objective.WORST if any_tree else Objective.MEAN,
        )

    def _ranking(self) -> list[Opener]:
        position, tree = self._task.position, self._tree
        if not position.lexicon.weighted:
            return self._leaders
        means = [(word, cost / WHOLE) for word, cost in self._leaders]
        if tree and not means:
            means = [(tree.guess, mean_of(tree, position))]
        return [Opener(word, mean * position.remaining) for word, mean in means]
