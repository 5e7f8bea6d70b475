"""The arguments by which `play` and `autoplay` choose a game."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

import typer

from tilewise.cli import options as opt
from tilewise.cli.output import note
from tilewise.core.boards import MAX_BOARDS
from tilewise.core.calendar import chosen_puzzle
from tilewise.core.errors import TilewiseError
from tilewise.core.position import Strategy
from tilewise.core.store import StoreError
from tilewise.game.dealer import Dealer
from tilewise.lexicons.loading import History
from tilewise.solver.strategies import DEFAULT

_NUMBER = re.compile(r"#?(\d{1,9}|\d\d?,\d{3})")
_DATE = re.compile(r"\d.*|today|yesterday", re.IGNORECASE)

_game_option = partial(typer.Option, rich_help_panel="Other games")

Arguments = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[GAME] [WORD]...",
        help="A game's number or date (default: today's), and then guesses.",
    ),
]


@dataclass(frozen=True)
class Setup:
    random: Annotated[bool, _game_option("--random", help="Play a random answer.")] = False
    seed: Annotated[
        int | None, _game_option(min=0, help="The seed of `--random`, and of `naive`.")
    ] = None
    answer: Annotated[
        str | None, _game_option(metavar="WORD", help="Play this answer; several, with commas.")
    ] = None
    absurdle: Annotated[
        bool, _game_option("--absurdle", help="The answer dodges your guesses while it can.")
    ] = False
    boards: Annotated[
        int | None,
        _game_option(min=1, max=MAX_BOARDS, help="Play several: 2 is Dordle, 4 Quordle."),
    ] = None
    strategy: opt.StrategyName = DEFAULT
    model_path: opt.ModelPath = None

    def chooser(self) -> Strategy:
        return opt.Chooser(self.strategy, self.seed or 0, self.model_path).build()

    @property
    def chosen(self) -> tuple[str, ...]:
        return () if self.answer is None else tuple(re.split("[,/]", self.answer))


def read_request(
    arguments: list[str] | None, setup: Setup, lists: opt.Game, day: opt.Day
) -> tuple[Dealer, list[str]]:
    """The game that is asked for, and the guesses."""
    is_named = day.chosen is not None or bool(setup.chosen) or setup.random or setup.absurdle
    words, puzzle = list(arguments or ()), day.chosen
    if words and _is_day(words[0], is_named, lists):
        puzzle = _agreed(_day_of(words.pop(0)), puzzle)
    dealer = Dealer(
        puzzle=puzzle,
        chosen=setup.chosen,
        random=setup.random,
        seed=setup.seed,
        absurdle=setup.absurdle,
        boards=setup.boards,
        rule=lists.rule,
        words=lists.words,
        answers=lists.answers,
        guesses=lists.guesses,
        solver_sees_history=not day.no_history,
    )
    return replace(dealer, history=_history(day)), words


def _is_day(text: str, is_named: bool, lists: opt.Lists) -> bool:
    """TODAY is a guess too, and so may digits be in a user's list, once options name the game."""
    if is_named and (text.isalpha() or lists.answers):
        return False
    return bool(_NUMBER.fullmatch(text) or _DATE.fullmatch(text))


def _day_of(text: str) -> int:
    if number := _NUMBER.fullmatch(text):
        return chosen_puzzle(int(number[1].replace(",", "")))
    return chosen_puzzle(date=text)


def _agreed(puzzle: int, other: int | None) -> int:
    if other not in (None, puzzle):
        raise TilewiseError(f"Choose one game: {puzzle} or {other}.")
    return puzzle


def _history(day: opt.Day) -> History:
    try:
        return day.known
    except StoreError as error:
        note(f"Playing without the NYT's answers. {str(error).splitlines()[0]}")
        return {}
