"""The routes for tables."""

from fastapi import APIRouter, Request, Response

from catchten.service import games
from catchten.service.club import lobby
from catchten.service.club.requests import NewServerTable
from catchten.service.replies import Found
from catchten.service.requests import Code, NewPad
from catchten.web.dependencies import ThisClub, ThisHosting, ThisRegistry
from catchten.web.limits import client_of
from catchten.web.links import Link, link_to
from catchten.web.visitor import CREATES, ThisVisitor

router = APIRouter(prefix="/api")


class GameFile(Response):
    media_type = "application/toml"


@router.post("/tables", status_code=201, dependencies=[CREATES])
async def open_table(new: NewServerTable, club: ThisClub, visitor: ThisVisitor) -> Found:
    if new.public or new.rated:
        return await lobby.open_table(club, visitor, new)
    return await games.open_game(club.registry, visitor, new)


@router.post("/lessons", status_code=201, dependencies=[CREATES])
async def open_lesson(registry: ThisRegistry, visitor: ThisVisitor) -> Found:
    return await games.open_lesson(registry, visitor)


@router.post("/pads", status_code=201, dependencies=[CREATES])
async def open_pad(new: NewPad, registry: ThisRegistry, visitor: ThisVisitor) -> Found:
    return await games.open_pad(registry, visitor, new)


@router.post("/join")
async def find_table(typed: Code, hosting: ThisHosting, request: Request) -> Found:
    """Every try is counted before it is looked up, so that many at once gain nothing."""
    hosting.limits.code_tries.spend(client_of(request))
    return await games.find(hosting.backend.registry, typed.code)


@router.get("/tables/{table_id}/invite")
async def invite(
    table_id: str, registry: ThisRegistry, visitor: ThisVisitor, request: Request
) -> Link:
    return link_to(request, await games.invitation(registry, visitor, table_id))


@router.get("/tables/{table_id}/file", response_class=GameFile)
async def game_file(table_id: str, registry: ThisRegistry, visitor: ThisVisitor) -> Response:
    """The game file, with only the cards that the asker has seen."""
    text = await games.game_file(registry, visitor, table_id)
    name = f"catchten-{table_id[:6]}.toml"
    return GameFile(text, headers={"content-disposition": f'attachment; filename="{name}"'})


@router.post("/tables/{table_id}/drop", status_code=204)
async def drop(table_id: str, registry: ThisRegistry, visitor: ThisVisitor) -> None:
    """Give up an unfinished game."""
    await games.drop(registry, visitor, table_id)


@router.post("/tables/{table_id}/remove", status_code=204)
async def remove(table_id: str, registry: ThisRegistry, visitor: ThisVisitor) -> None:
    """Take a finished game out of the asker's games."""
    await games.remove(registry, visitor, table_id)


@router.post("/tables/{table_id}/decline", status_code=204)
async def decline(table_id: str, registry: ThisRegistry, visitor: ThisVisitor) -> None:
    """Give up a seat that is held at a rematch."""
    await games.decline(registry, visitor, table_id)
