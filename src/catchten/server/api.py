"""The routes for tables."""

from fastapi import APIRouter, Request, Response

from catchten.app.club import lobby
from catchten.app.club.requests import NewServerTable
from catchten.app.core.replies import Found
from catchten.app.games import access, leaving, opening
from catchten.app.games.requests import Code, NewPad
from catchten.server.dependencies import ThisClub, ThisHosting, ThisRegistry
from catchten.server.limits import client_of
from catchten.server.links import Link, link_to
from catchten.server.visitor import CREATES, ThisVisitor

router = APIRouter(prefix="/api")


class GameFile(Response):
    media_type = "application/toml"


@router.post("/tables", status_code=201, dependencies=[CREATES])
async def open_table(new: NewServerTable, club: ThisClub, visitor: ThisVisitor) -> Found:
    if new.public or new.rated:
        return await lobby.open_table(club, visitor, new)
    return await opening.open_game(club.registry, visitor, new)


@router.post("/lessons", status_code=201, dependencies=[CREATES])
async def open_lesson(registry: ThisRegistry, visitor: ThisVisitor) -> Found:
    return await opening.open_lesson(registry, visitor)


@router.post("/pads", status_code=201, dependencies=[CREATES])
async def open_pad(new: NewPad, registry: ThisRegistry, visitor: ThisVisitor) -> Found:
    return await opening.open_pad(registry, visitor, new)


@router.post("/join")
async def find_table(typed: Code, hosting: ThisHosting, request: Request) -> Found:
    """Every try is counted before it is looked up, so that many at once gain nothing."""
    hosting.limits.code_tries.spend(client_of(request))
    return await access.find(hosting.backend.registry, typed.code)


@router.get("/tables/{table_id}/invite")
async def invite(
    table_id: str, registry: ThisRegistry, visitor: ThisVisitor, request: Request
) -> Link:
    return link_to(request, await access.invitation(registry, visitor, table_id))


@router.get("/tables/{table_id}/file", response_class=GameFile)
async def game_file(table_id: str, registry: ThisRegistry, visitor: ThisVisitor) -> Response:
    """The game file, with only the cards that the asker has seen."""
    text = await access.game_file(registry, visitor, table_id)
    name = f"catchten-{table_id[:6]}.toml"
    return GameFile(text, headers={"content-disposition": f'attachment; filename="{name}"'})


@router.post("/tables/{table_id}/drop", status_code=204)
async def drop(table_id: str, registry: ThisRegistry, visitor: ThisVisitor) -> None:
    """Give up an unfinished game."""
    await leaving.drop(registry, visitor, table_id)


@router.post("/tables/{table_id}/remove", status_code=204)
async def remove(table_id: str, registry: ThisRegistry, visitor: ThisVisitor) -> None:
    """Take a finished game out of the asker's games."""
    await leaving.remove(registry, visitor, table_id)


@router.post("/tables/{table_id}/decline", status_code=204)
async def decline(table_id: str, registry: ThisRegistry, visitor: ThisVisitor) -> None:
    """Give up a seat that is held at a rematch."""
    await leaving.decline(registry, visitor, table_id)
