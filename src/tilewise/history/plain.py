"""The entries of a history without a header.

A line has a day and its answer, in either order, and then perhaps a remark. No message about a
line quotes its answer, since the line may be today's.
"""

import re
from typing import NamedTuple

from tilewise.history.dates import MONTH, WrittenDate, find_date
from tilewise.history.entries import BLANK, LABEL, NUMBER, WEEKDAY, WrittenAnswer, number_in
from tilewise.history.stored import is_answer
from tilewise.storage.tables import Line

_DATE = "\0"  # stands for the date among a line's tokens
_TOKEN = re.compile(rf"{NUMBER}|(?i:{LABEL})(?=\d)|[^\W\d_]\w*|{_DATE}")
_FILLER = re.compile(rf"{LABEL}|{WEEKDAY}|answer|solution|word|date|was|is|for|on|the", re.I)
_SCORE_OR_REMARK = re.compile(r"(?<![\w/])[1-6x]/6(?![\d/])|\s#\s+[^\d\s].*", re.IGNORECASE)
_TOPIC = r"(?:(?:wordle )?(?:answers|solutions|words|archive|history|stats))"
_HEADING = re.compile(
    rf"\W*+(?:(?:(?:{MONTH}|{_TOPIC})\W++)?20\d\d|20\d\d {_TOPIC}|(?:table|sheet|page) ?\d)\W*+",
    re.IGNORECASE,
)
_LABELLED = re.compile(rf"(?:#|{LABEL}\.?) ?\d", re.IGNORECASE)
_THEN_REMARK = re.compile(r"\W*+\d[\d\W]*+[a-z]{5}[ *]*+[-–—(\[,;|]", re.IGNORECASE)
_DAY_FIRST = re.compile(rf"\W*+(?:\d|(?:{WEEKDAY}|{MONTH}|no)\b\W*+(?:{MONTH}\W*+)?\d)", re.I)


class _Parts(NamedTuple):
    """What a line holds, without fillers such as "the answer was"."""

    date: WrittenDate | None
    numbers: list[str]
    """The numbers before the line's second word, which begins a remark."""
    words: list[str]
    has_day: bool
    """Whether a date or a puzzle number stands before any remark."""


def plain_entries(lines: list[Line]) -> list[WrittenAnswer]:
    """The entries, without titles, headings and the days left blank."""
    entries: list[WrittenAnswer] = []
    for line in lines:
        row = line.with_cells([" ".join(line.text.split())])
        if not _HEADING.fullmatch(row.text) and (entry := _entry(row, is_first=not entries)):
            entries.append(entry)
    if _ends_in_count(entries):
        entries.pop()
    _check_ends([entry for entry in entries if entry.date or entry.number is not None])
    return entries


def _entry(row: Line, is_first: bool) -> WrittenAnswer | None:
    date, numbers, words, has_day = parts = _parts(row.text)
    if not words or BLANK.fullmatch("".join(words)):
        return None
    if not date and not numbers and len(words) == 1 and is_answer(words[0]):
        return (
            None if is_first else WrittenAnswer(row, None, None, words[0].lower())
        )  # or it is a title
    if not has_day or not is_answer(words[0]):
        if fault := _fault(row.text, parts, is_first):
            raise row.error(fault)
        return None
    if numbers[1:]:
        raise row.error("several numbers. Write dates as YYYY-MM-DD, or add a header")
    if words[1:] and is_answer(words[1]) and (words[1].isupper() or not words[0].isupper()):
        raise row.error("two words could be the answer. Add a header that names the columns")
    return WrittenAnswer(
        row, number_in(row, numbers[0]) if numbers else None, date, words[0].lower()
    )


def _parts(line: str) -> _Parts:
    date = find_date(line)
    line = _SCORE_OR_REMARK.sub(" ", line.replace(date.text, f" {_DATE} ", 1) if date else line)
    tokens = [token for token in _TOKEN.findall(line) if not _FILLER.fullmatch(token)]
    places = [place for place, token in enumerate(tokens) if token[0].isalpha()]
    before_remark = tokens[: places[1]] if places[1:] else tokens
    numbers = [token for token in before_remark if token[0].isdecimal()]
    if date:
        has_day = _DATE in before_remark
    elif numbers and places[1:]:  # among several words, a bare number may mean anything
        starts = (label.end() - 1 for label in _LABELLED.finditer(line))
        is_labelled = any(line.startswith(numbers[0], start) for start in starts)
        has_day = is_labelled or bool(_THEN_REMARK.match(line))
    else:
        has_day = bool(numbers)
    return _Parts(date, numbers, [tokens[place] for place in places], has_day)


def _fault(line: str, parts: _Parts, is_first: bool) -> str | None:
    """What is wrong with a line that is no entry. None if it is a title or a heading."""
    words = parts.words
    if not re.search(r"\d", line):
        return None
    has_month = any(re.fullmatch(MONTH, word.lower()) for word in words)
    if has_month and len(words) == 2 and any(map(is_answer, words)) and not parts.date:
        return "the date lacks its year. Write it as YYYY-MM-DD"
    is_mistyped = parts.has_day and len(words) == 1 and 4 <= len(words[0]) <= 6
    if is_first and not is_mistyped and not _DAY_FIRST.match(line):
        return None
    return "expected a date or a puzzle number, and a word of five letters"


def _ends_in_count(entries: list[WrittenAnswer]) -> bool:
    """Whether the last line, such as "Total: 12", counts the answers above it."""
    if len(entries) < 2:
        return False
    before, last = (entry.line.text.lower() for entry in entries[-2:])
    if not re.fullmatch(r"total\W+\d+\W*", last) or before.startswith(entries[-2].answer):
        return False  # where lines begin with their answer, TOTAL is one too
    if entries[-1].number != len(entries) - 1:
        raise entries[-1].line.error(
            "is this a count, or an answer? Remove it, or write it as the others"
        )
    return True


def _check_ends(entries: list[WrittenAnswer]) -> None:
    """Refuse a first or last line such as "Saved 2024-03-20" if all others begin with their day.

    SAVED would else be taken for that day's answer.
    """
    odd = [entry for entry in entries if not _DAY_FIRST.match(entry.line.text)]
    if len(odd) < len(entries) and odd and all(e is entries[0] or e is entries[-1] for e in odd):
        raise odd[0].line.error(
            "is this a title, or an answer? Remove it, or write it as the others"
        )
