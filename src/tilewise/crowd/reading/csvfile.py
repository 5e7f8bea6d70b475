"""Posts from a table whose cells may span lines."""

import csv
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from tilewise.core.share import Post
from tilewise.core.squares import has_squares
from tilewise.crowd.reading.fields import display_name, find_fields, identity
from tilewise.crowd.reading.limits import MAX_RECORD, UNREADABLE

_SEPARATORS = ",;\t|"
_MAX_TITLE_LINES = 30


class Header(NamedTuple):
    line: int
    separator: str
    cells: tuple[str, ...]


def find_header(head: str) -> Header | None:
    """The line that names a text column among others, above any grid and above like lines."""
    lines = head.split("\n")
    for number, line in enumerate(lines[:_MAX_TITLE_LINES]):
        if has_squares(line):
            break
        for separator in _SEPARATORS:
            cells = _cells([line], separator)
            if len(cells) > 1 and find_fields(cells).text:
                below = [f"{line}\n" for line in lines[number + 1 :]]
                rows = (_cells(below[start:], separator) for start in range(_MAX_TITLE_LINES))
                if any(_fits(row, cells) for row in rows):
                    return Header(number, separator, cells)
    return None


def csv_posts(lines: Iterator[str], header: Header, skipped: Counter[str]) -> Iterator[Post]:
    width = len(header.cells)
    # A missing column is read from an empty cell past the last.
    text, author, post_id, name = (
        header.cells.index(key) if key else width for key in find_fields(header.cells)
    )
    was_broken = False
    for row in _rows(islice(lines, header.line + 1, None), header.separator):
        if row is None or len(row) <= text:
            if not was_broken:  # the lines of a broken row come as rows of their own
                skipped[UNREADABLE] += 1
            was_broken = True
            continue
        was_broken = False
        if len(row) > width and text == width - 1:  # an unquoted "Wordle 1,724"
            row[text] = header.separator.join(row[text:])
        row[width:] = [""] * max(width + 1 - len(row), 1)
        yield Post(
            row[text], identity(row[author]), identity(row[post_id]), display_name(row[name])
        )


def _rows(lines: Iterator[str], separator: str) -> Iterator[list[str] | None]:
    """The rows that hold something, and None for each broken one."""
    again: list[str] = []
    while True:
        feed = _Feed(chain(again, lines))
        try:
            for row in csv.reader(feed, delimiter=separator, skipinitialspace=True, strict=True):
                feed.size = 0
                if any(row):
                    yield row
            return
        except csv.Error:
            yield None
            # A quote left open fails at the next row's quote, so that row gets another try.
            again = [feed.last] if feed.size > len(feed.last) + 1 else []


class _Feed:
    """Lines for `csv.reader`, with a bound on the row that it is gathering."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self.size = 0
        self.last = ""

    def __iter__(self) -> Iterator[str]:
        for line in self._lines:
            self.last = line
            self.size += len(line) + 1
            if self.size > MAX_RECORD:
                raise csv.Error
            # Spaces after a last quote would be an error.
            yield line.rstrip(" ") + "\n"


def _cells(lines: list[str], separator: str) -> tuple[str, ...]:
    try:
        return tuple(next(csv.reader(lines, delimiter=separator, skipinitialspace=True), ()))
    except csv.Error:
        return ()


def _fits(row: tuple[str, ...], header: tuple[str, ...]) -> bool:
    """Whether the row suits the header. In pasted text, "Wordle 1,724 3/6" has two cells too."""
    is_cut_number = len(row) == 2 and row[0][-1:].isdigit() and row[1][:3].isdigit()
    return len(row) >= len(header) and not is_cut_number
