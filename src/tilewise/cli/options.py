"""The options that commands share, so that each means the same everywhere."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tilewise.cli.output import note
from tilewise.coach.advice import StrategyChoice
from tilewise.core.boards import MAX_BOARDS
from tilewise.core.calendar import named_puzzle, parse_puzzle
from tilewise.core.errors import TilewiseError
from tilewise.core.folding import NAMES
from tilewise.core.notation import Notation
from tilewise.core.rules import Rule, rule_of
from tilewise.history.dates import DateOrder
from tilewise.lexicons.choices import Choices
from tilewise.lexicons.kept import list_key
from tilewise.solver.strategies import DEFAULT, Builtin

_words_option = partial(typer.Option, rich_help_panel="Words and rule")
_day_option = partial(typer.Option, rich_help_panel="Day and history")
strategy_option = partial(typer.Option, rich_help_panel="Strategy")
boards_option = partial(
    typer.Option, "--boards", min=1, max=MAX_BOARDS, help="Play several: 2 is Dordle, 4 Quordle."
)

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
GroupName = Annotated[
    str | None,
    typer.Option("--group", metavar="NAME", help="Begin with a group kept by `groups add`."),
]
Merges = Annotated[
    list[str] | None,
    typer.Option("--merge", metavar="A=B", help="Count the player A as B. Repeatable."),
]
DayAndMonth = Annotated[
    DateOrder | None,
    typer.Option(case_sensitive=False, help="How to read 01/02/2026, if the chat leaves it open."),
]
Image = Annotated[
    str | None,
    typer.Option(metavar="IMAGE", help="Read the rows from a screenshot: PNG, JPEG or WebP."),
]
BoardCount = Annotated[int, boards_option()]
Seed = Annotated[int | None, typer.Option(min=0, help="Makes what is random repeatable.")]
Tried = Annotated[
    list[str] | None,
    typer.Option("--try", metavar="WORD", help="Price your own idea against the best. Repeatable."),
]
Opener = Annotated[str | None, typer.Option(metavar="WORD", help="Fix the next guess.")]
NoSpoiler = Annotated[bool, typer.Option("--no-spoiler", help="Show no word.")]
HighContrast = Annotated[
    bool, typer.Option("--high-contrast", help="Orange and blue, in place of green and yellow.")
]
Reveal = Annotated[
    bool, typer.Option("--reveal", help="Show today's answer, although you haven't finished.")
]
Replace = Annotated[
    bool, typer.Option("--replace", help="Count this game in place of its day's other one.")
]
Yes = Annotated[bool, typer.Option("--yes", help="Don't ask first.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
ShowQuery = Annotated[
    bool, typer.Option("--show-query", help="Print SQL that selects the words left.")
]
ModelPath = Annotated[
    Path | None, strategy_option(metavar="FILE", help="A model made by `train`, for `trained`.")
]
Words = Annotated[
    str | None,
    _words_option(
        metavar="NAME",
        callback=lambda name: name and list_key(name),
        help="nyt, classic, original, or a list kept by `lists add`. "
        "Default: nyt for real puzzles, else classic or a tree's own.",
    ),
]
Answers = Annotated[
    str | None,
    _words_option(
        metavar="FILE|all",
        help="The possible answers, equally likely unless the file has a weight column.",
    ),
]
Guesses = Annotated[str | None, _words_option(metavar="FILE|answers", help="The accepted guesses.")]
Fold = Annotated[
    str | None,
    _words_option(
        metavar="none|accents|LANGUAGE",
        help=f"Which letters of your list count as one. Languages: {', '.join(NAMES[2:])}.",
    ),
]


@dataclass(frozen=True)
class Lists:
    words: Words = None
    answers: Answers = None
    guesses: Guesses = None
    fold: Fold = None

    @property
    def rule(self) -> Rule:
        return Rule.NORMAL

    def choices(self, source: "HistorySource | None" = None) -> Choices:
        source = source or HistorySource()
        lists = self.words, self.answers, self.guesses
        day = source.chosen, source.history, source.no_history
        return Choices(*lists, self.rule, *day, self.fold)


@dataclass(frozen=True)
class Rules(Lists):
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
class HistorySource:
    history: Annotated[
        Path | None, _day_option(metavar="FILE", help="Past answers, in place of the stored ones.")
    ] = None
    no_history: Annotated[
        bool, _day_option("--no-history", help="Give the solver no past answers.")
    ] = False

    @property
    def chosen(self) -> int | None:
        """The puzzle, if the user named a day."""
        return None


@dataclass(frozen=True)
class Day(HistorySource):
    puzzle: Annotated[str | None, _day_option(metavar="N", help="Default: today's.")] = None
    date: Annotated[
        str | None, _day_option(metavar="YYYY-MM-DD", help="The puzzle, by its date.")
    ] = None

    @property
    def chosen(self) -> int | None:
        return named_puzzle(None if self.puzzle is None else parse_puzzle(self.puzzle), self.date)


@dataclass(frozen=True)
class Wishes:
    any_word: Annotated[
        bool, strategy_option("--any-word", help="Suggest obscure and offensive words too.")
    ] = False
    safe: Annotated[
        bool, strategy_option("--safe", help="Never risk a loss while a sure win is known.")
    ] = False

    def of(self, name: str, seed: int = 0, model_path: Path | None = None) -> StrategyChoice:
        return StrategyChoice(name, seed, model_path, self.any_word, self.safe)


@dataclass(frozen=True)
class Strategy(Wishes):
    strategy: Annotated[
        Builtin,
        strategy_option(
            "--strategy", "--solver", case_sensitive=False, help="How to rank guesses."
        ),
    ] = DEFAULT
    seed: Seed = None
    model_path: ModelPath = None

    @property
    def choice(self) -> StrategyChoice:
        check_model_is_used([self.strategy], self.model_path)
        return self.of(self.strategy, self.seed or 0, self.model_path)


def note_unused(needs: str, **given: object) -> None:
    """Point out the options that were given, but do nothing in this run."""
    for name, value in given.items():
        if value is not None:
            note(f"--{name.replace('_', '-')} has no effect here: it is for {needs}.")


def checked_clues(clues: list[str] | None) -> list[str]:
    """Refuse an unknown option. Typer passes it as a clue, since a clue may begin with a dash."""
    for clue in clues or ():
        if clue.startswith("--") and clue[2:3].isalpha():
            raise TilewiseError(f"No such option: {clue.partition('=')[0]}. See --help.")
    return clues or []


def check_model_is_used(strategies: list[str], model_path: Path | None) -> None:
    if model_path and Builtin.TRAINED not in strategies:
        raise TilewiseError("--model-path is for the trained strategy. Add --strategy trained.")
