"""One line for each answer, with the guesses of its game: `salet,courd,nymph,whiff`."""

from collections import Counter
from collections.abc import Iterator

from tilewise.core.tables import Row
from tilewise.core.words import Word, fold
from tilewise.solver.trees import text
from tilewise.solver.trees.record import TreeFile


def render(tree_file: TreeFile) -> Iterator[str]:
    yield from text.heading(tree_file.clues)
    for path in tree_file.tree.paths():
        yield ",".join(map(text.cell, path))


def games(rows: list[Row]) -> Iterator[text.Game]:
    for row in rows[_titles(rows) :]:
        yield row, text.scored(row, [text.word_in(row, cell) for cell in row.cells])


def _titles(rows: list[Row]) -> int:
    """How many rows stand above the games. On a tie the later rows name the opener."""
    openers = Counter(fold(row.cells[0]) for row in reversed(rows))
    for opener, _ in openers.most_common(1):
        top = enumerate(rows[: text.TITLE_ROWS + 1])
        return next((place for place, row in top if not _is_title(row, opener)), 0)
    return 0


def _is_title(row: Row, opener: Word) -> bool:
    """Without the opener, and at most half made of what could be the tree's words."""
    cells = [fold(cell) for cell in row.cells]
    words = [c for c in cells if len(c) == len(opener) and c[-1].isdigit() <= opener[-1].isdigit()]
    return cells[0] != opener and 2 * len(words) <= len(cells)
