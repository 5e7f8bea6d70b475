"""How the chance of an answer divides among the three kinds."""

import numpy as np

from tilewise.core.lexicon import Floats, Ids
from tilewise.lexicons.editor.habits import Habits
from tilewise.lexicons.editor.past import Kind, Past


def outlook(habits: Habits, days: Ids) -> Floats:
    """`[kind, i]` is the share to expect on `days[i]`, before any history is seen."""
    puzzles, *columns = np.array(habits.outlook).T
    unlisted, repeats = (np.interp(days, puzzles, column) for column in columns)
    return np.array([1 - unlisted - repeats, unlisted, repeats])


def mix(habits: Habits, past: Past, appeal: Floats, unused: Floats) -> Floats:
    """The outlook, with each kind scaled by how far recent answers ran above or below it.

    `unused` is the appeal that is left among the listed words, and among the unlisted.
    """
    expected = outlook(habits, np.append(past.days, past.puzzle))
    for kind in (Kind.LISTED, Kind.UNLISTED):
        spent = np.append(appeal[past.ids] * (past.kinds == kind), 0)
        left = unused[kind] + spent[::-1].cumsum()[::-1]
        expected[kind] *= np.minimum(1, left / habits.reserve[kind])
    expected /= expected.sum(0)
    recency = 0.5 ** ((past.puzzle - past.days) / habits.half_life)
    seen = np.bincount(past.kinds, recency, len(Kind))
    surprise = (seen + habits.inertia) / (expected[:, :-1] @ recency + habits.inertia)
    scaled: Floats = expected[:, -1] * surprise
    return scaled / float(scaled.sum())
