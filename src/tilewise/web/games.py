"""The routes of games that take one guess at a time."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from tilewise.api import schema
from tilewise.api.open_games import OpenGames, variant_of
from tilewise.core.boards import MAX_BOARDS
from tilewise.core.calendar import named_puzzle
from tilewise.game.dealing import Variant
from tilewise.lexicons.choices import Choices
from tilewise.web.requests import Body, Puzzle, RuleRequest, Word, Words
from tilewise.web.work import quick, searching

router = APIRouter(tags=["games"])

open_games = OpenGames()


class GameRequest(RuleRequest):
    words: Words | None = Field(
        default=None, description="The lexicon. Default: nyt for a day's game, else classic."
    )
    puzzle: Puzzle = Field(default=None, description="Default: today's.")
    date: Word | None = None
    random: bool = False
    absurdle: bool = False
    seed: int | None = Field(default=None, ge=0, description="With `random`: makes it repeatable.")
    boards: int | None = Field(
        default=None, ge=1, le=MAX_BOARDS, description="Default: one, or one for each answer."
    )
    answer: str | None = Field(
        default=None, max_length=1024, description="Play this answer; several, with commas."
    )
    answers: tuple[Word, ...] = Field(
        default=(), max_length=MAX_BOARDS, description="The same as a list, one for each board."
    )
    save: bool = Field(
        default=False,
        description="Keep it in the store, resume it, and count it in stats. "
        "A game with a chosen answer, a seed or several boards is never kept.",
    )
    new: bool = Field(default=False, description="With `save`: start again rather than resume.")
    finished: bool = Field(
        default=False, description="With `save`: resume a game without a day even if it is over."
    )
    reveal: bool = Field(
        default=False, description="An unsaved loss shows today's answer, though unfinished."
    )

    def choices(self) -> Choices:
        return Choices(self.words, rule=self.rule, puzzle=named_puzzle(self.puzzle, self.date))

    def variant(self) -> Variant:
        chosen = self.answer, self.answers
        return variant_of(self.random, self.absurdle, self.boards, self.seed, *chosen)


class GuessRequest(Body):
    word: Word
    turn: int | None = Field(
        default=None, ge=1, description="Play it only as this turn, so that a repeat is harmless."
    )


@router.post("/games")
@quick
def begin(asked: GameRequest) -> schema.Game:
    """Start a game: today's, another day's, a random or a chosen one, or Absurdle."""
    how = asked.new, asked.save, asked.finished, asked.reveal
    return open_games.begin(asked.choices(), asked.variant(), *how)


@router.get("/games/{id}")
async def game(id: str) -> schema.Game:
    return open_games.state(id)


@router.post("/games/{id}/guesses")
@quick
def guess(id: str, asked: GuessRequest) -> schema.Game:
    """Play a word. One that is refused costs no turn."""
    return open_games.guess(id, asked.word, asked.turn)


@router.post("/games/{id}/resign")
@quick
def resign(id: str) -> schema.Game:
    """Give up. The game counts as lost, and shows its answer."""
    return open_games.give_up(id)


@router.post("/games/{id}/save")
@quick
def save(id: str) -> schema.Game:
    """Store a game that was begun with `save`: again after a failure, or before its first guess."""
    return open_games.save(id)


@router.get("/games/{id}/hints")
@searching
def hints(id: str, count: Annotated[int, Query(ge=1, le=4)] = 1) -> schema.Json:
    """The first hints for this turn, from a nudge up to the best word."""
    return open_games.hints(id, count)
