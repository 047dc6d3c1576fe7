"""What the club's pages show."""

from catchten.app.club import evenings, league, lobby, members, organising
from catchten.app.club.context import PAGE, Club
from catchten.app.club.evenings import ThisEvening
from catchten.app.core.caller import Caller
from catchten.app.core.replies import Page
from catchten.app.core.routes import PageNumber


async def club_page(club: Club, caller: Caller) -> Page:
    """Show the club. A stranger to a club by invitation gets the page too, to join from."""
    member, settings = await members.membership(club, caller), await club.store.club_settings()
    shown = settings.is_open or (member is not None and not member.barred)
    coming = await club.store.evenings_in(["open", "playing", "interval"]) if shown else []
    ids = [one.evening.id for one in coming]
    entered = [one for one in ids if member and await club.store.entry(one, member.id)]
    return Page("club/club", member=member, shown=shown, evenings=coming, entered=entered)


async def league_page(
    club: Club, caller: Caller, season: int | None = None, page: PageNumber = 1
) -> Page:
    member, of = await members.reader(club, caller), await league.find_season(club, season)
    return Page(
        "club/league",
        member=member,
        season=of,
        seasons=await club.store.seasons(),
        evenings=await club.store.evenings_in(["ended"], of.number),
        rows=await league.league(club, of, (page - 1) * PAGE, PAGE + 1),
        page=page,
        size=PAGE,
    )


async def ratings_page(club: Club, caller: Caller, page: PageNumber = 1) -> Page:
    member = await members.reader(club, caller)
    rows = await club.store.rated_members((page - 1) * PAGE, PAGE + 1)
    return Page("club/ratings", member=member, rows=rows, page=page, size=PAGE)


async def organiser_page(club: Club, caller: Caller, find: str = "", page: PageNumber = 1) -> Page:
    store = club.store
    tables = await store.listings(await store.open_tables(PAGE))
    return Page(
        "club/organiser",
        member=await members.membership(club, caller),
        is_open=(await store.club_settings()).is_open,
        season=await league.find_season(club, None),
        tables=[(one, lobby.shown(one, caller)) for one in tables],
        damaged=await store.damaged_evenings(),
        rows=await store.find_members(find.replace("\0", ""), (page - 1) * PAGE, PAGE + 1),
        find=find,
        page=page,
        size=PAGE,
    )


async def new_evening_page() -> Page:
    return Page("club/new_evening", limits=organising.LIMITS, evening=None)


async def change_evening_page(counted: ThisEvening) -> Page:
    evenings.check_unended(counted.evening)
    return Page("club/new_evening", limits=organising.LIMITS, evening=counted.evening)


async def evening_page(counted: ThisEvening) -> Page:
    return Page("club/evening", evening=counted.evening)


async def projector_page(counted: ThisEvening) -> Page:
    return Page("club/projector", evening=counted.evening)
