"""Give up a game, take one out of a player's list, or turn down a rematch."""

from catchten.app.core.caller import Caller
from catchten.app.games.store import GameContext
from catchten.tables import events as e
from catchten.tables import seating
from catchten.tables.errors import TableError
from catchten.tables.kinds import policy_of
from catchten.tables.kinds.challenge import opponent_in
from catchten.tables.summary import Listing


async def drop(context: GameContext, caller: Caller, table_id: str) -> None:
    """Give up an unfinished game. It is deleted, unless others play it: then a bot has the seat.

    An attempt at a challenge is only hidden, or dropping it would allow a second.
    """
    for listing in await context.store.listings([table_id] if table_id.isalnum() else []):
        members = listing.summary.members
        if members.isdisjoint(caller.players):
            return
        if listing.phase == "finished":
            raise TableError("not_now")
        if not may_drop(listing):
            raise TableError("cannot_drop")
        if _has_standings(listing):
            await context.rooms.hide(table_id)
        elif members <= set(caller.players):
            await context.rooms.delete(table_id)
        else:
            room = await context.rooms.get(table_id)
            await room.act(lambda table: seating.forget(table, caller.players))


async def remove(context: GameContext, caller: Caller, table_id: str) -> None:
    """Take a finished game out of the caller's games and record. Other people's stay as they are.

    So do standings and ratings, or this would be a way out of a bad result.
    """
    found = await context.store.listings([table_id] if table_id.isalnum() else [])
    if not found or not (own := sorted(found[0].summary.members.intersection(caller.players))):
        return
    summary = found[0].summary
    if found[0].phase != "finished":
        raise TableError("not_now")
    if _has_standings(found[0]):
        await context.rooms.hide(table_id)
    elif len(own) == len(summary.members) and not policy_of(summary.kind).rated:
        await context.rooms.delete(table_id)
    else:
        room = await context.rooms.get(table_id)
        await room.act(lambda _: [e.Hidden(hidden=True, player=player) for player in own])


def _has_standings(listing: Listing) -> bool:
    return bool(listing.summary.challenge) and not opponent_in(listing.summary.challenge)


def may_drop(listing: Listing) -> bool:
    return listing.phase == "lobby" or policy_of(listing.summary.kind).allows_drop


async def decline(context: GameContext, caller: Caller, table_id: str) -> None:
    room = await context.rooms.get(table_id)
    await room.act(lambda table: seating.forget(table, table.invited & set(caller.players)))
