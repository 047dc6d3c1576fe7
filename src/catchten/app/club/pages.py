"""What the pages that only a server has show: the club's, and what is stored."""

from catchten.app.club import evenings, league, lobby, members, organising
from catchten.app.club.context import PAGE, Club
from catchten.app.core.caller import Caller
from catchten.server.contents import Content, Page, PageNumber


async def club_page(club: Club, caller: Caller) -> Page:
    """A stranger to a club by invitation gets it too, to join from."""
    member, settings = await members.membership(club, caller), await club.store.club_settings()
    shown = settings.is_open or (member is not None and not member.barred)
    coming = await club.store.evenings_in(["open", "playing", "interval"]) if shown else []
    ids = [one.evening.id for one in coming]
    entered = [one for one in ids if member and await club.store.entry(one, member.id)]
    return Page("club", {"member": member, "shown": shown, "evenings": coming, "entered": entered})


async def league_page(
    club: Club, caller: Caller, season: int | None = None, page: PageNumber = 1
) -> Page:
    member, of = await members.reader(club, caller), await league.season(club, season)
    context = {
        "member": member,
        "season": of,
        "seasons": await club.store.seasons(),
        "evenings": await club.store.evenings_in(["ended"], of.number),
        "rows": await league.league(club, of, (page - 1) * PAGE, PAGE + 1),
    }
    return Page("league", {**context, "page": page, "size": PAGE})


async def ratings_page(club: Club, caller: Caller, page: PageNumber = 1) -> Page:
    member = await members.reader(club, caller)
    rows = await club.store.rated_members((page - 1) * PAGE, PAGE + 1)
    return Page("ratings", {"member": member, "rows": rows, "page": page, "size": PAGE})


async def organiser_page(club: Club, caller: Caller, find: str = "", page: PageNumber = 1) -> Page:
    member, store = await members.organiser(club, caller), club.store
    tables = await club.registry.store.listings(await store.open_tables(PAGE))
    context = {
        "member": member,
        "is_open": (await store.club_settings()).is_open,
        "season": await league.season(club, None),
        "tables": [(one, lobby.shown(one, caller)) for one in tables],
        "damaged": await store.damaged_evenings(),
        "rows": await store.find_members(find.replace("\0", ""), (page - 1) * PAGE, PAGE + 1),
    }
    return Page("organiser", {**context, "find": find, "page": page, "size": PAGE})


async def new_evening_page(club: Club, caller: Caller) -> Page:
    await members.organiser(club, caller)
    return Page("new_evening", {"limits": organising.LIMITS, "evening": None})


async def change_evening_page(club: Club, caller: Caller, evening_id: str) -> Page:
    await members.organiser(club, caller)
    evenings.check_unended(evening := (await evenings.find(club, evening_id)).evening)
    return Page("new_evening", {"limits": organising.LIMITS, "evening": evening})


async def evening_page(club: Club, evening_id: str) -> Page:
    return Page("evening", {"evening": (await evenings.find(club, evening_id)).evening})


async def projector_page(club: Club, evening_id: str) -> Page:
    return Page("projector", {"evening": (await evenings.find(club, evening_id)).evening})


async def privacy_page(club: Club) -> Page:
    return Page("privacy", {"keep_days": club.registry.keep_days})


PAGES: dict[str, Content] = {
    "/club": club_page,
    "/club/league": league_page,
    "/club/ratings": ratings_page,
    "/club/organise": organiser_page,
    "/club/evening": new_evening_page,
    "/e/{evening_id}": evening_page,
    "/e/{evening_id}/change": change_evening_page,
    "/e/{evening_id}/projector": projector_page,
    "/privacy": privacy_page,
}
