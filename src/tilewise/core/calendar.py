"""Puzzle numbers and their dates. As in the game, a day is the player's local one."""

import datetime
import re
import time
from contextvars import ContextVar

from tilewise.core.errors import NotationError, TilewiseError
from tilewise.core.text import quoted

LAUNCH = datetime.date(2021, 6, 19)
MAX_PUZZLE = 20_000
"""That of a day in 2076. A larger number is refused as a typing error."""

players_day: ContextVar[int | None] = ContextVar("day", default=None)
"""Today's puzzle for a player who may live in another time zone than this machine."""


def puzzle_on(date: datetime.date) -> int:
    """The number of that day's puzzle; negative before the launch.

    >>> puzzle_on(datetime.date(2024, 3, 15))
    1000
    """
    return date.toordinal() - LAUNCH.toordinal()


def date_of(puzzle: int) -> datetime.date:
    return LAUNCH + datetime.timedelta(puzzle)


def today() -> int:
    """The number of today's puzzle."""
    return machines_day() if (day := players_day.get()) is None else day


def day_name(puzzle: int) -> str:
    """The day for a sentence.

    >>> day_name(1000)
    '2024-03-15 (puzzle 1000)'
    """
    near = {0: "today", 1: "yesterday"}.get(today() - puzzle)
    return f"{near or date_of(puzzle)} (puzzle {puzzle})"


def machines_day() -> int:
    """Today's puzzle by this machine's clock."""
    return puzzle_on(datetime.date.fromtimestamp(time.time()))


def parse_date(text: str) -> datetime.date:
    """The date written year first, or as "today" or "yesterday"; else a `NotationError`.

    >>> parse_date("2026-03-09") == parse_date("2026/3/9") == date_of(1724)
    True
    """
    plain = text.strip().lower()
    if plain in ("today", "yesterday"):
        return date_of(today() - (plain == "yesterday"))
    if not (parts := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", plain)):
        raise NotationError(f"{quoted(text)} is not a date in the form YYYY-MM-DD.")
    try:
        return datetime.date(*map(int, parts.groups()))
    except ValueError:
        raise NotationError(f"There is no day {quoted(text)}. The form is YYYY-MM-DD.") from None


def parse_puzzle(text: str) -> int:
    """A puzzle's number, also as shares write it.

    >>> parse_puzzle("209"), parse_puzzle("#1,724")
    (209, 1724)
    """
    if not (number := re.fullmatch(r"#?(-?\d{1,9}|\d\d?[,.]\d{3})", text.strip())):
        raise NotationError(f"{quoted(text)} is not the number of a puzzle.")
    return chosen_puzzle(int(re.sub("[,.]", "", number[1])))


def parse_day(text: str) -> int:
    """The puzzle that a number or a date names."""
    try:
        return parse_puzzle(text)
    except NotationError:
        return chosen_puzzle(date=text)


def chosen_puzzle(puzzle: int | None = None, date: str | datetime.date | None = None) -> int:
    """The puzzle that a number, a date or both name. Today's if neither is given."""
    if puzzle is not None and not 0 <= puzzle <= MAX_PUZZLE:
        raise TilewiseError(
            f"There is no puzzle {puzzle}: numbers run from 0 to {MAX_PUZZLE}. "
            f"Today's is {today()}."
        )
    if date is None:
        return today() if puzzle is None else puzzle
    dated = _checked_puzzle_on(parse_date(date) if isinstance(date, str) else date)
    if puzzle not in (None, dated):
        raise TilewiseError(
            f"The number and the date disagree: {date_of(dated)} is puzzle {dated}, not {puzzle}."
        )
    return dated


def named_puzzle(puzzle: int | None, date: str | None) -> int | None:
    """As `chosen_puzzle`, but None if neither is given."""
    return None if puzzle is None and date is None else chosen_puzzle(puzzle, date)


def _checked_puzzle_on(date: datetime.date) -> int:
    puzzle = puzzle_on(date)
    if puzzle < 0:
        raise TilewiseError(f"{date} is before the first puzzle, of {LAUNCH}.")
    if puzzle > MAX_PUZZLE:
        raise TilewiseError(f"{date} is too far ahead: the limit is {date_of(MAX_PUZZLE)}.")
    return puzzle
