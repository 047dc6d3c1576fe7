"""Deleting all that a player has."""

from contextlib import suppress

from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.registry import Registry
from catchten.app.players import identity
from catchten.app.study import reviews
from catchten.tables import seating
from catchten.tables.errors import TableError


async def erase(registry: Registry, caller: Caller) -> Caller:
    """Shared tables stay for the others, without the name. Returns the caller as a stranger.

    Tokens go last, so that an erasure that was cut short can be asked for again.
    """
    store, players = registry.store, caller.players
    await reviews.strike_seats(registry, caller)
    await store.delete_reviews(players)
    for table_id in await store.table_ids(players):
        await leave_table(registry, caller, table_id)
    await identity.store_player(registry, caller)
    registry.disconnect(await store.delete_player(caller.id))
    return identity.stranger(registry, caller.say)


async def leave_table(registry: Registry, caller: Caller, table_id: str) -> None:
    """It is deleted, or else the caller's name is struck from it and from its reviews."""
    store, players = registry.store, caller.players
    found = await store.listings([table_id])
    alone = not found or found[0].summary.members <= set(players)
    named = not found or any(s.name for s in found[0].summary.seats if s.player in players)
    if named or not alone:
        with suppress(TableError, NotFoundError):  # a damaged table must not keep the rest
            await reviews.strike_names(registry, (await registry.room(table_id)).table, caller)
    if alone and found:
        await registry.delete(table_id)
        return
    await store.strike_names(table_id, players)
    with suppress(TableError, NotFoundError):
        room = await registry.room(table_id)
        await room.act(lambda table: seating.forget(table, players))
