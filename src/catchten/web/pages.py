"""The pages. Every link in them is relative, so the site works under any path."""

import asyncio
from datetime import date
from functools import cache
from typing import Any

import jinja2
from babel.dates import format_date
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from catchten import bots
from catchten.locale import catalogue
from catchten.rules import CatchTenError, Rules
from catchten.tables.store import Listing
from catchten.web.site import ThisSite
from catchten.web.visitor import ThisVisitor, Visitor, keep, language_of

router = APIRouter(include_in_schema=False)
_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("catchten.web"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


def render(request: Request, name: str, status: int = 200, **context: Any) -> HTMLResponse:
    say = language_of(request)
    root = "../" * (request.url.path.count("/") - 1) or "./"
    page = _templates.get_template(f"{name}.html").render(
        say=say, root=root, here=request.url.path[1:], given=_given(say.code), **context
    )
    response = HTMLResponse(page, status)
    if "lang" in request.query_params:
        keep(request, response, "lang", say.code)
    return response


def page(request: Request, visitor: Visitor, name: str, **context: Any) -> HTMLResponse:
    response = render(request, name, **context)
    visitor.remember(request, response)
    return response


@cache
def _given(language: str) -> dict[str, Any]:
    """What the client is given with each page: its words, and the tables that it may offer."""
    server_side = ("terminal.", "error.", "rules.")
    words = {k: text for k, text in catalogue(language).items() if not k.startswith(server_side)}
    sides: dict[str, dict[int, list[int]]] = {"italian": {}, "classic": {}}
    for ruleset, by_players in sides.items():
        for players in range(2, 9):
            for count in range(players, 1, -1):
                try:
                    Rules(players, count, ruleset=ruleset)
                except CatchTenError:
                    continue
                by_players.setdefault(players, []).append(count)
    return {"words": words, "sides": sides, "levels": bots.LEVELS[1:]}


def _row(listing: Listing, visitor: Visitor) -> dict[str, Any]:
    summary, say, players = listing.summary, visitor.say, visitor.players
    rules = summary.setup.rules()
    own = {rules.side_of(n) for n, seat in enumerate(summary.seats) if seat.player in players}
    names = [seat.name or say("game.you") for seat in summary.seats if seat.player or seat.bot]
    result = listing.phase
    if summary.winners and len(own) == 1:
        result = "won" if own & set(summary.winners) else "lost"
    return {
        "id": listing.id,
        "names": names,
        "result": result,
        "totals": summary.totals if listing.phase != "lobby" else (),
        "date": format_date(date.fromtimestamp(listing.updated), "medium", locale=say.code),
    }


@router.get("/")
async def home(request: Request, site: ThisSite, visitor: ThisVisitor, key: str = "") -> Response:
    if key:
        answer = RedirectResponse("./", 303)
        if key == site.owner_key:
            keep(request, answer, "owner", key)
        return answer
    listings = await asyncio.to_thread(site.club.store.tables_of, visitor.players)
    going = [_row(listing, visitor) for listing in listings if listing.phase != "finished"]
    return page(request, visitor, "home", going=going[:3])


@router.get("/games")
async def games(request: Request, site: ThisSite, visitor: ThisVisitor) -> Response:
    listings = await asyncio.to_thread(site.club.store.tables_of, visitor.players)
    going = [_row(listing, visitor) for listing in listings if listing.phase != "finished"]
    past = [_row(listing, visitor) for listing in listings if listing.phase == "finished"]
    return page(request, visitor, "games", going=going, past=past)


@router.get("/t/{table_id}")
async def table(table_id: str, request: Request, site: ThisSite, visitor: ThisVisitor) -> Response:
    await site.club.room(table_id)
    return page(request, visitor, "table", table_id=table_id)


@router.get("/rules")
async def rules(request: Request, visitor: ThisVisitor) -> Response:
    return page(request, visitor, "rules")


@router.get("/device")
async def device(request: Request, visitor: ThisVisitor) -> Response:
    return page(request, visitor, "device")
