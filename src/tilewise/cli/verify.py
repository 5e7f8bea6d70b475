"""`verify`."""

from pathlib import Path
from typing import Annotated

import typer

from tilewise.cli import options as opt
from tilewise.cli.groups import grouped
from tilewise.cli.output import note, print_json, say
from tilewise.core.errors import counted
from tilewise.core.position import MAX_CLUES, Position
from tilewise.core.rules import Rule
from tilewise.solver.trees import setting, verification
from tilewise.solver.trees.files import TreeFile, read_tree
from tilewise.solver.trees.record import whereabouts


@grouped
def verify(
    game: opt.Rules,
    tree: Annotated[
        Path, typer.Argument(metavar="TREE", help="JSON, Selby's format or one line per answer.")
    ],
    max_guesses: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_CLUES, help="The limit of a game. Default: the tree's, or 6."),
    ] = None,
    json: opt.Json = False,
) -> None:
    """Replay a tree against the rules, and name its first fault."""
    tree_file = read_tree(tree)
    start = tree_start(tree_file, game)
    limit = setting.limit_of(tree_file, max_guesses)
    verdict = verification.verify(tree_file.tree, start, limit)
    if json:
        lists = {"lexicon": start.lexicon.name, "rule": start.rule, "max_guesses": limit}
        clues = [clue._asdict() for clue in start.clues]
        print_json({**verdict._asdict(), "mean": verdict.mean, **lists, "clues": clues})
    else:
        _show(verdict, start, limit)


def tree_start(tree_file: TreeFile, game: opt.Rules) -> Position:
    """No option asks for the normal rule, so that one leaves the choice to the file."""
    rule = None if game.rule is Rule.NORMAL else game.rule
    lists = {"answers": game.answers, "guesses": game.guesses}
    start = setting.start_of(tree_file, game.words, **lists, rule=rule)
    for departure in setting.departures(tree_file, start):
        note(departure)
    return start


def _show(verdict: verification.Verdict, start: Position, limit: int) -> None:
    after = f", {whereabouts(start.clues)}" if start.clues else ""
    game = f"{start.lexicon}, {start.rule} mode, within {counted(limit, 'guess')}{after}"
    say(game if game.isprintable() else repr(game), "bold")  # a file names the lexicon
    say(
        f"The tree is valid: {counted(verdict.games, 'game')}, total {verdict.total:,}, "
        f"mean {verdict.mean:.4f}, worst {verdict.worst}."
    )
