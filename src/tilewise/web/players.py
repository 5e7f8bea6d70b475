"""The routes of the player: whose data a browser uses, and exporting and importing it."""

from fastapi import APIRouter, HTTPException, Request, Response

from tilewise.api import players
from tilewise.api.schema import Json
from tilewise.web.guard import COOKIE_SETTINGS
from tilewise.web.requests import FILE, Body
from tilewise.web.visits import OWNER_COOKIE, may_be_owner, player_of
from tilewise.web.work import quick, slow

router = APIRouter(prefix="/player", tags=["player"])


class PlayerRequest(Body):
    owner: bool


@router.get("")
@quick
def player(request: Request) -> Json:
    """Whether this request acts as the owner, whether a browser here may, and if that has data."""
    is_allowed = may_be_owner(request)
    return {
        "owner": player_of(request) is None,
        "may_be_owner": is_allowed,
        "owner_has_data": is_allowed and players.owner_has_data(),
    }


@router.put("")
async def choose_player(asked: PlayerRequest, request: Request, response: Response) -> Json:
    """Let a browser on the server's machine use the owner's data, or its own again."""
    if asked.owner and not may_be_owner(request):
        raise HTTPException(403, "Only the computer that runs Tilewise can use its owner's games.")
    response.set_cookie(OWNER_COOKIE, "yes" if asked.owner else "", **COOKIE_SETTINGS)
    return {"owner": asked.owner}


@router.get("/export")
@quick
def export() -> Json:
    """The player's games and groups, the kept lists and the past answers."""
    return players.export_json()


@router.post("/import", name="import", openapi_extra=FILE)
async def restore(request: Request) -> Json:
    """Join an export with what the player has. No game is lost."""
    return await slow(players.import_json)(await request.body())
