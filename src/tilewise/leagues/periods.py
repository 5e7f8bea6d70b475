"""The puzzles that a league covers, from a range of numbers or of dates."""

import datetime
import re

from tilewise.core.calendar import (
    MAX_PUZZLE,
    chosen_puzzle,
    date_of,
    parse_date,
    parse_puzzle,
    puzzle_on,
    today,
)
from tilewise.core.errors import NotationError, TilewiseError
from tilewise.core.text import quoted
from tilewise.shares.numbering import Numbering

ALL_TIME = range(MAX_PUZZLE + 1)

_RELATIVE = re.compile(r"(?:(this|last)[-_ ])?(week|month|year)")
_MONTH_OR_YEAR = re.compile(r"(20\d\d)(?:-(0?[1-9]|1[0-2]))?")


def puzzles_in(puzzles: str | tuple[int, int] | None, period: str | None) -> range:
    """The puzzles from one number to another, or those of a period. Both ends count.

    >>> puzzles_in("1,900-1906", None), puzzles_in(None, "2026-09-01..2026-09-07")
    (range(1900, 1907), range(1900, 1907))
    """
    if puzzles is not None and period is not None:
        raise TilewiseError("Give either the puzzles or the period, not both.")
    if period is not None:
        first, last = _period(period.strip().lower())
    elif isinstance(puzzles, str):
        first, last = _numbers(puzzles)
    else:
        first, last = map(chosen_puzzle, puzzles or (0, MAX_PUZZLE))
    if first > last:
        raise NotationError(f"{quoted(period or puzzles)} ends before it begins.")
    return range(first, last + 1)


def renumbered(period: range, numbering: Numbering) -> range:
    """A period's puzzles in the numbers of another game.

    >>> renumbered(range(1900, 1907), Numbering(first_day=200))
    range(1700, 1707)
    """
    if numbering.first_day is None:
        raise TilewiseError(
            "A period needs the days of this game's puzzles, and the messages' dates don't tell "
            "them: they are missing, in doubt, or out of step with the numbers. Choose the puzzles "
            "by number instead.",
            tip="Use --puzzles A-B. If day and month may be swapped, --date-order settles that.",
        )
    return range(numbering.puzzle_of(period.start), numbering.puzzle_of(period.stop))


def _numbers(text: str) -> tuple[int, int]:
    ends = [end.strip() for end in re.split(r"\.\.|[-–:]", text)]
    if len(ends) > 2 or not any(ends):
        raise NotationError(
            f"{quoted(text)} is not a range of puzzles, such as 1900-1906.",
            tip="For dates, use --period.",
        )
    return parse_puzzle(ends[0] or "0"), parse_puzzle(ends[-1] or str(MAX_PUZZLE))


def _period(text: str) -> tuple[int, int]:
    ends = [end.strip() for end in re.split(r"\.\.| to ", text)]
    if len(ends) > 2 or not any(ends):
        raise _no_period(text)
    first = puzzle_on(_span(ends[0])[0]) if ends[0] else 0
    last = puzzle_on(_span(ends[-1])[1]) if ends[-1] else MAX_PUZZLE
    return first, last


def _span(text: str) -> tuple[datetime.date, datetime.date]:
    """The first and the last day of a day, a week, a month or a year."""
    if relative := _RELATIVE.fullmatch(text):
        first, last = _around(date_of(today()), relative[2])
        if relative[1] == "last":
            return _around(first - datetime.timedelta(1), relative[2])
        return first, last
    if named := _MONTH_OR_YEAR.fullmatch(text):
        first = datetime.date(int(named[1]), int(named[2] or 1), 1)
        return _around(first, "month" if named[2] else "year")
    if not re.fullmatch(r"today|yesterday|\d{4}[-/.]\d\d?[-/.]\d\d?", text):
        raise _no_period(text)
    return parse_date(text), parse_date(text)


def _around(day: datetime.date, unit: str) -> tuple[datetime.date, datetime.date]:
    """The week from Monday, the month or the year that has the day."""
    if unit == "week":
        monday = day - datetime.timedelta(day.weekday())
        return monday, monday + datetime.timedelta(6)
    if unit == "year":
        return day.replace(month=1, day=1), day.replace(month=12, day=31)
    in_next_month = day.replace(day=28) + datetime.timedelta(4)
    return day.replace(day=1), in_next_month - datetime.timedelta(in_next_month.day)


def _no_period(text: str) -> NotationError:
    return NotationError(
        f"{quoted(text)} is not a period. Use this-week, last-week, this-month, last-month, "
        "2026-03, or 2026-03-01..2026-03-15."
    )
