"""The HTTP interface that the client uses beside its socket."""

import asyncio
import secrets
from dataclasses import replace
from typing import Annotated

import segno
from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from catchten import records
from catchten.tables import career, openings
from catchten.tables.events import Event, Model, Setup
from catchten.tables.table import TableError
from catchten.web.site import Site, ThisSite, is_local
from catchten.web.visitor import ThisVisitor, Visitor, read_tokens

router = APIRouter(prefix="/api")
_Number = Annotated[int, Query(ge=0, le=9999)]


class NewTable(Model):
    """With `start`, bots take the other seats and the cards go out at once."""

    setup: Setup = Setup()
    name: str = ""
    start: bool = False


class NewPad(Model):
    setup: Setup = Setup()
    names: list[str]
    dealer: int = 0


class Found(BaseModel):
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
) -> Found:
    opening = openings.against_bots if new.start else openings.for_friends
    events = opening(visitor.players[0], new.setup, new.name)
    return await open_as(visitor, events, site, request, response)


@router.post("/lessons", status_code=201)
async def open_lesson(
    site: ThisSite, visitor: ThisVisitor, request: Request, response: Response
) -> Found:
    return await open_as(
        visitor, openings.first_lesson(visitor.players[0]), site, request, response
    )


@router.post("/pads", status_code=201)
async def open_pad(
    new: NewPad, site: ThisSite, visitor: ThisVisitor, request: Request, response: Response
) -> Found:
    events = openings.score_pad(visitor.players[0], new.setup, new.names, new.dealer)
    return await open_as(visitor, events, site, request, response)


async def open_as(
    visitor: Visitor, events: list[Event], site: Site, request: Request, response: Response
) -> Found:
    site.allow_new(visitor.address)
    visitor.remember(request, response)
    return Found(id=await site.club.open(events))


@router.post("/join")
async def find_table(typed: Code, site: ThisSite, visitor: ThisVisitor) -> Found:
    """Every try is counted before it is looked up, so that many at once gain nothing."""
    if not site.limits.code_tries.take(visitor.address):
        raise TableError("too_many")
    return Found(id=await site.club.find(typed.code))


@router.get("/tables/{table_id}/invite")
async def invite(table_id: str, site: ThisSite, request: Request) -> Link:
    await site.club.room(table_id)
    return _link(site, request, f"t/{table_id}")


@router.get("/reviews/{review_id}/link")
async def review_link(
    review_id: str, site: ThisSite, request: Request, deal: _Number = 0, seat: _Number = 0
) -> Link:
    await asyncio.to_thread(site.club.store.review, review_id)
    return _link(site, request, f"review/{review_id}#{deal}-{seat}")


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


@router.get("/me/export")
async def export(site: ThisSite, visitor: ThisVisitor) -> Response:
    site.allow_new(visitor.address)
    data = await asyncio.to_thread(career.export, site.club.store, visitor.players, visitor.say)
    headers = {"content-disposition": 'attachment; filename="catchten.zip"'}
    return Response(data, media_type="application/zip", headers=headers)


@router.post("/me/erase", status_code=204)
async def erase(site: ThisSite, visitor: ThisVisitor) -> None:
    await career.erase(site.club, visitor.players)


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
