"""Two simple strategies to measure others against. They count letters, and score no guesses."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tilewise.core.errors import FileError
from tilewise.core.lexicon import Flags, Floats
from tilewise.core.position import Position
from tilewise.core.words import Word
from tilewise.solver.greedy import ranked
from tilewise.storage.files import FilePath, check_format, parse_json, read_text

FEATURES = ("frequency", "positional", "untried", "candidate", "repeated")
MODEL_FORMAT, MODEL_VERSION = "tilewise-trained", 1
SHIPPED_MODEL = Path(__file__).parent / "data" / "trained.json"

_PROBES = 2


class _Letters:
    """How common each letter is among the candidates, anywhere and in each place."""

    def __init__(self, position: Position) -> None:
        self.position, self.spellings = position, position.lexicon.spellings
        ids, chances, alphabet = (
            position.candidate_ids,
            position.probabilities,
            self.spellings.alphabet,
        )
        tried = "".join(clue.word for clue in position.folded)
        self.untried = np.array([letter not in tried for letter in alphabet])
        self.anywhere: Floats = (self.spellings.counts[:, ids] > 0) @ chances
        self.in_place: Floats = np.array(
            [np.bincount(row[ids], chances, len(alphabet)) for row in self.spellings.letters], float
        )

    def ranked(self, first: Floats, again: Floats, candidate: float = 0) -> Iterator[Word]:
        """The legal guesses by the sum of their letters' scores, which are by place and letter.

        `first` scores a letter's first copy in a word, `again` any other, and `candidate` is a
        bonus for a possible answer. A guess that can't win, and whose letters all candidates
        answer alike, is left out, so that no guess is ever repeated.
        """
        score, useful = (
            np.zeros(len(self.spellings.words)),
            np.zeros(len(self.spellings.words), bool),
        )
        score[self.position.candidate_ids], useful[self.position.candidate_ids] = candidate, True
        is_open = _is_open(self.anywhere) | _is_open(self.in_place)
        for place, letters in enumerate(self.spellings.letters):
            repeats = np.flatnonzero(self.spellings.repeats[place])
            scores = first[place].take(letters)
            scores[repeats] = again[place].take(letters[repeats])
            score += scores
            useful |= is_open[place].take(letters)
        ids = self.position.legal_ids()
        ids = ids[useful[ids]]
        return ranked(self.position, ids, -score[ids].round(9))


def _is_open(shares: Floats) -> Flags:
    """Whether some of the candidates have the letter, but not all."""
    return (shares > 0) & (shares < 1 - 1e-9)


@dataclass(frozen=True)
class Naive:
    """Probes common new letters for two turns, then draws among the candidates by weight."""

    seed: int = 0

    def __call__(self, position: Position) -> Iterator[Word]:
        if len(position.clues) < _PROBES and position.remaining > 1:
            letters = _Letters(position)
            nothing = np.zeros_like(letters.in_place)
            return letters.ranked(nothing + letters.anywhere * letters.untried, nothing)
        # Seeded by the clues too, so that a draw doesn't depend on the games before it.
        dice = np.random.default_rng(zlib.crc32(repr((self.seed, position.clues)).encode()))
        # Sorting by exponential waiting times is a draw by weight without replacement.
        waits = np.log(dice.exponential(size=position.remaining)) - np.log(position.probabilities)
        return ranked(position, position.candidate_ids, waits)


@dataclass(frozen=True)
class Trained:
    """Ranks by a linear score over `FEATURES`, each of which lies between 0 and 1."""

    weights: tuple[float, ...]

    @classmethod
    def load(cls, path: FilePath = SHIPPED_MODEL) -> "Trained":
        text = SHIPPED_MODEL.read_text("utf-8") if path == SHIPPED_MODEL else read_text(path)
        model = check_format(parse_json(text, path), path, MODEL_FORMAT, MODEL_VERSION)
        given = model.get("weights")
        weights = [given.get(name) if isinstance(given, dict) else None for name in FEATURES]
        for name, weight in zip(FEATURES, weights, strict=True):
            if not isinstance(weight, int | float) or not -1e100 < weight < 1e100:
                raise FileError(f'{path}: "weights" needs a number for "{name}".')
        return cls(tuple(float(weight or 0) for weight in weights))

    def __call__(self, position: Position) -> Iterator[Word]:
        if position.remaining == 1:
            return iter(position.candidates)
        letters, length = _Letters(position), position.lexicon.length
        frequency, positional, untried, candidate, repeated = self.weights
        placed = positional * letters.in_place
        first = placed + frequency * letters.anywhere + untried * letters.untried
        return letters.ranked(first / length, (placed + repeated) / length, candidate)
