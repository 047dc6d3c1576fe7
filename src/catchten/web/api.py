"""The HTTP interface that the client uses beside its socket."""

import secrets
from dataclasses import replace

import segno
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from catchten import records
from catchten.tables.events import Model, Setup
from catchten.tables.table import TableError
from catchten.web.site import Site, ThisSite, is_local
from catchten.web.visitor import ThisVisitor, read_tokens

router = APIRouter(prefix="/api")


class NewTable(Model):
    """With `start`, bots take the other seats and the cards go out at once."""

    setup: Setup = Setup()
    name: str = ""
    start: bool = False


class TableId(BaseModel):
    id: str


class Code(Model):
    code: str


class Key(Model):
    key: str


class Link(BaseModel):
    """`url` is None while only this computer can reach the server. `qr` is rows of 0 and 1."""

    url: str | None
    qr: list[str]
    can_open: bool


@router.post("/tables", status_code=201)
async def open_table(
    new: NewTable, site: ThisSite, visitor: ThisVisitor, request: Request, response: Response
) -> TableId:
    visitor.remember(request, response)
    return TableId(
        id=await site.club.open(visitor.players[0], new.setup, new.name, start=new.start)
    )


@router.post("/join")
async def find_table(typed: Code, site: ThisSite, visitor: ThisVisitor) -> TableId:
    """Every try is counted before it is looked up, so that many at once gain nothing."""
    if not site.code_tries.take(visitor.address):
        raise TableError("too_many")
    return TableId(id=await site.club.find(typed.code))


@router.get("/tables/{table_id}/invite")
async def invite(table_id: str, site: ThisSite, request: Request) -> Link:
    await site.club.room(table_id)
    return _link(site, request, f"t/{table_id}")


@router.get("/tables/{table_id}/file")
async def game_file(table_id: str, site: ThisSite, visitor: ThisVisitor) -> Response:
    """The game file, with only the cards that the asker has seen."""
    table = (await site.club.room(table_id)).table
    text = records.dumps(table.record(visitor.at(table), visitor.say))
    headers = {"content-disposition": f'attachment; filename="catchten-{table_id[:6]}.toml"'}
    return Response(text, media_type="application/toml", headers=headers)


@router.get("/me/link")
async def private_link(site: ThisSite, visitor: ThisVisitor, request: Request) -> Link:
    """The tokens stand after the #, which browsers never send, so no log can hold them."""
    return _link(site, request, f"device#{'.'.join(visitor.tokens)}")


@router.post("/me/link", status_code=204)
async def follow_link(
    link: Key, visitor: ThisVisitor, request: Request, response: Response
) -> None:
    if not read_tokens(link.key):
        raise TableError("bad_link")
    tokens = read_tokens(".".join([link.key, *visitor.tokens]))
    replace(visitor, tokens=tokens).remember(request, response)


@router.post("/network", status_code=204)
async def open_to_network(site: ThisSite, request: Request) -> None:
    if not (site.open_to_network and _is_owner(site, request)):
        raise TableError("owner_only")
    await site.open_to_network()


def _is_owner(site: Site, request: Request) -> bool:
    key = request.cookies.get("owner", "").encode()
    here = request.client is not None and is_local(request.client.host)
    return (
        here and site.owner_key is not None and secrets.compare_digest(key, site.owner_key.encode())
    )


def _link(site: Site, request: Request, path: str) -> Link:
    base = site.url_for_friends(request)
    if base is None:
        return Link(url=None, qr=[], can_open=_is_owner(site, request))
    rows = segno.make_qr(base + path, error="m").matrix
    return Link(url=base + path, qr=["".join(map(str, row)) for row in rows], can_open=False)
