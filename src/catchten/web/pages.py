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
from catchten.coach import puzzles, review
from catchten.locale import catalogue
from catchten.rules import CatchTenError, Rules
from catchten.tables.career import Career
from catchten.tables.store import Listing
from catchten.web.coaching import reviewed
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
    server_side = ("terminal.", "error.", "rules.", "reason.")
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
    names = [seat.name or say("game.you") for seat in summary.seats if seat.name or seat.player]
    notes = [say(f"games.kind.{summary.kind}")] if summary.kind != "game" else []
    notes += [say("games.aided")] * summary.was_aided(players)
    if summary.winners and summary.totals[summary.winners[0]] < max(summary.totals):
        notes.append(say("games.first_out", target=summary.setup.target))
    result = "lobby" if listing.phase == "lobby" else summary.result(players)
    return {
        "notes": notes,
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
    return page(request, visitor, "home", going=going[:3], newcomer=not listings)


@router.get("/games")
async def games(request: Request, site: ThisSite, visitor: ThisVisitor) -> Response:
    listings = await asyncio.to_thread(site.club.store.tables_of, visitor.players)
    going = [_row(listing, visitor) for listing in listings if listing.phase != "finished"]
    past = [_row(listing, visitor) for listing in listings if listing.phase == "finished"]
    return page(
        request,
        visitor,
        "games",
        going=going,
        past=past,
        career=Career.of(listings, visitor.players),
    )


@router.get("/t/{table_id}")
async def table(table_id: str, request: Request, site: ThisSite, visitor: ThisVisitor) -> Response:
    pad = (await site.club.room(table_id)).table.kind == "pad"
    return page(request, visitor, "pad" if pad else "table", table_id=table_id)


@router.get("/pad")
async def new_pad(request: Request, visitor: ThisVisitor) -> Response:
    return page(request, visitor, "new_pad")


@router.get("/review")
async def upload(request: Request, visitor: ThisVisitor) -> Response:
    return page(request, visitor, "upload")


@router.get("/review/{review_id}")
async def review_page(
    review_id: str, request: Request, site: ThisSite, visitor: ThisVisitor
) -> Response:
    record = await reviewed(site, review_id)
    deals = review.reviewable(record.game)
    return page(request, visitor, "review", review_id=review_id, deals=deals, names=record.players)


@router.get("/puzzles")
async def puzzle_list(request: Request, visitor: ThisVisitor) -> Response:
    today, collection = puzzles.of_the_day(date.today()), puzzles.collection().values()
    context = {"themes": puzzles.THEMES, "difficulties": puzzles.DIFFICULTIES}
    return page(request, visitor, "puzzles", today=today, puzzles=collection, **context)


@router.get("/puzzles/{puzzle_id}")
async def puzzle(puzzle_id: str, request: Request, visitor: ThisVisitor) -> Response:
    found, ids = puzzles.find(puzzle_id), list(puzzles.collection())
    following = ids[(ids.index(puzzle_id) + 1) % len(ids)]
    return page(request, visitor, "puzzle", puzzle=found, following=following)


@router.get("/rules")
async def rules(request: Request, visitor: ThisVisitor) -> Response:
    return page(request, visitor, "rules")


@router.get("/device")
async def device(request: Request, visitor: ThisVisitor) -> Response:
    return page(request, visitor, "device")
