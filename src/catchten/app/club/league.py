"""A season's league, and standings as spreadsheets."""

from functools import partial
from typing import NamedTuple

from catchten.app.club.context import Club
from catchten.app.club.model import spreadsheet, standings
from catchten.app.club.model.evenings import Evening
from catchten.app.club.model.members import Season
from catchten.app.core.errors import NotFoundError
from catchten.app.core.pool import Priority
from catchten.locale import Language


class Row(NamedTuple):
    member: str
    rank: int
    name: str
    points: float
    evenings: int


async def season(club: Club, number: int | None) -> Season:
    """Without a number, the one that is running."""
    seasons = await club.store.seasons()
    if number is not None and not 1 <= number <= len(seasons):
        raise NotFoundError("no_page")
    return seasons[(number or 0) - 1]


async def league(club: Club, of: Season, skip: int = 0, most: int = 10**6) -> list[Row]:
    work = partial(standings.league, await club.store.league_points(of.number), of.best)
    placed = (await club.registry.pool.run(work, Priority.HINT))[skip : skip + most]
    names = await club.store.members_by_id([one.member for one in placed])
    return [Row(one.member, one.rank, names[one.member].name, *one[2:]) for one in placed]


async def league_csv(club: Club, of: Season, say: Language) -> bytes:
    head = [say(f"club.column.{key}") for key in ("rank", "name", "points", "evenings")]
    rows = [
        (one.rank, one.name or say("club.erased"), float(one.points), one.evenings)
        for one in await league(club, of)
    ]
    return spreadsheet.dumps([head, *rows], say)


async def evening_csv(club: Club, evening: Evening, say: Language) -> bytes:
    head = [say(f"club.column.{key}") for key in ("rank", "name", "score", "points")]
    rows = [
        (one.rank, one.member.name or say("club.erased"), one.score, one.league_points)
        for one in await club.store.entries(evening.id)
        if one.rank
    ]
    return spreadsheet.dumps([head, *rows], say)
