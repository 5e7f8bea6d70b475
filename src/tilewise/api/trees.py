"""Optimal trees: finding one, checking one, and walking a shipped one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tilewise.api.advice import row_json
from tilewise.api.schema import Json
from tilewise.core.errors import TilewiseError
from tilewise.core.position import Position
from tilewise.core.rules import Rule
from tilewise.core.text import quoted
from tilewise.core.tree import Tree
from tilewise.core.words import TURNS, Pattern
from tilewise.lexicons.choices import Choices
from tilewise.lexicons.shipped import Shipped
from tilewise.solver.exact import optimize as optimizing
from tilewise.solver.exact.budgeted import shipped_tree
from tilewise.solver.exact.checkpoint import recorded_fold
from tilewise.solver.exact.optimum import Optimum, mean_of
from tilewise.storage.files import FilePath
from tilewise.trees import verification
from tilewise.trees.files import read_tree
from tilewise.trees.setting import start_of


class Verified(NamedTuple):
    start: Position
    max_guesses: int
    figures: verification.Figures
    weighted_mean: float | None


def optimize(
    choices: Choices, clues: Sequence[str] = (), notation: str | None = None, **search: Any
) -> Optimum:
    """The best play after the clues. `search` has the arguments of `tilewise.optimize`."""
    if (saved := search.get("checkpoint")) and choices.named_fold is None:
        choices = replace(choices, fold=recorded_fold(saved))
    start = choices.resolve(Shipped.CLASSIC).start()
    return optimizing.optimize(start.after(*clues, notation=notation), **search)


def optimum_json(optimum: Optimum) -> Json:
    position, is_whole = optimum.position, not optimum.position.lexicon.weighted
    return {
        **_game_json(position, position.limit),
        "games": position.remaining,
        "opener": optimum.opener,
        "total": optimum.total,
        "mean": optimum.mean,
        "worst": optimum.worst,
        "proven": optimum.proven,
        "lower_bound": optimum.lower_bound,
        "lower_bound_mean": optimum.lower_bound_mean,
        "objective": optimum.objective,
        "winnable": optimum.winnable,
        "stopped": optimum.stopped,
        "nodes": optimum.nodes,
        "ranking": [
            {"word": word, "total": total if is_whole else None, "mean": total / position.remaining}
            for word, total in optimum.ranking
        ],
    }


def verify(choices: Choices, path: FilePath, max_guesses: int | None = None) -> Verified:
    """The figures of the tree in a file, or a `TreeError` for its first fault."""
    tree_file = read_tree(path, choices.named_fold)
    start, limit = start_of(tree_file, choices), max_guesses or tree_file.max_guesses or TURNS
    figures = verification.verify(tree_file.tree, start, limit)
    weighted_mean = mean_of(tree_file.tree, start) if start.lexicon.weighted else None
    return Verified(start, limit, figures, weighted_mean)


def verified_json(verified: Verified) -> Json:
    start, limit, figures, weighted_mean = verified
    return {
        "games": figures.games,
        "total": figures.total,
        "worst": figures.worst,
        "mean": figures.mean,
        **({} if weighted_mean is None else {"weighted_mean": weighted_mean}),
        **_game_json(start, limit),
        "clues": list(map(row_json, start.clues)),
    }


def node_json(words: str, rule: Rule, path: Iterable[Pattern]) -> Json:
    """The node of a shipped tree that these patterns lead to, with its branches."""
    tree, rows = shipped_tree(words, rule), []
    for pattern in path:
        if pattern not in tree.branches:
            raise TilewiseError(f"No answer gives {quoted(pattern)} at that point of the tree.")
        rows.append({"word": tree.guess, "pattern": pattern})
        tree = tree.branches[pattern]
    branches = [{"pattern": pattern, **_tree_json(sub)} for pattern, sub in tree.branches.items()]
    return {"rows": rows, **_tree_json(tree), "wins": tree.wins, "branches": branches}


def _tree_json(tree: Tree) -> Json:
    return {"guess": tree.guess, "games": tree.games, "total": tree.total, "worst": tree.worst}


def _game_json(start: Position, limit: int) -> Json:
    return {"lexicon": start.lexicon.name, "rule": start.rule, "max_guesses": limit}
