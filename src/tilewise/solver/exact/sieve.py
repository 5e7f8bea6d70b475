"""Floors for all the guesses of a position, or of a group of its openers, by `kernels.sieve`."""

from functools import lru_cache, partial

import numpy as np

from tilewise.core.lexicon import Flags, Ids
from tilewise.core.position import Position
from tilewise.core.rules import Rule
from tilewise.core.words import Word
from tilewise.kernels.arrays import Ints, ints
from tilewise.kernels.problem import UNLIMITED
from tilewise.kernels.sieve import Meshes, Tests
from tilewise.solver.exact.engine import Engine
from tilewise.solver.exact.search import Search
from tilewise.solver.noise import noise
from tilewise.solver.scoring import pick_columns, scorer_for

_KEPT_TABLES = 96
"""Openers with the same common letters have the same covers, so the latest tables are kept."""


def can_sift(engine: Engine, position: Position) -> bool:
    is_plain = engine.is_exact and engine.weights is None and position.rule is Rule.NORMAL
    return is_plain and position.remaining >= engine.thresholds.sieve


def letter_ranks(position: Position) -> Ids:
    """By letter: how many others are in more of the candidates."""
    words = (position.lexicon.spellings.counts[:, position.candidate_ids] > 0).sum(axis=1)
    return np.argsort(np.argsort(-words, kind="stable"))


class Floors:
    """A lower bound on the cost of each guess of one set, whose words the search's table holds."""

    def __init__(self, search: Search, covers: tuple[Tests, Meshes] | None = None) -> None:
        self.search, self._covers = search, covers
        self.by_id = np.zeros(len(search.table.position.lexicon.guesses), np.int64)

    def lift(self, guesses: Ids, needed: int, wanted: int, budget: int = UNLIMITED) -> int:
        """As `kernels.sieve.sift`, if the set has covers. Returns the least of their floors."""
        if self._covers:
            self.search.sift(*self._covers, ints(guesses), self.by_id, needed, wanted, budget)
        return int(self.by_id[guesses].min())


class Sieve:
    """The covers within the position of one search. Any thread may use it."""

    def __init__(self, search: Search) -> None:
        self._search, self._thresholds = search, search.engine.thresholds
        position = search.table.position
        scorer, ranks = scorer_for(position.lexicon), letter_ranks(position)
        self._ids, self._tests = position.lexicon.spellings.ids, scorer.placements
        # These go by test.
        self._letters = scorer.letters
        self._is_rare = ranks[scorer.letters] >= np.array(self._thresholds.common_letters)[:, None]
        self._outcomes = scorer.outcomes(position.candidate_ids)
        seed = ["covers", self._thresholds.keys, *position.candidate_ids.tolist()]
        salts = noise(seed, len(ranks) + len(self._letters), 2)
        self._salts = np.hstack([salts[self._letters], salts[len(ranks) :]])
        # The coarse mesh blurs the least outcome above 0, a yellow tile. Below 0 it wraps round.
        yellow = ints((self._outcomes - 1).min(axis=1)) + 1
        self._vague = np.stack([yellow, np.full_like(yellow, -1)])
        self._search_of = lru_cache(_KEPT_TABLES)(partial(_search_of, search))

    def whole(self) -> Floors:
        """For the openers."""
        rows, key = np.arange(self._outcomes.shape[1]), np.zeros(2, np.int64)
        meshes = self._meshes(self._is_rare, self._thresholds.covered)
        return Floors(self._search, (self._tests_of(rows, len(rows), key), meshes))

    def after(self, opener: Word, group: Position) -> Floors:
        """For the second guesses in one group, whose own cover is by the fine mesh."""
        rows, tests = self._search.table.rows_of(group), self._tests[self._ids[opener]]
        outcomes, is_rare = ints(self._outcomes[:, rows[0]]), self._is_rare
        tests = tests[(tests > 0) & ((outcomes[tests] > 0) | ~is_rare[-1, tests])]
        absent, shown = tests[outcomes[tests] == 0], tests[outcomes[tests] > 0]
        key = (
            self._salts[absent, :2].sum(axis=0) + (2 * outcomes[shown] - 1) @ self._salts[shown, 2:]
        )
        is_inside = (self._outcomes[tests] == outcomes[tests, None]).all(axis=0)
        search = self._search_of(is_inside.tobytes())
        is_inside[rows] = False
        is_ignored = is_rare | np.isin(self._letters, self._letters[absent])  # the key has those
        covered = np.append(rows, np.flatnonzero(is_inside))
        meshes = self._meshes(is_ignored, self._thresholds.covered_later)
        return Floors(search, (self._tests_of(covered, len(rows), key), meshes))

    def _tests_of(self, rows: Ids, size: int, key: Ints) -> Tests:
        """Of the cover's `rows` in the whole position, the first `size` are the set's."""
        own_rows = np.argsort(np.argsort(rows)).astype(np.uint32)
        outcomes = pick_columns(self._outcomes, rows)
        return Tests(self._tests, self._salts, key, own_rows, outcomes, size)

    def _meshes(self, is_ignored: Flags, smallest: int) -> Meshes:
        ignored = ints(is_ignored)
        ignored[:, 0] = 1  # the padding
        return Meshes(ignored, self._vague, smallest)


def _search_of(whole: Search, is_inside: bytes) -> Search:
    position = whole.table.position
    ids = position.candidate_ids[np.frombuffer(is_inside, bool)]
    return Search(whole.engine, position.among(ids))
