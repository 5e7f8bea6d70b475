"""Moments and lengths of time, as people and services write them."""

import datetime
import re
import time

from tilewise.core.calendar import parse_date
from tilewise.core.errors import NotationError
from tilewise.core.text import quoted

HOUR, DAY = 3600, 86_400
MAX_DURATION = 366 * DAY

_UNITS = {"s": 1, "m": 60, "h": HOUR, "d": DAY}
_PART = r"(\d{1,9}(?:\.\d+)?|\.\d+) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?)"


def parse_duration(text: str) -> float:
    """The seconds, else a `NotationError`.

    >>> parse_duration("90"), parse_duration("10m"), parse_duration("1h 30min")
    (90.0, 600.0, 5400.0)
    """
    plain = text.strip().lower()
    seconds = _span(plain + "s" if plain.replace(".", "").isdigit() else plain)
    if not seconds or seconds > MAX_DURATION:
        raise NotationError(
            f"{quoted(text)} is not a duration above 0 and within a year, such as 90 or 10m."
        )
    return seconds


def parse_since(text: str) -> float:
    """A past moment in Unix seconds, else a `NotationError`. Without a zone it is local."""
    now = time.time()
    try:
        moment = _moment(text.strip().lower(), now)
    except (ValueError, OverflowError, OSError):
        raise NotationError(
            f"{quoted(text)} is not a time to start from. "
            "Try 08:30, 2026-03-09, 2026-03-09T08:30, an age such as 2h, or now."
        ) from None
    if moment > now + 60:
        raise NotationError(
            f"The start {quoted(text)} is in the future. For new posts only, use now."
        )
    return max(moment, 0)


def stamped(stamp: object) -> float | None:
    """The Unix seconds of a service's ISO 8601 time, if that is what it is.

    >>> stamped("2026-03-09T12:00:00.000Z"), stamped("soon"), stamped(None)
    (1773057600.0, None, None)
    """
    try:
        moment = datetime.datetime.fromisoformat(str(stamp))
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or datetime.UTC).timestamp()


def _span(text: str) -> float | None:
    if not re.fullmatch(f"(?:{_PART} ?)+", text):
        return None
    return sum(float(number) * _UNITS[unit[0]] for number, unit in re.findall(_PART, text))


def _moment(text: str, now: float) -> float:
    age = 0 if text in ("now", "0") else _span(text.removesuffix(" ago"))
    if age is not None:
        return now - age
    if re.match(r"\d\d?:", text):
        text = f"{parse_date('today')}T{'0' * (text[1] == ':')}{text}"
    try:
        day = parse_date("today" if text == "midnight" else text)
    except NotationError:
        return datetime.datetime.fromisoformat(text.upper()).timestamp()
    return datetime.datetime.combine(day, datetime.time()).timestamp()
