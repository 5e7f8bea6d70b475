"""Each accepted word's chance to be a puzzle's answer, as docs/maintainers/nyt.md describes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tilewise.core.lexicon import Floats
from tilewise.core.words import Word
from tilewise.lexicons.bundled import nyt_lists
from tilewise.lexicons.editor.habits import EditorHabits, read_model
from tilewise.lexicons.editor.used import Category, Past, usage
from tilewise.storage.files import FilePath

SHIPPED = Path(__file__).parent / "data"

_ANY_WORD = 0.001
"""This much probability is spread evenly over all words, so that no score rules one out."""

_EDGE_WIDTH = 30
"""Over about this many puzzles, the favour for early answers as repeats fades."""

_REST = 730
"""Over this many puzzles, an answer regains its full weight as a repeat."""

_EVERYDAY_UNLISTED = 0.15
"""In `everyday_weights`: the total probability of unlisted words, before any weight is capped."""

_LESS_THAN_EVERYDAY = 0.1
"""In `everyday_weights`: the quantile of the listed words' weights at which all are capped."""


@dataclass(frozen=True, eq=False)
class Editor:
    """A fitted model.

    >>> weights = Editor.load().weights({1800: "crane"}, puzzle=1801)
    >>> len(weights), f"{weights.sum():.6f}"
    (14855, '1.000000')
    """

    habits: EditorHabits
    scores: Floats
    """By word: the logarithm of its appeal. Listed and unlisted words each have their own scale."""

    @classmethod
    def load(cls, path: FilePath = SHIPPED) -> "Editor":
        """The model in a folder that fitting/editor.py wrote."""
        return cls(*read_model(path))

    def weights(self, history: Mapping[int, Word], puzzle: int) -> Floats:
        """The probability of each accepted word, in alphabetical order. None is zero.

        `history` maps puzzles to answers, and may have gaps. Entries from `puzzle` on are
        ignored, as are words that the NYT doesn't accept.
        """
        past, appeal, listed = Past(history, puzzle), np.exp(self.scores), nyt_lists().listed
        unused_appeal = first_use_appeal(self.habits, appeal, past.puzzle)
        words = usage(self.habits, past, unused_appeal)
        repeats = words.used * repeat_weights(self.habits, appeal, words.day, past.puzzle)
        categories = np.array([words.fresh * listed, words.fresh * ~listed, repeats])
        totals = categories.sum(1)
        scales = _shares(self.habits, past, appeal, totals) / np.where(totals > 0, totals, np.inf)
        weights: Floats = scales @ categories + _ANY_WORD / len(appeal)
        return weights / float(weights.sum())

    def everyday_weights(self) -> Floats:
        """The weights that a player could know, with no memory of past answers.

        They hold on any day. All everyday words weigh the same, since a player can't know the
        editor's taste among them; plurals and rare words still weigh less.
        """
        appeal, listed = np.exp(self.scores), nyt_lists().listed
        shares = np.where(listed, 1 - _EVERYDAY_UNLISTED, _EVERYDAY_UNLISTED)
        weights = shares * appeal / np.where(listed, appeal[listed].sum(), appeal[~listed].sum())
        ordered = np.sort(weights[listed])  # `np.quantile` takes long to load
        cap = np.interp(_LESS_THAN_EVERYDAY, np.linspace(0, 1, len(ordered)), ordered)
        weights = np.minimum(weights, cap)
        everyday: Floats = weights + _ANY_WORD * weights.sum() / len(weights)
        return everyday


def first_use_appeal(habits: EditorHabits, appeal: Floats, puzzle: int) -> Floats:
    """The appeal that each word has if it is still unused."""
    lowered = appeal.copy()
    lowered[nyt_lists().schedule[: min(habits.schedule_reach, puzzle)]] *= habits.skipped
    return lowered


def repeat_weights(habits: EditorHabits, appeal: Floats, last_use: Floats, puzzle: int) -> Floats:
    """How much the editor favours each used word for a repeat."""
    early = (1 - np.tanh((last_use - habits.repeat_edge) / (2 * _EDGE_WIDTH))) / 2
    rested = np.minimum(1, (puzzle - last_use) / _REST)
    weights: Floats = (early + habits.repeat_floor) * rested * appeal**habits.repeat_taste
    return weights


def _shares(habits: EditorHabits, past: Past, appeal: Floats, unused: Floats) -> Floats:
    """The chance of each category: its baseline, scaled by how often it was seen lately.

    `unused` is the appeal that is left among the listed words, and among the unlisted.
    """
    expected = habits.baseline_shares(np.append(past.days, past.puzzle))
    for category in (Category.LISTED, Category.UNLISTED):
        # A category's chance shrinks on the days when less than its reserve of appeal was left.
        spent = np.append(appeal[past.ids] * (past.categories == category), 0)
        left = unused[category] + spent[::-1].cumsum()[::-1]
        expected[category] *= np.minimum(1, left / habits.reserve[category])
    expected /= expected.sum(0)
    recency = 0.5 ** ((past.puzzle - past.days) / habits.half_life)
    seen = np.bincount(past.categories, recency, len(Category))
    surprise = (seen + habits.inertia) / (expected[:, :-1] @ recency + habits.inertia)
    scaled: Floats = expected[:, -1] * surprise
    return scaled / float(scaled.sum())
