"""What the two text formats share: cells, the line of starting clues, and games into a tree."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from tilewise.core.errors import FileError, TilewiseError, quoted
from tilewise.core.files import FilePath
from tilewise.core.lexicon import MAX_WORDS
from tilewise.core.notation import parse_clues
from tilewise.core.position import MAX_CLUES
from tilewise.core.tables import Row
from tilewise.core.tree import Tree
from tilewise.core.words import Clue, Pattern, Word, parse_word, pattern_of, upper
from tilewise.solver.trees.record import whereabouts

Game: TypeAlias = tuple[Row, Sequence[Clue]]
"""A line, with the clues of its game from the tree's first guess to the win."""

TITLE_ROWS = 20
_MAX_LINES = 3 * MAX_WORDS  # leaves room for blank lines and comments
_MAX_WIDTH = 10_000

_AFTER = re.compile(r'"?#\s*after\s*:(.*)', re.IGNORECASE)
_IGNORED = re.compile(r"#|sep=.?$", re.IGNORECASE)
# The lines of a tree differ in their number of cells, so any separator ends one.
_CELL = re.compile(r'"((?:[^"]|"")*)"|([^\s,;|]+)')
_NEEDS_QUOTES = re.compile(r'[,;|"]|^[#{\[]|^sep=')
_FORMULA = re.compile(r"'*[=+@-]")


def cell(word: Word) -> str:
    """A word as it is written: in quotes if need be, and never as a spreadsheet's formula.

    >>> print(cell("crane"), cell("a,b"), cell("=1+1"))
    crane "a,b" '=1+1
    """
    word = "'" + word if _FORMULA.match(word) else word
    return '"' + word.replace('"', '""') + '"' if _NEEDS_QUOTES.search(word) else word


def word_in(row: Row, text: str) -> Word:
    try:
        return parse_word(text)
    except TilewiseError as error:
        raise row.error(error) from None


def heading(clues: Sequence[Clue]) -> Iterator[str]:
    """Nothing for a whole game, so that other programs can read the file."""
    if clues:
        yield "# after: " + " ".join(map(str, clues))


def split(text: str, path: FilePath) -> tuple[tuple[Clue, ...], list[Row]]:
    """The clues that the tree starts from, and the lines that hold something."""
    if text.count("\n") > _MAX_LINES:
        raise FileError(f"{path} has too many lines; the limit is {MAX_WORDS:,} games.")
    clues: tuple[Clue, ...] = ()
    rows: list[Row] = []
    for number, line in enumerate(text.replace("\u200b", "").split("\n"), 1):
        row, line = Row(f"{path}, line {number}", []), line.strip()
        if len(line) > _MAX_WIDTH:
            raise row.error(f"the line is longer than the limit of {_MAX_WIDTH:,} characters")
        if after := _AFTER.match(line):
            if clues:
                raise row.error("a tree starts from one position. Put all its clues on one line")
            clues = _clues(row, after[1])
        elif not _IGNORED.match(line) and (cells := _cells(line)):
            rows.append(Row(row.place, cells))
    return clues, rows


def _clues(row: Row, text: str) -> tuple[Clue, ...]:
    try:
        return tuple(parse_clues(text.rstrip('",;|\t ').split()))
    except TilewiseError as error:
        raise row.error(error) from None


def _cells(line: str) -> list[str]:
    cells = (bare or inner.replace('""', '"').strip() for inner, bare in _CELL.findall(line))
    return [c.removeprefix("'") if _FORMULA.match(c) else c for c in cells if c]


@dataclass
class _Node:
    guess: Word
    row: Row
    """The first line that plays it."""
    wins: bool = False
    branches: dict[Pattern, "_Node"] = field(default_factory=dict)

    def frozen(self) -> Tree:
        branches = {pattern: node.frozen() for pattern, node in sorted(self.branches.items())}
        return Tree(self.guess, self.wins, branches)


def assemble(games: Iterable[Game], start: Sequence[Clue], path: FilePath) -> Tree:
    """The one tree that plays all the games, which may come in any order."""
    root: _Node | None = None
    ends: dict[Word, Row] = {}
    for row, clues in games:
        _check_game(row, clues, len(start))
        root = root or _Node(clues[0].word, row)
        _add(root, row, clues, start)
        if (first := ends.setdefault(clues[-1].word, row)) is not row:
            raise row.error(f"{_line(first)} already has the game of {upper(clues[-1].word)}")
        if len(ends) > MAX_WORDS:
            raise row.error(f"the tree has more games than the limit of {MAX_WORDS:,}")
    if root is None:
        raise FileError(f"{path} has no tree: no line of it is a game.")
    return root.frozen()


def _check_game(row: Row, clues: Sequence[Clue], played: int) -> None:
    if played + len(clues) > MAX_CLUES:
        raise row.error(f"the game is longer than the limit of {MAX_CLUES} guesses")
    if won := next((clue for clue in clues[:-1] if clue.won), None):
        raise row.error(f"the game goes on after {upper(won.word)} has won it")
    if not clues[-1].won:
        raise row.error(f"the game ends at {clues[-1]}, without a win")


def scored(row: Row, words: Sequence[Word]) -> list[Clue]:
    """The clues that the guesses get, the last of them being the answer."""
    if odd := next((word for word in words if len(word) != len(words[0])), None):
        raise row.error(f"{quoted(odd)} and {quoted(words[0])} differ in length")
    return [Clue(word, pattern_of(word, words[-1])) for word in words]


def _add(node: _Node, row: Row, clues: Sequence[Clue], start: Sequence[Clue]) -> None:
    for turn, clue in enumerate(clues):
        if clue.word != node.guess:
            raise row.error(
                f"two guesses {whereabouts([*start, *clues[:turn]])}: "
                f"{upper(clue.word)} here, and {upper(node.guess)} on {_line(node.row)}"
            )
        if clue.won:
            node.wins = True
        else:
            node = node.branches.setdefault(clue.pattern, _Node(clues[turn + 1].word, row))


def _line(row: Row) -> str:
    return row.place.rpartition(", ")[2]
