"""The plain text format of trees, and what Selby's format shares with it.

Each line is one game. In the plain format it lists the guesses: `salet,courd,nymph,whiff`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from tilewise.core.errors import FileError
from tilewise.core.folding import Folding, parse_folding
from tilewise.core.lexicon import MAX_WORDS
from tilewise.core.notation import parse_clues
from tilewise.core.position import MAX_CLUES
from tilewise.core.text import quoted
from tilewise.core.tree import Tree
from tilewise.core.words import Clue, Pattern, Word, fold, parse_word, pattern_of, upper
from tilewise.storage.files import FilePath
from tilewise.storage.tables import TITLE_ROWS, Line, csv_cell, read_lines, unguarded
from tilewise.trees.treefile import TOO_LONG, TOO_MANY, TreeFile, whereabouts

Game: TypeAlias = tuple[Line, Sequence[Clue]]
"""A line, with the clues of its game from the tree's first guess to the win."""

MAX_LINE_LENGTH = 10_000

_AFTER = re.compile(r'\s*+("?)#\s*+after\s*+:(.*)', re.IGNORECASE)
_FOLD = re.compile(r'^[ "]*+#\s*+fold\s*+:\s*+([\w-]++)', re.IGNORECASE | re.MULTILINE)
# Any separator ends a cell, since the lines of a tree don't form columns.
_CELL = re.compile(r'"((?:[^"]|"")*)"|([^\s,;|]+)')


def render(tree_file: TreeFile) -> Iterator[str]:
    yield from heading(tree_file)
    for path in tree_file.tree.paths():
        yield ",".join(map(csv_cell, path))


def heading(tree_file: TreeFile) -> Iterator[str]:
    """Comment lines for any folding and starting clues. Other programs expect no such lines."""
    if tree_file.fold != "none":
        yield f"# fold: {tree_file.fold}"
    if clues := tree_file.clues:
        line = "# after: " + " ".join(map(str, clues))
        yield csv_cell(line) if set(line) & set(',;|"') else line


def folding_of(text: str, path: FilePath, unrecorded: str | None) -> Folding:
    """The folding that the file names, or else the one that is given for it, or else none."""
    if not (named := _FOLD.search(text)):
        return parse_folding(unrecorded or "none")
    number = text.count("\n", 0, named.end()) + 1
    return Line(path, f"line {number}", []).read(parse_folding, named[1])


def split(text: str, path: FilePath, folding: Folding) -> tuple[tuple[Clue, ...], list[Line]]:
    """The clues that the tree starts from, and the other lines cut into cells."""
    clues: tuple[Clue, ...] = ()
    lines: list[Line] = []
    for line in read_lines(text, path, MAX_LINE_LENGTH, keeps=_AFTER):
        if after := _AFTER.match(line.text):
            if clues:
                raise line.error("a tree starts from one position. Put all its clues on one line")
            written = after[2].replace('""', '"') if after[1] else after[2]
            clues = line.read(partial(_clues, folding=folding), written)
        elif line.text.strip(",;|\t "):
            lines.append(line)
    if len(lines) > MAX_WORDS + TITLE_ROWS:
        raise FileError(f"{path}: {TOO_MANY}.")
    return clues, [line.with_cells(cells) for line in lines if (cells := _cells(line.text))]


def _clues(text: str, folding: Folding) -> tuple[Clue, ...]:
    return tuple(parse_clues(text.rstrip('",;|\t ').split(), folding=folding))


def _cells(line: str) -> list[str]:
    cells = (bare or inner.replace('""', '"').strip() for inner, bare in _CELL.findall(line))
    return [unguarded(cell) for cell in cells if cell]


def games(rows: list[Line], folding: Folding) -> Iterator[Game]:
    """The games of the plain format."""
    for row in rows[_count_titles(rows) :]:
        yield row, scored(row, [word_in(row, cell, folding) for cell in row.cells], folding)


def word_in(row: Line, cell: str, folding: Folding) -> Word:
    return row.read(partial(parse_word, folding=folding), cell)


def _count_titles(rows: list[Line]) -> int:
    """How many rows stand above the games. The opener is the commonest first cell."""
    if not rows:
        return 0
    opener = Counter(fold(row.cells[0]) for row in reversed(rows)).most_common(1)[0][0]
    top = enumerate(rows[: TITLE_ROWS + 1])
    return next((place for place, row in top if not _is_title(row, opener)), 0)


def _is_title(row: Line, opener: Word) -> bool:
    """Whether the row is a title. A game with the wrong opener is not, so it gets an error."""
    first, *rest = map(fold, row.cells)
    return first != opener and not all(_is_like(cell, opener) for cell in rest or [first])


def _is_like(cell: str, word: Word) -> bool:
    """Whether the cell could be a word of the game. A heading such as GUESS2 can't."""
    return len(cell) == len(word) and (word[-1].isdigit() or not cell[-1].isdigit())


@dataclass(slots=True)
class _Node:
    """A tree while its games are being added."""

    guess: Word
    row: Line
    """The first line that plays this guess."""
    wins: bool = False
    branches: dict[Pattern, "_Node"] = field(default_factory=dict)

    def frozen(self) -> Tree:
        branches = {pattern: node.frozen() for pattern, node in sorted(self.branches.items())}
        return Tree(self.guess, self.wins, branches)


def assemble(games: Iterable[Game], start: Sequence[Clue], path: FilePath) -> Tree:
    """The one tree that plays all the games, which may come in any order."""
    root: _Node | None = None
    ends: dict[Word, Line] = {}
    for row, clues in games:
        _check_game(row, clues, start)
        root = root or _Node(clues[0].word, row)
        _add(root, row, clues, start)
        if (first := ends.setdefault(clues[-1].word, row)) is not row:
            raise row.error(f"{first.place} already has the game of {upper(clues[-1].word)}")
        if len(ends) > MAX_WORDS:
            raise row.error(TOO_MANY)
    if root is None:
        raise FileError(f"{path} has no tree: no line of it is a game.")
    return root.frozen()


def _check_game(row: Line, clues: Sequence[Clue], start: Sequence[Clue]) -> None:
    if len(start) + len(clues) > MAX_CLUES:
        raise row.error(TOO_LONG)
    if start and len(start[0].pattern) != len(clues[0].pattern):
        raise row.error(f"{quoted(clues[0].word)} and the starting clues differ in length")
    if won := next((clue for clue in clues[:-1] if clue.won), None):
        raise row.error(f"the game goes on after {upper(won.word)} has won it")
    if not clues[-1].won:
        raise row.error(f"the game ends at {clues[-1]}, without a win")


def scored(row: Line, words: Sequence[Word], folding: Folding) -> list[Clue]:
    """The clues that the guesses get, the last of them being the answer."""
    letters = {word: folding.letters(word) for word in words}
    if odd := next((word for word in words if len(letters[word]) != len(letters[words[0]])), None):
        raise row.error(f"{quoted(odd)} and {quoted(words[0])} differ in length")
    return [Clue(word, pattern_of(letters[word], letters[words[-1]])) for word in words]


def _add(node: _Node, row: Line, clues: Sequence[Clue], start: Sequence[Clue]) -> None:
    for turn, clue in enumerate(clues):
        if clue.word != node.guess:
            raise row.error(
                f"two guesses {whereabouts([*start, *clues[:turn]])}: "
                f"{upper(clue.word)} here, and {upper(node.guess)} on {node.row.place}"
            )
        if clue.won:
            node.wins = True
        else:
            node = node.branches.setdefault(clue.pattern, _Node(clues[turn + 1].word, row))
