"""The options that commands share, so that each means the same everywhere."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer

import tilewise
from tilewise.cli.output import note
from tilewise.core.boards import MAX_BOARDS, Boards
from tilewise.core.calendar import chosen_puzzle
from tilewise.core.errors import TilewiseError
from tilewise.core.lexicon import Lexicon
from tilewise.core.notation import Notation
from tilewise.core.position import Position, Strategy
from tilewise.core.rules import Rule, rule_of
from tilewise.core.store import StoreError
from tilewise.crowd.inference import Crowd, Method
from tilewise.lexicons.loading import History, load_history
from tilewise.lexicons.shipped import Shipped
from tilewise.solver.strategies import DEFAULT, Builtin

Start = TypeVar("Start", Position, Boards)

_words_option = partial(typer.Option, rich_help_panel="Words and rule")
_day_option = partial(typer.Option, rich_help_panel="Day and history")
strategy_option = partial(typer.Option, rich_help_panel="Strategy")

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
Top = Annotated[int, typer.Option(min=0, max=10**6, help="How many words to list.")]
Shares = Annotated[
    list[str] | None,
    typer.Option(metavar="FILE", help="Weigh the answers by the grids that others shared."),
]
BoardCount = Annotated[
    int,
    typer.Option("--boards", min=1, max=MAX_BOARDS, help="Play several: 2 is Dordle, 4 Quordle."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
ShowQuery = Annotated[
    bool, typer.Option("--show-query", help="Print SQL that selects the words left.")
]
StrategyName = Annotated[
    Builtin,
    strategy_option("--strategy", "--solver", case_sensitive=False, help="How to rank guesses."),
]
ModelPath = Annotated[
    Path | None, strategy_option(metavar="FILE", help="A model made by `train`, for `trained`.")
]


@dataclass(frozen=True)
class Lists:
    words: Annotated[
        Shipped | None,
        _words_option(
            case_sensitive=False,
            help="A shipped lexicon. Default: nyt for real puzzles, else classic or a tree's own.",
        ),
    ] = None
    answers: Annotated[
        str | None,
        _words_option(
            metavar="FILE|all",
            help="The possible answers, equally likely unless the file has a weight column.",
        ),
    ] = None
    guesses: Annotated[
        str | None, _words_option(metavar="FILE|answers", help="The accepted guesses.")
    ] = None

    @property
    def rule(self) -> Rule:
        return Rule.NORMAL

    def start(self) -> Position:
        """For work where weights make no sense."""
        return self._start(self.words or Shipped.CLASSIC, None, None)

    def start_of(self, puzzle: int, past: "Past") -> Position:
        """For a real puzzle."""
        return self._start(Shipped.NYT, puzzle, past.answers) if self.is_modelled else self.start()

    @property
    def is_modelled(self) -> bool:
        """Whether a real puzzle's weights come from the model of the editor."""
        return self.words in (None, Shipped.NYT) and self.answers is None

    def _start(self, words: Shipped, puzzle: int | None, history: History | None) -> Position:
        lists = {"answers": self.answers, "guesses": self.guesses}
        return tilewise.start(words, **lists, rule=self.rule, puzzle=puzzle, history=history)


@dataclass(frozen=True)
class Game(Lists):
    hard: Annotated[
        bool, _words_option("--hard", help="Greens stay, and revealed letters are reused.")
    ] = False
    strict: Annotated[
        bool, _words_option("--strict", help="Guess only words that can still be the answer.")
    ] = False

    @property
    def rule(self) -> Rule:
        return rule_of(self.hard, self.strict)


@dataclass(frozen=True)
class Past:
    history: Annotated[
        Path | None, _day_option(metavar="FILE", help="Past answers, in place of the stored ones.")
    ] = None
    no_history: Annotated[
        bool, _day_option("--no-history", help="Give the solver no past answers.")
    ] = False

    @cached_property
    def known(self) -> History:
        return load_history(self.history)

    @cached_property
    def usable(self) -> History | None:
        """None if the store can't be read: advice is only less sharp without it."""
        try:
            return self.known
        except StoreError as error:
            note(f"Going on without past answers. {error}")
            return None

    @property
    def answers(self) -> History:
        """Those that the solver may see."""
        return {} if self.no_history else self.usable or {}


@dataclass(frozen=True)
class Day(Past):
    puzzle: Annotated[int | None, _day_option(metavar="N", help="Default: today's.")] = None
    date: Annotated[
        str | None, _day_option(metavar="YYYY-MM-DD", help="The puzzle, by its date.")
    ] = None

    @property
    def number(self) -> int:
        return chosen_puzzle(self.puzzle, self.date)

    @property
    def chosen(self) -> int | None:
        """The number, if the user named a day."""
        return None if self.puzzle is None and self.date is None else self.number


@dataclass(frozen=True)
class Chooser:
    strategy: StrategyName = DEFAULT
    seed: Annotated[int, strategy_option(min=0, help="The seed of `naive`.")] = 0
    model_path: ModelPath = None

    def build(self) -> Strategy:
        check_model_is_used([self.strategy], self.model_path)
        return tilewise.strategy(self.strategy, seed=self.seed, model_path=self.model_path)


def crowd_of(lists: Lists, day: Day, method: str = Method.LIKELIHOOD) -> Crowd:
    def prior(puzzle: int) -> Lexicon:
        return lists.start_of(puzzle, day).lexicon

    words = prior if lists.is_modelled else lists.start().lexicon
    return Crowd(words, puzzle=day.chosen, method=method)


def after_clues(start: Start, clues: list[str] | None, notation: Notation | None) -> Start:
    """Unknown options arrive among the clues, since a clue may begin with a dash."""
    for clue in clues or ():
        if clue.startswith("--") and clue[2:3].isalpha():
            raise TilewiseError(f"No such option: {clue.partition('=')[0]}. See --help.")
    return start.after(*clues or (), notation=notation)


def check_model_is_used(strategies: list[str], model_path: Path | None) -> None:
    if model_path and Builtin.TRAINED not in strategies:
        raise TilewiseError("--model-path is for the trained strategy. Add --strategy trained.")
