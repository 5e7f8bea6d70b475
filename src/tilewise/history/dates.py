"""The date reader: `find_date` for a line of a history, `message_days` for a message's timestamp.

A date such as 01/02/2022 may mean several days, so both give a day for each order of day, month
and year. The caller picks the one order that suits its whole file.
"""

import datetime
import re
import time
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from tilewise.core.calendar import date_of, today
from tilewise.core.errors import NotationError
from tilewise.core.text import quoted

MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_NAME = rf"(?<![a-z])(?P<m>{MONTH})\.?"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<y>\d{4}|(?:(?<=\w[-/])|(?<=['’]))\d\d)"
_TIME = r"(?:(?:t|,? +(?:at )?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m\b|z\b| ?[+-]\d\d:?\d\d)?)?"

# The forms are spelt out, since a general parser such as dateutil would take a puzzle number for a
# year or the answer MARCH for a month, supply a missing year, and swap day and month unasked.
_FORMS = (
    r"(?P<y>\d{4})(?P<mark>[-/.])(?P<m>\d\d?)(?P=mark)(?P<d>\d\d?)",  # 2022-01-14
    r"(?P<a>\d\d?)(?P<mark>[-/]|\. ?)(?P<b>\d\d?)(?P=mark)(?P<c>\d{4}|\d\d)",  # 14/01/22
    r"(?P<y>20\d\d)(?P<m>\d\d)(?P<d>\d\d)",  # 20220114
    rf"(?P<y>\d{{4}})(?P<mark>[-/]){_NAME}(?P=mark){_DAY}",  # 2022-Jan-14
    rf"{_NAME}[-/ ]+{_DAY}[-/, '’]+{_YEAR}",  # Jan 14, 2022
    rf"{_DAY}(?: of)?[-/ ]*{_NAME}[-/, '’]*{_YEAR}",  # 14 Jan 2022
    r"(?<![.,#])(?P<serial>[45]\d{4})(?:\.\d+)?",  # 44575, a spreadsheet's count of days
)
_PATTERNS = [rf"(?ia)(?<!\d){form}(?!\d){_TIME}" for form in _FORMS]
"""`re` compiles each on first use. Compiling them here would slow every command."""
_CLOCK = r"(\d\d?):(\d\d)(?::[\d.]+)?\s?(?:([AP])M)?"
_LONGEST_TIMESTAMP = 80
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


Days: TypeAlias = dict[DateOrder, datetime.date]
"""The day that a date means in each order that gives a real day."""

_ORDERS = tuple(DateOrder)


def date_order_named(name: str | None) -> DateOrder | None:
    if name is not None and name not in _ORDERS:
        raise NotationError(f"{quoted(name)} is no order of a date. Use dmy, mdy or ymd.")
    return None if name is None else DateOrder(name)


class WrittenDate(NamedTuple):
    text: str
    readings: Days

    def read(self, order: DateOrder) -> datetime.date:
        if order not in self.readings:
            how = f" in the order {'/'.join(order)}, which the file uses" if self.readings else ""
            raise NotationError(f"{quoted(self.text)} is not a date{how}.")
        return self.readings[order]


def find_date(text: str) -> WrittenDate | None:
    """The date in the text. Its `text` includes any time of day after it.

    >>> print(find_date("#209, Jan. 14th, 2022").read(DateOrder.DMY))
    2022-01-14
    >>> [str(day) for day in find_date("1/2/2022 tangy").readings.values()]
    ['2022-02-01', '2022-01-02']
    """
    for pattern in _PATTERNS:
        if match := re.search(pattern, text):
            return WrittenDate(match[0], _readings(match.groupdict()))
    return None


def _readings(parts: dict[str, str]) -> Days:
    if "serial" in parts:
        return dict.fromkeys(_ORDERS, _SPREADSHEET_EPOCH + datetime.timedelta(int(parts["serial"])))
    if "y" in parts:
        day = _day(parts["y"], parts["m"], parts["d"])
        return dict.fromkeys(_ORDERS, day) if day else {}
    a, b, c = parts["a"], parts["b"], parts["c"]
    return _by_order(_day(c, b, a), _day(c, a, b), _day(a, b, c))


def _by_order(*days: datetime.date | None) -> Days:
    return {order: day for order, day in zip(_ORDERS, days, strict=False) if day}


def _day(year: str, month: str, day: str) -> datetime.date | None:
    """The day, if there is such a one. The month may be an English name."""
    with suppress(ValueError):
        number = int(month) if month.isdigit() else time.strptime(month[:3], "%b").tm_mon
        return datetime.date(int(year) + (2000 if len(year) <= 2 else 0), number, int(day))
    return None


def message_days(timestamp: str) -> Days:
    """The day on which a message was sent. A time in UTC gives the day in this machine's zone."""
    text = _plain(timestamp)
    if re.fullmatch(r"\d{10}(?:\d{3})*(?:\.\d*)?", text):  # Unix seconds, or a finer unit
        return dict.fromkeys(_ORDERS, datetime.date.fromtimestamp(int(text[:10])))
    if parts := re.fullmatch(r"(\d\d?)[-/.](\d\d?)\.?", text):  # a copied message has no year
        return _by_order(_latest(parts[2], parts[1]), _latest(parts[1], parts[2]))
    days = written.readings if (written := find_date(text)) else {}
    if re.search(r"(?:UTC|GMT|\dZ|\+00:?(?:00)?)\Z", text) and (clock := re.search(_CLOCK, text)):
        return {order: _local_day(day, clock) for order, day in days.items()}
    return days


def is_unreadable(timestamp: str | float) -> bool:
    """Whether the timestamp names a day in an unknown form, such as with a month in Finnish."""
    if not isinstance(timestamp, str) or find_date(text := _plain(timestamp)):
        return False
    return len(re.findall(r"\d+", re.sub(_CLOCK, "", text))) > 1


def _plain(timestamp: str) -> str:
    """The timestamp in ASCII digits, without direction marks or spaces between its numbers."""
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), timestamp[:_LONGEST_TIMESTAMP])
    text = " ".join(re.sub("[\u200e\u200f]", "", text).split())
    text = re.sub(r"(?<=\d[-/.]) (?=\d\d?[-/.]|\d{4})", "", text)
    # X puts the year last: "Fri Jan 14 08:15:02 +0000 2022"
    return re.sub(r"\w{3} (\w{3} \d\d) ([\d:]{8}) \+0000 (\d{4})", r"\1, \3 \2 UTC", text)


def _latest(month: str, day: str) -> datetime.date | None:
    """The last day with this month and number that has begun in some time zone."""
    tomorrow = date_of(today() + 1)
    is_ahead = (int(month), int(day)) > (tomorrow.month, tomorrow.day)
    return _day(str(tomorrow.year - is_ahead), month, day)


def _local_day(day: datetime.date, clock: re.Match[str]) -> datetime.date:
    hour, minute, half = int(clock[1]), int(clock[2]), clock[3]
    hour = hour % 12 + 12 * (half == "P") if half else hour
    with suppress(ValueError, OverflowError, OSError):
        moment = datetime.datetime.combine(day, datetime.time(hour, minute), datetime.UTC)
        return moment.astimezone().date()
    return day
