"""The pages. Every link in them is relative, so the site works under any path."""

from datetime import UTC, date, datetime
from typing import Annotated, Any

import jinja2
from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from pydantic_core import to_json

from catchten.coach import puzzles, review
from catchten.locale import Language
from catchten.rules.cards import arrange
from catchten.service import challenges, daily, games, history, profile, reviews
from catchten.service import puzzles as trying
from catchten.web import inline, links
from catchten.web.given import given
from catchten.web.site import ThisRegistry, ThisSite
from catchten.web.visitor import ThisVisitor, keep, language_of, remember

router = APIRouter(include_in_schema=False)
_PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]
_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("catchten.web"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_templates.globals.update(sprites=inline.SPRITES, boot=inline.BOOT)
_templates.policies["json.dumps_function"] = lambda value, **_: to_json(value).decode()
_templates.filters["iso"] = lambda at: datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")


def render(request: Request, name: str, status: int = 200, **context: Any) -> HTMLResponse:
    say = language_of(request)
    root = "../" * (request.url.path.count("/") - 1) or "./"
    shared = {"say": say, "root": root, "here": request.url.path[1:], "given": given(say.code)}
    response = HTMLResponse(
        _templates.get_template(f"{name}.html").render(shared | context), status
    )
    if "lang" in request.query_params:
        keep(request, response, "lang", say.code)
    return response


class Pages:
    """Renders a page for a visitor, with their settings in it."""

    def __init__(self, request: Request, site: ThisSite, visitor: ThisVisitor) -> None:
        self.request, self.site, self.visitor = request, site, visitor

    async def __call__(self, name: str, **context: Any) -> Response:
        own = await profile.profile(self.site.backend.registry, self.visitor)
        network = await links.network(self.site, self.request)
        base = self.site.url_for_friends(self.request) or str(self.request.base_url)
        context |= {"profile": own, "reopen": network["reopen"], "base_url": base}
        response = render(self.request, name, **context)
        remember(self.request, response, self.visitor)
        return response


async def _pages(request: Request, site: ThisSite, visitor: ThisVisitor) -> Pages:
    return Pages(request, site, visitor)  # a class as the dependency would be made in a thread


Page = Annotated[Pages, Depends(_pages)]


@router.get("/")
async def home(page: Page, registry: ThisRegistry, key: str = "") -> Response:
    if key:
        answer = RedirectResponse("./", 303)
        if key == page.site.owner_key:
            keep(page.request, answer, "owner", key)
        return answer
    going = await history.page(registry, page.visitor, finished=False, size=3)
    past = await history.page(registry, page.visitor, finished=True, size=0)
    calendar = await daily.calendar(registry, page.visitor)
    return await page(
        "home", going=going, calendar=calendar, newcomer=not (going.rows or past.more)
    )


@router.get("/today")
async def todays_deals(registry: ThisRegistry) -> Response:
    return RedirectResponse(f"c/{await daily.today(registry)}")


@router.get("/c/{challenge_id}")
async def challenge(challenge_id: str, page: Page, registry: ThisRegistry) -> Response:
    """Chat apps fetch it too, so it deals nothing and opens no table."""
    if day := daily.day_of(challenge_id):
        calendar = await daily.calendar(registry, page.visitor)
        if day not in (days := daily.open_days(registry, calendar.today)):
            await challenges.find(registry, challenge_id)
        return await page("daily", id=challenge_id, day=day, calendar=calendar, days=days)
    found = await challenges.find(registry, challenge_id)
    return await page(
        "challenge",
        id=challenge_id,
        challenge=found,
        sender=await challenges.senders_name(registry, found),
        maker=Language(found.language or "en"),
    )


@router.get("/games")
async def own_games(
    page: Page, registry: ThisRegistry, going: _PageNumber = 1, past: _PageNumber = 1
) -> Response:
    return await page(
        "games",
        going=await history.page(registry, page.visitor, finished=False, number=going),
        past=await history.page(registry, page.visitor, finished=True, number=past),
        record=await history.record(registry, page.visitor),
    )


@router.get("/t/{table_id}")
async def table(table_id: str, page: Page, registry: ThisRegistry) -> Response:
    room = await games.visit(registry, page.visitor, table_id)
    return await page(room.table.policy.page, table_id=table_id)


@router.get("/pad")
async def new_pad(page: Page) -> Response:
    return await page("new_pad")


@router.get("/review")
async def upload(page: Page) -> Response:
    return await page("upload")


@router.get("/review/{review_id}")
async def review_page(review_id: str, page: Page, registry: ThisRegistry) -> Response:
    game, names, *_ = await reviews.open_review(registry, page.visitor, review_id)
    return await page("review", review_id=review_id, deals=review.reviewable(game), names=names)


@router.get("/puzzles")
async def puzzle_list(page: Page, registry: ThisRegistry) -> Response:
    context = {"themes": ("own", *puzzles.THEMES), "difficulties": puzzles.DIFFICULTIES}
    every = [*await trying.own(registry, page.visitor), *puzzles.collection().values()]
    return await page("puzzles", puzzles=every, **context)


@router.get("/puzzles/next")
async def next_puzzle(registry: ThisRegistry, visitor: ThisVisitor, after: str = "") -> Response:
    return RedirectResponse(await trying.following(registry, visitor, after))


@router.get("/puzzles/today")
async def puzzle_of_the_day(day: date | None = None) -> Response:
    """`day` is the player's, which only their browser knows."""
    return RedirectResponse(puzzles.of_the_day(day or date.today()).id)


@router.get("/puzzles/{puzzle_id}")
async def puzzle(puzzle_id: str, page: Page, registry: ThisRegistry) -> Response:
    return await page("puzzle", puzzle=await trying.find(registry, page.visitor, puzzle_id))


@router.get("/analysis")
async def analysis(page: Page) -> Response:
    return await page("analysis")


@router.get("/progress")
async def progress(page: Page) -> Response:
    return await page("progress")


@router.get("/principles")
async def principles(page: Page) -> Response:
    return await page("principles", principles=puzzles.principles(), arrange=arrange)


@router.get("/rules")
async def rules(page: Page) -> Response:
    return await page("rules")


@router.get("/device")
async def device(page: Page) -> Response:
    return await page("device")
