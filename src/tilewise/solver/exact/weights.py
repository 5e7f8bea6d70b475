"""Unequal chances as the integer weights that the exact search takes."""

from collections.abc import Iterator

import numpy as np

from tilewise.core.position import Position
from tilewise.kernels.arrays import Ints
from tilewise.solver.effort import Thresholds

WHOLE = 1 << 35
"""The weight of all the candidates together. A word's is off by less than 1e-10 of that."""


def whole_weights(position: Position) -> Ints:
    """By id: each candidate's share of `WHOLE`, and 0 for other words."""
    weights = np.zeros(len(position.lexicon.guesses), np.int64)
    weights[position.candidate_ids] = np.rint(position.probabilities * WHOLE)
    return weights


def heavy_weights(position: Position, thresholds: Thresholds) -> Iterator[tuple[Ints, int]]:
    """For each early round: its weights, and the least that the words it leaves out can cost.

    Each round adds less likely words. Those left out weigh nothing, but must still be found in
    time. So a round's best tree is a real plan, and its cost plus that least is a lower bound.
    """
    weights = whole_weights(position)
    order = position.candidate_ids[np.argsort(weights[position.candidate_ids], kind="stable")]
    running, last = np.cumsum(weights[order]), 0
    for share in thresholds.left_out if position.remaining >= thresholds.rounds else ():
        light = order[: np.searchsorted(running, share * WHOLE)]
        kept = position.remaining - len(light)
        if last * 1.2 < kept < position.remaining / 1.2:
            heavy, last = weights.copy(), kept
            heavy[light] = 0
            yield heavy, int(2 * weights[light].sum() - weights[light[-1]])
