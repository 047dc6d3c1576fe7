"""The routes for tables and for the player."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from catchten.rules import CatchTenError
from catchten.service import erase, export, games
from catchten.service.replies import Found
from catchten.service.requests import Code, NewPad, NewTable
from catchten.tables.model import Model
from catchten.web.links import Link, link_to
from catchten.web.site import ThisRegistry, ThisSite
from catchten.web.visitor import CREATES, ThisVisitor, read_tokens

router = APIRouter(prefix="/api")


class Key(Model):
    key: str


class GameFile(Response):
    media_type = "application/toml"


class Archive(Response):
    media_type = "application/zip"


def _saved_as(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="{name}"'}


@router.post("/tables", status_code=201, dependencies=[CREATES])
async def open_table(new: NewTable, registry: ThisRegistry, visitor: ThisVisitor) -> Found:
    return await games.open_game(registry, visitor, new)


@router.post("/lessons", status_code=201, dependencies=[CREATES])
async def open_lesson(registry: ThisRegistry, visitor: ThisVisitor) -> Found:
    return await games.open_lesson(registry, visitor)


@router.post("/pads", status_code=201, dependencies=[CREATES])
async def open_pad(new: NewPad, registry: ThisRegistry, visitor: ThisVisitor) -> Found:
    return await games.open_pad(registry, visitor, new)


@router.post("/join")
async def find_table(typed: Code, site: ThisSite, visitor: ThisVisitor) -> Found:
    """Every try is counted before it is looked up, so that many at once gain nothing."""
    site.limits.code_tries.spend(visitor.address)
    return await games.find(site.backend.registry, typed.code)


@router.get("/tables/{table_id}/invite")
async def invite(
    table_id: str, registry: ThisRegistry, visitor: ThisVisitor, request: Request
) -> Link:
    await games.visit(registry, visitor, table_id)
    return link_to(request, f"t/{table_id}")


@router.get("/tables/{table_id}/file", response_class=GameFile)
async def game_file(table_id: str, registry: ThisRegistry, visitor: ThisVisitor) -> Response:
    """The game file, with only the cards that the asker has seen."""
    text = await games.game_file(registry, visitor, table_id)
    return GameFile(text, headers=_saved_as(f"catchten-{table_id[:6]}.toml"))


@router.get("/me/link")
async def private_link(visitor: ThisVisitor, request: Request) -> Link:
    """The tokens stand after the #, which browsers never send, so no log can hold them."""
    return link_to(request, f"device#{'.'.join(visitor.tokens)}")


@router.post("/me/link", status_code=204)
async def follow_link(
    link: Key, visitor: ThisVisitor, request: Request, response: Response
) -> None:
    if not read_tokens(link.key):
        raise CatchTenError("bad_link")
    tokens = read_tokens(".".join([link.key, *visitor.tokens]))
    replace(visitor, tokens=tokens).remember(request, response)


@router.get("/me/export", response_class=Archive, dependencies=[CREATES])
async def export_all(registry: ThisRegistry, visitor: ThisVisitor) -> Response:
    return Archive(await export.export(registry, visitor), headers=_saved_as("catchten.zip"))


@router.post("/me/erase", status_code=204)
async def erase_all(registry: ThisRegistry, visitor: ThisVisitor) -> None:
    await erase.erase(registry, visitor)
