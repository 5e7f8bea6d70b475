"""Checking a tree against the rules, with the plain scorer and nothing from the search."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from tilewise.core.errors import TilewiseError
from tilewise.core.position import Position
from tilewise.core.text import counted, listed
from tilewise.core.tree import Tree
from tilewise.core.words import GREEN, TURNS, Clue, Pattern, Word
from tilewise.trees.treefile import whereabouts


class TreeFault(StrEnum):
    ILLEGAL = "illegal guess"
    MISSING = "missing branch"
    UNREACHABLE = "unreachable branch"
    TOO_LONG = "game too long"


class TreeError(TilewiseError):
    """A tree that doesn't win every game by the rules."""

    cause = "tree"

    def __init__(self, message: str, fault: TreeFault, clues: Sequence[Clue]) -> None:
        super().__init__(message)
        self.fault = fault
        self.clues = tuple(clues)
        """The clues that lead to the fault, from the start of the game."""

    def details(self) -> dict[str, object]:
        return {"fault": self.fault, "clues": [clue._asdict() for clue in self.clues]}


class Figures(NamedTuple):
    """A valid tree's games, their total guesses and the longest, without the starting clues."""

    games: int
    total: int
    worst: int

    @property
    def mean(self) -> float:
        return self.total / self.games


def verify(tree: Tree, start: Position, max_guesses: int = TURNS) -> Figures:
    """Replay every game that can follow `start`, whose clues count towards `max_guesses`.

    Raises `TreeError` for the first fault, going depth first in the order of the patterns.
    """
    lengths = [turns - len(start.clues) for turns in _replay(tree, start, max_guesses)]
    return Figures(len(lengths), sum(lengths), max(lengths))


def _outcomes(tree: Tree, position: Position) -> dict[Pattern, Position]:
    """Where the tree's guess can lead, or a `TreeError` if it can't be played."""
    try:
        return position.outcomes(tree.guess)
    except TilewiseError as error:
        raise _error(TreeFault.ILLEGAL, position, str(error)) from None


def _replay(tree: Tree, position: Position, limit: int) -> Iterator[int]:
    """The length of each game."""
    if len(position.clues) >= limit:
        cause = f"{_answers(position)} would take more than {counted(limit, 'guess')}."
        raise _error(TreeFault.TOO_LONG, position, cause)
    outcomes, win = _outcomes(tree, position), GREEN * position.lexicon.length
    planned = {*tree.branches, win} if tree.wins else set(tree.branches)
    for pattern in sorted(planned | outcomes.keys()):
        if pattern not in outcomes or (pattern == win and win in tree.branches):
            raise _unreachable(tree, position, pattern)
        after = outcomes[pattern]
        if pattern not in planned:
            raise _error(TreeFault.MISSING, after, f"The tree has no game for {_answers(after)}.")
        if after.won:
            yield len(after.clues)
        else:
            yield from _replay(tree.branches[pattern], after, limit)


def _unreachable(tree: Tree, position: Position, pattern: Pattern) -> TreeError:
    clue = Clue(tree.guess, pattern)
    if not clue.won:
        cause = "No answer gives these clues."
    elif pattern in tree.branches:
        cause = "The tree goes on after a win."
    else:
        cause = f"{position.lexicon.upper(tree.guess)} can't be the answer here."
    return _error(TreeFault.UNREACHABLE, position, cause, clue)


def _answers(position: Position) -> str:
    return listed(map(position.lexicon.upper, position.candidates), 5)


def _error(fault: TreeFault, position: Position, cause: str, *more: Clue) -> TreeError:
    clues = (*position.clues, *more)
    game = f"{position.lexicon.name}, {position.rule} mode"
    return TreeError(f"{fault.capitalize()} {whereabouts(clues)} ({game}).\n{cause}", fault, clues)


def games_won(tree: Tree, start: Position) -> dict[Word, tuple[Word, ...]]:
    """Each answer that the tree finds, with all the guesses of its game, those of `start` too.

    Gaps and long games are allowed. An illegal guess raises `TreeError`.
    """
    games = {}
    for pattern, after in _outcomes(tree, start).items():
        if after.won:
            games[after.clues[-1].word] = tuple(clue.word for clue in after.clues)
        elif pattern in tree.branches:
            games.update(games_won(tree.branches[pattern], after))
    return games
