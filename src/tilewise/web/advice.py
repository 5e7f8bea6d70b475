"""Routes for scores, hints and reviews."""

from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Query

import tilewise
from tilewise.core.boards import Boards
from tilewise.core.calendar import chosen_puzzle
from tilewise.core.errors import TilewiseError
from tilewise.core.notation import Notation
from tilewise.core.words import parse_word
from tilewise.crowd.inference import Verdict
from tilewise.lexicons.shipped import Shipped
from tilewise.solver.advice import split_document
from tilewise.solver.boards import boards_document, rank_boards
from tilewise.web import models
from tilewise.web.work import off_loop

router = APIRouter(tags=["advice"])

_Word = Annotated[str, Query(max_length=32)]


@router.get("/score", response_model=models.Score)
async def score(guess: _Word, answer: _Word, notation: Notation = Notation.DIGITS) -> Any:
    """The pattern that a guess gets against an answer."""
    pattern = tilewise.score(guess, answer)
    return {"pattern": tilewise.format_pattern(pattern, notation, parse_word(guess))}


@router.post("/hint", response_model=models.Hint)
async def hint(asked: models.HintRequest) -> Any:
    """What is left and what to play."""
    return await off_loop(hint_for, asked)


@router.post("/split")
async def split(asked: models.SplitRequest) -> dict[str, Any]:
    """The groups into which a guess would split the words left, on the first unsolved board."""

    def work() -> dict[str, Any]:
        boards = _boards(asked)
        return split_document((boards.unsolved or boards.positions)[0], asked.guess)

    return await off_loop(work)


@router.post("/review", response_model=models.Review)
async def review(asked: models.ReviewRequest) -> Any:
    """Skill and luck for each turn of a finished game."""
    result = await off_loop(lambda: tilewise.review(asked.start(), asked.guesses, asked.answer))
    return result.document()


def hint_for(asked: models.HintRequest) -> dict[str, object]:
    if asked.clues or asked.shares:
        return _hint(asked)
    return _opening_hint(asked, hash(asked.start().lexicon.weights.tobytes()))


@lru_cache(maxsize=32)
def _opening_hint(asked: models.HintRequest, weights: int) -> dict[str, object]:
    """The slowest hint is the one that every visit begins with. It holds while the weights do."""
    return _hint(asked)


def _hint(asked: models.HintRequest) -> dict[str, object]:
    boards = _boards(asked)
    return boards_document(boards, rank_boards(boards, asked.strategy, asked.top), asked.top)


def _boards(asked: models.Situation) -> Boards:
    if asked.shares and asked.boards > 1:
        raise TilewiseError("Shares tell of one answer, so they need one board.")
    start = asked.start(Shipped.NYT if asked.boards == 1 else Shipped.CLASSIC)
    if asked.shares:
        start = tilewise.Position(_verdict(asked).lexicon, start.rule)
    return Boards.of(start, asked.boards).after(*asked.clues)


def _verdict(asked: models.Situation) -> Verdict:
    """On the puzzle asked for, else the latest that the grids name, else today's."""
    has_numbers = any(grid.puzzle is not None for grid in asked.shares)
    puzzle = asked.puzzle if has_numbers else chosen_puzzle(asked.puzzle)
    crowd = tilewise.Crowd(asked.words or Shipped.NYT, puzzle=puzzle)
    verdict = crowd.add(tilewise.Share(g.puzzle, g.hard, g.rows) for g in asked.shares).verdict()
    if not verdict.grids:
        raise TilewiseError(f"None of the shares is of puzzle {verdict.puzzle}.")
    return verdict
