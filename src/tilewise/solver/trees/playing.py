"""Playing by a tree."""

from tilewise.core.position import Position
from tilewise.core.tree import Tree
from tilewise.core.words import Word
from tilewise.solver.trees.verification import outcomes_of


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
