"""A position as plain SQL, which DuckDB and SQLite read alike."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tilewise.core.boards import Boards
from tilewise.core.position import Position
from tilewise.core.words import GREEN, GREY, Clue

_WILDCARDS = "%_"


def remaining_query(position: Position) -> str:
    """The query that selects the remaining words from the table `words(word, weight)`.

    Where letters are folded, the table has them in a column `folded`.
    """
    clues, spellings = position.folded, position.lexicon.spellings
    column = "word" if spellings.words == spellings.folded else "folded"
    conditions = ["weight > 0", *_places(clues, spellings.length, column), *_counts(clues, column)]
    where = "\n  and ".join(dict.fromkeys(conditions))
    return f"select word\nfrom words\nwhere {where}\norder by word"


def query_json(boards: Boards) -> dict[str, str]:
    """The key that `--show-query` adds: the queries of the unsolved boards."""
    queries = "\n".join(map(remaining_query, boards.unsolved))
    return {"query": queries} if queries else {}


def literal(text: str) -> str:
    """The text as a string in SQL."""
    return "'" + text.replace("'", "''") + "'"


def _places(clues: Sequence[Clue], length: int, column: str) -> Iterator[str]:
    """The conditions on places: the greens, and where a letter of the answer is not."""
    tiles = [(i, *tile) for clue in clues for i, tile in enumerate(zip(*clue, strict=True))]
    greens = {i: letter for i, letter, colour in tiles if colour == GREEN}
    present = {letter for _, letter, colour in tiles if colour != GREY}
    if greens:
        yield f"{column} " + _like([greens.get(i) for i in range(length)])
    for place, letter, _ in tiles:
        if letter in present and place not in greens:
            yield f"{column} not " + _like([letter if i == place else None for i in range(length)])


def _counts(clues: Sequence[Clue], column: str) -> Iterator[str]:
    """The conditions on counts. A coloured tile is one copy, and a grey one rules out more."""
    least: Counter[str] = Counter()
    greens, capped = set(), set()
    for clue in clues:
        tiles = list(zip(*clue, strict=True))
        least |= Counter(letter for letter, colour in tiles if colour != GREY)
        greens |= {(i, letter) for i, (letter, colour) in enumerate(tiles) if colour == GREEN}
        capped |= {letter for letter, colour in tiles if colour == GREY}
    placed = Counter(letter for _, letter in greens)
    for letter, count in sorted(least.items()):
        copies = f"length({column}) - length(replace({column}, {literal(letter)}, ''))"
        if letter in capped:
            yield f"{copies} = {count}"
        elif count > placed[letter]:
            yield (
                f"{copies} >= {count}" if count > 1 else f"{column} " + _like([letter], around="%")
            )
    for letter in sorted(capped - least.keys()):
        yield f"{column} not " + _like([letter], around="%")


def _like(letters: Sequence[str | None], around: str = "") -> str:
    """A LIKE for these letters, where None is any. Without ESCAPE a backslash is only itself."""
    escapes = any(letter and letter in _WILDCARDS for letter in letters)
    special = _WILDCARDS + "\\" if escapes else ""
    pattern = "".join("_" if c is None else "\\" + c if c in special else c for c in letters)
    return f"like {literal(around + pattern + around)}" + (" escape '\\'" if escapes else "")
