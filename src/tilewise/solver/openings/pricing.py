"""What openings cost: quick bounds for many at once, and the exact figures of one."""

from typing import TypeAlias

import numpy as np

from tilewise import kernels
from tilewise.core.lexicon import Ids
from tilewise.core.position import Position
from tilewise.core.words import Word
from tilewise.kernels.arrays import WIDTH, Codes, Indices, Ints, aligned_zeros, ints, padded
from tilewise.kernels.openings import Groups, Later, Scores, Scratch
from tilewise.kernels.problem import LOST
from tilewise.solver.cores import spread
from tilewise.solver.exact.engine import Engine
from tilewise.solver.exact.search import Search

Numbers: TypeAlias = tuple[int, ...]
"""Words by their places in `Pricer.words`."""

_CELLS_PER_BOUND = 20
"""`tighten` takes about as long for one answer as a scan does for so many cells."""


class Pricer:
    """Prices the openings that begin with the given words and go on with words of the pool.

    Its methods take only the chosen words. A *stem* is an opening's chosen words but the last.
    """

    def __init__(
        self, engine: Engine, start: Position, given: tuple[Word, ...], pool: Ids, length: int
    ) -> None:
        self.engine, self.start, self.length = engine, start, length
        self._search = Search(engine, start, everything=True)
        table, lexicon = self._search.table, start.lexicon
        # Words with more bits go first, so that good openings are met early.
        pool = pool[np.argsort(-table.splits.bits[pool], kind="stable")]
        ids = np.array([*pool, *(lexicon.spellings.ids[word] for word in given)], np.intp)
        self.words = lexicon.words_at(ids)
        """The pool, and then the given words."""
        self.choices = len(pool)
        self._given = tuple(range(len(pool), len(ids)))
        self._most_groups = table.splits.groups[ids].astype(int)
        self._can_win = np.zeros(padded(len(ids)), np.int32)
        self._can_win[: len(ids)] = np.isin(ids, start.candidate_ids)
        self._names = np.ascontiguousarray(table.cells.take(table.column_of[ids], axis=1).T)
        self._blocks = _in_blocks(self._names)
        answers = table.cells.take(table.column_of[start.candidate_ids], axis=1)
        self._later = Later(table.cells, answers, start.limit - length)
        self._costs: dict[bytes, int] = {}

    def in_order(self, chosen: Numbers) -> Numbers:
        """The whole opening as it is best played: of the chosen words, those that can win first."""
        return *self._given, *sorted(chosen, key=lambda word: (-self._can_win[word], word))

    def groups(self, stems: list[Numbers]) -> Groups:
        words = np.array([(*self._given, *stem) for stem in stems], np.uint32)
        groups = Groups.allocate(len(stems), self.start.remaining)
        kernels.openings.arrange(self._names, words, groups, self._scratch())
        return groups

    def floors(self, stems: list[Numbers]) -> Scores:
        """[stem, last word]: the opening's total if it told all answers apart."""
        base = np.array([self._floor(self.in_order(stem)) for stem in stems], np.int32)
        turns = [len(self._given) + self._can_win[list(stem)].sum() for stem in stems]
        return base[:, None] - np.outer(self.length - np.array(turns, np.int32), self._can_win)

    def blank_scores(self, stems: list[Numbers]) -> Scores:
        return np.zeros((len(stems), len(self._can_win)), np.int32)

    def sift(self, groups: Groups, figure: int, ceiling: int, scores: Scores) -> None:
        """Add each opening's repeats or clashes to its score, up to the ceiling."""

        def work(first: int, last: int) -> None:
            blocks = self._blocks, groups, figure, ceiling, skipped + first, skipped + last
            kernels.openings.sift(*blocks, self._scratch(), scores)

        # Threads share out only the blocks that have work.
        skipped = int((scores < ceiling).any(axis=0).argmax()) // WIDTH
        spread(work, len(self._blocks) - skipped, groups.rows.size * 2)

    def tighten(self, groups: Groups, stems: Ints, words: Ints, ceiling: int, totals: Ints) -> None:
        """Raise the floors in `totals` to bounds that count what each group costs at least."""

        def work(first: int, last: int) -> None:
            openings = ints(stems[first:last]), ints(words[first:last]), ceiling
            tables = self._names, groups, self._later
            kernels.openings.tighten(*tables, *openings, self._scratch(), totals[first:last])

        spread(work, len(totals), self.start.remaining * _CELLS_PER_BOUND)

    def repeats(self, openings: list[Numbers]) -> Ints:
        """The answers less the groups, for each opening."""
        stems = {stem: place for place, stem in enumerate({each[:-1]: 0 for each in openings})}
        places, words = [stems[each[:-1]] for each in openings], [each[-1] for each in openings]
        counts = np.zeros(len(openings), np.int64)
        # At a ceiling of zero, nothing but the repeats is added.
        self.tighten(self.groups(list(stems)), ints(places), ints(words), 0, counts)
        return counts

    def total(self, chosen: Numbers, ceiling: int = LOST) -> int:
        """The exact total, or the ceiling if it reaches that or loses a game. Raises `Stopped`."""
        opening, groups = self.in_order(chosen), self._group_rows(chosen)
        wins_all = self._can_win[list(opening)].sum() == self.start.remaining
        if self._later.left < (2 if groups else 0 if wins_all else 1):
            return ceiling
        total = self._floor(opening) + sum(len(rows) - 1 for rows in groups)
        # In another thread, which leaves this one free to see Ctrl-C.
        return self.engine.submit(self._with_excess, groups, total, ceiling).result()

    def clashes(self, chosen: Numbers) -> int:
        return sum(len(rows) * (len(rows) - 1) // 2 for rows in self._group_rows(chosen))

    def least_figures(self) -> tuple[int, int]:
        """A total and a count of clashes that no opening can beat, from the words' own groups."""
        free, answers = self.length - len(self._given), self.start.remaining
        finest = sorted(self._most_groups[: self.choices].tolist(), reverse=True)[:free]
        groups = 1
        for most in [*self._most_groups[self.choices :].tolist(), *finest]:
            groups = min(groups * most, answers)
        winners = tuple(np.flatnonzero(self._can_win[: self.choices])[:free].tolist())
        return self._floor(self.in_order(winners)) + answers - groups, answers - groups

    def _floor(self, opening: Numbers) -> int:
        """Every game takes the opening and one more guess, but for those that these words win."""
        saved = (self.length - turn for turn, word in enumerate(opening) if self._can_win[word])
        return (self.length + 1) * self.start.remaining - sum(saved)

    def _group_rows(self, chosen: Numbers) -> list[Indices]:
        (rows,), (sizes,) = self.groups([chosen])
        ends = np.cumsum(sizes[sizes > 0]).tolist()
        return [rows[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def _with_excess(self, groups: list[Indices], total: int, ceiling: int) -> int:
        """Add what each group of m words costs beyond 2m - 1. A pair costs no more."""
        for rows in groups:
            if len(rows) > 2 and total < ceiling:
                if (key := rows.tobytes()) not in self._costs:
                    self._costs[key] = self._searched(rows)
                total += self._costs[key] - (2 * len(rows) - 1)
                total = ceiling if self._costs[key] >= LOST else total
        return min(total, ceiling)

    def _searched(self, rows: Indices) -> int:
        """The least cost of one group, by the exact search."""
        group = self.start.among(self.start.candidate_ids[rows])
        return self._search.cost(group.with_limit(len(group.clues) + self._later.left))

    def _scratch(self) -> Scratch:
        return Scratch.allocate(self._names, self._search.table.patterns)


def _in_blocks(names: Codes) -> Codes:
    """[block, row, lane], so that a block of words is one stretch of memory."""
    words, answers = names.shape
    blocks = aligned_zeros(padded(words) // WIDTH * answers, WIDTH, names.dtype)
    blocks = blocks.reshape(-1, answers, WIDTH)
    for block, first in zip(blocks, range(0, words, WIDTH), strict=True):
        block[:, : words - first] = names[first : first + WIDTH].T
    return blocks
