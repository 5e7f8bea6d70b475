"""Unequal chances as the integer weights that the exact search takes."""

from collections.abc import Iterator

import numpy as np

from tilewise.core.position import Position
from tilewise.kernels.arrays import Ints

WHOLE = 1 << 35
"""The weight of all the candidates together. A word's is off by less than 1e-10 of that."""

_LEFT_OUT = (3e-2, 2e-3)
"""The share of the chance that counts for nothing, round by round."""

_WORTH_ROUNDS = 100


def whole_weights(position: Position) -> Ints:
    """By id: each candidate's share of `WHOLE`, and 0 for other words."""
    weights = np.zeros(len(position.lexicon.guesses), np.int64)
    weights[position.candidate_ids] = np.rint(position.probabilities * WHOLE)
    return weights


def heavy_weights(position: Position) -> Iterator[tuple[Ints, int]]:
    """Weights for ever more of the likeliest words, each with the least that the others cost.

    Those weigh nothing, but must still be found in time. So a best tree for such weights is a real
    plan, and its cost plus that least is a lower bound.
    """
    weights = whole_weights(position)
    order = position.candidate_ids[np.argsort(weights[position.candidate_ids], kind="stable")]
    running, last = np.cumsum(weights[order]), 0
    for share in _LEFT_OUT if position.remaining >= _WORTH_ROUNDS else ():
        light = order[: np.searchsorted(running, share * WHOLE)]
        kept = position.remaining - len(light)
        if last * 1.2 < kept < position.remaining / 1.2:
            heavy, last = weights.copy(), kept
            heavy[light] = 0
            yield heavy, int(2 * weights[light].sum() - weights[light[-1]])
