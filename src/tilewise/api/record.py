"""The record of the player's games."""

from tilewise.api import schema
from tilewise.core.calendar import date_of
from tilewise.core.played import Played
from tilewise.game.record import discard_game as discard_game
from tilewise.game.record import find_game as find_game
from tilewise.game.record import games as games
from tilewise.game.record import move_game as move_game
from tilewise.game.record import restore_game as restore_game

_SCORES = "skill", "luck", "mistakes", "rule", "remember"


def games_json(found: list[Played], top: int | None = None) -> schema.Games:
    return {"games": list(map(played_json, found[:top])), "total": len(found)}


def played_json(game: Played) -> schema.Played:
    day, scores = game.added_on if game.puzzle is None else game.puzzle, game.scores
    return {
        "id": game.id,
        "puzzle": game.puzzle,
        "date": None if day is None else str(date_of(day)),
        "kind": game.kind,
        "list": game.list or None,
        "deal": game.deal,
        "rule": game.rule,
        "won": game.won,
        "guesses": game.guesses,
        "words": game.words or None,
        "patterns": game.patterns,
        "answers": game.answers if game.over and game.answers else None,
        "source": game.source,
        "sources": game.sources,
        "archive": game.archive,
        "status": game.status,
        "review": scores and {key: getattr(scores, key) for key in _SCORES},
    }
