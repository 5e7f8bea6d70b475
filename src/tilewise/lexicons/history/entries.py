"""What each line of a history file says, before its date is settled.

No message here quotes an answer, since the line may be today's.
"""

import re
from typing import NamedTuple

from tilewise.core.errors import quoted
from tilewise.core.files import FilePath
from tilewise.core.tables import Row, parse_rows
from tilewise.core.words import Word
from tilewise.lexicons.history.dates import MONTH, WrittenDate, find_date

_TITLE_ROWS = 20
# For each column, its names from the surest down. The NYT's `id` is no puzzle number.
_HEADINGS = (
    r"puzzle|dayssincelaunch|(puzzle|wordle|game|day)?(number|num|no|nr)|game|wordle|day",
    r"date|printdate|puzzledate|day",
    r"answer|solution|word|wordleanswer|wordleword|wordle",
)
_NO_DAY = "the answer has neither a puzzle number nor a date"
_NO_ANSWER = r"(?i)[-–—?_*]*|n/?a|tb[ad]|null|none|nan"
_NUMBER = r"\d{1,2}[,.'’ ]\d{3}(?!\d)|\d+(?:\.0+(?!\d))?"
_LABEL = r"(?:wordle|puzzle|game|day|number|no|nr)"
_FILLER = (
    rf"{_LABEL}|answer|solution|word|date|was|is|for|on|the"
    "|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
)
_SCORE_OR_REMARK = r"(?i)(?<![\w/])[1-6x]/6(?![\d/])|\s#\s+[^\d\s].*"
_HEADING_LINE = rf"(?i)\W*(?:(?:{MONTH}\W+)?20\d\d|(?:table|sheet|page) ?\d)\W*"


class Entry(NamedTuple):
    """It has a number, a date or both."""

    row: Row
    number: int | None
    date: WrittenDate | None
    answer: Word


def is_answer(text: str) -> bool:
    return len(text) == 5 and text.isascii() and text.isalpha()


def parse_entries(text: str, path: FilePath) -> list[Entry]:
    """The entries of a table with a header, else of a plain list. Days left blank are skipped."""
    text = re.sub(r"[\xa0\u2009\u202f]", " ", text).replace("\u200b", "")
    # "#209", "#Wordle 209", a column named "#" and a spreadsheet's "#REF!" are not comments.
    text = re.sub(r"(?mi)^ *#(?=wordle ?\d|n/a\b|[a-z/0]+[!?][,;|\t])", "", text)
    text = re.sub(r"(?m)^ *#(?= ?\d| *[,;|\t])", "No.", text)
    rows = parse_rows(text, path)
    for place, header in enumerate(rows[:_TITLE_ROWS]):
        if columns := _columns(header):
            body = [row for row in rows[place + 1 :] if row.cells != header.cells]
            if all(len(row.cells) <= len(header.cells) for row in body):
                return [entry for row in body if (entry := _table_entry(row, *columns))]
            break  # an unquoted "Jan 14, 2022" or "1,724" spills over its column
    return _list_entries(text, path)


def _columns(row: Row) -> tuple[int | None, int | None, int] | None:
    """If the row is a header: the columns of the number, the date and the answer."""
    if any(re.search(r"\d", cell) for cell in row.cells):
        return None
    names = [re.sub(r"\(.*\)|[\W_]", "", c.lower().replace("#", "no")) for c in row.cells]
    number, date, answer = (_column(names, headings) for headings in _HEADINGS)
    if number is not None and number == answer:
        number = None
    if answer is None or (number is None and date is None):
        return None
    return number, date, answer


def _column(names: list[str], headings: str) -> int | None:
    for heading in re.split(r"\|(?![^(]*\))", headings):
        for place, name in enumerate(names):
            if re.fullmatch(heading, name):
                return place
    return None


def _table_entry(row: Row, number: int | None, date: int | None, answer: int) -> Entry | None:
    word = row.cell(answer).strip("'*")
    number_cell, date_cell = ("" if place is None else row.cell(place) for place in (number, date))
    if not is_answer(word):
        if re.fullmatch(_NO_ANSWER, word) or not re.search(r"\d", number_cell + date_cell):
            return None  # a day left blank, a rule or a footer
        raise row.error("the answer is not a word of five letters, A to Z")
    if number == date:  # a column named "day" holds either
        number_cell, date_cell = ("", date_cell) if find_date(date_cell) else (number_cell, "")
    if re.fullmatch(f"{_NO_ANSWER}|{_FILLER}", number_cell):
        number_cell = ""
    if not number_cell and not date_cell:
        raise row.error(_NO_DAY)
    return Entry(row, _number_cell(row, number_cell), _date_cell(row, date_cell), word.lower())


def _number_cell(row: Row, cell: str) -> int | None:
    if not cell:
        return None
    if not (match := re.fullmatch(rf"(?i)'?(?:{_LABEL}|[ .#])*({_NUMBER})\.?", cell)):
        raise row.error(f"{_shown(cell)} is not a puzzle number")
    return _number(row, match[1])


def _date_cell(row: Row, cell: str) -> WrittenDate | None:
    date = find_date(" ".join(cell.split())) if cell else None
    if cell and not date:
        raise row.error(f"{_shown(cell)} is not a date with a year. Write it as YYYY-MM-DD")
    return date


def _shown(cell: str) -> str:
    """In a row whose cells have slipped, any cell may hold the answer."""
    return quoted(re.sub(r"\b[A-Za-z]{5}\b", "*****", cell))


def _number(row: Row, text: str) -> int:
    digits = re.sub(r"\.0{1,2}$|\D", "", text)
    if len(digits) > 9:
        raise row.error(f"{quoted(text)} is not a puzzle number")
    return int(digits)


def _list_entries(text: str, path: FilePath) -> list[Entry]:
    entries: list[Entry] = []
    for number, line in enumerate(text.split("\n"), 1):
        line = " ".join(line.split())
        if line.startswith("#") or re.fullmatch(_HEADING_LINE, line):
            continue
        if entry := _list_entry(Row(f"{path}, line {number}", [line]), is_first=not entries):
            entries.append(entry)
    return entries[:-1] if _ends_in_total(entries) else entries


def _list_entry(row: Row, is_first: bool) -> Entry | None:
    """A line holds its day and its answer in any order, and then perhaps a remark."""
    date, numbers, words, has_day = _parts(row.cells[0])
    if not words or re.fullmatch(_NO_ANSWER, "".join(words)):
        return None
    if not has_day or not is_answer(words[0]):
        if fault := _fault(row.cells[0], words, has_day, is_first):
            raise row.error(fault)
        return None
    if numbers[1:]:
        raise row.error("several numbers. Write dates as YYYY-MM-DD, or add a header")
    if words[1:] and is_answer(words[1]) and (words[1].isupper() or not words[0].isupper()):
        raise row.error("two words could be the answer. Add a header that names the columns")
    return Entry(row, _number(row, numbers[0]) if numbers else None, date, words[0].lower())


def _parts(line: str) -> tuple[WrittenDate | None, list[str], list[str], bool]:
    """The date, the numbers before any remark, the words, and whether these name a day."""
    date = find_date(line)
    line = re.sub(_SCORE_OR_REMARK, " ", line.replace(date.text, " \0 ", 1) if date else line)
    tokens = re.findall(rf"{_NUMBER}|(?i:{_LABEL})(?=\d)|[^\W\d_]\w*|\0", line)
    tokens = [token for token in tokens if not re.fullmatch(_FILLER, token.lower())]
    places = [place for place, token in enumerate(tokens) if token[0].isalpha()]
    before_remark = tokens[: places[1]] if places[1:] else tokens
    numbers = [token for token in before_remark if token[0].isdigit()]
    if date:
        has_day = "\0" in before_remark
    elif places[1:]:  # among several words, a bare number may mean anything
        has_day = bool(numbers and re.search(rf"(?i)(?:#|{_LABEL}\.?) ?{numbers[0]}", line))
    else:
        has_day = bool(numbers)
    return date, numbers, [tokens[place] for place in places], has_day


def _fault(line: str, words: list[str], has_day: bool, is_first: bool) -> str | None:
    """What is wrong with a line that is no entry. Nothing, if it is a title or a heading."""
    if not re.search(r"\d", line):
        is_lone_answer = len(words) == 1 and is_answer(words[0]) and not is_first
        return _NO_DAY if is_lone_answer else None
    has_month = any(re.fullmatch(MONTH, word.lower()) for word in words)
    if has_month and len(words) == 2 and any(map(is_answer, words)) and not find_date(line):
        return "the date lacks its year. Write it as YYYY-MM-DD"
    is_mistyped = has_day and len(words[0]) in (4, 6)
    if is_first and not is_mistyped:
        return None
    return "expected a date or a puzzle number, and a word of five letters"


def _ends_in_total(entries: list[Entry]) -> bool:
    """A last line such as "Total: 12". TOTAL is a word too, where lines begin with theirs."""
    if len(entries) < 2:
        return False
    before, last = (entry.row.cells[0].lower() for entry in entries[-2:])
    return bool(re.fullmatch(r"total\W+\d+\W*", last)) and not before.startswith(entries[-2].answer)
