"""How likely the player model makes a grid, for every answer of a lexicon."""

import copy
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import Any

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
from tilewise.kernels.arrays import Codes, Singles, ints
from tilewise.lexicons.shipped import Shipped, shipped_lexicon
from tilewise.solver.cores import spread
from tilewise.solver.scoring import scorer_for
from tilewise.storage.files import FilePath

MAX_ANSWERS = 30_000
"""The tables of one answer take 14 KB."""

_PARTS = 12

_UNKNOWN_SCORE = -11.0
"""The log popularity of a word that the NYT doesn't accept."""

_PAIRS, _PAIR = np.unique(np.c_[f.GREENS[f.PATTERN], f.FOUND], axis=0, return_inverse=True)
_NEAR_MISSES = np.flatnonzero(f.GREENS[f.PATTERN] == f.FOUND)
_IN_SET = np.arange(f.SETS)[:, None] >> np.arange(f.LENGTH) & 1


@dataclass
class _Blocks:
    """Answers in padded blocks, each of words that repeat letters in the same places."""

    ids: Ids
    settle: Ids
    """How sets settle in each block."""
    was_used: bool = False
    tables: "kernels.grids.Answers | None" = None


def check_fits_shares(lexicon: Lexicon) -> None:
    if lexicon.length != f.LENGTH:
        raise TilewiseError(
            f"Shares have five tiles a row, but {lexicon.name} has {lexicon.length}."
        )
    if len(lexicon.answer_ids) > MAX_ANSWERS:
        raise TilewiseError(f"The crowd's answer is sought among at most {MAX_ANSWERS:,} words.")


class Likelihood:
    """The chances of grids under each answer. Any thread may call it.

    The answers' tables take a few tenths of a second to work out, and 200 MB for all of the NYT's
    words. So a first call makes them a block at a time, and only a second call keeps them.
    """

    def __init__(self, lexicon: Lexicon, players: Players, policy: FilePath = SHIPPED) -> None:
        check_fits_shares(lexicon)
        self._policy = cache(partial(Policy, policy))
        self._players, self.words = players, _as_players_know_it(lexicon)
        """The words that players guess from."""
        self._scores = _word_scores(self.words, players)
        self._letters = _letter_scores(self.words, players)
        self.answer_ids = np.array([self.words.spellings.ids[w] for w in lexicon.answers])
        """The answers' places in `words`."""
        self._blocks, self._columns = _in_blocks(self.words, self.answer_ids)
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
        self._terms = f.finding_terms(scorer_for(self.words))
        self.codes = _codes_against(self.words, self.answer_ids)
        """The pattern that one of `words` gets from each answer."""
        self._part = lru_cache(3)(self._new_part)
        self._idle: list[kernels.grids.Scratch] = []
        """Scratch that no thread is using. It is kept, since fresh memory is slow to map."""

    def __call__(self, shares: Sequence[Share]) -> Singles:
        """The chance of each share (row) under each answer (column)."""
        blocks, grids = self._blocks, ints(coded(shares))
        (count, width), tables = blocks.ids.shape, self._kept_tables()
        results = np.empty((count, len(grids), width), np.float32)

        def work(first: int, last: int) -> None:
            scratch, chances = self._take_scratch(), partial(kernels.grids.chances, self._model)
            if tables:
                chances(tables, scratch, first, last, grids, results)
            else:
                one = self._new_tables(1)
                for block in self._filling(first, last, lambda _: one):
                    chances(one, scratch, 0, 1, grids, results[block:])
            self._idle.append(scratch)

        spread(work, count, width * (40 * len(grids) + (0 if tables else len(self.words.guesses))))
        by_share = results.transpose(1, 0, 2).reshape(len(grids), count * width)
        return by_share.take(self._columns, axis=1)

    def among(self, places: Ids) -> "Likelihood":
        """The likelihood of only the answers at these places.

        The first few such parts have tables of their own, which is quicker than making all.
        """
        is_all = np.array_equal(places, np.arange(len(self.answer_ids)))
        return self if is_all else self._part(places.astype(np.intp).tobytes())

    def _new_part(self, key: bytes) -> "Likelihood":
        part, places = copy.copy(self), np.frombuffer(key, np.intp)
        part.answer_ids, part._columns = self.answer_ids[places], self._columns[places]
        part.codes = _codes_against(self.words, part.answer_ids)
        if self._part.cache_info().misses <= _PARTS and not self._blocks.tables:
            part._blocks, part._columns = _in_blocks(self.words, part.answer_ids)
        return part

    def of(self, shares: Iterable[Share]) -> dict[Share, Singles]:
        """The chances of each distinct share."""
        distinct = list(dict.fromkeys(shares))
        return dict(zip(distinct, self(distinct), strict=True))

    @property
    def policy(self) -> Policy | None:
        """The finer model of the later rows. It knows only the NYT's words."""
        return self._policy() if self.words is shipped_lexicon(Shipped.CLASSIC) else None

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

    def _kept_tables(self) -> "kernels.grids.Answers | None":
        blocks = self._blocks
        if blocks.was_used and not blocks.tables:
            tables = self._new_tables(len(blocks.ids))

            def from_block(block: int) -> list[Any]:
                return [table[block:] for table in tables]

            def fill(first: int, last: int) -> None:
                list(self._filling(first, last, lambda n: type(tables)(*from_block(n))))

            spread(fill, len(blocks.ids), blocks.ids.shape[1] * len(self.words.guesses))
            blocks.tables = tables
        blocks.was_used = True
        return blocks.tables

    def _new_tables(self, blocks: int) -> "kernels.grids.Answers":
        width = kernels.grids.BLOCK
        return kernels.grids.Answers(
            appeal=np.empty((blocks, KINDS, f.FINDINGS, width), np.float32),
            pooled=np.empty((blocks, KINDS, len(_PAIRS), width), np.float32),
            scarcity=np.empty((blocks, f.SETS, width), np.float32),
            settle=ints(np.zeros((blocks, f.SETS))),
        )

    def _filling(
        self, first: int, last: int, tables_for: Callable[[int], "kernels.grids.Answers"]
    ) -> Iterator[int]:
        """Yield each block once its answers are filled in as the first block of its tables."""
        grids, placements = kernels.grids, scorer_for(self.words).placements
        # A word's four weights are its popularity in each kind of turn, and the last one squared.
        weights = np.exp(np.c_[self._scores.T, 2 * self._scores[-1]]).astype(np.float32, order="C")
        scratch = grids.SumScratch.allocate(self._terms, f.FINDINGS)
        sums = np.empty((KINDS + 1, f.FINDINGS, grids.BLOCK), np.float32)
        for block in range(first, last):
            appeal, pooled, scarcity, settle = (table[0] for table in tables_for(block))
            ids, settle[:] = self._blocks.ids[block], self._blocks.settle[block]
            own = placements[ids[np.diff(ids, prepend=-1) != 0]]  # without the padding
            grids.sum_by_finding(self._terms, own, weights, f.NUMBER, scratch, sums)
            # For n equally popular words, the sum of squares over the squared sum is 1 / n.
            popularity, squares = sums[-2:, _NEAR_MISSES]
            scarcity[f.FOUND[_NEAR_MISSES]] = squares / (popularity + TRACE) ** 2
            self._fill_appeal(sums[:KINDS], ids, appeal)
            grids.pool(appeal, ints(_PAIR.ravel()), pooled)
            yield block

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
    """The shipped model's. The latest two are cached, and a change of weights leaves them valid."""
    return _kept(lexicon.spellings, lexicon.answer_ids.tobytes())


@lru_cache(maxsize=2)
def _kept(spellings: Spellings, answer_ids: bytes) -> Likelihood:
    is_answer = np.bincount(np.frombuffer(answer_ids, np.intp), minlength=len(spellings.words))
    return Likelihood(Lexicon.over(spellings, is_answer.astype(float)), shipped_players())


def _codes_against(words: Lexicon, answers: Ids) -> Callable[[int], Codes]:
    """The latest guesses are cached, since the same openers come every day."""
    scorer = scorer_for(words)
    placements = scorer.placements[answers].T.astype(np.intp)

    def codes(guess: int) -> Codes:
        return np.asarray(scorer.terms[:, guess].copy()[placements].sum(0, scorer.terms.dtype))

    return lru_cache(512)(codes)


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


def _in_blocks(lexicon: Lexicon, ids: Ids) -> tuple[_Blocks, Ids]:
    """The words in blocks, and each word's place in them."""
    letters, width = lexicon.spellings.letters.T[ids], kernels.grids.BLOCK
    firsts = (letters[:, :, None] == letters[:, None, :]).argmax(2)
    shapes = firsts @ f.LENGTH ** np.arange(f.LENGTH)
    groups = [np.flatnonzero(shapes == shape) for shape in sorted(set(shapes.tolist()))]
    blocks = [group[i : i + width] for group in groups for i in range(0, len(group), width)]
    order = np.concatenate([np.pad(block, (0, width - len(block)), "edge") for block in blocks])
    _, places = np.unique(order, return_index=True)
    return _Blocks(ids[order].reshape(-1, width), f.settled(letters[order[::width]])), places
