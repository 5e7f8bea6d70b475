"""Choosing one guess for several boards."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from tilewise.core.boards import Boards
from tilewise.core.errors import TilewiseError
from tilewise.core.lexicon import Lexicon
from tilewise.core.position import Position, Strategy
from tilewise.core.words import Word
from tilewise.solver.advice import Suggestion, rank
from tilewise.solver.best import best
from tilewise.solver.greedy import Greedy, ranked
from tilewise.solver.splits import Splits, measure
from tilewise.solver.strategies import DEFAULT, guesses_of, resolve


def guesses_for(boards: Boards, strategy: str | Strategy = DEFAULT) -> Iterator[Word]:
    """From the best down. A board's known answer comes first, since it has to be played anyway.

    Greedy strategies sum their figure over the unsolved boards. `best` sums bits and chances to
    win. Any other strategy, and any at all for the last board, plays the board with fewest words.
    """
    chooser, unsolved = resolve(strategy), boards.unsolved
    if not unsolved:
        return iter(())
    if len(unsolved) == 1 or not (chooser is best or isinstance(chooser, Greedy)):
        narrowest = min(unsolved, key=lambda position: position.remaining)
        return guesses_of(chooser, narrowest.with_limit(boards.limit))
    return _by_sums(unsolved, chooser)


def _by_sums(unsolved: list[Position], chooser: Strategy) -> Iterator[Word]:
    known = dict.fromkeys(min(p.candidates) for p in unsolved if p.remaining == 1)
    yield from known
    sums = _summed(unsolved)
    cost = chooser.cost(sums) if isinstance(chooser, Greedy) else -sums.promise
    cost = np.where((sums.groups > len(unsolved)) | (sums.probability > 0), cost.round(9), np.inf)
    words = ranked(unsolved[0], sums.ids, cost, -sums.probability, -sums.bits)
    yield from (word for word in words if word not in known)


def rank_boards(
    boards: Boards, strategy: str | Strategy = DEFAULT, top: int = 10
) -> list[Suggestion]:
    """As `rank`. Figures are sums over the unsolved boards, but `probability` is of some win."""
    if top < 0:
        raise TilewiseError(f"Can't rank the top {top} guesses.")
    if len(boards.unsolved) <= 1:
        return rank(boards.foremost.with_limit(boards.limit), strategy, top)
    words, sums = list(islice(guesses_for(boards, strategy), top)), _summed(boards.unsolved)
    places = [boards.lexicon.spellings.ids[word] for word in words]
    misses = [np.prod([1 - p.candidates.get(word, 0) for p in boards.unsolved]) for word in words]
    figures = zip(words, *(column[places].tolist() for column in sums[1:5]), misses, strict=True)
    return [
        Suggestion(word, bits, expected, int(worst), int(groups), float(1 - miss))
        for word, bits, expected, worst, groups, miss in figures
    ]


def _summed(positions: list[Position]) -> Splits:
    each = [_measured(p.lexicon, p.candidate_ids.tobytes()) for p in positions]
    return Splits(
        each[0].ids, *(sum(column[1:], column[0]) for column in list(zip(*each, strict=True))[1:])
    )


@lru_cache(maxsize=128)
def _measured(lexicon: Lexicon, candidates: bytes) -> Splits:
    """Kept, since boards and games begin alike."""
    position = Position(lexicon).among(np.frombuffer(candidates, np.intp))
    return measure(position, position.legal_ids())
