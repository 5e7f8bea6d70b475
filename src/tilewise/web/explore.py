"""Routes for walking the optimal trees and for comparing strategies."""

from functools import cache
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query

import tilewise
from tilewise.core.errors import TilewiseError, quoted
from tilewise.core.rules import Rule
from tilewise.core.tree import Tree
from tilewise.lab.reports import bench_document
from tilewise.solver.exact.budgeted import shipped_tree
from tilewise.solver.strategies import Builtin
from tilewise.web.work import off_loop

router = APIRouter(tags=["explore"])

_Words = Literal["classic", "original"]


@router.get("/tree")
async def tree(
    words: _Words = "classic",
    hard: bool = False,
    path: Annotated[str, Query(max_length=64, description="Patterns, joined by commas.")] = "",
) -> dict[str, Any]:
    """A node of a shipped optimal tree, with its branches."""
    node = await off_loop(shipped_tree, words, Rule.HARD if hard else Rule.NORMAL)
    rows = []
    for pattern in filter(None, path.split(",")):
        if pattern not in node.branches:
            raise TilewiseError(f"No answer gives {quoted(pattern)} at that point of the tree.")
        rows.append({"word": node.guess, "pattern": pattern})
        node = node.branches[pattern]
    branches = [{"pattern": pattern, **_figures(each)} for pattern, each in node.branches.items()]
    return {"rows": rows, **_figures(node), "wins": node.wins, "branches": branches}


@router.get("/bench")
async def bench(strategy: Builtin, words: _Words = "classic", hard: bool = False) -> dict[str, Any]:
    """How a strategy plays every answer."""
    return await off_loop(_report, strategy, words, Rule.HARD if hard else Rule.NORMAL)


def _figures(node: Tree) -> dict[str, Any]:
    return {"guess": node.guess, "games": node.games, "total": node.total, "worst": node.worst}


@cache
def _report(strategy: Builtin, words: str, rule: Rule) -> dict[str, Any]:
    return bench_document([tilewise.bench(tilewise.start(words, rule=rule), strategy)])
