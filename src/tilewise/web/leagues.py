"""The routes of leagues and kept groups. They take a text, or a file as the body."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field, StringConstraints

from tilewise.api import groups, stats
from tilewise.api.schema import Json
from tilewise.history.dates import DateOrder
from tilewise.web.requests import FILE, Body, Puzzle, TextRequest
from tilewise.web.work import quick, slow

router = APIRouter(tags=["leagues"])

_Name = Annotated[str, StringConstraints(max_length=256)]
_Names = Annotated[tuple[_Name, ...], Field(max_length=100)]


class LeagueTerms(Body):
    group: _Name | None = Field(default=None, description="A kept group to begin with.")
    puzzles: _Name | None = Field(default=None, examples=["1900-1906"])
    period: _Name | None = Field(default=None, examples=["this-week"])
    min_games: int | None = None
    missed: float | None = Field(default=None, description="The score of a day not played.")
    merges: _Names = Field(default=(), description="Each is A=B: count the player A as B.")
    date_order: DateOrder | None = None
    game: _Name | None = Field(
        default=None, description="Another game than the NYT's.", examples=["Wordle (ES)"]
    )


class LeagueRequest(LeagueTerms, TextRequest):
    text: str = ""


class AdditionTerms(Body):
    name: _Name | None = Field(default=None, description="Whose the shares without an author are.")
    merges: _Names = ()
    new_players: _Names = Field(default=(), description="Not kept players of a similar name.")
    date_order: DateOrder | None = None


class AdditionRequest(AdditionTerms, TextRequest):
    pass


class MergeRequest(Body):
    merges: _Names


class Removal(Body):
    name: _Name | None = None
    puzzle: Puzzle = None


@router.post("/league")
async def league(asked: LeagueRequest) -> Json:
    """The league of a chat's text, of a kept group, or of both. Nothing is stored."""
    return await (slow if asked.text else quick)(_league)(asked.upload, asked)


@router.post("/league/file", openapi_extra=FILE)
async def league_of_file(request: Request, terms: Annotated[LeagueTerms, Query()]) -> Json:
    """The same, with any file that `tilewise shares` reads as the body."""
    return await slow(_league)(await request.body(), terms)


def _league(upload: bytes, terms: LeagueTerms) -> Json:
    sources = [upload] if upload else []
    return stats.league_json(stats.league(*sources, **terms.model_dump(exclude={"text"})))


@router.get("/groups", name="groups")
@quick
def all_groups() -> Json:
    """The kept groups, with their players."""
    return groups.groups_json(groups.groups())


@router.get("/groups/{group}", name="group")
@quick
def one_group(group: str) -> Json:
    return groups.groups_json(groups.groups(group))


@router.post("/groups/{group}")
async def add_to_group(group: str, asked: AdditionRequest) -> Json:
    """Make the group from a chat's text, or add to it."""
    return await _add(group, asked.upload, asked)


@router.post("/groups/{group}/file", openapi_extra=FILE)
async def add_file_to_group(
    group: str, request: Request, terms: Annotated[AdditionTerms, Query()]
) -> Json:
    """The same, with any file that `tilewise shares` reads as the body."""
    return await _add(group, await request.body(), terms)


@slow
def _add(group: str, upload: bytes, terms: AdditionTerms) -> Json:
    update = groups.add_to_group(group, upload, **terms.model_dump(exclude={"text"}))
    return groups.update_json(update)


@router.post("/groups/{group}/merges")
@quick
def merge_players(group: str, asked: MergeRequest) -> Json:
    """Join two spellings of one person, for good."""
    return groups.group_json(groups.merge_players(group, *asked.merges))


@router.delete("/groups/{group}")
@quick
def remove_group(group: str, only: Annotated[Removal, Query()]) -> Json:
    """Remove the group, or only the results of one player or puzzle."""
    return groups.removed_json(groups.remove_group(group, name=only.name, puzzle=only.puzzle))
