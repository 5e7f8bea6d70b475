"""Reading past answers from a CSV or a plain dated list."""

import re
from typing import NamedTuple

from tilewise.core.calendar import MAX_PUZZLE, chosen_puzzle, date_of
from tilewise.core.errors import FileError, TilewiseError
from tilewise.core.files import FilePath, read_text
from tilewise.core.words import Word
from tilewise.lexicons.history.dates import DateOrder
from tilewise.lexicons.history.entries import Entry, parse_entries
from tilewise.lexicons.history.numbering import check_numbering, shifted

MAX_LINES = 100_000
MAX_LINE_LENGTH = 2_000


class Record(NamedTuple):
    """One line's puzzle and answer. Its place is such as "history.csv, line 3"."""

    place: str
    puzzle: int
    answer: Word


def read_history(path: FilePath) -> dict[int, Word]:
    """Each puzzle's answer, oldest first. A file that contradicts itself is a `FileError`."""
    text = read_text(path)
    if history := _plain_csv(text):
        return dict(sorted(history.items()))
    firsts: dict[int, Record] = {}
    for record in parse_records(text, path):
        first = firsts.setdefault(record.puzzle, record)
        if first.answer != record.answer:
            line = first.place.rpartition(", ")[2]
            raise FileError(f"{record.place}: puzzle {record.puzzle} has another answer on {line}.")
    return {puzzle: firsts[puzzle].answer for puzzle in sorted(firsts)}


def parse_records(
    text: str, path: FilePath, order: DateOrder | None = None, shift: int = 0
) -> list[Record]:
    """The file's records in its own order.

    `order` settles dates such as 01/02/2022, and `shift` is added to each puzzle number.
    """
    _check_is_list(text, path)
    entries = shifted(parse_entries(text, path), shift)
    if not entries:
        raise FileError(
            f"{path} has no dated answers.\n"
            "Each line needs a date or a puzzle number, and a word: 2022-01-14 tangy"
        )
    check_numbering(entries, shift)
    puzzles = _settled(entries, [order] if order else list(DateOrder))
    return [Record(e.row.place, n, e.answer) for e, n in zip(entries, puzzles, strict=True)]


def _plain_csv(text: str) -> dict[int, Word] | None:
    """A short cut for a faultless `puzzle,date,answer` file, since `hint` may read one each run."""
    header, _, body = text.rstrip().partition("\n")
    if header != "puzzle,date,answer":
        return None
    rows = re.findall(r"(?m)^([0-9]{1,5}),(.{10}),([a-z]{5})$", body)
    history = {
        puzzle: answer
        for number, date, answer in rows
        if (puzzle := int(number)) <= MAX_PUZZLE and date_of(puzzle).isoformat() == date
    }
    return history if len(history) == body.count("\n") + 1 else None


def _check_is_list(text: str, path: FilePath) -> None:
    if re.match(r'\s*(\{|\[\s*[\[{"])', text):
        raise FileError(f"{path} is JSON. Save it as CSV, with the columns date and answer.")
    lines = text.split("\n")
    if len(lines) > MAX_LINES or max(map(len, lines)) > MAX_LINE_LENGTH:
        raise FileError(
            f"{path} is past the limit of {MAX_LINES:,} lines of {MAX_LINE_LENGTH:,} characters."
        )


def _settled(entries: list[Entry], orders: list[DateOrder]) -> list[int]:
    """The puzzles in the one order of day, month and year that suits the whole file."""
    outcomes = [[_puzzle(entry, order) for entry in entries] for order in orders]
    readings = [[n for n in outcome if isinstance(n, int)] for outcome in outcomes]
    whole = [reading for reading in readings if len(reading) == len(entries)]
    if not whole:
        nearest = outcomes[readings.index(max(readings, key=len))]
        raise next(fault for fault in nearest if isinstance(fault, FileError))
    for entry, *puzzles in zip(entries, *whole, strict=True):
        if len(set(puzzles)) > 1:
            days = " or ".join(str(date_of(puzzle)) for puzzle in sorted(set(puzzles)))
            raise entry.row.error(
                f"the date is ambiguous: it may be {days}, and no other line settles the order "
                "of day and month.\nWrite dates as YYYY-MM-DD, or import with --date-order"
            )
    return whole[0]


def _puzzle(entry: Entry, order: DateOrder) -> int | FileError:
    try:
        return chosen_puzzle(entry.number, entry.date.read(order) if entry.date else None)
    except TilewiseError as error:
        return entry.row.error(error)
