"""Kept groups: adding to them, merging players, showing and removing them."""

from tilewise.api.schema import Json
from tilewise.leagues.groups import Group, Update
from tilewise.leagues.groups import add_to_group as add_to_group
from tilewise.leagues.groups import groups as groups
from tilewise.leagues.groups import merge_players as merge_players
from tilewise.leagues.groups import remove_group as remove_group


def group_json(group: Group) -> Json:
    players = [player._asdict() for player in group.players]
    return {"name": group.name, "games": group.games, "players": players}


def groups_json(kept: list[Group]) -> Json:
    return {"groups": [group_json(group) for group in kept]}


def update_json(update: Update) -> Json:
    conflicts = [conflict._asdict() for conflict in update.conflicts]
    return update._asdict() | {"group": group_json(update.group), "conflicts": conflicts}


def removed_json(results: int) -> Json:
    return {"removed": results}
