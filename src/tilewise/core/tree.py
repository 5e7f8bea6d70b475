"""A tree: what to guess now, and what to do after each pattern."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape

from tilewise.core.display import Cells, Tabular, caption, fold, tiles
from tilewise.core.words import Clue, Pattern, Word

_LEVELS_DRAWN = 2
"""A whole tree would add megabytes to a notebook."""


@dataclass(frozen=True)
class Tree(Tabular):
    """A decision tree: a guess, and a subtree for each pattern that it can get."""

    guess: Word
    wins: bool
    """Whether the guess may be the answer, so that one game ends with it."""
    branches: Mapping[Pattern, "Tree"] = field(default_factory=dict)
    """The plan after each pattern that doesn't win."""

    def __repr__(self) -> str:
        return (
            f"<Tree {self.guess}: {self.games:,} games, total {self.total:,}, worst {self.worst}>"
        )

    def records(self) -> list[Cells]:
        paths = self.paths()
        return [{"answer": p[-1], "guesses": len(p), "words": " ".join(p)} for p in paths]

    def _repr_html_(self) -> str:
        figures = f"{self.games:,} games, total {self.total:,}, worst {self.worst}"
        return caption(f"{self.guess}: {figures}") + self._branches_html(_LEVELS_DRAWN)

    def _branches_html(self, levels: int) -> str:
        parts = []
        for pattern, branch in sorted(self.branches.items(), key=lambda each: -each[1].games):
            label = tiles(self.guess, pattern) + escape(f" {branch.guess} ({branch.games:,})")
            parts.append(fold(label, branch._branches_html(levels - 1) if levels > 1 else ""))
        return "".join(parts)

    def after(self, clues: Iterable[Clue]) -> "Tree | None":
        """The plan after these clues; None if they left the tree or won the game."""
        tree = self
        for word, pattern in clues:
            if word != tree.guess or pattern not in tree.branches:
                return None
            tree = tree.branches[pattern]
        return tree

    def paths(self) -> Iterator[tuple[Word, ...]]:
        """The guesses of each game. The last is its answer."""
        if self.wins:
            yield (self.guess,)
        for _, branch in sorted(self.branches.items()):
            for path in branch.paths():
                yield (self.guess, *path)

    @cached_property
    def _lengths(self) -> list[int]:
        return list(map(len, self.paths()))

    @property
    def games(self) -> int:
        return len(self._lengths)

    @property
    def total(self) -> int:
        """The guesses of all games together."""
        return sum(self._lengths)

    @property
    def worst(self) -> int:
        return max(self._lengths, default=0)
