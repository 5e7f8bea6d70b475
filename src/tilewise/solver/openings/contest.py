"""Trying stems with every last word, and keeping the best openings."""

import bisect
from enum import StrEnum

import numpy as np

from tilewise.kernels.arrays import Ints, ints
from tilewise.kernels.openings import CLASHES, REPEATS, Groups, Scores
from tilewise.solver.openings.pricing import Numbers, Pricer

_MOST_AT_ONCE = 256
"""The most openings that are bounded in one batch. Their prices may then lower the ceiling."""

_CELLS_AT_ONCE = 4_000_000_000
"""Bounding an opening may read the whole table, so long lists take fewer at once."""

_NO_CEILING = 1 << 30
"""Above any score that matters, and within the 32 bits that hold the scores of a sift."""


class Measure(StrEnum):
    """What openings are ranked by."""

    TOTAL = "total"
    LEFT = "left"


class Leaders:
    """The openings of the least scores so far. Of equal ones, the first found ranks higher."""

    def __init__(self, most: int, ceiling: int = _NO_CEILING) -> None:
        self.ranked: list[tuple[int, Numbers]] = []
        self._most, self._first_ceiling = most, ceiling

    @property
    def ceiling(self) -> int:
        """The score that an opening must get under."""
        return self.ranked[-1][0] if self.is_full else self._first_ceiling

    @property
    def is_full(self) -> bool:
        return len(self.ranked) == self._most

    def offer(self, score: int, chosen: Numbers) -> None:
        if score < self.ceiling:
            bisect.insort(self.ranked, (score, chosen), key=lambda leader: leader[0])
            del self.ranked[self._most :]


class Contest:
    """The leaders among the openings tried. A score is a total, or else a count of clashes.

    With a `beam` it also keeps so many openings by their quick bounds, for a local search to vary.
    """

    def __init__(self, pricer: Pricer, by: Measure, top: int, beam: int = 0) -> None:
        self.pricer, self._by_total = pricer, by is Measure.TOTAL
        # No game may take more than the limit, which refutes most openings if that is tight.
        most = pricer.start.limit * pricer.start.remaining
        self.leaders = Leaders(top, most + 1 if self._by_total else _NO_CEILING)
        self.beam = Leaders(beam, self.leaders.ceiling) if beam else None
        self._met: set[Numbers] = set()
        cells = pricer.start.remaining * len(pricer.start.lexicon.guesses)
        self._at_once = min(_MOST_AT_ONCE, 1 + _CELLS_AT_ONCE // cells)

    def try_stems(self, stems: list[Numbers]) -> None:
        """Try the last words of each stem, by cheap bounds first. Raises `Stopped`."""
        pricer, groups = self.pricer, self.pricer.groups(stems)
        floors = pricer.floors(stems) if self._by_total else pricer.blank_scores(stems)
        scores = self._sifted(stems, groups, floors.copy())
        hopeful = np.flatnonzero(scores < self._ceiling)
        hopeful = hopeful[np.argsort(scores.flat[hopeful], kind="stable")]
        if self.beam:
            hopeful = self._not_met(stems, scores, hopeful, self.beam)
        for first in range(0, len(hopeful), self._at_once):
            pricer.engine.check()
            some = hopeful[first : first + self._at_once]
            if not len(some := some[scores.flat[some] < self.leaders.ceiling]):
                return
            places, words = np.divmod(some, scores.shape[1])
            bounds = ints((floors if self._by_total else scores).flat[some])
            if self._by_total:
                pricer.tighten(groups, places, words, self.leaders.ceiling, bounds)
            self._price(stems, places, words, bounds)

    def try_opening(self, chosen: Numbers) -> None:
        pricer, ceiling = self.pricer, self.leaders.ceiling
        score = pricer.total(chosen, ceiling) if self._by_total else pricer.clashes(chosen)
        self.leaders.offer(score, chosen)

    @property
    def _ceiling(self) -> int:
        """Openings that score this much are of no use.

        A local search that lacks leaders keeps to its beam. Else it would have to remember every
        opening, when none wins in time.
        """
        if not self.beam:
            return self.leaders.ceiling
        return max(self.beam.ceiling, self.leaders.ceiling if self.leaders.is_full else 0)

    def _sifted(self, stems: list[Numbers], groups: Groups, scores: Scores) -> Scores:
        """[stem, last word]: a quick bound, or the ceiling for a word that is not to be tried.

        To meet each set of words once, a full search tries only the words that follow the stem's.
        """
        ceiling = self._ceiling
        scores[:, self.pricer.choices :] = ceiling
        for own, stem in zip(scores, stems, strict=True):
            own[list(stem) if self.beam else slice(max(stem, default=-1) + 1)] = ceiling
        self.pricer.sift(groups, REPEATS if self._by_total else CLASHES, ceiling, scores)
        return scores

    def _price(self, stems: list[Numbers], places: Ints, words: Ints, bounds: Ints) -> None:
        for i in np.argsort(bounds, kind="stable").tolist():
            if bounds[i] >= self.leaders.ceiling:
                return
            self.try_opening((*stems[places[i]], int(words[i])))

    def _not_met(self, stems: list[Numbers], scores: Scores, cells: Ints, beam: Leaders) -> Ints:
        """The openings that no other stem has led to. They are offered to the beam too."""
        new = []
        for cell, score in zip(cells.tolist(), scores.flat[cells].tolist(), strict=True):
            if score >= self._ceiling:
                break
            place, word = divmod(cell, scores.shape[1])
            if (chosen := tuple(sorted((*stems[place], word)))) not in self._met:
                self._met.add(chosen)
                beam.offer(score, chosen)
                new.append(cell)
        return ints(new)
