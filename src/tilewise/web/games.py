"""Routes for playing. A game's answer stays on the server until the game is over."""

import secrets
import threading
from collections import OrderedDict
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query

from tilewise.core.calendar import named_puzzle
from tilewise.game.dealer import Dealer
from tilewise.game.hints import graded_hints, letter_colours
from tilewise.game.saved import Sitting
from tilewise.game.sharing import share_of
from tilewise.game.stats import own_stats
from tilewise.lexicons.starting import Setup
from tilewise.web import models
from tilewise.web.work import off_loop

router = APIRouter(tags=["games"])

MAX_GAMES = 256
"""Past this many, the game left alone longest loses its id. If saved, it can be resumed."""


class _Seat:
    """A game in play, which takes one guess at a time."""

    def __init__(self, asked: models.GameRequest) -> None:
        setup = Setup(rule=asked.rule, puzzle=named_puzzle(asked.puzzle, asked.date))
        dealer = Dealer(setup, random=asked.random, absurdle=asked.absurdle)
        self.id, self._lock = secrets.token_urlsafe(12), threading.Lock()
        self.sitting = Sitting(dealer, asked.new, saves=asked.save)

    def guess(self, word: str) -> dict[str, Any]:
        with self._lock:
            receipt = self.sitting.guess(word)
            return self.document() | {"notice": receipt.refusal}

    def document(self) -> dict[str, Any]:
        game = self.sitting.game
        return game.document() | {
            "id": self.id,
            "title": game.deal.title,
            "keyboard": letter_colours(game),
            "saved": not (self.sitting.is_practice or self.sitting.failure),
            "share": share_of(game) if game.over else None,
            "share_high_contrast": share_of(game, True) if game.over else None,
        }


_seats: OrderedDict[str, _Seat] = OrderedDict()


def _seat(id: str) -> _Seat:
    if id not in _seats:
        raise HTTPException(404, "There is no game with this id. Start or resume one.")
    _seats.move_to_end(id)
    return _seats[id]


@router.post("/games", response_model=models.Game)
async def begin(asked: models.GameRequest) -> Any:
    """Start a game: today's, another day's, a random one or Absurdle."""
    seat = await off_loop(_Seat, asked)
    _seats[seat.id] = seat
    if len(_seats) > MAX_GAMES:
        _seats.popitem(last=False)
    return seat.document()


@router.get("/games/{id}", response_model=models.Game)
async def game(id: str) -> Any:
    return _seat(id).document()


@router.post("/games/{id}/guesses", response_model=models.Game)
async def guess(id: str, asked: models.GuessRequest) -> Any:
    """Play a word. One that is refused costs no turn."""
    return await off_loop(_seat(id).guess, asked.word)


@router.get("/games/{id}/hints")
async def hints(id: str, count: Annotated[int, Query(ge=1, le=4)] = 1) -> dict[str, list[str]]:
    """The first hints for this turn, from a nudge up to the best word."""
    game = _seat(id).sitting.game
    return {"hints": [] if game.over else await off_loop(list, islice(graded_hints(game), count))}


@router.get("/stats")
async def stats() -> dict[str, Any]:
    """The record of the saved daily games."""
    return (await off_loop(own_stats)).document()
