"""The fitted habits of players. docs/maintainers/crowd.md describes the model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tilewise.core.lexicon import Floats
from tilewise.core.share import Share
from tilewise.core.words import TURNS
from tilewise.crowd.findings import CHANGES
from tilewise.storage.files import FilePath, read_own_json

FORMAT, VERSION = "tilewise-players", 1
SHIPPED = Path(__file__).parent / "data" / "players.json"

KINDS = 3
KIND_OF_TURN = (0, 1, 2, 2, 2, 2)
"""A word has a popularity for each *kind* of turn: the first, the second, and all later ones."""

TURN_MODES = 2 * TURNS
"""Each turn in each mode, numbered `2 * turn + hard`."""

TRACE = 1e-7
"""A popularity too small to matter, which keeps a ratio finite."""

USUAL_SCORE = -8.0
"""About the log popularity of an ordinary answer."""


@dataclass(frozen=True)
class Players:
    """The model's parameters. Scores are natural logarithms.

    The first axis of each is the kind of turn, except in `moves` and `repeat`.
    """

    words: Floats
    """The score of each word that the NYT accepts."""
    letters: Floats
    """A score for each letter, a to z, that a row finds."""
    power: Floats
    """A finding's appeal is this power of the summed popularity of the words that give it."""
    floor: Floats
    """The logarithm of a popularity that is added to each sum, so that any finding may occur."""
    win_power: Floats
    """The appeal of the win grows with this power of the answer's own popularity."""
    moves: Floats
    """A score by turn and mode, change of the greens, and change of the letters found."""
    repeat: Floats
    """How fast a near miss, a row with no yellow, uses up its words; and the largest such share."""

    @classmethod
    def load(cls, path: FilePath) -> "Players":
        model = read_own_json(path, FORMAT, VERSION)
        arrays = {name: np.array(model[name], float) for name in cls.__dataclass_fields__}
        arrays["moves"] = arrays["moves"].reshape(TURN_MODES, len(CHANGES), len(CHANGES))
        return cls(**arrays)


@cache
def shipped_players() -> Players:
    return Players.load(SHIPPED)


def coded(shares: Sequence[Share]) -> NDArray[np.int16]:
    """A row for each share: 1 if it is hard, then its pattern codes, then -1 up to six."""
    padding = [-1] * TURNS
    rows = [[s.hard, *(int(row, 3) for row in s.rows), *padding][: 1 + TURNS] for s in shares]
    return np.array(rows, np.int16).reshape(len(shares), 1 + TURNS)
