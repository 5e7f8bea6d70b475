"""Playing by a tree."""

from dataclasses import dataclass

from tilewise.core.errors import TilewiseError
from tilewise.core.position import Position
from tilewise.core.tree import Tree
from tilewise.core.words import Clue, Word
from tilewise.solver.trees.record import whereabouts
from tilewise.solver.trees.verification import outcomes_of


@dataclass(frozen=True)
class TreeStrategy:
    """A tree as a strategy. `clues` are those that the tree starts from."""

    tree: Tree
    clues: tuple[Clue, ...] = ()

    def subtree(self, position: Position) -> Tree | None:
        """The plan at the position, or None if play is not in the tree."""
        played = len(self.clues)
        if position.clues[:played] != self.clues:
            return None
        return self.tree.after(position.clues[played:])

    def __call__(self, position: Position) -> Word:
        if (tree := self.subtree(position)) is None:
            raise TilewiseError(f"The tree has no guess {whereabouts(position.clues)}.")
        return tree.guess


def games_won(tree: Tree, start: Position) -> dict[Word, tuple[Word, ...]]:
    """Each answer that the tree finds, with all the guesses of its game, those of `start` too.

    Gaps and long games are allowed. An illegal guess raises `TreeError`.
    """
    games = {}
    for pattern, after in outcomes_of(tree, start).items():
        if after.won:
            games[tree.guess] = tuple(clue.word for clue in after.clues)
        elif pattern in tree.branches:
            games.update(games_won(tree.branches[pattern], after))
    return games
