"""The table that a search works on: a position's candidates by the guesses worth trying."""

from functools import cached_property

import numpy as np

from tilewise import kernels
from tilewise.core.lexicon import Flags, Ids
from tilewise.core.position import Position
from tilewise.core.rules import Rule
from tilewise.core.words import Word
from tilewise.kernels.arrays import WIDTH, Indices, Ints, Masks, padded
from tilewise.solver.cores import spread
from tilewise.solver.effort import Thresholds
from tilewise.solver.families import families_of
from tilewise.solver.noise import noise, shuffled
from tilewise.solver.scoring import pick_columns, scorer_for
from tilewise.solver.splits import Splits, measure

MOST_CELLS = 64_000_000
"""The most candidates times guesses in the table of a search that has a budget."""


class Table:
    """The patterns of one position, which also serve every position after it.

    Good guesses come first, so that a scan soon has a high floor. A *dominated* guess, one that
    can't beat some other, is never searched. It is left out, or with `everything` put last, so
    that it can still be priced. A table of few candidates is left unsorted and whole, unless it is
    for a `long_search`. If some guesses are `chosen`, only those are searched. Guesses are
    measured on the candidates of `measured`, by default all of them.
    """

    def __init__(
        self,
        position: Position,
        thresholds: Thresholds,
        everything: bool = False,
        long_search: bool = False,
        chosen: Ids | None = None,
        measured: Position | None = None,
    ) -> None:
        self.position, spellings = position, position.lexicon.spellings
        self._measured, rules = measured or position, kernels.rules
        self.rule = {Rule.NORMAL: rules.NORMAL, Rule.HARD: rules.HARD, Rule.STRICT: rules.STRICT}[
            position.rule
        ]
        self.guesses = position.legal_ids()
        """By column: the guess's id."""
        self.searched = len(self.guesses)
        """How many of the columns are searched."""
        self.patterns = scorer_for(position.lexicon).patterns
        self._is_large = position.remaining > thresholds.arranging
        is_arranged = long_search or self._is_large or chosen is not None
        if chosen is not None:
            others = self.guesses[~np.isin(self.guesses, chosen, kind="table")]
            self.guesses, self.searched = np.append(chosen, others), len(chosen)
        elif is_arranged:
            thin = long_search or position.remaining >= thresholds.thinning
            self._arrange(everything, thin, thresholds.keys)
        whole = len(self.guesses) == len(spellings.words) and not is_arranged
        self.cells = scorer_for(position.lexicon).table(
            position.candidate_ids, None if whole else self.guesses
        )
        self.column_of = np.zeros(len(spellings.words), np.uint32)
        self.column_of[self.guesses] = np.arange(len(self.guesses))
        self.letters, self.counts = (  # only hard mode reads these
            pick_columns(each, self.guesses) if position.rule is Rule.HARD else each[:0]
            for each in (spellings.letters, spellings.counts)
        )

    @property
    def blocks(self) -> int:
        """How many blocks the searched columns fill."""
        return padded(self.searched) // WIDTH

    @cached_property
    def splits(self) -> Splits:
        """The figures of all legal guesses, in the lexicon's order."""
        return measure(self._measured, self.position.legal_ids())

    @cached_property
    def most_groups(self) -> Ints:
        """For each block: the most groups that a guess in it makes, in this or a later position."""
        most = np.full(padded(self.searched), min(self.position.remaining, self.patterns), np.int64)
        if self._is_large:
            by_id = np.zeros(len(self.column_of))
            by_id[self.splits.ids] = self.splits.groups
            most[: self.searched], most[self.searched :] = by_id[self.guesses[: self.searched]], 0
        return most.reshape(-1, WIDTH).max(axis=1)  # type: ignore[no-any-return]

    @cached_property
    def families(self) -> Indices:
        return families_of(self.position)

    def rows_of(self, position: Position) -> Ids:
        return np.searchsorted(self.position.candidate_ids, position.candidate_ids)

    def column(self, guess: Word) -> int:
        return int(self.column_of[self.position.lexicon.spellings.ids[guess]])

    def word(self, column: int) -> Word:
        return self.position.lexicon.guesses[int(self.guesses[column])]

    def largest_group(self, guess: Word) -> Ids:
        names = self.cells[:, self.column(guess)]
        return self.position.candidate_ids[names == np.bincount(names).argmax()]  # type: ignore[no-any-return]

    def keeping_together(self, ids: Ids) -> Flags:
        """By id: the guesses that leave these candidates in one group."""
        together = np.zeros(len(self.column_of), bool)
        rows = np.searchsorted(self.position.candidate_ids, ids)
        few = self.cells[rows[:: 1 + len(rows) // 32], : len(self.guesses)]
        columns = np.flatnonzero((few == few[0]).all(axis=0))  # those rows rule out nearly all
        cells = self.cells[np.ix_(rows, columns)]
        together[self.guesses[columns]] = (cells == cells[0]).all(axis=0)
        return together

    def legal_in(self, position: Position) -> Masks:
        """A mask of the guesses to search, for each block of columns."""
        allowed = np.zeros(padded(self.searched), bool)
        if position.rule is Rule.HARD:
            columns = self.column_of[position.legal_ids()]
            allowed[columns[columns < self.searched]] = True
        else:
            allowed[: self.searched] = True
        return np.packbits(allowed, bitorder="little").view("<i8")

    def _arrange(self, everything: bool, thin: bool, seed: int) -> None:
        self.guesses = self.guesses[self.splits.by_bits()]
        if self.position.rule is Rule.NORMAL and thin:
            keep = _undominated(self.position, self.guesses, seed)
            self.searched = int(keep.sum())
            kept, dominated = self.guesses[keep], self.guesses[~keep]
            self.guesses = np.append(kept, dominated) if everything else kept

    def rename_groups(self) -> None:
        """Give common groups small names, which the exact search's scan of large sets needs."""
        if not self._is_large:
            return
        order = shuffled(len(self.cells)).astype(np.uint32)

        def rename(first: int, last: int) -> None:
            names = kernels.columns.allocate_names(self.cells, self.patterns)
            kernels.columns.rename_groups(self.cells, order, first, last, names)

        spread(rename, self.cells.shape[1] // WIDTH, len(self.cells) * WIDTH)


def _undominated(position: Position, guesses: Ids, seed: int) -> Flags:
    """Which guesses are needed in normal play, in this and every later position.

    Each letter of a guess, in its places, is a test that splits the candidates. A guess that can't
    win is needless if another makes all its tests. That fails in hard mode, where guesses that
    split alike can allow different guesses later.
    """
    scorer = scorer_for(position.lexicon)
    outcomes = scorer.outcomes(position.candidate_ids)
    # Tests with the same outcomes share a key.
    firsts: dict[bytes, int] = {}
    kinds = [firsts.setdefault(row.tobytes(), test) for test, row in enumerate(outcomes)]
    keys = noise(seed, len(outcomes), 2)[kinds] | 1
    keys[(outcomes == outcomes[:, :1]).all(axis=1)] = 0
    can_win = np.isin(guesses, position.candidate_ids, kind="table")
    keep = np.zeros(len(guesses), bool)
    tests = keys.take(scorer.placements.take(guesses, axis=0), axis=0)
    kernels.columns.drop_dominated(tests, kernels.columns.HashTable.allocate(len(guesses)), keep)
    return keep | can_win
