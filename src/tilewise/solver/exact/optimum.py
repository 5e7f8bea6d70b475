"""What `optimize` returns."""

from dataclasses import dataclass, field
from enum import StrEnum

from tilewise.core.position import Position
from tilewise.core.tree import Tree
from tilewise.core.words import Word
from tilewise.solver.exact.ranking import Opener
from tilewise.trees.treefile import TreeFile


class Objective(StrEnum):
    MEAN = "mean"
    WORST = "worst"


@dataclass(frozen=True)
class Optimum:
    """The best tree found. Totals count the guesses from the position on, over all its answers."""

    position: Position = field(repr=False)
    """Its `limit` is that of the search."""
    tree: Tree | None
    """None if no way was found to win every game within the limit."""
    proven: bool
    """Whether no tree is better or, without a tree, that none exists.

    For the objective `worst`, any tree is as good as another.
    """
    lower_bound: int | None
    """No tree has a lower total. None on weights, or if it is proven that there is no tree."""
    ranking: list[Opener]
    """The best first guesses. If not `proven`, their totals may be upper bounds."""
    stopped: bool
    """Whether the time limit or Ctrl-C ended the search."""
    nodes: int = field(repr=False)
    lower_bound_mean: float | None = None
    """No tree has a lower mean. None if it is proven that there is no tree."""
    objective: Objective = Objective.MEAN

    @property
    def opener(self) -> Word | None:
        return self.tree.guess if self.tree else None

    @property
    def total(self) -> int | None:
        return self.tree.total if self.tree else None

    @property
    def mean(self) -> float | None:
        """The expected guesses, in which each answer counts by its chance."""
        return mean_of(self.tree, self.position) if self.tree else None

    @property
    def worst(self) -> int | None:
        return self.tree.worst if self.tree else None

    @property
    def winnable(self) -> bool | None:
        """Whether every game can be won within the limit. None if that is undecided."""
        return True if self.tree else False if self.proven else None

    @property
    def tree_file(self) -> TreeFile | None:
        """The tree with its setting, as a file holds it."""
        position = self.position
        setting = position.lexicon.name, position.rule, position.clues, position.limit
        return TreeFile(self.tree, *setting, position.lexicon.fold) if self.tree else None


def mean_of(tree: Tree, position: Position) -> float:
    if not position.lexicon.weighted:
        return tree.total / position.remaining
    return sum(position.candidates[path[-1]] * len(path) for path in tree.paths())
