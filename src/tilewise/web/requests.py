"""The bodies that the routes take. Their limits bound the work of a request."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, AliasChoices, BaseModel, ConfigDict, Field, StringConstraints

from tilewise.api import advice, crowd, reviews
from tilewise.core.boards import MAX_BOARDS
from tilewise.core.calendar import MAX_PUZZLE
from tilewise.core.errors import TilewiseError
from tilewise.core.rules import Rule, rule_of
from tilewise.core.share import Share
from tilewise.core.words import TURNS
from tilewise.game.reading import Account, Reading
from tilewise.history.dates import DateOrder
from tilewise.lexicons.choices import Choices
from tilewise.lexicons.kept import list_key
from tilewise.solver.strategies import DEFAULT, Builtin

Word = Annotated[str, StringConstraints(max_length=32)]
Name = Annotated[str, StringConstraints(max_length=256)]
Words = Annotated[str, StringConstraints(max_length=64), AfterValidator(list_key)]
Names = Annotated[tuple[Name, ...], Field(max_length=100)]
Puzzle = Annotated[int | None, Field(ge=0, le=MAX_PUZZLE)]
Top = Annotated[int, Field(ge=0, le=200)]
Pattern = Annotated[str, StringConstraints(pattern="^[012]{5}$")]

PICTURE = {
    "requestBody": {
        "required": True,
        "content": {f"image/{k}": {} for k in ("png", "jpeg", "webp")},
    }
}
"""For OpenAPI: a body that is a picture's file."""
FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
"""Likewise for any file."""


class Body(BaseModel):
    """A misspelt key is an error, not a default."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Grid(Body):
    puzzle: Puzzle = Field(
        default=None, description="Default: the request's or, if no grid has one, today's."
    )
    hard: bool = False
    rows: Annotated[tuple[Pattern, ...], Field(min_length=1, max_length=TURNS)]


Grids = Annotated[tuple[Grid, ...], Field(max_length=1000)]


def _shares(grids: Sequence[Grid]) -> list[Share]:
    return [Share(grid.puzzle, grid.hard, grid.rows) for grid in grids]


class RuleRequest(Body):
    hard: bool = False
    strict: bool = False

    @property
    def rule(self) -> Rule:
        return rule_of(self.hard, self.strict)


class DayRequest(RuleRequest):
    words: Words | None = Field(
        default=None, description="Shipped or kept. Default: nyt, and classic for several boards."
    )
    puzzle: Puzzle = Field(default=None, description="Default: today's.")

    def choices(self) -> Choices:
        return Choices(self.words, rule=self.rule, puzzle=self.puzzle)


class CluesRequest(DayRequest):
    clues: tuple[Annotated[str, StringConstraints(max_length=512)], ...] = Field(
        default=(), max_length=MAX_BOARDS + 8, examples=[["crane=01101"]]
    )
    boards: int = Field(default=1, ge=1, le=MAX_BOARDS)
    shares: Grids = Field(
        default=(),
        description="Others' grids, as weights: those of `puzzle`, else of the latest among them.",
    )

    group: Name | None = Field(default=None, description="A kept group, whose grids weigh too.")

    def situation(self) -> advice.Situation:
        survey = None
        if self.shares or self.group:
            survey = crowd.Survey(self.choices(), people=crowd.People(self.group)).read([])
            survey.add_grids(_shares(self.shares))
        return advice.situation(self.choices(), self.clues, self.boards, survey)


class Wishes(Body):
    any_word: bool = Field(default=False, description="No preference for familiar words.")
    safe: bool = Field(default=False, description="Risk no loss while a sure win is known.")

    def chooser(self, strategy: str = DEFAULT) -> advice.StrategyChoice:
        return advice.StrategyChoice(strategy, any_word=self.any_word, safe=self.safe)


class HintRequest(CluesRequest, Wishes):
    strategy: Builtin = DEFAULT
    top: Top = 10
    tried: tuple[Word, ...] = Field(
        default=(),
        max_length=10,
        validation_alias=AliasChoices("try", "tried"),
        description="The player's own ideas, to price beside the first suggestion.",
    )
    absurdle: bool = Field(default=False, description="Find the shortest win against Absurdle.")

    def situation(self) -> advice.Situation:
        if not self.absurdle:
            return super().situation()
        has_shares = bool(self.shares or self.group)
        return advice.absurdle_situation(self.choices(), self.clues, self.boards, has_shares)


class LeftRequest(CluesRequest):
    top: int = Field(default=10, ge=0, le=100_000)


class SplitRequest(CluesRequest):
    guess: Word


class ReadingRequest(DayRequest):
    guesses: tuple[Word, ...] = Field(
        default=(), max_length=TURNS, description="Words, or clues. Default: a game of the record."
    )
    answer: Word | None = Field(
        default=None, description="Default: the puzzle's if it is known, else the last guess."
    )
    lost: bool = Field(default=False, description="The game was given up.")
    reveal: bool = Field(default=False, description="Show today's answer, though unfinished.")
    game: Word | None = Field(default=None, description="Its id in the record. Default: the day's.")

    def reading(self) -> Reading:
        account = Account(self.guesses, self.answer, self.lost, self.reveal, self.game)
        return reviews.read(self.choices(), account)


class ReviewRequest(ReadingRequest, Wishes):
    remember: bool = Field(default=False, description="Judge by the past answers too.")
    keep: bool = Field(default=False, description="Add the game to the record.")
    replace: bool = Field(default=False, description="With `keep`: in place of the day's other.")
    again: bool | None = Field(
        default=None,
        description="With `keep`, if the record has these words on another day: true if they "
        "were played on both, and false to move that game.",
    )


class TextRequest(Body):
    text: str

    @property
    def upload(self) -> bytes:
        return self.text.encode(errors="replace")


class ChatRequest(TextRequest):
    text: str = ""
    words: Words | None = Field(default=None, description="The prior. Default: nyt.")
    group: Name | None = Field(default=None, description="A kept group to begin with.")
    merges: Names = Field(default=(), description="Each is A=B: count the player A as B.")
    date_order: DateOrder | None = None

    def survey(
        self, puzzle: int | None = None, openers: Sequence[str] = (), habits: bool = True
    ) -> crowd.Survey:
        if not {"text", "shares"} & self.model_fields_set and self.group is None:
            raise TilewiseError("Give the `text` of a chat, or a kept `group`.")
        people = crowd.People(self.group, self.merges, openers, habits, self.date_order)
        survey = crowd.Survey(Choices(self.words, puzzle=puzzle), people=people)
        return survey.read([self.upload] if self.text else [])


class CrowdRequest(ChatRequest):
    puzzle: Puzzle = None
    top: Top = 10
    habits: bool = Field(default=True, description="Learn from each author's earlier grids.")
    players: Names = Field(default=(), description="Each is NAME=WORD: that player's opener.")
    shares: Grids = Field(default=(), description="More grids, without authors.")

    def crowd_survey(self) -> crowd.Survey:
        return self.survey(self.puzzle, self.players, self.habits).add_grids(_shares(self.shares))
