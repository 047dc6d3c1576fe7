"""Links to pass on, and opening the server to the network that they need."""

import secrets
from typing import Literal

import segno
from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from catchten.rules import CatchTenError
from catchten.server.dependencies import ThisHosting
from catchten.server.hosting import Hosting
from catchten.server.network import is_local

router = APIRouter(prefix="/api")


class Link(TypedDict):
    """`url` is null while only this computer can reach the server. `qr` is rows of 0 and 1."""

    url: str | None
    qr: list[str]
    can_open: bool


class PrivateLink(Link):
    """`reach` says where the link works."""

    reach: Literal["computer", "network", "anywhere"]


class Network(TypedDict):
    """`reopen` tells the owner that a restart has closed the server to the local network."""

    reopen: bool


@router.get("/network")
async def network(hosting: ThisHosting, request: Request) -> Network:
    return {"reopen": hosting.was_open and is_owner(hosting, request)}


@router.post("/network", status_code=204)
async def open_to_network(hosting: ThisHosting, request: Request) -> None:
    if not (hosting.open_to_network and is_owner(hosting, request)):
        raise CatchTenError("owner_only")
    await hosting.open_to_network()
    hosting.note_open(True)


@router.post("/network/dismiss", status_code=204)
async def stay_closed(hosting: ThisHosting, request: Request) -> None:
    if not is_owner(hosting, request):
        raise CatchTenError("owner_only")
    hosting.note_open(hosting.lan_url is not None)


def is_owner(hosting: Hosting, request: Request, given: str = "") -> bool:
    key = (given or request.cookies.get("owner", "")).encode()
    here = request.client is not None and is_local(request.client.host)
    return (
        here
        and hosting.owner_key is not None
        and secrets.compare_digest(key, hosting.owner_key.encode())
    )


def link_to(request: Request, path: str) -> Link:
    hosting: Hosting = request.app.state.hosting
    base = hosting.url_for_friends(request)
    if base is None:
        return Link(url=None, qr=[], can_open=is_owner(hosting, request))
    return link_at(request, base + path)


def private_link_to(request: Request, path: str) -> PrivateLink:
    """It has an address even while only this computer can open it."""
    hosting: Hosting = request.app.state.hosting
    base = hosting.url_for_friends(request)
    return {
        **link_at(request, f"{base or request.base_url}{path}"),
        "reach": hosting.reach_of(base),
    }


def link_at(request: Request, url: str) -> Link:
    hosting: Hosting = request.app.state.hosting
    rows = ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    closed = hosting.url_for_friends(request) is None
    return Link(url=url, qr=rows, can_open=closed and is_owner(hosting, request))
