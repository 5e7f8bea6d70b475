"""The routes of advice, the crowd and the trees. Each turns a request into a call of `api`."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request

from tilewise.api import (
    advice,
    crowd,
    lab,
    reviews,
    schema,
    screenshots,
    shares,
    trees,
)
from tilewise.core.notation import Notation
from tilewise.core.rules import rule_of
from tilewise.lexicons.choices import Choices
from tilewise.solver.strategies import Builtin
from tilewise.web import requests
from tilewise.web.work import Lane, quick, searching, slow

router = APIRouter()

MAX_PUZZLES = 20

_Word = Annotated[str, Query(max_length=32)]
_Words = Literal["classic", "original"]


@router.get("/score", tags=["advice"])
def score(
    guess: _Word,
    answer: _Word,
    notation: Notation = Notation.DIGITS,
    words: requests.Words | None = None,
    fold: requests.Words | None = None,
) -> schema.Score:
    """The pattern that a guess gets against an answer, with a folding or that of a kept list."""
    return advice.score(guess, answer, notation, Choices(words, fold=fold))


@router.post("/hint", tags=["advice"])
@searching
def hint(asked: requests.HintRequest) -> schema.Hint:
    """What is left and what to play."""
    chooser = asked.chooser(asked.strategy)
    return advice.hint_json(advice.hint(asked.situation(), chooser, asked.top, asked.tried))


@router.post("/candidates", tags=["advice"])
async def candidates(asked: requests.LeftRequest) -> schema.Left:
    """The words left on each board, as many as are asked for. It makes no search."""
    return await _lane(asked)(lambda: advice.left_json(asked.situation(), asked.top))()


@router.post("/split", tags=["advice"])
async def split(asked: requests.SplitRequest) -> schema.Json:
    """The groups into which a guess would split the words left, on the first unsolved board."""
    return await _lane(asked)(lambda: advice.split_json(asked.situation(), asked.guess))()


def _lane(asked: requests.CluesRequest) -> Lane:
    """For work that is quick, unless other people's grids must first be weighed."""
    return searching if asked.shares or asked.group else quick


@router.post("/review", tags=["advice"])
@slow
def review(asked: requests.ReviewRequest) -> schema.Review:
    """Skill, luck and a comment for each turn of a game, and the bot's own game."""
    keep = reviews.Keeping(asked.replace, asked.again) if asked.keep else None
    result, _ = reviews.review(asked.reading(), asked.chooser(), asked.remember, keep)
    return reviews.review_json(result)


@router.post("/review/reading", tags=["advice"])
@quick
def reading(asked: requests.ReadingRequest) -> schema.Json:
    """The answer and the day that a review would go by, and what keeping it would do."""
    return reviews.reading_json(asked.reading())


@router.post("/scan", tags=["advice"], openapi_extra=requests.PICTURE)
async def scan(request: Request, words: requests.Words = "nyt") -> schema.Scan:
    """The rows of the board in a screenshot. The body is the file itself."""
    return await _scanned(await request.body(), words)


@searching
def _scanned(picture: bytes, words: str) -> schema.Scan:
    return screenshots.scan_json(screenshots.scan(Choices(words).resolve(), picture))


@router.post("/shares", tags=["crowd"], name="shares")
@slow
def find_shares(asked: requests.TextRequest) -> schema.Shares:
    """The shares in a text: a message, a pasted chat, or the content of an export."""
    return shares.shares_json([asked.upload])


@router.post("/shares/file", tags=["crowd"], openapi_extra=requests.FILE)
async def shares_in_file(request: Request) -> schema.Shares:
    """The same, with any file that `tilewise shares` reads as the body."""
    return await slow(shares.shares_json)([await request.body()])


@router.post("/crowd", tags=["crowd"])
@slow
def verdicts(asked: requests.CrowdRequest) -> schema.Verdicts:
    """A verdict on `puzzle`, or else on each of the last 20 puzzles in the text."""
    survey = asked.crowd_survey()
    return survey.json(survey.verdicts(MAX_PUZZLES), asked.top)


@router.post("/friends", tags=["crowd"])
@slow
def friends(asked: requests.ChatRequest) -> schema.Json:
    """The word that each player opens with, and when they changed it."""
    survey = asked.survey()
    return crowd.friends_json(crowd.friends(survey), survey.skipped)


@router.get("/tree", tags=["explore"])
@quick
def tree(
    words: _Words = "classic",
    hard: bool = False,
    path: Annotated[str, Query(max_length=64, description="Patterns, joined by commas.")] = "",
) -> schema.Json:
    """A node of a shipped optimal tree, with its branches."""
    return trees.node_json(words, rule_of(hard), filter(None, path.split(",")))


@router.get("/bench", tags=["explore"])
@slow
def bench(
    strategy: Builtin, words: requests.Words = "classic", hard: bool = False, safe: bool = False
) -> schema.Json:
    """How a strategy plays every answer of classic, original or a kept list."""
    return lab.quick_bench_json(strategy, words, hard, safe)
