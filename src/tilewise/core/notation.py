"""Reading and writing patterns and clues in the notations that people use."""

import re
from collections.abc import Container, Iterable, Iterator
from enum import StrEnum

from tilewise.core.errors import NotationError
from tilewise.core.folding import NONE, Folding, folding_for
from tilewise.core.text import quoted
from tilewise.core.words import GREEN, GREY, YELLOW, Clue, Pattern, Word, parse_word, score


class Notation(StrEnum):
    DIGITS = "digits"
    COLORS = "colors"
    YMN = "ymn"
    OUX = "oux"
    EMOJI = "emoji"
    ASCII = "ascii"


# The symbols for grey, yellow and green. The first of each is the one written.
_SYMBOLS = {
    Notation.DIGITS: ("0", "1", "2"),
    Notation.COLORS: (".b-_x", "y", "g"),
    Notation.YMN: ("N", "M", "Y"),
    Notation.OUX: ("x", "u", "o"),
    Notation.EMOJI: ("⬛⬜", "🟨🟦", "🟩🟧"),
}
_TILES = {
    notation: {symbol: str(tile) for tile, group in enumerate(groups) for symbol in group.lower()}
    for notation, groups in _SYMBOLS.items()
}
_FRAMES = {GREY: "--", YELLOW: "()", GREEN: ".."}
_SIGN_FRAMES = {GREY: "__", YELLOW: "()", GREEN: "[]"}
_FRAMED_TILE = re.compile(r"-\S-|\(\S\)|\.\S\.|_\S_|\[\S\]")
_FRAMED_ROW = re.compile(rf"(?:(?:{_FRAMED_TILE.pattern})\s*){{2,}}")
_JOINER = re.compile(r"[=,:](?=[^=,:]*$)")
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f"))


def parse_notation(name: str) -> Notation:
    try:
        return Notation(name.lower())
    except ValueError:
        names = ", ".join(Notation)
        raise NotationError(f"There is no notation {quoted(name)}. Use one of: {names}.") from None


def format_pattern(
    pattern: Pattern, notation: str = "digits", word: Word = "", fold: str | None = None
) -> str:
    """The pattern in a notation. `ascii` shows the word's letters, or question marks.

    >>> format_pattern("11201", "ymn"), format_pattern("11201", "ascii", "crane")
    ('MMYNM', '(C) (R) .A. -N- (E)')
    """
    notation = parse_notation(notation)
    if notation is Notation.ASCII:
        folding = folding_for([word], fold)
        return framed(folding.tiles(word or "?" * len(pattern)), pattern, word)
    return "".join(_SYMBOLS[notation][int(tile)][0] for tile in pattern)


def framed(tiles: str, pattern: Pattern, alphabet: str) -> str:
    """The ascii notation. Where the alphabet has a minus, dashes would hide it.

    >>> framed("9-8=1", "10022", "0123456789+-=")
    '(9) _-_ _8_ [=] [1]'
    """
    frames = _SIGN_FRAMES if "-" in alphabet else _FRAMES
    return " ".join(c.join(frames[tile]) for c, tile in zip(tiles, pattern, strict=True))


def parse_clues(
    texts: Iterable[str], notation: str | None = None, folding: Folding = NONE
) -> list[Clue]:
    """The clues in the texts, whose notation is detected unless it is given.

    >>> [str(clue) for clue in parse_clues(["RAISE,xxoxx", "-L- -U- .N. (A) -R-"])]
    ['raise=00200', 'lunar=00210']

    Raises `NotationError` for a malformed clue, and for an all-y pattern (yellow in
    `colors`, green in `ymn`) that the other clues don't settle.
    """
    pairs = list(split_clues(texts, folding))
    # Other clues can settle a notation. One example for each set of notations is enough.
    others = {tuple(_readings(tiles)): tiles for _, tiles in pairs}.values()
    return [make_clue(word, tiles, notation, others, folding) for word, tiles in pairs]


def make_clue(
    word: str,
    tiles: str,
    notation: str | None = None,
    others: Iterable[str] = (),
    folding: Folding = NONE,
) -> Clue:
    """The clue from a word and its tiles as typed. `others` are the tiles of related clues."""
    word, bare = parse_word(word, folding), _bare(tiles)
    length = len(folding.letters(word))
    if len(bare) > length and _FRAMED_ROW.fullmatch(bare):
        pattern = _framed_pattern(word, bare, folding)
    else:
        pattern = _pattern(bare, notation, others)
    if len(pattern) != length:
        raise NotationError(
            f"{folding.upper(word)} has {length} letters, "
            f"but {quoted(tiles)} has {len(pattern)} tiles."
        )
    return Clue(word, pattern)


def split_clue(text: str, words: Container[str] = ()) -> tuple[str, str]:
    """The word and the tiles of one clue as typed. The tiles are empty for a bare word.

    A text in `words` is a bare word even if it looks like a clue, as 12+35=47 does.
    """
    text = text.translate(_DIRECTION_MARKS).strip()
    if text in words:
        return text, ""
    if _FRAMED_ROW.fullmatch(text):
        return "".join(tile[1] for tile in _FRAMED_TILE.findall(text)), text
    if joiner := _JOINER.search(text):
        return text[: joiner.start()], text[joiner.end() :]
    word, _, tiles = text.partition(" ")
    return word, tiles


def split_clues(texts: Iterable[str], folding: Folding = NONE) -> Iterator[tuple[str, str]]:
    """Each clue's word and tiles, however the clues were spread over the texts."""
    parts = (part for text in texts for part in _parts(text, folding))
    for part in parts:
        word, tiles = split_clue(part)
        tiles = tiles or next(parts, "")
        if not tiles or (_JOINER.search(tiles) and not _FRAMED_ROW.fullmatch(tiles)):
            raise NotationError(
                f"{quoted(part)} has no colours. Write WORD=PATTERN, such as crane=01102."
            )
        yield word, tiles


def _parts(text: str, folding: Folding) -> list[str]:
    """A text cut at its spaces, unless they only set the tiles of one clue apart."""
    word, tiles = map(str.strip, split_clue(text))
    lengths = {len(_bare(board)) for board in tiles.split("/")} - {0}
    is_one_clue = _FRAMED_ROW.fullmatch(tiles) or lengths == {len(folding.letters(word))}
    return [text] if is_one_clue and " " not in word else text.split()


def _bare(tiles: str) -> str:
    return "".join(tiles.translate(_INVISIBLE).split())


def _pattern(tiles: str, notation: str | None, others: Iterable[str]) -> Pattern:
    readings = _readings(tiles)
    if notation:
        readings = {n: pattern for n, pattern in readings.items() if n == parse_notation(notation)}
    if not readings:
        wanted = f" in the {notation} notation" if notation else ""
        example = format_pattern("01102", notation or Notation.DIGITS, "crane")
        raise NotationError(
            f"{quoted(tiles)} is not a pattern{wanted}. "
            f"Grey, yellow, yellow, grey, green is written {example}."
        )
    if len(set(readings.values())) > 1:
        used = {n for ns in map(_readings, others) if ns.keys() != readings.keys() for n in ns}
        readings = {n: pattern for n, pattern in readings.items() if n in used}
    if len(set(readings.values())) != 1:
        raise NotationError(
            f"{quoted(tiles)} is ambiguous: all yellow in the colors notation, all green in ymn. "
            f"Write {YELLOW * len(tiles)} or {GREEN * len(tiles)}.",
            tip="Or give --notation.",
        )
    return next(iter(readings.values()))


def _readings(tiles: str) -> dict[Notation, Pattern]:
    """The pattern that the tiles make in each notation that has all of them."""
    tiles = _bare(tiles).lower()
    return {
        notation: "".join(table[tile] for tile in tiles)
        for notation, table in _TILES.items()
        if table.keys() >= set(tiles)
    }


def _framed_pattern(word: Word, tiles: str, folding: Folding) -> Pattern:
    spelled, _ = split_clue(tiles)
    if set(spelled) != {"?"} and folding.letters(folding.lower(spelled)) != folding.letters(word):
        raise NotationError(
            f"The tiles spell {quoted(spelled)}, but the word is {folding.upper(word)}."
        )
    colours = {frame[0]: tile for tile, frame in (*_FRAMES.items(), *_SIGN_FRAMES.items())}
    return "".join(colours[opening] for opening in tiles[::3])


def scored(guess: str, answer: str, notation: str, fold: str | None) -> tuple[Word, Word, str]:
    """Any two words as they are read, and the pattern of the first, in the notation."""
    folding = folding_for([guess, answer], fold)
    guess, answer = parse_word(guess, folding), parse_word(answer, folding)
    pattern = score(guess, answer, folding.name)
    return guess, answer, format_pattern(pattern, notation, guess, folding.name)
