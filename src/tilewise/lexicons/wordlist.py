"""Reading a user's word list: its words and their weights, each of them checked."""

import logging
import math
import re
import unicodedata
from typing import NamedTuple

from tilewise.core.errors import FileError, NotationError
from tilewise.core.folding import Folding, folding_for
from tilewise.core.lexicon import MAX_WORDS
from tilewise.core.text import listed, quoted
from tilewise.core.words import Word, parse_word
from tilewise.lexicons.listlayout import (
    NUMBER,
    json_entries,
    stands_out,
    text_entries,
    usual_length,
)
from tilewise.storage.files import FilePath, check_limit, is_json, plain_text, read_text
from tilewise.storage.tables import Line

_APOSTROPHES, _WITHIN_WORDS = "'’", "-·"
_WORDS_PER_STRAY = 6
"""A stray word is left out. If more than one entry in this many is stray, the file is refused."""
_DIGIT_GAP = re.compile(r"[ '’](?:(?<=\d.)(?=\d{3}(?!\d))|(?=%))")  # as in 1 500 and 50 %
_DECIMAL_OR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = {mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}([{mark}]\d{{3}})++(?!\d)") for mark in ".,"}


class ListText(NamedTuple):
    """A list that came as text and not as a file. Messages call it by its name."""

    name: str
    text: str


def read_words(source: FilePath | ListText, fold: str | None = None) -> dict[Word, float]:
    """The words of a list with their weights, which are all 1 if it gives none."""
    path, text = (
        (source.name, plain_text(source.text))
        if isinstance(source, ListText)
        else (source, read_text(source))
    )
    entries = json_entries(text, path) if is_json(text) else text_entries(text, path)
    if not entries:
        raise FileError(f"{path} has no words.")
    weights = _weights(entries)
    if not is_json(text) and _ends_in_sum(entries, weights):
        del entries[-1], weights[-1]
    check_limit(len(entries), MAX_WORDS, "words", path)
    words: dict[Word, float] = {}
    for place, word in _words(entries, folding_for([text], fold)).items():
        entry, weight = entries[place], weights[place]
        if weight < 0 or not math.isfinite(weight):
            raise entry.error(f"the weight of {quoted(word)} must be finite and not negative")
        if words.setdefault(word, weight) != weight:
            raise entry.error(f"{quoted(word)} is listed before, with another weight")
    if not any(words.values()):
        raise FileError(f"{path}: every weight is zero.")
    if fold is None and "İ" in text and "".join(words).isascii():  # no other note will tell
        logging.getLogger("tilewise").warning(
            "%s has İ, which counts as I here.", path, extra={"tip": "For Turkish, give --fold tr."}
        )
    return words


def _ends_in_sum(entries: list[Line], weights: list[float]) -> bool:
    """Whether the last entry is a spreadsheet's sum row. An error if it could be a word too."""
    *above, last = entries
    label = last.cells[0]
    if len(above) < 2 or label.lower() not in ("total", "sum"):
        return False
    if not math.isclose(weights[-1], sum(weights[:-1]), rel_tol=1e-4):
        return False
    if len(label) != len(above[0].cells[0]) or stands_out(last, above):
        return True
    raise last.error(
        f"is {quoted(label)} a word, or the sum of the weights above? "
        "Move it up if it is a word, or else remove it"
    )


def _words(entries: list[Line], folding: Folding) -> dict[int, Word]:
    """The words by their entry's index. A few strays are left out with a note; more are refused."""
    words, strays = {}, {}
    for place, entry in enumerate(entries):
        try:
            words[place] = parse_word(entry.cells[0], folding)
        except NotationError as error:
            strays[place] = str(error).rstrip(".")
    strays |= _misfits(words, folding) if words else {}
    if not strays:
        return words
    first, *others = sorted(strays)
    if len(strays) * _WORDS_PER_STRAY > len(entries):
        is_korean = any("가" <= word[0] <= "힣" for word in words.values())
        tip = "Korean is played in jamo: give --fold ko, or --fold kordle." if is_korean else ""
        raise entries[first].error(strays[first], tip)
    more = listed((entries[place].place for place in others), 5)
    entries[first].warn(f"{strays[first]}. It is left out{f', and so is {more}' if others else ''}")
    return {place: word for place, word in words.items() if place not in strays}


def _misfits(words: dict[int, Word], folding: Folding) -> dict[int, str]:
    """For each word whose length or characters are unlike the rest, a message that says how.

    Digits and signs may be a list's alphabet, as in Nerdle. Among ordinary words they are typos.
    """
    letters, signs = list(map(folding.letters, words.values())), list(map(_sign_in, words.values()))
    length, is_ordinary = usual_length(letters), 2 * signs.count("") >= len(words)
    misfits = {}
    for (place, word), tiles, sign in zip(words.items(), letters, signs, strict=True):
        if len(tiles) != length:
            misfits[place] = (
                f"{quoted(word)} has {len(tiles)} letters, but most words have {length}"
            )
        elif sign and is_ordinary:
            misfits[place] = f"{quoted(word)} has {quoted(sign)}, but most words have only letters"
    return misfits


def _sign_in(word: Word) -> str:
    """The first character that is no letter or accent, if there is one."""
    if word.isalpha():
        return ""
    signs = (c for c in word if unicodedata.category(c)[0] not in "LM")
    allowed = _APOSTROPHES + (_WITHIN_WORDS if word == word.strip(_WITHIN_WORDS) else "")
    return next((sign for sign in signs if sign not in allowed), "")


def _weights(entries: list[Line]) -> list[float]:
    """The weights as numbers. The whole column tells whether decimals follow a point or a comma."""
    if all(len(entry.cells) == 1 for entry in entries):
        return [1.0] * len(entries)
    cells = [_DIGIT_GAP.sub("", entry.cell(1)).replace("−", "-") for entry in entries]
    point = _decimal_point(cells)
    return [_number(entry, cell, point) for entry, cell in zip(entries, cells, strict=True)]


def _decimal_point(cells: list[str]) -> str | None:
    """The mark that the first unambiguous cell uses as its decimal point. None if no cell tells."""
    for cell in cells:
        points, commas = cell.count("."), cell.count(",")
        if points and commas:
            return max(".,", key=cell.rfind)
        if points + commas > 1:
            return "," if points else "."
        if points + commas and not _DECIMAL_OR_THOUSANDS.fullmatch(cell):
            return "." if points else ","
    # If every number has a point, both readings give the same proportions.
    return "." if all("." in cell or cell == "0" for cell in cells) else None


def _number(line: Line, cell: str, point: str | None) -> float:
    if point is None and _DECIMAL_OR_THOUSANDS.fullmatch(cell):
        raise line.error(
            f"{quoted(cell)} may be a decimal or thousands. "
            f"Write {cell}0 or {cell[:-4] + cell[-3:]}"
        )
    grouping = "." if point == "," else ","
    if grouping in cell and not _GROUPED[grouping].match(cell):
        raise line.error(f"{quoted(cell)} has another decimal point than the rest of its column")
    plain = cell.replace(grouping, "").replace(",", ".").removesuffix("%")
    if not NUMBER.fullmatch(plain):
        raise line.error(f"{quoted(cell)} is not a number" if cell else "the number is missing")
    return float(plain) / (100 if cell.endswith("%") else 1)
