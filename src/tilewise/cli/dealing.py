"""The arguments by which `play` and `autoplay` choose a game."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

import typer

from tilewise.cli import options as opt
from tilewise.core.calendar import chosen_puzzle, parse_puzzle
from tilewise.core.errors import NotationError, TilewiseError
from tilewise.game.dealer import Dealer
from tilewise.lexicons.starting import Setup

_DAY = re.compile(r"#?\d.*|today|yesterday", re.IGNORECASE)

_game_option = partial(typer.Option, rich_help_panel="Other games")

Arguments = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[GAME] [WORD]...",
        help="A game's number or date (default: today's), and then guesses.",
    ),
]


@dataclass(frozen=True)
class Variant:
    random: Annotated[bool, _game_option("--random", help="Play a random answer.")] = False
    answer: Annotated[
        str | None, _game_option(metavar="WORD", help="Play this answer; several, with commas.")
    ] = None
    absurdle: Annotated[
        bool, _game_option("--absurdle", help="The answer dodges your guesses while it can.")
    ] = False
    boards: Annotated[int | None, opt.boards_option(rich_help_panel="Other games")] = None


def read_request(
    arguments: list[str] | None, variant: Variant, setup: Setup, seed: int | None
) -> tuple[Dealer, list[str]]:
    """The game that is asked for, and the guesses."""
    words = list(arguments or ())
    chosen = () if variant.answer is None else tuple(re.split("[,/]", variant.answer))
    is_named = setup.puzzle is not None or bool(chosen) or variant.random or variant.absurdle
    if words and _is_day(words[0], is_named, setup):
        setup = replace(setup, puzzle=_agreed(_day_of(words.pop(0)), setup.puzzle))
    dealer = Dealer(setup, chosen, variant.random, seed, variant.absurdle, variant.boards)
    opt.note_unused_history(setup, is_real=dealer.day is not None and (variant.boards or 1) == 1)
    return dealer, words


def _is_day(text: str, is_named: bool, setup: Setup) -> bool:
    """TODAY is a guess too, and so may digits be in a user's list, once options name the game."""
    if is_named and (text.isalpha() or setup.answers):
        return False
    return bool(_DAY.fullmatch(text))


def _day_of(text: str) -> int:
    try:
        return parse_puzzle(text)
    except NotationError:
        return chosen_puzzle(date=text)


def _agreed(puzzle: int, other: int | None) -> int:
    if other not in (None, puzzle):
        raise TilewiseError(f"Choose one game: {puzzle} or {other}.")
    return puzzle
