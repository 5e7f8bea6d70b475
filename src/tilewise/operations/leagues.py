"""Leagues and kept groups. They take a chat as a text, or as a file."""

import datetime
from typing import Annotated, TypedDict

from tilewise.history.dates import DateOrder
from tilewise.leagues import groups as kept
from tilewise.leagues import table
from tilewise.operations.operation import Name, Names, Pace, Puzzle, Request, operation
from tilewise.operations.record import SumsJson
from tilewise.operations.replies import Skipped, filled, printed_by, says

Merges = Annotated[Names, says("Each is `A=B`: count the player A as B.")]


class ChatRequest(Request):
    text: Annotated[str | None, says("Pasted messages, or the content of an export.")] = None
    file: bytes | None = None
    date_order: Annotated[DateOrder | None, says("How to read 01/02/2026, if in doubt.")] = None

    def sources(self) -> list[bytes]:
        if self.file is not None:
            return [self.file]
        return [] if self.text is None else [self.text.encode()]


class LeagueRequest(ChatRequest):
    group: Annotated[Name | None, says("A kept group to begin with.")] = None
    puzzles: Annotated[Name | None, says("Such as `1900-1906`.")] = None
    period: Annotated[Name | None, says("Such as `this-week` or `2026-03`.")] = None
    min_games: Annotated[int | None, says("Players with fewer are listed apart.")] = None
    missed: Annotated[float | None, says("The score of a day not played.")] = None
    merges: Merges = ()
    game: Annotated[Name | None, says("Another game, such as `Wordle (ES)`.")] = None


class StandingJson(SumsJson):
    rank: int
    name: str
    score: Annotated[float, says("The mean guesses, with a loss as 7.")]
    qualified: Annotated[bool, says("They have at least `min_games`.")]
    missed: Annotated[int, says("Days.")]
    days_won: int


class LeagueDayJson(TypedDict):
    puzzle: int
    winners: list[str]
    guesses: Annotated[int | None, says("The winners'.")]
    players: int
    date: datetime.date | None


class HeadToHeadJson(TypedDict):
    """The days that both played. The `player` is the higher in the table."""

    player: str
    opponent: str
    wins: int
    losses: int
    ties: int


@printed_by("stats FILE")
class LeagueJson(TypedDict):
    players: Annotated[list[StandingJson], says("Those who don't qualify come last.")]
    days: list[LeagueDayJson]
    head_to_head: list[HeadToHeadJson]
    min_games: Annotated[int, says("The minimum in force.")]
    missed: Annotated[float | None, says("The score of a day not played.")]
    text: Annotated[str, says("The table, for pasting into the chat.")]
    skipped: Skipped
    game: str
    other_games: Annotated[dict[str, int], says("The skipped shares of each other game.")]


@operation("POST league", upload="league/file", slow_if=ChatRequest.sources)
def league(asked: LeagueRequest) -> LeagueJson:
    """The league of a chat, of a kept group, or of both. Nothing is stored."""
    names = set(asked.__struct_fields__) - {"text", "file"}
    terms = {name: getattr(asked, name) for name in names}
    return league_json(table.league(*filter(None, asked.sources()), **terms))


def league_json(found: table.League) -> LeagueJson:
    players = [filled(StandingJson, row, row.record) for row in found.standings]
    days = [filled(LeagueDayJson, day, date=found.date_of(day.puzzle)) for day in found.days]
    return filled(LeagueJson, found, players=players, days=days, text=found.text())


class MemberJson(TypedDict):
    name: str
    games: int
    first: Annotated[int, says("A puzzle.")]
    last: int
    spellings: Annotated[list[str], says("The other names that count as this player.")]


@printed_by("groups merge")
class GroupJson(TypedDict):
    name: str
    games: int
    players: list[MemberJson]


@printed_by("groups show")
class GroupsJson(TypedDict):
    groups: list[GroupJson]


class GroupRequest(Request):
    group: Name


@operation("GET groups")
def groups(_: Request) -> GroupsJson:
    """The kept groups, with their players."""
    return filled(GroupsJson, groups=kept.groups())


@operation("GET groups/{group}")
def group(asked: GroupRequest) -> GroupsJson:
    """One kept group."""
    return filled(GroupsJson, groups=kept.groups(asked.group))


class AdditionRequest(ChatRequest, kw_only=True):
    group: Name
    name: Annotated[Name | None, says("Whose the shares without an author are.")] = None
    merges: Merges = ()
    new_players: Annotated[Names, says("Not to be taken for kept players of like names.")] = ()


class ClashJson(TypedDict):
    """A result that is left out, since its player has another for that puzzle."""

    name: str
    puzzle: int


@printed_by("groups add")
class AdditionJson(TypedDict):
    group: GroupJson
    created: bool
    added: int
    unchanged: int
    conflicts: list[ClashJson]
    new_players: list[str]
    matched: Annotated[dict[str, str], says("Names that were matched by a first name or by grids.")]
    skipped: Skipped


@operation("POST groups/{group}", Pace.SLOW, upload="groups/{group}/file")
def add_to_group(asked: AdditionRequest) -> AdditionJson:
    """Make the group from a chat, or add to it."""
    terms = {name: getattr(asked, name) for name in ("name", "merges", "new_players", "date_order")}
    return filled(AdditionJson, kept.add_to_group(asked.group, *asked.sources(), **terms))


class MergeRequest(GroupRequest):
    merges: Merges


@operation("POST groups/{group}/merges")
def merge_players(asked: MergeRequest) -> GroupJson:
    """Join two spellings of one person, for good."""
    return filled(GroupJson, kept.merge_players(asked.group, *asked.merges))


class RemovalRequest(GroupRequest):
    name: Annotated[Name | None, says("Only this player's results.")] = None
    puzzle: Annotated[Puzzle | None, says("Only the results of this puzzle.")] = None


@printed_by("groups remove")
class RemovedResultsJson(TypedDict):
    removed: Annotated[int, says("How many results.")]


@operation("DELETE groups/{group}")
def remove_group(asked: RemovalRequest) -> RemovedResultsJson:
    """Remove the group, or some of its results."""
    return {"removed": kept.remove_group(asked.group, name=asked.name, puzzle=asked.puzzle)}
