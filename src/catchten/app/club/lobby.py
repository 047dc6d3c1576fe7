"""Public tables: listing them, and finding a seat at one."""

from contextlib import suppress

from catchten.app.club import members
from catchten.app.club.context import PAGE, VIEWER_SECONDS, Club
from catchten.app.club.replies import Lobby, OpenTable
from catchten.app.club.requests import NewServerTable, SeatRequest
from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.replies import Found
from catchten.app.games import opening
from catchten.rules import Rules
from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables import openings, seating
from catchten.tables.errors import TableError
from catchten.tables.kinds import game, policy_of, rated
from catchten.tables.summary import Listing
from catchten.tables.table import Table
from catchten.tables.views import setup_view

QUICK = e.Setup(**vars(Rules()), timer=30)
_BEAT, _LISTED, _LOOKING = 2, 12, 8  # seconds


async def open_table(club: Club, caller: Caller, new: NewServerTable) -> Found:
    """Open a table, which may be public or rated."""
    if not (new.public or new.rated):
        return await opening.open_game(club.context, caller, new)
    name = await _name(club, caller, new.name, rated=new.rated)
    events = (rated.opening if new.rated else game.for_friends)(
        caller.id, new.setup.checked(), name
    )
    events += [e.Published(public=True)] * new.public
    return await club.context.rooms.open(
        caller,
        openings.started((rated if new.rated else game).POLICY, events) if new.start else events,
    )


async def _name(club: Club, caller: Caller, name: str, *, rated: bool = False) -> str:
    return (await members.admitted(club, caller, name)).name if club.name or rated else name


async def lobby(club: Club, caller: Caller) -> Lobby:
    if club.name:
        await members.reader(club, caller)
    club.note_looking(caller.id)
    return {
        "tables": [shown(one, caller) for one in await _waiting(club)],
        "people": max(1, club.people),
    }


def shown(listing: Listing, caller: Caller) -> OpenTable:
    summary = listing.summary
    return {
        "id": listing.id,
        "setup": setup_view(summary.setup),
        "names": [seat.name for seat in summary.seats if seat.player],
        "rated": policy_of(summary.kind).rated,
        "yours": bool(summary.seats_of(caller.players)),
    }


async def _waiting(club: Club) -> list[Listing]:
    ids = await club.store.waiting_tables(PAGE)
    found = await club.store.listings(ids) if ids else []
    return sorted(found, key=lambda one: ids.index(one.id))


async def seat(club: Club, caller: Caller, asked: SeatRequest) -> Found:
    """Seat the caller at the table that has waited longest, or else at a new one.

    Two who come at once on two nodes may each get a new one. Asking again brings them together.
    """
    name = await _name(club, caller, asked.name)
    if asked.table:
        await _sit(club, caller, asked.table, name)
        return {"id": asked.table}
    async with club.seating:
        waiting = [one for one in await _waiting(club) if one.summary.setup.pace == "live"]
        own = [one for one in waiting if one.summary.seats_of(caller.players)]
        for listing in waiting:
            if listing in own:
                return {"id": listing.id}
            with suppress(TableError, NotFoundError):
                await _sit(club, caller, listing.id, name)
                for old in own:
                    await _stand_up(club, caller, old.id)
                return {"id": listing.id}
        events = [*game.for_friends(caller.id, QUICK, name), e.Published(public=True, quick=True)]
        return await club.context.rooms.open(caller, events)


async def _sit(club: Club, caller: Caller, table_id: str, name: str) -> None:
    def sit(table: Table) -> list[e.Event]:
        if table.seats_of(player := caller.at(table)):
            return []
        free = [n for n, seat in enumerate(table.seats) if not seat.player]
        if not (table.public and free and table.phase == "lobby"):
            raise TableError("no_free_seat")
        return seating.sit(
            table, player, c.Sit(v=1, id="-", seq=0, type="sit", seat=free[0], name=name)
        )

    await (await club.context.rooms.get(table_id)).act(sit)


async def _stand_up(club: Club, caller: Caller, table_id: str) -> None:
    def stand(table: Table) -> list[e.Event]:
        return seating.forget(table, caller.players) if table.phase == "lobby" else []

    room = await club.context.rooms.get(table_id)
    await room.act(stand)
    if not room.table.people:
        await club.context.rooms.hide(table_id)


def start(club: Club) -> None:
    """Keep counting who is here, and keep listed the tables at which someone waits."""
    context, listed = club.context, set[str]()

    async def turn() -> float | None:
        rooms, now = list(context.rooms.loaded.values()), context.clock.steady()
        club.looking = {one: at for one, at in club.looking.items() if now - at < _LOOKING}
        club.viewers = {
            key: one for key, one in club.viewers.items() if now - one.at < VIEWER_SECONDS
        }
        club.snapshots = {
            key: one for key, one in club.snapshots.items() if now - one.at < _LOOKING
        }
        here = len({one.player for room in rooms for one in room.listeners}.union(club.looking))
        waiting = {
            table.id
            for room in rooms
            if (table := room.table).public and table.phase == "lobby"
            if set(room.here) & set(table.people)
        }
        for table_ids, seconds in ((waiting, _LISTED), (listed - waiting, 0)):
            if table_ids:
                await club.store.keep_listed(table_ids, context.clock.now() + seconds)
        listed.clear()
        listed.update(waiting)
        club.people = here + (
            await club.store.people_elsewhere(here) if context.store.shared else 0
        )
        return _BEAT if rooms or club.looking or club.viewers else None

    context.runner.repeat("lobby", turn, _BEAT)
