"""The routes of the player's record, and of its statistics."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from tilewise.api import record, schema, stats
from tilewise.core.calendar import MAX_PUZZLE
from tilewise.web.requests import Body, Word, Words
from tilewise.web.work import quick

router = APIRouter(tags=["record"])


class RestoreRequest(Body):
    replace: bool = Field(default=False, description="Set the day's other game aside.")


class MoveRequest(RestoreRequest):
    puzzle: int = Field(ge=0, le=MAX_PUZZLE)


@router.get("/record", name="record")
@quick
def games(
    words: Words | None = None,
    removed: bool = False,
    top: Annotated[int | None, Query(ge=0)] = None,
) -> schema.Games:
    """The player's games, newest first; or those that were `removed`."""
    return record.games_json(record.games(words, removed=removed), top)


@router.get("/record/{id}")
@quick
def entry(id: Word) -> schema.Played:
    return record.played_json(record.find_game(id))


@router.post("/record/{id}/move")
@quick
def move(id: Word, asked: MoveRequest) -> schema.Played:
    """Give a finished daily game another day."""
    return record.played_json(record.move_game(id, asked.puzzle, replace=asked.replace))


@router.delete("/record/{id}")
@quick
def discard(id: Word) -> schema.Played:
    """Take a game out of the record. It can be restored."""
    return record.played_json(record.discard_game(id))


@router.post("/record/{id}/restore")
@quick
def restore(id: Word, asked: RestoreRequest) -> schema.Played:
    """Count a game that was removed or set aside."""
    return record.played_json(record.restore_game(id, replace=asked.replace))


@router.get("/stats", name="stats")
@quick
def own_stats(words: Words | None = None) -> schema.Json:
    """The record of the daily games, with skill and luck from the kept reviews."""
    return stats.stats_json(stats.own_stats(words))


@router.delete("/stats/{puzzle}")
@quick
def remove(puzzle: int, words: Words | None = None, share: bool = True) -> schema.Json:
    """Remove the puzzle's kept review and, unless `share` is false, its imported share."""
    return stats.removed_json(puzzle, stats.remove(puzzle, words, share))
