"""Reading a user's word list, with or without weights."""

import math
import re
from collections import Counter
from itertools import dropwhile

from tilewise.core.errors import FileError, NotationError, quoted
from tilewise.core.files import FilePath, parse_json, read_text
from tilewise.core.lexicon import MAX_WORDS
from tilewise.core.tables import Row, is_number, parse_numbers, parse_rows
from tilewise.core.words import Word, fold, parse_word

_WORD_HEADINGS = {"word", "words", "answer", "answers", "guess", "guesses", "solution", "solutions"}
_WEIGHT_HEADINGS = ("weight", "prob", "freq", "count", "prior")
_TITLE_ROWS = 20


def read_words(path: FilePath) -> dict[Word, float]:
    """The words of a file with their weights, which are all 1 if it gives none."""
    text = read_text(path)
    is_json = text.lstrip().startswith(("[", "{"))
    rows = _json_rows(text, path) if is_json else parse_rows(text, path)
    if len(rows) > MAX_WORDS + _TITLE_ROWS:
        raise FileError(f"{path} has {len(rows):,} rows; the limit is {MAX_WORDS:,} words.")
    entries = _unmarked(_entries(_unnumbered(rows))) if rows else []
    if not entries:
        raise FileError(f"{path} has no words.")
    weighted = any(len(row.cells) > 1 for row in entries)
    weights = parse_numbers(entries, 1) if weighted else [1.0] * len(entries)
    if weighted and _ends_in_total(entries, weights):
        del entries[-1], weights[-1]
    words = _collected(entries, weights)
    if not any(words.values()):
        raise FileError(f"{path}: every weight is zero.")
    return words


def _json_rows(text: str, path: FilePath) -> list[Row]:
    """A list of words, or an object from word to weight."""
    document = parse_json(text, path)
    items = document.items() if isinstance(document, dict) else ([word] for word in document)
    rows = []
    for number, item in enumerate(items, 1):
        rows.append(Row(f"{path}, item {number}", [str(cell) for cell in item]))
        if not all(type(cell) in (str, int, float) for cell in item):
            raise rows[-1].error("expected a list of words, or an object from word to weight")
    return rows


def _unnumbered(rows: list[Row]) -> list[Row]:
    """Without the bullets, or the numbers from 1 up, that begin every line."""
    is_listed = all(
        len(row.cells) == 2
        and not is_number(row.cells[1])
        and re.fullmatch(rf"[-*•]|{number}[.)]?", row.cells[0])
        for number, row in enumerate(rows, 1)
    )
    return [Row(row.place, row.cells[1:]) for row in rows] if is_listed else rows


def _unmarked(entries: list[Row]) -> list[Row]:
    """Quotes around every word, or a colon or a full stop after each, are no letters."""
    if not all(re.fullmatch(r"'\w+'|\w+[:.]", row.cells[0]) for row in entries):
        return entries
    return [Row(row.place, [row.cells[0].strip("':."), *row.cells[1:]]) for row in entries]


def _entries(rows: list[Row]) -> list[Row]:
    """One row for each word: the word, then its weight if it has one."""
    length = _usual_length([_first_word(row) for row in rows])
    for place, row in enumerate(rows[:_TITLE_ROWS]):
        if columns := _header_columns(row, rows[place + 1 :], length):
            return [_picked(body, columns, row) for body in rows[place + 1 :]]
    rows = [Row(row.place, [cell for cell in row.cells if cell]) for row in rows]
    rows = list(dropwhile(lambda row: _is_title(row, length), rows))
    if any(is_number(row.cell(1)) and not is_number(row.cell(0)) for row in rows):
        return [_picked(row, [0, 1], Row("", ["word", "weight"])) for row in rows]
    return [Row(row.place, [cell]) for row in rows for cell in row.cells]


def _first_word(row: Row) -> str:
    return fold(next((cell for cell in row.cells if cell and not is_number(cell)), row.cells[-1]))


def _usual_length(words: list[str]) -> int:
    """On a tie the later words win, since titles and headers come first."""
    return Counter(map(len, reversed(words))).most_common(1)[0][0]


def _header_columns(row: Row, body: list[Row], length: int) -> list[int]:
    """If the row is a header: the column of the words, then that of the weights if any."""
    names = [fold(cell) for cell in row.cells]
    words = [place for place, name in enumerate(names) if name in _WORD_HEADINGS]
    weights = [place for place, name in enumerate(names) if name.startswith(_WEIGHT_HEADINGS)]
    if not words or not _heads(names, body, length):
        return []
    if not weights and words == [0] and len(names) == 2 and body and is_number(body[0].cell(1)):
        raise row.error(f"is {quoted(row.cells[1])} a weight? Name it weight, or remove it")
    return words[:1] + weights[:1]


def _heads(names: list[str], body: list[Row], length: int) -> bool:
    """Whether the names head the body. They may be a title, and WORDS and GUESS are words too."""
    if any(map(is_number, names)) or (names[1:] and all(len(row.cells) == 1 for row in body)):
        return False
    if any(len(name) != length for name in names):
        return True
    if names[1:]:
        return any(map(is_number, body[0].cells))
    below = [fold(row.cells[0]) for row in body]
    return len(below) >= 5 and below == sorted(below) and names[0] > below[0]


def _picked(row: Row, columns: list[int], header: Row) -> Row:
    if len(row.cells) > len(header.cells):
        raise row.error(f"{len(row.cells)} cells, but expected only {', '.join(header.cells)}")
    return Row(row.place, [row.cell(column) for column in columns])


def _is_title(row: Row, length: int) -> bool:
    """Several words, at most half of which have the list's length."""
    words = [word for cell in row.cells for word in cell.split() if not is_number(word)]
    return len(words) > 1 and 2 * sum(len(word) == length for word in words) <= len(words)


def _ends_in_total(entries: list[Row], weights: list[float]) -> bool:
    """A spreadsheet's sum row. With any other weight, TOTAL is a word."""
    is_sum = len(entries) > 2 and math.isclose(weights[-1], sum(weights[:-1]), rel_tol=1e-4)
    return is_sum and fold(entries[-1].cells[0]) in ("total", "sum")


def _collected(entries: list[Row], weights: list[float]) -> dict[Word, float]:
    spelled = [_word(row) for row in entries]
    length = _usual_length(spelled[::-1])
    digits_are_typos = 2 * sum(map(_has_digit, spelled)) < len(spelled)
    words: dict[Word, float] = {}
    for row, word, weight in zip(entries, spelled, weights, strict=True):
        if len(word) != length:
            raise row.error(f"{quoted(word)} has {len(word)} letters, but most words have {length}")
        if digits_are_typos and _has_digit(word):
            raise row.error(f"{quoted(word)} has a digit, unlike most words of the list")
        if weight < 0 or not math.isfinite(weight):
            raise row.error(f"the weight of {quoted(word)} must be finite and not negative")
        if words.setdefault(word, weight) != weight:
            raise row.error(f"{quoted(word)} is listed before, with another weight")
    return words


def _word(row: Row) -> Word:
    try:
        return parse_word(row.cells[0])
    except NotationError as error:
        raise row.error(error) from None


def _has_digit(word: Word) -> bool:
    return not word.isalpha() and any(map(str.isdigit, word))
