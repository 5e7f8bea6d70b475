"""What the API takes and gives. The limits here bound the work of a request."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from tilewise.core.boards import MAX_BOARDS
from tilewise.core.calendar import MAX_PUZZLE
from tilewise.core.rules import Rule, rule_of
from tilewise.core.share import Share
from tilewise.core.words import TURNS
from tilewise.lexicons.shipped import Shipped
from tilewise.lexicons.starting import Setup
from tilewise.solver.strategies import DEFAULT, Builtin

Word = Annotated[str, StringConstraints(max_length=32)]
Puzzle = Annotated[int | None, Field(ge=0, le=MAX_PUZZLE)]
Top = Annotated[int, Field(ge=0, le=200)]
Pattern = Annotated[str, StringConstraints(pattern="^[012]{5}$")]


class Asked(BaseModel):
    """A misspelt key is an error, not a default."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Given(BaseModel):
    """The keys that every release gives. There may be more."""

    model_config = ConfigDict(extra="allow")


class Grid(Asked):
    puzzle: Puzzle = Field(
        default=None, description="Default: the request's or, if no grid has one, today's."
    )
    hard: bool = False
    rows: Annotated[tuple[Pattern, ...], Field(min_length=1, max_length=TURNS)]


class Ruled(Asked):
    hard: bool = False
    strict: bool = False

    @property
    def rule(self) -> Rule:
        return rule_of(self.hard, self.strict)


class Setting(Ruled):
    words: Shipped | None = Field(
        default=None, description="Default: nyt, and classic for several boards."
    )
    puzzle: Puzzle = Field(default=None, description="Default: today's.")

    def setup(self) -> Setup:
        return Setup(self.words, rule=self.rule, puzzle=self.puzzle)


class Situation(Setting):
    clues: tuple[Annotated[str, StringConstraints(max_length=512)], ...] = Field(
        default=(), max_length=MAX_BOARDS + 8, examples=[["crane=01101"]]
    )
    boards: int = Field(default=1, ge=1, le=MAX_BOARDS)
    shares: tuple[Grid, ...] = Field(
        default=(),
        max_length=1000,
        description="Others' grids, as weights: those of `puzzle`, else of the latest among them.",
    )

    def grids(self) -> list[Share] | None:
        day = self.setup().day if all(g.puzzle is None for g in self.shares) else None
        return [
            Share(day if g.puzzle is None else g.puzzle, g.hard, g.rows) for g in self.shares
        ] or None


class HintRequest(Situation):
    strategy: Builtin = DEFAULT
    top: Top = 10


class SplitRequest(Situation):
    guess: Word


class ReviewRequest(Setting):
    guesses: tuple[Word, ...] = Field(min_length=1, max_length=TURNS)
    answer: Word | None = Field(default=None, description="Default: the last guess.")


class GameRequest(Ruled):
    puzzle: Puzzle = Field(default=None, description="Default: today's.")
    date: Word | None = None
    random: bool = False
    absurdle: bool = False
    save: bool = Field(
        default=False, description="Keep it in the store, resume it, and count it in stats."
    )
    new: bool = Field(default=False, description="With `save`: start again rather than resume.")


class GuessRequest(Asked):
    word: Word


class TextRequest(Asked):
    text: str


class CrowdRequest(TextRequest):
    puzzle: Puzzle = None
    top: Top = 10


class Problem(Given):
    error: str


class Score(Given):
    pattern: str


class Candidate(Given):
    word: str
    probability: float


class Suggestion(Candidate):
    bits: float
    expected_remaining: float
    worst_case: int
    groups: int
    expected_guesses: float | None
    proven: bool


class Hint(Given):
    remaining: int
    won: bool
    candidates: list[Candidate]
    suggestions: list[Suggestion]


class Row(Given):
    word: str
    pattern: str


class Turn(Row):
    remaining: int
    best: str
    skill: int
    luck: int | None


class Review(Given):
    turns: list[Turn]
    skill: int
    luck: int
    summary: str


class Game(Given):
    id: str
    title: str
    rows: list[Row]
    won: bool
    over: bool
    answers: list[str] | None = Field(description="Null until the game is over.")
    share: str | None


class Shares(Given):
    shares: list[dict[str, Any]]
    skipped: dict[str, int]


class Verdict(Given):
    puzzle: int
    grids: int
    confidence: float
    sure: bool
    candidates: list[Candidate]


class Verdicts(Given):
    puzzles: list[Verdict]
    skipped: dict[str, int]
