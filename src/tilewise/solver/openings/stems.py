"""The stems of a full search, which gives a proof."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations, islice

from tilewise.core.progress import Progress
from tilewise.solver.openings.pricing import Numbers

LARGEST_BATCH = 64


def can_try_all(choices: int, free: int, most_pairs: int) -> bool:
    """Whether a proof is in reach, with `free` words to pick from so many choices."""
    return free < 3 or math.comb(choices, 2) <= most_pairs


def all_stems(choices: int, free: int, progress: Progress) -> Iterator[list[Numbers]]:
    """Batches of the stems of all openings with `free` words to choose."""
    done, openings = 0, math.comb(choices, free)
    for batch in batches(combinations(range(choices - 1), free - 1)):
        yield batch
        done += sum(choices - 1 - max(stem, default=-1) for stem in batch)
        progress(done, openings)


def batches(stems: Iterable[Numbers]) -> Iterator[list[Numbers]]:
    """The stems in batches. The first are small, since the ceiling falls fast at first."""
    rest, size = iter(stems), 1
    while batch := list(islice(rest, size)):
        yield batch
        size = min(2 * size, LARGEST_BATCH)
