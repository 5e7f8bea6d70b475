"""Optimal play: shipped trees, the results of `optimize` and `verify`, and fixed openings."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from tilewise.core.errors import TilewiseError
from tilewise.core.rules import rule_of
from tilewise.core.text import quoted
from tilewise.core.words import TURNS
from tilewise.lexicons.choices import Choices
from tilewise.lexicons.kept import list_key
from tilewise.operations.operation import Hard, Pace, Request, Word, most, operation
from tilewise.operations.replies import RowJson, filled, printed_by, says
from tilewise.solver.exact.budgeted import shipped_tree
from tilewise.solver.exact.optimum import Optimum
from tilewise.solver.openings.contest import Measure
from tilewise.solver.openings.search import Openings, best_openings


class TreeRequest(Request):
    words: Literal["classic", "original"] = "classic"
    hard: Hard = False
    path: Annotated[str, most(64), says("Patterns, joined by commas.")] = ""


class SubtreeJson(TypedDict):
    guess: str
    games: int
    total: int
    worst: int


class BranchJson(SubtreeJson):
    pattern: str


class TreeNodeJson(SubtreeJson):
    rows: list[RowJson]
    wins: Annotated[bool, says("Whether the guess can be the answer.")]
    branches: list[BranchJson]


@operation("GET tree")
def tree(asked: TreeRequest) -> TreeNodeJson:
    """A node of a shipped optimal tree, with its branches."""
    node, rows = shipped_tree(asked.words, rule_of(asked.hard)), []
    for pattern in filter(None, asked.path.split(",")):
        if pattern not in node.branches:
            raise TilewiseError(f"No answer gives {quoted(pattern)} at that point of the tree.")
        rows.append({"word": node.guess, "pattern": pattern})
        node = node.branches[pattern]
    branches = [filled(BranchJson, sub, pattern=pattern) for pattern, sub in node.branches.items()]
    return filled(TreeNodeJson, node, rows=rows, branches=branches)


class RankedOpenerJson(TypedDict):
    word: str
    total: Annotated[int | None, says("Null on weights.")]
    mean: float


@printed_by("optimize")
class OptimumJson(TypedDict):
    """The figures count from the position on, and are null without a tree."""

    lexicon: str
    rule: str
    max_guesses: int
    games: Annotated[int, says("The possible answers.")]
    opener: str | None
    total: Annotated[int | None, says("It counts each answer once, even on weights.")]
    mean: Annotated[float | None, says("On weights, it counts each by its chance.")]
    worst: int | None
    proven: Annotated[bool, says("No tree is better or, without a tree, none wins in time.")]
    lower_bound: Annotated[int | None, says("No tree has a lower total. Null on weights.")]
    lower_bound_mean: Annotated[float | None, says("No tree has a lower mean.")]
    objective: str
    winnable: Annotated[bool | None, says("Every game can be won in time. Null if undecided.")]
    stopped: Annotated[bool, says("The search was cut short.")]
    nodes: Annotated[int, says("The positions searched.")]
    ranking: list[RankedOpenerJson]


def optimum_json(optimum: Optimum) -> OptimumJson:
    start, lexicon = optimum.position, optimum.position.lexicon
    ranking = [
        {
            "word": word,
            "total": None if lexicon.weighted else total,
            "mean": total / start.remaining,
        }
        for word, total in optimum.ranking
    ]
    problem = {"lexicon": lexicon.name, "max_guesses": start.limit, "games": start.remaining}
    return filled(OptimumJson, optimum, start, **problem, ranking=ranking)


@printed_by("verify")
class VerifiedJson(TypedDict):
    """The figures count guesses from the tree's start, and each answer once."""

    games: int
    total: int
    worst: int
    mean: float
    weighted_mean: NotRequired[Annotated[float, says("It counts each answer by its chance.")]]
    lexicon: str
    rule: str
    max_guesses: int
    clues: list[RowJson]


class OpeningsRequest(Request):
    given: Annotated[tuple[Word, ...], most(3), says("Words to keep.")] = ()
    words: Annotated[Word, says("A list whose answers are equally likely.")] = "classic"
    length: Annotated[int | None, says("2 or 3 words.")] = None
    top: Annotated[int, Meta(ge=1, le=100)] = 10
    familiar: Annotated[bool, says("Choose only words that most players know.")] = False
    by: Measure = Measure.TOTAL
    max_guesses: Annotated[int, Meta(ge=1, le=12)] = TURNS
    time_limit: Annotated[float, Meta(gt=0, le=60), says("Seconds.")] = 10


class OpeningJson(TypedDict):
    words: Annotated[list[str], says("Those given come first, and then a possible answer.")]
    total: Annotated[int | None, says("The guesses over all answers.")]
    mean: float | None
    mean_left: Annotated[float, says("The words left after it. A win counts as one.")]


@printed_by("openings")
class OpeningsJson(TypedDict):
    lexicon: str
    max_guesses: int
    games: int
    length: int
    given: list[str]
    familiar: bool
    by: str
    proven: Annotated[bool, says("No other beats these or, without any, none wins in time.")]
    lower_bound: Annotated[float | None, says("On `total`, or `mean_left`. Null if none wins.")]
    stopped: Annotated[bool, says("The search was cut short.")]
    ranking: list[OpeningJson]


@operation("POST openings", Pace.SLOW)
def openings(asked: OpeningsRequest) -> OpeningsJson:
    """The best two or three words to open every game with, as far as the time allows."""
    names = set(asked.__struct_fields__) - {"given", "words"}
    start = Choices(list_key(asked.words)).resolve().start()
    return openings_json(best_openings(start, asked.given, **{n: getattr(asked, n) for n in names}))


def openings_json(found: Openings) -> OpeningsJson:
    start = found.start
    problem = {"lexicon": start.lexicon.name, "max_guesses": start.limit, "games": start.remaining}
    return filled(OpeningsJson, found, **problem)
