"""A season's league, and standings as spreadsheets."""

from functools import partial
from typing import NamedTuple

from catchten.app.club import members
from catchten.app.club.context import Club
from catchten.app.club.evenings import ThisEvening
from catchten.app.club.model import spreadsheet, standings
from catchten.app.club.model.members import Season
from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.pool import Priority
from catchten.app.core.replies import File
from catchten.locale import Language


class Spreadsheet(File):
    """A CSV file in the language of the request, which `?lang=` can set."""

    media = "text/csv; charset=utf-8"


class Row(NamedTuple):
    member: str
    rank: int
    name: str
    points: float
    evenings: int


async def find_season(club: Club, number: int | None) -> Season:
    """Find a season by its number, or without one the season that is running."""
    seasons = await club.store.seasons()
    if number is not None and not 1 <= number <= len(seasons):
        raise NotFoundError("no_page")
    return seasons[(number or 0) - 1]


async def league(club: Club, of: Season, skip: int = 0, most: int = 10**6) -> list[Row]:
    work = partial(standings.league, await club.store.league_points(of.number), of.best)
    placed = (await club.context.pool.run(work, Priority.HINT))[skip : skip + most]
    names = await club.store.members_by_id([one.member for one in placed])
    return [Row(one.member, one.rank, names[one.member].name, *one[2:]) for one in placed]


async def league_csv(club: Club, caller: Caller, season: int | None = None) -> Spreadsheet:
    await members.reader(club, caller)
    of, say = await find_season(club, season), caller.say
    head = [say(f"club.column.{key}") for key in ("rank", "name", "points", "evenings")]
    rows = [
        (one.rank, one.name or say("club.erased"), float(one.points), one.evenings)
        for one in await league(club, of)
    ]
    return Spreadsheet(f"league-{of.number}.csv", spreadsheet.dumps([head, *rows], say))


async def evening_csv(club: Club, counted: ThisEvening, say: Language) -> Spreadsheet:
    evening = counted.evening
    head = [say(f"club.column.{key}") for key in ("rank", "name", "score", "points")]
    rows = [
        (one.rank, one.member.name or say("club.erased"), one.score, one.league_points)
        for one in await club.store.entries(evening.id)
        if one.rank
    ]
    return Spreadsheet(f"evening-{evening.id[:6]}.csv", spreadsheet.dumps([head, *rows], say))
