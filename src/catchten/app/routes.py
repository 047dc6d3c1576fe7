"""The home page, and every route but the club's. A new feature adds its routes here."""

from catchten.app.challenges import daily
from catchten.app.challenges import routes as challenges
from catchten.app.core.caller import Caller
from catchten.app.core.replies import Page, plain_page
from catchten.app.core.routes import Route
from catchten.app.data import routes as data
from catchten.app.games import history
from catchten.app.games import routes as games
from catchten.app.path import routes as path
from catchten.app.path import steps
from catchten.app.path.store import PathContext
from catchten.app.players import routes as players
from catchten.app.study import routes as study
from catchten.coach.chapters import CHAPTERS


async def home(context: PathContext, caller: Caller) -> Page:
    going = await history.page(context, caller, finished=False, size=3)
    past = await history.page(context, caller, finished=True, size=0)
    calendar = await daily.calendar(context, caller)
    you = await steps.overview(context, caller, has_played=bool(going.rows or past.more))
    return Page("home/home", going=going, calendar=calendar, you=you, chapters=CHAPTERS)


ROUTES = [
    Route("GET /", home),
    Route("GET /rules", plain_page("home/rules")),
    *games.ROUTES,
    *players.ROUTES,
    *study.ROUTES,
    *challenges.ROUTES,
    *path.ROUTES,
    *data.ROUTES,
]
