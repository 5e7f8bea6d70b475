"""Which stems to try: all of them for a proof, or those of a local search."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations, islice

from tilewise.core.progress import Progress
from tilewise.solver.openings.contest import Leaders
from tilewise.solver.openings.pricing import Numbers

_LARGEST_BATCH = 64
_MOST_PAIRS = 50_000
"""With more pairs of words as stems, a proof of the best three takes too long."""

_SEEDS = 256


def can_try_all(choices: int, free: int) -> bool:
    return free < 3 or math.comb(choices, 2) <= _MOST_PAIRS


def all_stems(choices: int, free: int, progress: Progress) -> Iterator[list[Numbers]]:
    """Batches of the stems of all openings with `free` words to choose."""
    done, openings = 0, math.comb(choices, free)
    for batch in _batches(combinations(range(choices - 1), free - 1)):
        yield batch
        done += sum(choices - 1 - max(stem, default=-1) for stem in batch)
        progress(done, openings)


def nearby_stems(choices: int, beam: Leaders, progress: Progress) -> Iterator[list[Numbers]]:
    """Batches of pairs, until no opening of the beam has a word left to exchange.

    The first pairs are spread over the better half of the words, and only fill the beam.
    """
    step = max(1, choices // (2 * _SEEDS))
    tried: set[Numbers] = {(word, word + 1) for word in range(0, choices // 2, step)}
    yield from _batches(sorted(tried))
    while True:
        pairs = (pair for _, chosen in beam.ranked for pair in combinations(chosen, 2))
        waiting: list[Numbers] = list(dict.fromkeys(p for p in pairs if p not in tried))
        # A pair stands for all its last words. The end moves as the beam changes.
        progress(len(tried) * choices, (len(tried) + len(waiting)) * choices)
        if not waiting:
            return
        tried.update(waiting[:_LARGEST_BATCH])
        yield waiting[:_LARGEST_BATCH]


def _batches(stems: Iterable[Numbers]) -> Iterator[list[Numbers]]:
    """The first are small, since the ceiling falls fast at first."""
    rest, size = iter(stems), 1
    while batch := list(islice(rest, size)):
        yield batch
        size = min(2 * size, _LARGEST_BATCH)
