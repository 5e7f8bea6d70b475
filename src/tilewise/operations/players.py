"""Whose data a browser uses, and taking it to another device."""

from typing import Annotated, Any, TypedDict

from tilewise.core.errors import TilewiseError
from tilewise.operations.operation import Pace, Request, operation
from tilewise.operations.replies import filled, printed_by, says
from tilewise.storage import players, store


@printed_by("serve")
class AddressesJson(TypedDict):
    url: str
    invitation: Annotated[str | None, says("For phones, if the server listens on the network.")]


class PlayerJson(TypedDict):
    owner: Annotated[bool, says("The request acts as the owner of the server's machine.")]
    may_be_owner: Annotated[bool, says("This browser may choose to.")]
    owner_has_data: bool


@operation("GET player")
def player(_: Request) -> PlayerJson:
    """Whose data the request uses."""
    visit = players.visit.get() or players.Visit()
    has_data = visit.may_be_owner and players.owner_has_data()
    return filled(PlayerJson, visit, owner=store.player.get() is None, owner_has_data=has_data)


class OwnerRequest(Request):
    owner: bool


class OwnerJson(TypedDict):
    owner: bool


class NotOwnerError(TilewiseError):
    cause, status = "refused", 403


@operation("PUT player")
def choose_player(asked: OwnerRequest) -> OwnerJson:
    """Let a browser on the server's machine use the owner's data, or its own again."""
    visit = players.visit.get() or players.Visit()
    if asked.owner and not visit.may_be_owner:
        raise NotOwnerError("Only the computer that runs Tilewise can use its owner's games.")
    visit.chose_owner = asked.owner
    return {"owner": asked.owner}


class ExportJson(TypedDict):
    format: str
    version: int
    store: Annotated[int, says("The version of the store, whose tables these are.")]
    tables: dict[str, Any]


@printed_by("games export")
class ExportedJson(TypedDict):
    file: str


@operation("GET player/export")
def export_data(_: Request) -> ExportJson:
    """The player's games and groups, the kept lists and the past answers."""
    from tilewise import backup  # every visit loads this module

    return filled(ExportJson, **backup.export_data())


class ImportRequest(Request):
    file: bytes


class LooseGridJson(TypedDict):
    puzzle: int
    hard: bool
    rows: list[str]


@printed_by("games import")
class ImportedJson(TypedDict):
    """The first three count games, friends' results and lists together."""

    added: int
    unchanged: int
    conflicts: int
    answers: Annotated[int, says("The past answers that were new.")]
    grids: Annotated[list[LooseGridJson], says("Those without names, which a page holds itself.")]


@operation(pace=Pace.SLOW, upload="player/import")
def import_data(asked: ImportRequest) -> ImportedJson:
    """Join an export with what the player has. No game is lost."""
    from tilewise import backup

    return filled(ImportedJson, backup.import_data(asked.file))
