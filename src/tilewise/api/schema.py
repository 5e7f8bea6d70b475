"""The JSON that the server's routes describe in OpenAPI. Released keys must stay."""

from collections.abc import Iterable, Sequence
from typing import Any, NotRequired, TypeAlias

from typing_extensions import TypedDict  # before Python 3.12, pydantic needs this one

from tilewise.core.errors import TilewiseError

Json: TypeAlias = dict[str, Any]
"""Ready for `json.dumps`, except that a list which may be huge is a generator."""


class Problem(TypedDict):
    """An error. Some add keys, such as those that point at a mistyped tile."""

    error: str


def error_json(error: TilewiseError, message: str | None = None) -> Json:
    return {"error": message or str(error), **error.details()}


class Score(TypedDict):
    guess: str
    answer: str
    pattern: str


class Row(TypedDict):
    """On several boards, `pattern` has one part for each, joined by slashes."""

    word: str
    pattern: str


class ScannedRow(Row):
    """A row that is not `sure` may have `alternatives`: other words that it may be."""

    sure: bool
    alternatives: list[str]


class Scan(TypedDict):
    rows: list[ScannedRow]
    may_hide_rows: bool


class Candidate(TypedDict):
    word: str
    probability: float
    last_used: NotRequired[int | None]
    offensive: NotRequired[bool]
    board: NotRequired[int]
    count: NotRequired[int]


class Step(Row):
    """A guess against Absurdle, the host's reply, and how many words that leaves."""

    remaining: int


class Departure(TypedDict):
    """A row, counted from 1, to which this host would have given another `pattern`."""

    row: int
    pattern: str


class Absurdle(TypedDict):
    """`shortest` is the length of the first suggestion's line, and `proven` that none is less."""

    shortest: int | None
    proven: bool
    lower_bound: int | None
    departures: list[Departure]


class Suggestion(TypedDict):
    word: str
    bits: float
    expected_remaining: float
    worst_case: int
    groups: int
    probability: float
    expected_guesses: float | None
    proven: bool
    risk: float | None
    familiar: bool | None
    comment: str | None
    line: NotRequired[list[Step]]


class Group(TypedDict):
    """The words that give a guess one pattern. `words` has the likeliest few."""

    pattern: str
    probability: float
    remaining: int
    words: list[str]


class Tried(Suggestion):
    """`extra_guesses` is against the first suggestion, and `split` is likeliest first."""

    extra_guesses: float | None
    split: list[Group]


class Saving(TypedDict):
    word: str
    saves: float


class Board(TypedDict):
    won: bool
    remaining: int
    candidates: list[Candidate]


class Left(TypedDict):
    """The words left on each board, and the likeliest letter that hasn't been played."""

    boards: list[Board]
    likely: list[int]
    letter: str | None
    puzzle: int | None
    grids: int


class Hint(Board):
    """On several boards, `remaining` is their sum and `boards` has the figures of each."""

    lexicon: str
    rule: str
    clues: list[Row]
    suggestions: list[Suggestion]
    tried: list[Tried]
    best_of_all: Saving | None
    safe: str | None
    strategy: str
    boards: NotRequired[list[Board]]
    puzzle: NotRequired[int]
    grids: NotRequired[int]
    absurdle: NotRequired[Absurdle]


class Turn(Row):
    remaining: int
    expected_remaining: float
    expected_guesses: float
    best: str
    best_expected_guesses: float
    proven: bool
    skill: int
    luck: int | None
    candidates: list[Candidate]
    remaining_before: int
    likely_before: int
    comment: str
    mistake: str | None


class Choice(TypedDict):
    """To take it, repeat the request with the keys `given`, and with the one that it `asks` for."""

    label: str
    given: dict[str, Any]
    asks: str | None


class Doubt(TypedDict):
    question: str
    choices: list[Choice]


class Played(TypedDict):
    """A game of the record. `words` is null for a share, and `answers` until it is over."""

    id: str
    puzzle: int | None
    date: str | None
    kind: str
    list: str | None
    deal: str | None
    rule: str
    won: bool | None
    guesses: int
    words: Sequence[str] | None
    patterns: Sequence[str]
    answers: Sequence[str] | None
    source: str
    sources: Sequence[str]
    archive: bool
    status: str
    review: dict[str, Any] | None


class Games(TypedDict):
    games: list[Played]
    total: int


class Review(TypedDict):
    answer: str
    puzzle: int | None
    puzzle_from: str | None
    doubt: Doubt | None
    turns: list[Turn]
    bot: list[Row]
    typical_guesses: float | None
    won: bool
    over: bool
    skill: int
    luck: int
    summary: str


class GameState(TypedDict):
    """`answers` is null until the game is over."""

    kind: str
    puzzle: int | None
    lexicon: str
    rule: str
    limit: int | None
    rows: list[Row]
    remaining: list[int]
    won: bool
    over: bool
    answers: list[str] | None


class Game(GameState):
    """A game with an id. `answers` and the shares are null until it is over."""

    id: str
    title: str
    keyboard: dict[str, str]
    saved: bool
    resigned: bool
    nyt_known: bool
    counts_as: str
    entry: str | None
    aside: bool
    share: str | None
    share_high_contrast: str | None
    notice: str | None


class Share(TypedDict):
    puzzle: int | None
    hard: bool
    rows: tuple[str, ...]


class Shares(TypedDict):
    shares: Iterable[Share]
    skipped: dict[str, int]


class Verdict(TypedDict):
    puzzle: int
    grids: int
    confidence: float
    sure: bool
    candidates: list[Candidate]


class Verdicts(TypedDict):
    """`omitted` counts the puzzles without a verdict. `days` has the grids of the latest ones."""

    puzzles: list[Verdict]
    skipped: dict[str, int]
    simulated: bool
    omitted: int
    days: dict[int, int]


class WordList(TypedDict):
    """`answers` and `guesses` are counts. A list from a `language` has a `caveat` to show."""

    name: str
    answers: int
    guesses: int
    length: int
    fold: str
    weighted: bool
    language: str | None
    caveat: str | None
    alphabet: str
    keyboard: list[str]
    right_to_left: bool


class Lists(TypedDict):
    lists: list[WordList]


class ListsAndOptions(Lists):
    """With the values that a new list may have. `languages` is empty without wordfreq."""

    folds: list[str]
    languages: list[str]
