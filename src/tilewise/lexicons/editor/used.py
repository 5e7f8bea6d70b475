"""Which words have been answers: for certain by the history, and by chance on the days it lacks."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from tilewise.core.lexicon import Floats, Ids
from tilewise.core.words import Word
from tilewise.history.schedule import SCHEDULED
from tilewise.lexicons.bundled import nyt_lists
from tilewise.lexicons.editor.habits import EditorHabits

EDITED = 506
"""The first puzzle that an editor chose. Until then the NYT only skipped scheduled words."""

_HORIZON = 10_000
"""Later unknown days are ignored. Every good word is long used by then, so they change nothing."""

_MOST_USED = 0.9
"""Unknown days use up at most this fraction of the unused listed words, or of the unlisted."""


class Category(IntEnum):
    """What an answer was on its day."""

    LISTED = 0
    """The first use of a word on the 2022 list."""
    UNLISTED = 1
    """The first use of any other word."""
    REPEAT = 2


class Past:
    """The known answers before `puzzle`, oldest first: their `days`, `ids` and `categories`.

    The model sees a history only through this class, so it can't use the answer that it predicts.
    """

    def __init__(self, history: Mapping[int, Word], puzzle: int) -> None:
        lists = nyt_lists()
        self.puzzle = puzzle = max(puzzle, 0)
        known = dict(enumerate(lists.schedule[: min(puzzle, SCHEDULED)].tolist()))
        for day, word in history.items():
            if 0 <= day < puzzle and word in lists.ids:
                known[day] = lists.ids[word]
        self.days: Ids = np.array(sorted(known), np.intp)
        self.ids: Ids = np.array([known[day] for day in self.days.tolist()], np.intp)
        self.categories: Ids = np.full(len(known), Category.REPEAT, np.intp)
        words, firsts = np.unique(self.ids, return_index=True)
        self.categories[firsts] = np.where(lists.listed[words], Category.LISTED, Category.UNLISTED)
        self.last_use: Ids = np.full(len(lists.words), -1, np.intp)
        """By word: the latest puzzle that it is known to have answered, or -1."""
        np.maximum.at(self.last_use, self.ids, self.days)
        days = np.arange(min(puzzle, _HORIZON))
        self.unknown_days: Ids = days[~np.isin(days, self.days)]


@dataclass(frozen=True)
class Usage:
    """What is believed of each word, with the unknown days taken into account."""

    fresh: Floats
    """By word: its appeal, times the chance that it is unused."""
    used: Floats
    """By word: the chance that it has been an answer."""
    day: Floats
    """By word: the last puzzle whose answer it was, if it was used. Estimated where unknown."""


def usage(habits: EditorHabits, past: Past, appeal: Floats) -> Usage:
    """The usage of each word, given that each unknown day used one, likely an appealing one."""
    listed = nyt_lists().listed
    unused = (past.last_use < 0).astype(float)
    edited = past.unknown_days[past.unknown_days >= EDITED]
    day = np.where(unused, edited.mean() if edited.size else 0, past.last_use)
    ids, days = _probably_scheduled(habits, past)
    skipped_share = 1 - (EDITED - SCHEDULED) / (habits.schedule_reach - SCHEDULED)
    unused[ids], day[ids] = skipped_share, days
    fresh, draws = unused * appeal, habits.baseline_shares(edited).sum(1)
    for category, words in ((Category.LISTED, listed), (Category.UNLISTED, ~listed)):
        if draws[category] and unused[words].any():
            odds = _exposure(appeal[words], unused[words], draws[category], habits.evenness)
            unused[words] *= (1 + odds) ** -habits.evenness
            # That a word was passed over also says that it has less appeal than its score.
            fresh[words] = unused[words] * appeal[words] / (1 + odds)
    return Usage(fresh, 1 - unused, day)


def _probably_scheduled(habits: EditorHabits, past: Past) -> tuple[Ids, Ids]:
    """The words that were due on unknown days before the editor took over, and those days."""
    places = np.arange(SCHEDULED, min(habits.schedule_reach, past.puzzle))
    days = np.interp(places, (SCHEDULED, habits.schedule_reach), (SCHEDULED, EDITED)).astype(int)
    ids = nyt_lists().schedule[places]
    due = np.isin(days, past.unknown_days) & (past.last_use[ids] < 0)
    return ids[due], days[due]


def _exposure(appeal: Floats, unused: Floats, draws: float, shape: float) -> Floats:
    """Each word's exposure x to `draws` draws by appeal. It survives with chance (1 + x)^-shape.

    x is the word's appeal times one scale, at which the expected words drawn add up to `draws`.
    """
    survivors = max(unused.sum() - draws, (1 - _MOST_USED) * unused.sum())
    scale = 0.0
    for _ in range(30):  # Newton's method; the sum is convex, so it never overshoots
        base = 1 + scale * appeal
        left = unused * base**-shape
        if (excess := left.sum() - survivors) < 0.01:
            break
        scale += excess / (shape * (left * appeal / base).sum())
    return scale * appeal
