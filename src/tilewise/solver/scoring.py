"""Scoring many words at once. `kernels.patterns` explains placements, shapes and terms."""

import threading
from collections.abc import Iterator
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from tilewise import kernels
from tilewise.core.errors import TilewiseError
from tilewise.core.lexicon import Ids, Lexicon, Spellings
from tilewise.core.words import Pattern, Word
from tilewise.kernels.arrays import Codes, aligned_zeros, ints, padded
from tilewise.solver.cores import spread

MAX_TABLE_BYTES = 2 * 2**30


class Scorer:
    """Scores any accepted word against any other.

    Its tables have a column for each guess, and then padding up to a whole block of lanes.
    """

    def __init__(self, spellings: Spellings) -> None:
        self.length = spellings.length
        self.patterns: int = 3**self.length
        # A placement's key is its letter, then a bit for each place that the letter takes.
        keys = _placement_keys(spellings.letters)
        used = np.bincount(keys.ravel()) > 0
        used[0] = True
        self.keys = np.flatnonzero(used)
        self.placements = (np.cumsum(used) - 1).astype(np.uint32)[keys.T.copy()]
        self.letters, places = np.divmod(self.keys, 1 << self.length)
        self.shapes, self._shape_of = np.unique(places, return_inverse=True)
        """The distinct sets of places, as bits."""
        self.term = _term(self.shapes, self.length).astype(np.min_scalar_type(self.patterns - 1))
        """What a letter adds to a code, by its shape in the answer and its shape in the guess."""
        self.terms = self.terms_from(self.term)

    def terms_from(self, term: Codes) -> Codes:
        """The kernels' table by placement and guess, from a table by shapes such as `self.term`."""
        letters, terms = self.letters, new_table(len(self.keys), len(self.placements), term.dtype)
        # Placements are sorted by letter. Only those of one letter add to each other's codes.
        edges = np.searchsorted(letters[1:], np.arange(letters[-1] + 2)) + 1
        described = ints(letters), ints(edges), ints(self._shape_of)
        kernels.patterns.fill_terms(self.placements, *described, term, terms)
        return terms

    def outcomes(self, answers: Ids) -> Codes:
        """What each placement, were it in a guess, would add to the code of each answer."""
        held = np.zeros((self.letters[-1] + 1, len(answers)), np.intp)
        for own in self.placements[answers].T:
            held[self.letters[own], np.arange(len(answers))] += self._shape_of[own]
        outcomes: Codes = self.term[held[self.letters], self._shape_of[:, None]]
        return outcomes

    def terms_of(self, guesses: Ids) -> Codes:
        return pick_columns(self.terms, guesses)

    def table(self, answers: Ids, guesses: Ids | None = None) -> Codes:
        """The codes, answer by guess. The guesses default to all accepted words."""
        terms, placements = self.terms, self.placements[answers]
        if guesses is not None:  # picking is slow, so it skips the terms that no answer needs
            is_used = np.bincount(placements.ravel(), minlength=len(terms)) > 0
            terms = pick_columns(terms[is_used] if len(guesses) > len(terms) else terms, guesses)
            if len(terms) < len(is_used):
                placements = (np.cumsum(is_used) - 1).astype(np.uint32)[placements]
        table = new_table(len(answers), terms.shape[1], terms.dtype)

        def fill(first: int, last: int) -> None:
            kernels.patterns.fill(terms, placements[first:last], table[first:last])

        spread(fill, len(answers), terms.shape[1] // 8)
        return table

    def pattern(self, code: int) -> Pattern:
        return np.base_repr(code, 3).zfill(self.length)


_scorers: WeakKeyDictionary[Spellings, Scorer] = WeakKeyDictionary()
_building = threading.Lock()


def scorer_for(lexicon: Lexicon) -> Scorer:
    with _building:  # or each thread of a search would build its own
        if lexicon.spellings not in _scorers:
            _scorers[lexicon.spellings] = Scorer(lexicon.spellings)
    return _scorers[lexicon.spellings]


def new_table(rows: int, columns: int, dtype: np.dtype[Any]) -> Codes:
    """A table of zeros with whole blocks of columns, or an error if it is too large."""
    columns = padded(columns)
    size = rows * columns * dtype.itemsize
    if size > MAX_TABLE_BYTES:
        raise TilewiseError(
            f"These lists need a table of {size / 2**30:.1f} GiB; "
            f"the limit is {MAX_TABLE_BYTES // 2**30} GiB. Use fewer words."
        )
    return aligned_zeros(rows, columns, dtype)


def pick_columns(table: Codes, columns: Ids) -> Codes:
    picked = new_table(len(table), len(columns), table.dtype)
    kernels.patterns.pick_columns(table, columns.astype(np.uint32), picked)
    return picked


def possible_codes(lexicon: Lexicon) -> Iterator[Ids]:
    """For each answer, the codes that some guess gets against it. The last is all green."""
    scorer, batch = scorer_for(lexicon), 256
    for first in range(0, len(lexicon.answers), batch):
        for row in scorer.table(lexicon.answer_ids[first : first + batch]):
            yield np.flatnonzero(np.bincount(row[: len(lexicon.guesses)]))


def feedback(lexicon: Lexicon) -> Iterator[tuple[Word, Pattern]]:
    """Each answer with each pattern that some guess gets against it, other than all green."""
    pattern = cache(scorer_for(lexicon).pattern)  # outside the generator, so that errors come early
    answers = zip(lexicon.answers, possible_codes(lexicon), strict=True)
    return ((answer, pattern(code)) for answer, codes in answers for code in codes[:-1].tolist())


def _placement_keys(letters: NDArray[np.uint8]) -> NDArray[np.int32]:
    """At each letter's first place in a word, the key of its placement; elsewhere 0."""
    keys = letters.astype(np.int32) << len(letters)
    for i, row in enumerate(letters):
        for j in range(i, len(letters)):
            keys[i] += (row == letters[j]) * np.int32(1 << j)
        keys[i] *= (letters[:i] != row).all(axis=0)
    return keys


def _term(places: NDArray[np.intp], length: int) -> NDArray[np.intp]:
    """What one letter adds to a code, by its places in the answer and its places in the guess."""
    answer, guess = places[:, None], places[None, :]
    spare = np.bitwise_count(answer & ~guess).astype(np.intp)
    term: NDArray[np.intp] = np.zeros_like(spare)
    for place in range(length):
        green = (answer & guess) >> place & 1
        yellow = ((guess & ~answer) >> place & 1) & (spare > 0)
        spare -= yellow
        term = 3 * term + 2 * green + yellow
    return term
