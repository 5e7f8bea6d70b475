"""How likely the player model makes a grid, for every answer of a lexicon."""

import copy
import string
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from tilewise import kernels
from tilewise.core.errors import TilewiseError
from tilewise.core.lexicon import Floats, Ids, Lexicon, Spellings
from tilewise.core.share import Share
from tilewise.crowd import findings as f
from tilewise.crowd.players import (
    KIND_OF_TURN,
    KINDS,
    TRACE,
    USUAL_SCORE,
    Players,
    coded,
    shipped_players,
)
from tilewise.crowd.policy import SHIPPED, Policy
from tilewise.kernels.arrays import Singles, ints
from tilewise.lexicons.shipped import Shipped, everyday_lexicon, shipped_lexicon
from tilewise.solver.cores import spread
from tilewise.solver.scoring import scorer_for
from tilewise.storage.files import FilePath

MAX_ANSWERS = 30_000
"""The tables of one answer take 14 KB."""

_UNKNOWN_SCORE = -11.0
"""The log popularity of a word that the NYT doesn't accept."""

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
    """The chances of grids under each answer.

    Building its tables takes a few tenths of a second. Any thread may then call it.
    """

    def __init__(self, lexicon: Lexicon, players: Players, policy: FilePath = SHIPPED) -> None:
        check_fits_shares(lexicon)
        self._policy_path = policy
        self._players, self.words = players, _as_players_know_it(lexicon)
        """The words that players guess from."""
        self._scores = _word_scores(self.words, players)
        self._letters = _letter_scores(self.words, players)
        self.answer_ids = ids = np.array([self.words.spellings.ids[w] for w in lexicon.answers])
        """The answers' places in `words`."""
        self._ids, self._places, settle = _in_blocks(self.words, ids)
        blocks, width = self._ids.shape
        self._model = kernels.grids.Model(
            edges=ints(f.EDGES),
            found=ints(f.FOUND),
            greens=ints(f.GREENS),
            change=ints(f.CHANGE),
            pairs=ints(_PAIRS),
            kinds=ints(KIND_OF_TURN),
            moves=np.exp(players.moves).astype(np.float32),
            repeat=players.repeat.astype(np.float32),
        )
        self._answers = kernels.grids.Answers(
            appeal=np.empty((blocks, KINDS, f.FINDINGS, width), np.float32),
            pooled=np.empty((blocks, KINDS, len(_PAIRS), width), np.float32),
            scarcity=np.empty((blocks, f.SETS, width), np.float32),
            settle=ints(settle),
        )
        self._terms = f.finding_terms(scorer_for(self.words))
        spread(self._fill, blocks, width * len(self.words.guesses))
        self._idle: list[kernels.grids.Scratch] = []
        """Scratch that no thread is using. It is kept, since fresh memory is slow to map."""

    def __call__(self, shares: Sequence[Share]) -> Singles:
        """The chance of each share (row) under each answer (column)."""
        grids, (blocks, width) = ints(coded(shares)), self._ids.shape
        results = np.empty((blocks, len(grids), width), np.float32)

        def work(first: int, last: int) -> None:
            scratch = self._take_scratch()
            kernels.grids.chances(self._model, self._answers, scratch, first, last, grids, results)
            self._idle.append(scratch)

        spread(work, blocks, 40 * width * len(grids))
        by_share = results.transpose(1, 0, 2).reshape(len(grids), blocks * width)
        return by_share.take(self._places, axis=1)

    def commonest(self, words: int) -> "Likelihood":
        """The likelihood of only about so many answers, everyday words first. It is quicker."""
        blocks = np.sort(self._places)[:words][-1] // kernels.grids.BLOCK + 1
        part, is_in = copy.copy(self), self._places < self._ids[:blocks].size
        part._ids, part._places = self._ids[:blocks], self._places[is_in]
        part.answer_ids = self.answer_ids[is_in]
        return part

    def of(self, shares: Iterable[Share]) -> dict[Share, Singles]:
        """The chances of each distinct share."""
        distinct = list(dict.fromkeys(shares))
        return dict(zip(distinct, self(distinct), strict=True))

    @cached_property
    def policy(self) -> Policy | None:
        """The finer model of the later rows. It knows only the NYT's words."""
        return Policy(self._policy_path) if self.words is shipped_lexicon(Shipped.CLASSIC) else None

    @cached_property
    def popularity(self) -> Singles:
        """How often each of `words` is played, by the kind of turn."""
        odds = np.exp(self._scores, dtype=np.float32)
        shares: Singles = odds / odds.sum(1, keepdims=True)
        return shares

    def _take_scratch(self) -> "kernels.grids.Scratch":
        try:
            return self._idle.pop()
        except IndexError:
            return kernels.grids.Scratch.allocate(self._model)

    def _fill(self, first: int, last: int) -> None:
        """Fill in the tables of the answers in blocks `first` to `last`."""
        grids, (appeal, pooled, scarcity, _) = kernels.grids, self._answers
        # A word's four weights are its popularity in each kind of turn, and the last one squared.
        weights = np.exp(np.c_[self._scores.T, 2 * self._scores[-1]]).astype(np.float32, order="C")
        placements = scorer_for(self.words).placements
        scratch = grids.SumScratch.allocate(self._terms, f.FINDINGS)
        sums = np.empty((KINDS + 1, f.FINDINGS, grids.BLOCK), np.float32)
        for block in range(first, last):
            own = placements[np.unique(self._ids[block])]  # without the padding
            grids.sum_by_finding(self._terms, own, weights, f.NUMBER, scratch, sums)
            # For n equally popular words, the sum of squares over the squared sum is 1 / n.
            popularity, squares = sums[-2:, _NEAR_MISSES]
            scarcity[block, f.FOUND[_NEAR_MISSES]] = squares / (popularity + TRACE) ** 2
            self._fill_appeal(sums[:KINDS], self._ids[block], appeal[block])
            grids.pool(appeal[block], ints(_PAIR.ravel()), pooled[block])

    def _fill_appeal(self, popularity: Singles, ids: Ids, appeal: Singles) -> None:
        """Work out one block's appeal from the summed popularity of each finding's words."""
        players = self._players
        for kind, logs in enumerate(appeal):
            np.log(popularity[kind] + np.float32(np.exp(players.floor[kind])), out=logs)
            logs *= np.float32(players.power[kind])
            logs[-1] = USUAL_SCORE + players.win_power[kind] * (
                self._scores[kind, ids] - USUAL_SCORE
            )
            letters = self._letters[kind, self.words.spellings.letters[:, ids]]
            logs += (_IN_SET[..., None] * letters).sum(1).astype(np.float32)[f.FOUND]
            np.exp(logs, out=logs)


def likelihood_for(lexicon: Lexicon) -> Likelihood:
    """The shipped model's. The latest is cached, since a change of weights leaves it valid."""
    return _kept(lexicon.spellings, lexicon.answer_ids.tobytes())


@lru_cache(maxsize=1)
def _kept(spellings: Spellings, answer_ids: bytes) -> Likelihood:
    is_answer = np.bincount(np.frombuffer(answer_ids, np.intp), minlength=len(spellings.words))
    return Likelihood(Lexicon.over(spellings, is_answer.astype(float)), shipped_players())


def _as_players_know_it(lexicon: Lexicon) -> Lexicon:
    """Players guess from all of the NYT's words, unless the lexicon is of another language."""
    nyt = shipped_lexicon(Shipped.CLASSIC)
    unknown = [word for word in lexicon.answers if word not in nyt.spellings.ids]
    if 2 * len(unknown) > len(lexicon.answers) or lexicon.answers != tuple(
        map(lexicon.letters, lexicon.answers)
    ):
        return lexicon
    return Lexicon(unknown, nyt.guesses, fold=lexicon.fold) if unknown else nyt


def _word_scores(lexicon: Lexicon, players: Players) -> Floats:
    known = shipped_lexicon(Shipped.CLASSIC).spellings.ids
    scores: Floats = np.c_[players.words, [_UNKNOWN_SCORE] * KINDS]
    return scores[:, [known.get(word, -1) for word in lexicon.guesses]]


def _letter_scores(lexicon: Lexicon, players: Players) -> Floats:
    scores: Floats = np.c_[players.letters, [0] * KINDS]
    return scores[:, [string.ascii_lowercase.find(c) for c in lexicon.spellings.alphabet]]


def _in_blocks(lexicon: Lexicon, ids: Ids) -> tuple[Ids, Ids, Ids]:
    """Sort words into padded blocks, each of words that repeat letters in the same places.

    Returns the blocks, with everyday words first; each word's place in them; and how sets settle
    in each block.
    """
    letters, width = lexicon.spellings.letters.T[ids], kernels.grids.BLOCK
    firsts = (letters[:, :, None] == letters[:, None, :]).argmax(2)
    shapes = firsts @ f.LENGTH ** np.arange(f.LENGTH)
    everyday = everyday_lexicon()
    weights = everyday.weights[ids] if everyday.spellings is lexicon.spellings else 0 * ids
    by_weight = np.argsort(-weights, kind="stable")
    groups = [by_weight[shapes[by_weight] == shape] for shape in np.unique(shapes)]
    blocks = [
        np.sort(group[i : i + width]) for group in groups for i in range(0, len(group), width)
    ]
    blocks.sort(key=lambda block: -weights[block].sum())
    order = np.concatenate([np.pad(block, (0, width - len(block)), "edge") for block in blocks])
    _, places = np.unique(order, return_index=True)
    return ids[order].reshape(-1, width), places, f.settled(letters[order[::width]])
