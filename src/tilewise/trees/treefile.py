"""What a tree's file holds, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass

from tilewise.core.lexicon import MAX_WORDS
from tilewise.core.position import MAX_CLUES
from tilewise.core.rules import Rule
from tilewise.core.tree import Tree
from tilewise.core.words import Clue

TOO_LONG = f"a game is longer than the limit of {MAX_CLUES} guesses"
TOO_MANY = f"the tree has more games than the limit of {MAX_WORDS:,}"


@dataclass(frozen=True)
class TreeFile:
    """A tree with the game that it was made for. None stands for what the file doesn't say."""

    tree: Tree
    lexicon: str | None = None
    """The lexicon's name. Only a shipped or a kept one can be found by it."""
    rule: Rule | None = None
    clues: tuple[Clue, ...] = ()
    """The position that the tree starts from."""
    max_guesses: int | None = None
    """The most guesses in a whole game, including those of the starting `clues`."""
    fold: str = "none"
    """Which letters count as one."""


def whereabouts(clues: Sequence[Clue]) -> str:
    """The place that the clues lead to, as a message says it: "after cat=022"."""
    return "after " + " ".join(map(str, clues)) if clues else "at the start"
