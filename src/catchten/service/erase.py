"""Deleting all that a player has."""

from contextlib import suppress

from catchten.service.caller import Caller
from catchten.service.errors import NotFoundError
from catchten.service.registry import Registry
from catchten.tables import seating
from catchten.tables.errors import TableError


async def erase(registry: Registry, caller: Caller) -> None:
    """Delete the player's own tables. Shared ones stay for the others, without the name."""
    store, players = registry.store, caller.players
    await store.delete_reviews(players)
    for listing in await store.tables_of(players, left=True):
        if listing.summary.members <= set(players):
            await registry.delete(listing.id)
            continue
        await store.strike_names(listing.id, players)
        with suppress(TableError, NotFoundError):  # a damaged table must not keep the rest
            room = await registry.room(listing.id)
            await room.act(lambda table: seating.forget(table, players))
