"""How likely the player model makes a grid, for every answer of a lexicon."""

import string
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewise import kernels
from tilewise.core.errors import TilewiseError
from tilewise.core.lexicon import Floats, Ids, Lexicon, Spellings
from tilewise.core.share import Share
from tilewise.crowd import findings as f
from tilewise.crowd.players import (
    KIND_OF_TURN,
    KINDS,
    MOODS,
    TRACE,
    USUAL_SCORE,
    Players,
    coded,
    shipped_players,
)
from tilewise.lexicons.shipped import Shipped, shipped_lexicon
from tilewise.solver.cores import spread
from tilewise.solver.scoring import new_table, scorer_for

MAX_ANSWERS = 30_000
"""Each takes 14 KB."""

_STRANGER_SCORE = -11.0
"""For a word that the NYT doesn't accept."""

_PAIRS, _PAIR = np.unique(np.c_[f.GREENS[f.PATTERN], f.FOUND], axis=0, return_inverse=True)
_NEAR_MISSES = np.flatnonzero(f.GREENS[f.PATTERN] == f.FOUND)
_IN_SET = np.arange(f.SETS)[:, None] >> np.arange(f.LENGTH) & 1


def check_fits_shares(lexicon: Lexicon) -> None:
    if lexicon.length != f.LENGTH:
        raise TilewiseError(
            f"Shares have five tiles a row, but {lexicon.name} has {lexicon.length}."
        )
    if len(lexicon.answer_ids) > MAX_ANSWERS:
        raise TilewiseError(f"The crowd's answer is sought among at most {MAX_ANSWERS:,} words.")


class Likelihood:
    """Building one takes a few tenths of a second. Any thread may then call it."""

    def __init__(self, lexicon: Lexicon, players: Players) -> None:
        check_fits_shares(lexicon)
        self._players, self._words = players, _as_players_know_it(lexicon)
        self._scores = _word_scores(self._words, players)
        self._letters = _letter_scores(self._words, players)
        ids = np.array([self._words.spellings.ids[word] for word in lexicon.answers])
        self._ids, self._places, self._settle = _in_blocks(self._words, ids)
        blocks, width = self._ids.shape
        self._appeal = np.empty((blocks, KINDS, f.FINDINGS, width), np.float32)
        self._pooled = np.empty((blocks, KINDS, len(_PAIRS), width), np.float32)
        self._spread = np.empty((blocks, f.SETS, width), np.float32)
        self._terms = f.finding_terms(scorer_for(self._words))
        spread(self._fill, blocks, width * len(self._words.guesses))
        self._habits = kernels.grids.Habits(
            *(f.EDGES, f.FOUND.copy(), f.GREENS, f.CHANGE, _PAIRS, np.array(KIND_OF_TURN)),
            moves=np.exp(players.moves).astype(np.float32),
            repeat=players.repeat.astype(np.float32),
        )
        self._desks: list[Any] = []
        self._lock = threading.Lock()

    def __call__(self, shares: Sequence[Share]) -> NDArray[np.float32]:
        """By share and answer."""
        grids, (blocks, width) = coded(shares).astype(np.intp), self._ids.shape
        results = np.empty((blocks, len(grids), width), np.float32)
        tables = self._appeal, self._pooled, self._spread, self._settle

        def work(first: int, last: int) -> None:
            desk, own = self._take_desk(), slice(first, last)
            appeal, pooled, inverse, settle = (table[own] for table in tables)
            kernels.grids.chances(
                self._habits, desk, appeal, pooled, inverse, settle, grids, results[own]
            )
            self._desks.append(desk)

        spread(work, blocks, 40 * width * len(grids))
        by_share = results.transpose(1, 0, 2).reshape(len(grids), blocks * width)
        return by_share.take(self._places, axis=1)

    def _take_desk(self) -> Any:
        with self._lock:
            if self._desks:
                return self._desks.pop()
        contexts, width = MOODS * f.SETS * f.SETS, kernels.grids.BLOCK
        return kernels.grids.Desk(
            totals=np.empty((contexts, width), np.float32),
            ready=np.empty(contexts, np.uint8),
            beliefs=np.empty((2, f.SETS, width), np.float32),
            spent=np.empty(width, np.float32),
        )

    def _fill(self, first: int, last: int) -> None:
        # The fourth weight, a square, tells how many words share a pile.
        weights = np.exp(np.c_[self._scores.T, 2 * self._scores[-1]]).astype(np.float32, order="C")
        placements = scorer_for(self._words).placements
        codes = new_table(1, len(weights), self._terms.dtype)
        sums = np.empty((self._ids.shape[1], f.FINDINGS, 4), np.float32)
        piles = np.empty(sums.shape[::-1], np.float32)
        for block in range(first, last):
            own, sums[:] = placements[np.unique(self._ids[block])], 0  # without the padding
            kernels.grids.pile_up(self._terms, own, weights, f.NUMBER, codes, sums)
            kernels.grids.transpose(sums, piles)
            popularity, squares = piles[-2:, _NEAR_MISSES]
            self._spread[block, f.FOUND[_NEAR_MISSES]] = squares / (popularity + TRACE) ** 2
            self._weigh(piles[:KINDS], self._ids[block], self._appeal[block])
            kernels.grids.pool(self._appeal[block], _PAIR.ravel(), self._pooled[block])

    def _weigh(self, piles: NDArray[np.float32], ids: Ids, appeal: NDArray[np.float32]) -> None:
        """From the popularity of each finding's words to its appeal."""
        players = self._players
        for kind, logs in enumerate(appeal):
            np.log(piles[kind] + np.float32(np.exp(players.floor[kind])), out=logs)
            logs *= np.float32(players.power[kind])
            logs[-1] = USUAL_SCORE + players.win_power[kind] * (
                self._scores[kind, ids] - USUAL_SCORE
            )
            letters = self._letters[kind, self._words.spellings.letters[:, ids]]
            logs += (_IN_SET[..., None] * letters).sum(1).astype(np.float32)[f.FOUND]
            np.exp(logs, out=logs)


def likelihood_for(lexicon: Lexicon) -> Likelihood:
    """Under the shipped model. The last one is kept, and serves any weights of its answers."""
    return _kept(lexicon.spellings, lexicon.answer_ids.tobytes())


@lru_cache(maxsize=1)
def _kept(spellings: Spellings, answer_ids: bytes) -> Likelihood:
    is_answer = np.bincount(np.frombuffer(answer_ids, np.intp), minlength=len(spellings.words))
    return Likelihood(Lexicon.over(spellings, is_answer.astype(float)), shipped_players())


def _as_players_know_it(lexicon: Lexicon) -> Lexicon:
    """Players guess from all of the NYT's words, unless the lexicon is of another language."""
    nyt = shipped_lexicon(Shipped.CLASSIC)
    strangers = [word for word in lexicon.answers if word not in nyt.spellings.ids]
    if 2 * len(strangers) > len(lexicon.answers):
        return lexicon
    return Lexicon(strangers, nyt.guesses) if strangers else nyt


def _word_scores(lexicon: Lexicon, players: Players) -> Floats:
    known = shipped_lexicon(Shipped.CLASSIC).spellings.ids
    scores: Floats = np.c_[players.words, [_STRANGER_SCORE] * KINDS]
    return scores[:, [known.get(word, -1) for word in lexicon.guesses]]


def _letter_scores(lexicon: Lexicon, players: Players) -> Floats:
    scores: Floats = np.c_[players.letters, [0] * KINDS]
    return scores[:, [string.ascii_lowercase.find(c) for c in lexicon.spellings.alphabet]]


def _in_blocks(lexicon: Lexicon, ids: Ids) -> tuple[Ids, Ids, Ids]:
    """The words in blocks that settle alike; where each word went; and how each block settles."""
    letters, width = lexicon.spellings.letters.T[ids], kernels.grids.BLOCK
    firsts = (letters[:, :, None] == letters[:, None, :]).argmax(2)
    shapes = firsts @ f.LENGTH ** np.arange(f.LENGTH)
    groups = [np.flatnonzero(shapes == shape) for shape in np.unique(shapes)]
    order = np.concatenate([np.pad(group, (0, -len(group) % width), "edge") for group in groups])
    _, places = np.unique(order, return_index=True)
    return ids[order].reshape(-1, width), places, f.settled(letters[order[::width]])
