"""Simulated players, for a demo. They are no evidence of accuracy."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator, default_rng

from tilewise.core.position import Position
from tilewise.core.share import Share
from tilewise.core.words import TURNS, Pattern, Word, pattern_of
from tilewise.crowd.players import KIND_OF_TURN, shipped_players
from tilewise.lexicons.shipped import Shipped, shipped_lexicon
from tilewise.solver.scoring import scorer_for


def simulate(start: Position, puzzle: int, seed: int) -> tuple[Word, Iterator[Share]]:
    """A random answer, which says nothing of the real one, and simulated shares of it."""
    words, weights = start.lexicon.guesses, start.lexicon.weights
    answer = words[default_rng(seed).choice(len(words), p=weights)]
    return answer, simulated_shares(start.lexicon.letters(answer), puzzle, seed)


def simulated_shares(
    answer: Word, puzzle: int, seed: int, opener: Word | None = None
) -> Iterator[Share]:
    """Endless shares. Each player picks by popularity among the words that fit their clues."""
    dice = default_rng(seed)
    while True:
        yield Share(puzzle, False, tuple(_rows(answer, dice, opener)))


def _rows(answer: Word, dice: Generator, opener: Word | None) -> Iterator[Pattern]:
    words = shipped_lexicon(Shipped.CLASSIC)
    scorer, fitting = scorer_for(words), np.arange(len(words.guesses))
    for turn in range(TURNS):
        popularity = np.exp(shipped_players().words[KIND_OF_TURN[turn], fitting])
        if not len(fitting):  # the answer is none of the NYT's words
            yield pattern_of(answer, answer)
            return
        guess = dice.choice(fitting, p=popularity / popularity.sum())
        guess = words.spellings.ids[opener] if opener and not turn else guess
        yield (pattern := pattern_of(words.guesses[guess], answer))
        if words.guesses[guess] == answer:
            return
        fitting = fitting[scorer.terms[scorer.placements[fitting], guess].sum(1) == int(pattern, 3)]
