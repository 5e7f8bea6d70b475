"""`optimize`: the best play from a position, and how sure that is."""

import logging
from collections.abc import Sequence

from tilewise.core.errors import TilewiseError
from tilewise.core.openings import opening_words
from tilewise.core.position import MAX_CLUES, Position
from tilewise.core.progress import Progress, silent
from tilewise.core.text import quoted
from tilewise.core.words import TURNS
from tilewise.kernels.problem import UNLIMITED
from tilewise.solver.cores import cores
from tilewise.solver.effort import Effort, GivenEffort
from tilewise.solver.exact.engine import Engine, Stopped
from tilewise.solver.exact.optimum import Objective, Optimum
from tilewise.solver.exact.planning import fallback_seconds
from tilewise.solver.exact.rounds import Rounds
from tilewise.solver.exact.task import Task
from tilewise.storage.files import FilePath

CACHE_MB = 256

WEIGHTED_SECONDS = 60
"""The default time limit on weights, where a small gap comes long before a proof."""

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
    effort: GivenEffort = None,
) -> Optimum:
    """The tree with the least expected guesses, among those that win within `max_guesses`.

    The limit counts the position's clues. With the objective "worst", any such tree will do.
    `opener` fixes the next guess, or several as in "parse,clint". Without it every legal guess is
    tried, and the `top` best are ranked. `breadth` tries only so many guesses in each later
    position, which is faster but proves no optimum. In about `time_limit` seconds, or on Ctrl-C
    once anything has been searched, the result so far returns. On weights the default is a minute.
    `effort` scales only the work of finishing a tree after such a stop.
    """
    _check(position, max_guesses, top, breadth, time_limit, cache_mb, threads)
    position, any_tree = position.with_limit(max_guesses), _objective(objective) is Objective.WORST
    opening = () if opener is None else opening_words(position, opener)
    task = Task(position, opening, top, any_tree, checkpoint, scheduler, progress)
    task.check()
    cache = int(min(cache_mb * 2**20, _useful_cache(task)))
    engine = Engine(
        cache, breadth or (_ANY_TREE_BREADTH if any_tree else UNLIMITED), effort=Effort.of(effort)
    )
    if position.lexicon.weighted and time_limit is None:
        time_limit = WEIGHTED_SECONDS
    # The search ends early enough for a tree to be finished in time.
    seconds = time_limit and max(time_limit - fallback_seconds(position), time_limit / 4)
    rounds = Rounds(task, engine)
    try:
        with engine.running(threads or cores(), seconds):
            rounds.search()
        return rounds.optimum(stopped=False)
    except Stopped:
        return rounds.cut_short()
    except KeyboardInterrupt:
        if not rounds.has_searched:  # nothing is lost, and a tree might wait for the compiler
            raise
        logging.getLogger("tilewise").warning("Finishing the best tree so far. Ctrl-C again quits.")
        return rounds.cut_short()


def _useful_cache(task: Task) -> int:
    """Bytes enough for the largest search of the task. More would only take time to map."""
    position, opening, *_ = task
    parts = position.outcomes(opening[0]).values() if opening else [position]
    words = max(part.remaining for part in parts)
    return words * max(2**16, 2**8 * words)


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
