"""The day of each puzzle of a game, as far as the dates of its shares tell it.

A day is an integer: the number of the NYT's puzzle on that day.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tilewise.core.calendar import MAX_PUZZLE, date_of


class Numbering(NamedTuple):
    """A game's calendar, with one puzzle a day."""

    first_day: int | None
    """The day of its puzzle 0, or None if that isn't known."""

    def date_of(self, puzzle: int) -> datetime.date | None:
        return None if self.first_day is None else date_of(self.first_day + puzzle)

    def puzzle_of(self, day: int) -> int:
        """The day's puzzle. Without a calendar it is huge, so that no puzzle seems a future one."""
        return MAX_PUZZLE + 1 if self.first_day is None else day - self.first_day


NYT = Numbering(0)
UNKNOWN = Numbering(None)


class Sighting(NamedTuple):
    """A puzzle that someone shared on a day."""

    author: str | None
    day: int
    puzzle: int

    @property
    def first_day(self) -> int:
        return self.day - self.puzzle


def numbering_of(sightings: Iterable[Sighting]) -> Numbering:
    """The calendar that the most sightings fit, if it holds from the first of them to the last.

    Over half must be within a day of it, which allows for time zones and for posts after midnight.

    >>> numbering_of([Sighting("a", 300, 7), Sighting("a", 301, 8), Sighting("b", 302, 8)])
    Numbering(first_day=293)
    >>> numbering_of([Sighting("a", 300, 7), Sighting("a", 301, 70)])
    Numbering(first_day=None)
    """
    latest = _latest(sightings)
    votes = Counter(each.first_day for each in latest)
    most = max(votes.values(), default=0)
    leaders = [day for day, count in votes.items() if count == most]
    if len(leaders) != 1:
        return UNKNOWN
    (first_day,) = leaders
    near = sum(votes[first_day + gap] for gap in (-1, 0, 1))
    is_sure = 2 * near > len(latest) and not _has_shifted(latest, first_day)
    return Numbering(first_day) if is_sure else UNKNOWN


def agreement(sightings: Iterable[Sighting]) -> int:
    """The most sightings that fit one calendar."""
    return max(Counter(each.first_day for each in _latest(sightings)).values(), default=0)


def _latest(sightings: Iterable[Sighting]) -> list[Sighting]:
    """Each author's highest puzzle of each day. The lower ones were shared late."""
    rising = sorted(sightings, key=lambda each: each.puzzle)
    return list({(each.author, each.day): each for each in rising}.values())


def _has_shifted(sightings: list[Sighting], first_day: int) -> bool:
    """Whether the game seems to have skipped a day, or to have restarted its numbers.

    The sign is that authors who fit `first_day` for a time fit one other calendar on at least two
    days before that time, or on two after it.
    """
    fitting = [each for each in sightings if each.first_day == first_day]
    authors = {each.author for each in fitting}
    first, last = min(each.day for each in fitting), max(each.day for each in fitting)
    days: defaultdict[tuple[int, bool], set[int]] = defaultdict(set)
    for each in sightings:
        if each.author in authors and not first <= each.day <= last:
            days[each.first_day, each.day > last].add(each.day)
    return any(len(of_one_calendar) > 1 for of_one_calendar in days.values())
