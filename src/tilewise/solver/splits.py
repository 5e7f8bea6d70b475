"""How well guesses split the candidates of a position."""

from typing import NamedTuple

import numpy as np

from tilewise import kernels
from tilewise.core.lexicon import Floats, Ids
from tilewise.core.position import Position
from tilewise.kernels.arrays import WIDTH, Codes
from tilewise.solver.cores import spread
from tilewise.solver.scoring import scorer_for

_DECIMALS = 9
"""Figures are rounded to this many, so that guesses which are equal in theory tie."""

_BITS_PER_GUESS = 4.0
"""About how much information a guess is worth."""


class Splits(NamedTuple):
    """Figures for some guesses, each an array in the order of `ids`."""

    ids: Ids
    bits: Floats
    expected_remaining: Floats
    worst_case: Floats
    groups: Floats
    probability: Floats

    @property
    def promise(self) -> Floats:
        """Bits, plus a bonus for the chance to win at once, which saves a whole guess."""
        return self.bits + _BITS_PER_GUESS * self.probability

    def by_bits(self) -> Ids:
        """The places in `ids`, by falling bits. A stable sort would take ten times as long."""
        count = len(self.ids)
        keys = np.rint(self.bits * -(10**_DECIMALS)).astype(np.int64) * count + np.arange(count)
        return np.asarray(np.sort(keys) % count, np.intp)


def measure(position: Position, guesses: Ids) -> Splits:
    """The figures of the guesses against the position's candidates."""
    scorer = scorer_for(position.lexicon)
    if len(guesses) * 2 < scorer.terms.shape[1]:
        figures = _figures(position, scorer.terms_of(guesses))[:, : len(guesses)]
    else:  # measuring a few more costs less than picking their terms out
        figures = np.take(_figures(position, scorer.terms), guesses, axis=1)
    bits, expected, worst, groups = figures
    chances = np.zeros(scorer.terms.shape[1])
    chances[position.candidate_ids] = position.probabilities
    bits = np.abs(bits.round(_DECIMALS))
    return Splits(guesses, bits, expected.round(_DECIMALS), worst, groups, chances[guesses])


def _figures(position: Position, terms: Codes) -> Floats:
    scorer, splits = scorer_for(position.lexicon), kernels.splits
    placements = scorer.placements[position.candidate_ids]
    weights = np.maximum(1, np.rint(position.probabilities * splits.WHOLE).astype(np.int64))
    tallies = weights << splits.COUNT_BITS | 1
    figures = np.empty((4, terms.shape[1]))

    def work(first: int, last: int) -> None:
        scratch = splits.Scratch.allocate(terms, position.remaining, scorer.patterns)
        splits.measure(terms, placements, tallies, first, last, scratch, figures)

    spread(work, terms.shape[1] // WIDTH, position.remaining * WIDTH)
    return figures
