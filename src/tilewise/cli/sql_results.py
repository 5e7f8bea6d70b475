"""The result of a query as text or as JSON, never cut short."""

import datetime
import math
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len

from tilewise.cli.direction import anchored
from tilewise.core.text import escaped
from tilewise.sql.settings import ANSI_TILE

_Rows = Sequence[Sequence[Any]]


def print_table(columns: Sequence[str], rows: _Rows, colours: bool) -> None:
    """Print a table whole. Rich would cut it to the terminal, and take seconds on all the words."""
    head, *body = ([_escaped(_text(value), colours) for value in row] for row in [columns, *rows])
    headings, lines = list(_lines([head])), list(_lines(body))
    widths = [max(map(_width, cells)) for cells in zip(*headings, *lines, strict=True)]
    numeric = [any(_is_number(row[i]) for row in rows) for i in range(len(columns))]
    for cells in [*headings, ["-" * width for width in widths], *lines]:
        print(anchored("  ".join(map(_padded, cells, widths, numeric)).rstrip()))
    sys.stdout.flush()


def as_objects(columns: Sequence[str], rows: _Rows) -> list[dict[str, object]]:
    keys = _distinct(columns)
    return [dict(zip(keys, map(_jsonable, row), strict=True)) for row in rows]


def _distinct(names: Sequence[str]) -> list[str]:
    """The column names, with repeats numbered so that JSON loses none.

    >>> _distinct(["word", "word", "word_1"])
    ['word', 'word_2', 'word_1']
    """
    keys: list[str] = []
    for name in names:
        key, copy = name, 0
        while key in keys or (copy and key in names):
            copy += 1
            key = f"{name}_{copy}"
        keys.append(key)
    return keys


def _jsonable(value: Any) -> object:
    match value:
        case None | int() | str():
            return value
        case float() if math.isfinite(value):
            return value
        case Decimal():
            return int(value) if value == int(value) else float(value)
        case list() | tuple():
            return [_jsonable(item) for item in value]
        case dict():
            return {_text(key): _jsonable(item) for key, item in value.items()}
        case datetime.date() | datetime.time():
            return value.isoformat()
    return _text(value)


def _text(value: Any) -> str:
    match value:
        case None:
            return "NULL"
        case bool():
            return str(value).lower()
        case bytes():
            return repr(value)[2:-1]
        case list() | tuple():
            return f"[{', '.join(map(_text, value))}]"
        case dict():
            return "{" + ", ".join(f"{_text(k)}: {_text(v)}" for k, v in value.items()) + "}"
    return str(value)


def _escaped(text: str, colours: bool) -> str:
    """Without control characters, but for line ends and the tiles' own colours."""
    parts, done = [], 0
    for tile in ANSI_TILE.finditer(text) if colours else ():
        if tile[1].isprintable():
            parts += [escaped(text[done : tile.start()]), tile[0]]
            done = tile.end()
    return "".join(parts) + escaped(text[done:])


def _lines(rows: Sequence[Sequence[str]]) -> Iterator[tuple[str, ...]]:
    """A cell of several lines makes its row taller."""
    for row in rows:
        yield from zip_longest(*(cell.split("\n") for cell in row), fillvalue="")


def _width(cell: str) -> int:
    return cell_len(ANSI_TILE.sub(r"\1", cell) if "\x1b" in cell else cell)


def _padded(cell: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - _width(cell))
    return padding + cell if to_the_right else cell + padding


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)
