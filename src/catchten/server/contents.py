"""What each page shows, on the server and on the static site alike."""

from collections.abc import Awaitable, Callable
from datetime import date
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import Field

from catchten.app.challenges import attempts, daily
from catchten.app.core.caller import Caller
from catchten.app.core.registry import Registry
from catchten.app.games import access, history
from catchten.app.study import puzzles as trying
from catchten.app.study import reviews
from catchten.coach import puzzles, review
from catchten.locale import Language
from catchten.rules.cards import arrange


class Page(NamedTuple):
    template: str
    context: dict[str, Any]


class Redirect(NamedTuple):
    to: str


Content = Callable[..., Awaitable[Page | Redirect]]
C = TypeVar("C", bound=Content)
PAGES: dict[str, Content] = {}  # by path; the first that fits is taken
PageNumber = Annotated[int, Field(ge=1, le=1_000_000)]


def _at(path: str) -> Callable[[C], C]:
    def add(content: C) -> C:
        PAGES[path] = content
        return content

    return add


def _page(template: str, **context: Any) -> Page:
    return Page(template, context)


def _plain(template: str) -> Content:
    async def content() -> Page:
        return _page(template)

    return content


PAGES |= {f"/{name}": _plain(name) for name in ("analysis", "progress", "rules", "device")}
PAGES |= {"/pad": _plain("new_pad"), "/review": _plain("upload")}


@_at("/")
async def home(registry: Registry, caller: Caller) -> Page:
    going = await history.page(registry, caller, finished=False, size=3)
    past = await history.page(registry, caller, finished=True, size=0)
    calendar = await daily.calendar(registry, caller)
    return _page("home", going=going, calendar=calendar, newcomer=not (going.rows or past.more))


@_at("/today")
async def todays_deals(registry: Registry) -> Redirect:
    return Redirect(f"c/{await daily.today(registry)}")


@_at("/c/{challenge_id}")
async def challenge(registry: Registry, caller: Caller, challenge_id: str) -> Page:
    """Chat apps fetch it too, so it deals nothing and opens no table."""
    if day := daily.day_of(challenge_id):
        calendar = await daily.calendar(registry, caller)
        if day not in (days := daily.open_days(registry, calendar.today)):
            await attempts.find(registry, challenge_id)
        return _page("daily", id=challenge_id, day=day, calendar=calendar, days=days)
    found = await attempts.find(registry, challenge_id)
    sender, maker = await attempts.senders_name(registry, found), Language(found.language or "en")
    return _page("challenge", id=challenge_id, challenge=found, sender=sender, maker=maker)


@_at("/games")
async def own_games(
    registry: Registry, caller: Caller, going: PageNumber = 1, past: PageNumber = 1
) -> Page:
    return _page(
        "games",
        going=await history.page(registry, caller, finished=False, number=going),
        past=await history.page(registry, caller, finished=True, number=past),
        record=await history.record(registry, caller),
    )


@_at("/t/{table_id}")
async def table(registry: Registry, caller: Caller, table_id: str, past: bool = False) -> Page:
    """The table's game in play; or with `past`, the game that has this id."""
    room = await (access.visit if past else access.in_play)(registry, caller, table_id)
    return _page(room.table.policy.page, table_id=room.table.id)


@_at("/review/{review_id}")
async def review_page(registry: Registry, caller: Caller, review_id: str) -> Page:
    game, names, *_ = await reviews.open_review(registry, caller, review_id)
    return _page("review", review_id=review_id, deals=review.reviewable(game), names=names)


@_at("/puzzles")
async def puzzle_list(registry: Registry, caller: Caller) -> Page:
    every = [*await trying.own(registry, caller), *puzzles.collection().values()]
    themes = ("own", *puzzles.THEMES)
    return _page("puzzles", puzzles=every, themes=themes, difficulties=puzzles.DIFFICULTIES)


@_at("/puzzles/next")
async def next_puzzle(registry: Registry, caller: Caller, after: str = "") -> Redirect:
    return Redirect(await trying.following(registry, caller, after))


@_at("/puzzles/today")
async def puzzle_of_the_day(registry: Registry, day: date | None = None) -> Redirect:
    """`day` is the player's, which only their browser knows."""
    return Redirect(puzzles.of_the_day(day or await daily.today(registry)).id)


@_at("/puzzles/{puzzle_id}")
async def puzzle(registry: Registry, caller: Caller, puzzle_id: str) -> Page:
    return _page("puzzle", puzzle=await trying.find(registry, caller, puzzle_id))


@_at("/principles")
async def principles() -> Page:
    return _page("principles", principles=puzzles.principles(), arrange=arrange)
