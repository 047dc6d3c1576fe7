"""The routes for a player: their record, settings, private link and data."""

from contextlib import suppress
from datetime import UTC, tzinfo
from functools import partial
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Depends, Request, Response

from catchten.app.club import members
from catchten.app.data import erase, export, importing
from catchten.app.data.replies import Imported
from catchten.app.games import history
from catchten.app.games.replies import Record
from catchten.app.players import identity, profile
from catchten.app.players.replies import Profile
from catchten.app.players.requests import Key, ProfileChange
from catchten.app.study import progress
from catchten.app.study.replies import Progress
from catchten.server.dependencies import ThisClub, ThisHosting, ThisRegistry
from catchten.server.heavy import BulkWork, Download
from catchten.server.limits import client_of
from catchten.server.links import PrivateLink, private_link_to
from catchten.server.visitor import COUNTED, CREATES, STORES, ThisVisitor, give_back, lend, remember

router = APIRouter(prefix="/api/me")
_ZIP: dict[str, Any] = {"content": {"application/zip": {}}}


async def _zone(zone: str = "UTC") -> tzinfo:
    with suppress(LookupError, ValueError, OSError):  # browsers know zones that a server may not
        return ZoneInfo(zone)
    return UTC


ThisZone = Annotated[tzinfo, Depends(_zone)]


@router.get("/record")
async def record(registry: ThisRegistry, visitor: ThisVisitor) -> Record:
    return await history.record(registry, visitor)


@router.get("/progress")
async def own_progress(registry: ThisRegistry, visitor: ThisVisitor) -> Progress:
    return await progress.progress(registry, visitor)


@router.get("/profile")
async def own_profile(registry: ThisRegistry, visitor: ThisVisitor) -> Profile:
    return await profile.profile(registry, visitor)


@router.post("/profile", dependencies=[STORES])
async def change_profile(
    change: ProfileChange, registry: ThisRegistry, visitor: ThisVisitor
) -> Profile:
    return await profile.change(registry, visitor, change)


@router.get("/link", dependencies=[COUNTED])
async def private_link(
    hosting: ThisHosting, visitor: ThisVisitor, request: Request, response: Response
) -> PrivateLink:
    """The key stands after the #, which browsers never send, so no log can hold it."""
    caller, key = await identity.private_key(hosting.backend.registry, visitor)
    remember(request, response, caller)
    return private_link_to(request, f"device#{key}")


@router.post("/link", status_code=204, dependencies=[CREATES])
async def follow_link(link: Key, registry: ThisRegistry, visitor: ThisVisitor) -> None:
    await identity.follow_link(registry, visitor, link.key)


@router.post("/link/borrow", status_code=204, dependencies=[COUNTED])
async def borrow(
    link: Key, registry: ThisRegistry, visitor: ThisVisitor, request: Request, response: Response
) -> None:
    """Be the link's owner on somebody else's browser, until signing out."""
    lend(request, response, visitor, await identity.borrow(registry, visitor, link.key))


@router.post("/link/replace", status_code=204, dependencies=[COUNTED])
async def replace_link(
    hosting: ThisHosting, visitor: ThisVisitor, request: Request, response: Response
) -> None:
    """Every private link stops working, and every other browser is signed out."""
    remember(request, response, await identity.replace_link(hosting.backend.registry, visitor))


@router.post("/sign-out", status_code=204, dependencies=[COUNTED])
async def sign_out(
    hosting: ThisHosting, visitor: ThisVisitor, request: Request, response: Response
) -> None:
    give_back(request, response, await identity.sign_out(hosting.backend.registry, visitor))


@router.get("/export", response_class=Response, responses={200: _ZIP}, dependencies=[CREATES])
async def export_all(
    zone: ThisZone, club: ThisClub, visitor: ThisVisitor, heavy: BulkWork
) -> Response:
    """Dates are in `zone`, such as Europe/Rome."""
    pieces = export.export(club.registry, visitor, zone, await members.exported(club, visitor))
    first = await heavy(anext(pieces))  # so that a refusal still gets its status
    return Download(first, pieces, {"content-disposition": 'attachment; filename="catchten.zip"'})


@router.post("/import", dependencies=[CREATES], openapi_extra={"requestBody": _ZIP})
async def import_all(
    hosting: ThisHosting, visitor: ThisVisitor, request: Request, heavy: BulkWork
) -> Imported:
    """The body is an export. Importing it again adds nothing."""
    allow = partial(hosting.limits.imported.spend, client_of(request))
    return await heavy(
        importing.import_all(hosting.backend.registry, visitor, await request.body(), allow)
    )


@router.post("/erase", status_code=204, dependencies=[COUNTED])
async def erase_all(
    hosting: ThisHosting, visitor: ThisVisitor, request: Request, response: Response
) -> None:
    """The cookie stops working too, in every browser, and this one gets a new one.

    A borrowed browser goes back to its owner.
    """
    await members.erase_own(hosting.backend.club, visitor)
    give_back(request, response, await erase.erase(hosting.backend.registry, visitor))
