"""The pages. Every link in them is relative, so the site works under any path."""

from datetime import date
from typing import Any

import jinja2
from babel.dates import format_date
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from pydantic_core import to_json

from catchten.coach import puzzles, review
from catchten.service import games, reviews
from catchten.service.history import history
from catchten.service.puzzles import following
from catchten.web.given import given
from catchten.web.site import ThisRegistry, ThisSite
from catchten.web.visitor import ThisVisitor, Visitor, keep, language_of

router = APIRouter(include_in_schema=False)
_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("catchten.web"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_templates.policies["json.dumps_function"] = lambda value, **_: to_json(value).decode()
_templates.filters["date"] = lambda at, language: format_date(
    date.fromtimestamp(at), "medium", locale=language
)


def render(request: Request, name: str, status: int = 200, **context: Any) -> HTMLResponse:
    say = language_of(request)
    root = "../" * (request.url.path.count("/") - 1) or "./"
    page = _templates.get_template(f"{name}.html").render(
        say=say, root=root, here=request.url.path[1:], given=given(say.code), **context
    )
    response = HTMLResponse(page, status)
    if "lang" in request.query_params:
        keep(request, response, "lang", say.code)
    return response


def page(request: Request, visitor: Visitor, name: str, **context: Any) -> HTMLResponse:
    response = render(request, name, **context)
    visitor.remember(request, response)
    return response


@router.get("/")
async def home(request: Request, site: ThisSite, visitor: ThisVisitor, key: str = "") -> Response:
    if key:
        answer = RedirectResponse("./", 303)
        if key == site.owner_key:
            keep(request, answer, "owner", key)
        return answer
    going, past, _ = await history(site.backend.registry, visitor)
    return page(request, visitor, "home", going=going[:3], newcomer=not (going or past))


@router.get("/games")
async def own_games(request: Request, registry: ThisRegistry, visitor: ThisVisitor) -> Response:
    return page(request, visitor, "games", **(await history(registry, visitor))._asdict())


@router.get("/t/{table_id}")
async def table(
    table_id: str, request: Request, registry: ThisRegistry, visitor: ThisVisitor
) -> Response:
    room = await games.visit(registry, visitor, table_id)
    return page(request, visitor, room.table.policy.page, table_id=table_id)


@router.get("/pad")
async def new_pad(request: Request, visitor: ThisVisitor) -> Response:
    return page(request, visitor, "new_pad")


@router.get("/review")
async def upload(request: Request, visitor: ThisVisitor) -> Response:
    return page(request, visitor, "upload")


@router.get("/review/{review_id}")
async def review_page(
    review_id: str, request: Request, registry: ThisRegistry, visitor: ThisVisitor
) -> Response:
    record = await reviews.record_of(registry, review_id)
    deals = review.reviewable(record.game)
    return page(request, visitor, "review", review_id=review_id, deals=deals, names=record.players)


@router.get("/puzzles")
async def puzzle_list(request: Request, visitor: ThisVisitor) -> Response:
    today, collection = puzzles.of_the_day(date.today()), puzzles.collection().values()
    context = {"themes": puzzles.THEMES, "difficulties": puzzles.DIFFICULTIES}
    return page(request, visitor, "puzzles", today=today, puzzles=collection, **context)


@router.get("/puzzles/{puzzle_id}")
async def puzzle(puzzle_id: str, request: Request, visitor: ThisVisitor) -> Response:
    found = puzzles.find(puzzle_id)
    return page(request, visitor, "puzzle", puzzle=found, following=following(puzzle_id))


@router.get("/rules")
async def rules(request: Request, visitor: ThisVisitor) -> Response:
    return page(request, visitor, "rules")


@router.get("/device")
async def device(request: Request, visitor: ThisVisitor) -> Response:
    return page(request, visitor, "device")
