"""Verdicts on the puzzles of the moment, while shares come in."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tilewise.core.calendar import chosen_puzzle, today
from tilewise.core.share import Share
from tilewise.crowd.inference import Crowd, Verdict
from tilewise.lexicons.shipped import Shipped

_ONE_BY_ONE = 20
_CURRENT = 3
"""A number is live for 50 hours, so up to three are shared at once. Others are mostly slips."""


def watch(
    crowd: Crowd, batches: Iterable[list[Share]], confidence: float | None
) -> Iterator[list[Verdict]]:
    """After each batch with news, the verdicts on the most shared puzzles and the awaited one.

    It ends early once the verdict on the awaited puzzle reaches the confidence.
    """
    known: dict[int, Verdict] = {}
    for batch in filter(None, batches):
        crowd.add(batch)
        if not crowd.grids:
            continue
        wanted = _awaited(crowd)
        current = {number for number, _ in crowd.grids.most_common(_CURRENT)} | {wanted}
        known = {
            number: known[number]
            if number in known and known[number].grids == crowd.grids[number]
            else crowd.verdict(number)
            for number in sorted(current & crowd.grids.keys())
        }
        yield list(known.values())
        if confidence and wanted in known and known[wanted].reaches(confidence):
            return


def growing(shares: list[Share]) -> Iterator[list[Share]]:
    """The shares one by one, and later in ever larger batches, as each then says less.

    >>> [len(batch) for batch in growing(list(range(100)))][-6:]
    [1, 1, 1, 20, 40, 20]
    """
    done = 0
    while done < len(shares):
        size = 1 if done < _ONE_BY_ONE else done
        yield shares[done : done + size]
        done += size


def in_focus(crowd: Crowd) -> int:
    """The one puzzle to show: the awaited one as soon as it has a grid."""
    return wanted if (wanted := _awaited(crowd)) in crowd.grids else crowd.latest()


def _awaited(crowd: Crowd) -> int:
    """Today's, unless the shares are all of other times, as in a replay: then the most shared."""
    if crowd.puzzle is not None:
        return crowd.puzzle
    is_current = any(abs(number - today()) <= 1 for number in crowd.grids)
    return today() if is_current else crowd.grids.most_common(1)[0][0]


class Selection(NamedTuple):
    puzzle: int
    shares: list[Share]
    grids: Counter[int]
    """How many each puzzle has, the others too."""


def of_one_puzzle(shares: list[Share], puzzle: int | None) -> Selection:
    """By default the latest. If no share has a number, they are taken for today's."""
    everyone = Crowd(Shipped.CLASSIC).add(shares)
    if puzzle is None and everyone.grids:
        latest = everyone.latest()
        return Selection(latest, [s for s in shares if s.puzzle == latest], everyone.grids)
    puzzle = chosen_puzzle(puzzle)
    return Selection(puzzle, [s for s in shares if s.puzzle in (puzzle, None)], everyone.grids)
