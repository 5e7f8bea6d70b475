"""The options that commands share, so that each means the same everywhere."""

from pathlib import Path
from typing import Annotated

import typer

from tilewise.core.errors import TilewiseError
from tilewise.core.notation import Notation
from tilewise.core.position import Position
from tilewise.core.rules import Rule
from tilewise.lexicons.shipped import Shipped
from tilewise.solver.strategies import Builtin

_LISTS = "Words and rule"
_STRATEGY = "Strategy"

Words = Annotated[
    Shipped, typer.Option(case_sensitive=False, help="A shipped lexicon.", rich_help_panel=_LISTS)
]
Answers = Annotated[
    str | None,
    typer.Option(
        metavar="FILE|all",
        help="The possible answers, equally likely unless the file has a weight column.",
        rich_help_panel=_LISTS,
    ),
]
Guesses = Annotated[
    str | None,
    typer.Option(metavar="FILE|answers", help="The accepted guesses.", rich_help_panel=_LISTS),
]
Hard = Annotated[
    bool,
    typer.Option(
        "--hard", help="Greens stay, and revealed letters are reused.", rich_help_panel=_LISTS
    ),
]
Strict = Annotated[
    bool,
    typer.Option(
        "--strict", help="Guess only words that can still be the answer.", rich_help_panel=_LISTS
    ),
]
StrategyName = Annotated[
    Builtin,
    typer.Option(
        "--strategy",
        "--solver",
        case_sensitive=False,
        help="How guesses are ranked.",
        rich_help_panel=_STRATEGY,
    ),
]
Seed = Annotated[
    int, typer.Option(min=0, help="The seed of the naive strategy.", rich_help_panel=_STRATEGY)
]
ModelPath = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="A model made by `train`, for the trained strategy.",
        rich_help_panel=_STRATEGY,
    ),
]
Clues = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[CLUE]...",
        help="The rows so far, such as crane=01101 (0 grey, 1 yellow, 2 green) or crane=.yy.y",
    ),
]
NotationIn = Annotated[
    Notation | None,
    typer.Option(case_sensitive=False, help="The notation of the clues. Default: detected."),
]
NotationOut = Annotated[
    Notation, typer.Option(case_sensitive=False, help="How patterns are written.")
]
Top = Annotated[int, typer.Option(min=0, max=10**6, help="How many answers and guesses to list.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def rule_of(hard: bool, strict: bool) -> Rule:
    """Strict play obeys hard mode too."""
    return Rule.STRICT if strict else Rule.HARD if hard else Rule.NORMAL


def after_clues(start: Position, clues: list[str] | None, notation: Notation | None) -> Position:
    """Unknown options arrive among the clues, since a clue may begin with a dash."""
    for clue in clues or ():
        if clue.startswith("--") and clue[2:3].isalpha():
            raise TilewiseError(f"No such option: {clue.partition('=')[0]}. See --help.")
    return start.after(*clues or (), notation=notation)


def check_model_is_used(strategies: list[str], model_path: Path | None) -> None:
    if model_path and Builtin.TRAINED not in strategies:
        raise TilewiseError("--model-path is for the trained strategy. Add --strategy trained.")
