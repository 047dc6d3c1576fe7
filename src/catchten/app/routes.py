"""The two pages that draw on several features, and every route but the club's."""

from catchten.app.challenges import daily
from catchten.app.challenges import routes as challenges
from catchten.app.core.caller import Caller
from catchten.app.core.replies import Page, plain_page
from catchten.app.core.routes import PageNumber, Route
from catchten.app.data import routes as data
from catchten.app.data.store import DataContext
from catchten.app.friends import routes as friends
from catchten.app.friends import tables
from catchten.app.games import history
from catchten.app.games import routes as games
from catchten.app.path import routes as path
from catchten.app.path import steps
from catchten.app.players import routes as players
from catchten.app.study import routes as study
from catchten.coach.chapters import CHAPTERS

_SHOWN = 2  # unfinished games, unless more than these wait for the player's card


async def home(context: DataContext, caller: Caller) -> Page:
    waiting = await context.store.tables_waiting_for(caller.players)
    going = await context.store.tables_of(caller.players, finished=False, skip=0, most=_SHOWN)
    others = [one for one in going if one not in waiting][: max(0, _SHOWN - len(waiting))]
    past = await context.store.tables_of(caller.players, finished=True, skip=0, most=5)
    unseen = [one for one in past if not one.summary.unseen_by.isdisjoint(caller.players)]
    return Page(
        "home/home",
        going=history.page_of(context, caller, [*waiting, *unseen, *others]).rows,
        friends=await tables.rows(context, caller, most=2),
        calendar=await daily.calendar(context, caller),
        you=await steps.overview(context, caller, has_played=bool(going or past)),
        chapters=CHAPTERS,
    )


async def games_page(
    context: DataContext, caller: Caller, going: PageNumber = 1, past: PageNumber = 1
) -> Page:
    return Page(
        "games/games",
        going=await history.page(context, caller, finished=False, number=going),
        past=await history.page(context, caller, finished=True, number=past),
        friends=await tables.rows(context, caller, most=8),
        record=await history.record(context, caller),
    )


ROUTES = [
    Route("GET /", home),
    Route("GET /games", games_page),
    Route("GET /rules", plain_page("home/rules")),
    *games.ROUTES,
    *players.ROUTES,
    *study.ROUTES,
    *challenges.ROUTES,
    *friends.ROUTES,
    *path.ROUTES,
    *data.ROUTES,
]
