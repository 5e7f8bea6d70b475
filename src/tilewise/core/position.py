"""A position: a lexicon, a rule and the clues so far."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from tilewise.core.diagnosis import Correction, IllegalRowError, diagnose, mended
from tilewise.core.display import Cells, Tabular, board, caption
from tilewise.core.errors import IllegalGuessError, TilewiseError
from tilewise.core.folding import Folding
from tilewise.core.lexicon import Flags, Floats, Ids, Lexicon, Recipe
from tilewise.core.notation import make_clue, parse_clues
from tilewise.core.rules import (
    Rule,
    codes_of,
    fitting,
    hard_mode_fault,
    hard_mode_guesses,
    parse_rule,
)
from tilewise.core.text import counted, listed
from tilewise.core.words import MAX_LENGTH, MIN_LENGTH, TURNS, Clue, Pattern, Word, pattern_of

MAX_CLUES = 100
_NYT_WORDS = ("nyt", "classic")
"""The lexicons that accept what the NYT does. To a player, theirs is simply the word list."""
_WORTH_ARRAYS = 30
"""With fewer candidates, it is quicker to score each alone."""


class Position(Tabular):
    """A game so far. It never changes, and some answer always fits it.

    Positions are equal if their words, weights, rule, limit and clues are.
    """

    def __init__(self, lexicon: Lexicon, rule: str = "normal") -> None:
        self.lexicon = lexicon
        self.rule = parse_rule(rule)
        self.clues: tuple[Clue, ...] = ()
        self.candidate_ids: Ids = lexicon.answer_ids
        self.limit = TURNS
        """How many guesses the game allows. Searches keep to it, but `after` takes more clues."""

    def __repr__(self) -> str:
        clues = " ".join(map(str, self.clues)) or "no clues"
        return f"<Position {self.lexicon.name}, {self.rule}: {clues}, {self.remaining:,} left>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        is_alike = (self.clues, self.rule, self.limit) == (other.clues, other.rule, other.limit)
        return (
            is_alike
            and (self.lexicon is other.lexicon or self.lexicon.digest == other.lexicon.digest)
            and np.array_equal(self.candidate_ids, other.candidate_ids)
        )

    def __hash__(self) -> int:
        return hash((self.clues, len(self.candidate_ids)))

    def __reduce__(self) -> Recipe:
        given = self.lexicon, str(self.rule), tuple(map(tuple, self.clues)), self.limit
        is_whole = _restored(*given).remaining == self.remaining  # unlike one from `among`
        return _restored, given if is_whole else (*given, self.candidate_ids)

    def records(self) -> list[Cells]:
        return [{"word": word, "probability": p} for word, p in self.candidates.items()]

    def _repr_html_(self) -> str:
        words = counted(self.remaining, "word")
        left = "solved" if self.won else f"{words} left"
        return board(self.lexicon, self.clues) + caption(
            f"{self.lexicon.name}, {self.rule}: {left}"
        )

    @property
    def remaining(self) -> int:
        return len(self.candidate_ids)

    @property
    def won(self) -> bool:
        return bool(self.clues) and self.clues[-1].won

    @property
    def guesses_left(self) -> int:
        return self.limit - len(self.clues)

    @property
    def folded(self) -> list[Clue]:
        """The clues with folded words, so that each letter stands beside its colour."""
        return list(map(self.lexicon.folded, self.clues))

    @cached_property
    def weight(self) -> float:
        """The chance, before any clue, that the answer is one of the candidates."""
        return float(self.lexicon.weights[self.candidate_ids].sum())

    @cached_property
    def probabilities(self) -> Floats:
        """The chance of each of `candidate_ids`."""
        return self.lexicon.weights[self.candidate_ids] / self.weight

    @cached_property
    def candidates(self) -> dict[Word, float]:
        """The answers that fit, with their chances: likeliest first, then alphabetical."""
        order = np.argsort(-self.probabilities, kind="stable")
        words = self.lexicon.words_at(self.candidate_ids[order])
        return dict(zip(words, self.probabilities[order].tolist(), strict=True))

    def legal_ids(self) -> Ids:
        """The guesses that the rule allows now."""
        if self.rule is Rule.STRICT:
            return self.candidate_ids
        if self.rule is Rule.HARD and self.clues:
            return np.flatnonzero(hard_mode_guesses(self.lexicon.spellings, self.folded[-1]))
        return np.arange(len(self.lexicon.guesses))

    def after(self, *clues: str | Clue, notation: str | None = None) -> "Position":
        """The position after more clues, such as `"crane=01102"`.

        Raises `NotationError`, `IllegalGuessError` or `NoAnswerError`.
        """
        lexicon = self.lexicon
        typed = _parsed(clues, notation, lexicon.folding)
        parsed = [Clue(lexicon.word(word), pattern) for word, pattern in typed]
        if len(self.clues) + len(parsed) > MAX_CLUES:
            raise TilewiseError(f"A game has at most {MAX_CLUES} clues.")
        for clue in parsed:
            self._check_accepted(clue.word)
        position = self
        for clue in parsed:
            if fault := position._refusal(clue.word):
                raise self._broken_rule(fault, position, parsed)
            if not len(ids := position._fitting(clue)):
                clues_in_all = [*self.clues, *parsed]
                raise diagnose(lexicon, clues_in_all, self._mended(clues_in_all))
            position = position._narrowed(clue, ids)
        return position

    def _broken_rule(self, fault: str, reached: "Position", clues: list[Clue]) -> IllegalGuessError:
        if reached is self or reached.won:
            return IllegalGuessError(fault)
        return IllegalRowError(fault, len(reached.clues) + 1, self._mended([*self.clues, *clues]))

    def _mended(self, clues: list[Clue]) -> list[Correction]:
        start, fits = Position(self.lexicon, self.rule), cache(self._fits)

        def left_by(clues: list[Clue]) -> Floats:
            position = start
            for clue in clues:
                ids = position.candidate_ids
                if position._fault(clue.word) or not len(ids := ids[fits(clue)[ids]]):
                    return np.zeros(0)
                position = position._narrowed(clue, ids)
            return self.lexicon.weights[position.candidate_ids]

        return mended(clues, left_by)

    def outcomes(self, guess: str) -> dict[Pattern, "Position"]:
        """The position after each pattern that the guess can get."""
        word = self.check(guess)
        codes, outcomes = self._codes(word), {}
        order = np.argsort(codes, kind="stable")
        codes, ids = codes[order], self.candidate_ids[order]
        edges = np.flatnonzero(codes[1:] != codes[:-1]) + 1
        for first, last in pairwise([0, *edges.tolist(), len(ids)]):
            clue = Clue(word, self.lexicon.pattern(word, self.lexicon.guesses[ids[first]]))
            outcomes[clue.pattern] = self._narrowed(clue, ids[first:last])
        return outcomes

    def among(self, ids: Ids) -> "Position":
        """The position with only these candidates, for a search that ignores the unlikely ones."""
        return self._changed(self.clues, np.sort(ids), self.limit)

    def with_limit(self, limit: int) -> "Position":
        return self._changed(self.clues, self.candidate_ids, limit)

    def allows(self, word: Word) -> bool:
        """Whether the rule lets an accepted word be played now."""
        return not self._fault(word)

    def check(self, guess: str) -> Word:
        """The guess as a word, or an `IllegalGuessError` that says why it can't be played."""
        word = self.lexicon.word(guess)
        self._check_accepted(word)
        if refusal := self._refusal(word):
            raise IllegalGuessError(refusal)
        return word

    def _refusal(self, word: Word) -> str | None:
        fault, turn = self._fault(word), len(self.clues) + 1
        return fault and f"{self.lexicon.upper(word)} can't be guess {turn}. {fault}."

    def _check_accepted(self, word: Word) -> None:
        lexicon = self.lexicon
        whose = "" if lexicon.name in _NYT_WORDS else f" of {lexicon.name}"
        if (length := len(lexicon.letters(word))) != lexicon.length:
            raise IllegalGuessError(
                f"{lexicon.upper(word)} has {length} letters, "
                f"but the words{whose} have {lexicon.length}.",
                tip=f"For English words of {length} letters, run `tilewise lists add en{length} "
                f"--language en --length {length}`, and then add --words en{length}."
                * (not whose and MIN_LENGTH <= length <= MAX_LENGTH),
            )
        if word not in lexicon.spellings.ids:
            alike = lexicon.words_like(word)[:3]
            offer = f" Did you mean {listed(alike)}?" if alike else ""
            raise IllegalGuessError(f"{lexicon.upper(word)} is not in the word list{whose}.{offer}")

    def _fault(self, word: Word) -> str | None:
        lexicon = self.lexicon
        if self.won:
            return "The game is already won"
        if self.rule is Rule.HARD and self.clues:
            fault = hard_mode_fault(word, self.clues[-1], lexicon.folding)
            return fault and f"Hard mode: {fault}"
        if self.rule is Rule.STRICT:
            if not lexicon.probability(word):
                return "Strict play: it is not a listed answer"
            missed = (c for c in self.clues if lexicon.pattern(c.word, word) != c.pattern)
            if clue := next(missed, None):
                return f"Strict play: it can't be the answer after {clue}"
        return None

    def _fitting(self, clue: Clue) -> Ids:
        return self.candidate_ids.compress(self._fits(clue).take(self.candidate_ids))

    def _fits(self, clue: Clue) -> Flags:
        return fitting(self.lexicon.spellings, self.lexicon.folded(clue))

    def _codes(self, guess: Word) -> Ids:
        """The guess's pattern against each candidate, read in base 3."""
        spellings, letters = self.lexicon.spellings, self.lexicon.letters(guess)
        if self.remaining >= _WORTH_ARRAYS:
            return codes_of(spellings, letters, self.candidate_ids)
        answers = map(spellings.folded.__getitem__, self.candidate_ids.tolist())
        return np.array([int(pattern_of(letters, answer), 3) for answer in answers])

    def _narrowed(self, clue: Clue, ids: Ids) -> "Position":
        return self._changed((*self.clues, clue), ids, self.limit)

    def _changed(self, clues: tuple[Clue, ...], ids: Ids, limit: int) -> "Position":
        position = Position(self.lexicon, self.rule)
        position.clues, position.candidate_ids, position.limit = clues, ids, limit
        return position


def _restored(
    lexicon: Lexicon,
    rule: str,
    rows: tuple[tuple[str, ...], ...],
    limit: int,
    ids: Ids | None = None,
) -> Position:
    position = Position(lexicon, rule).with_limit(limit)
    for clue in (Clue(*row) for row in rows):
        position = position._narrowed(clue, position._fitting(clue))
    return position if ids is None else position.among(ids)


Strategy: TypeAlias = Callable[[Position], str | Iterable[str]]
"""Given a position: the guess to play, or guesses from the best down."""


def _parsed(clues: Iterable[str | Clue], notation: str | None, folding: Folding) -> list[Clue]:
    """The clues, parsed. Texts are read together, since one can settle the notation of another."""
    clues = list(clues)
    texts = [clue for clue in clues if isinstance(clue, str)]
    if len(texts) == len(clues):
        return parse_clues(texts, notation, folding)
    return [
        parsed
        for clue in clues
        for parsed in (
            parse_clues([clue], notation, folding)
            if isinstance(clue, str)
            else [make_clue(*clue, folding=folding)]
        )
    ]
