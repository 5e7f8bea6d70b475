"""A tree: what to guess now, and what to do after each pattern."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from tilewise.core.words import Clue, Pattern, Word


@dataclass(frozen=True)
class Tree:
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

    @property
    def games(self) -> int:
        return sum(1 for _ in self.paths())

    @property
    def total(self) -> int:
        """The guesses of all games together."""
        return sum(map(len, self.paths()))

    @property
    def worst(self) -> int:
        return max(map(len, self.paths()), default=0)
