"""Delete what has grown too old to keep."""

from catchten.app.core.context import Context
from catchten.app.data.store import ServerDataStore

LOBBY_DAYS = 30  # for a table that never dealt
_DAY = 24 * 3600


def start(context: Context[ServerDataStore]) -> None:
    async def turn() -> float:
        await delete_old(context, context.clock.now())
        return 0

    context.runner.repeat("expiry", turn, 3600)


async def delete_old(context: Context[ServerDataStore], now: float) -> None:
    store = context.store
    old = await store.older("lobby", now - LOBBY_DAYS * _DAY)
    if context.keep_days is not None:
        before = now - context.keep_days * _DAY
        old += await store.older("finished", before)
        await store.delete_reviews_older(before)
        await store.delete_challenges_older(before)
    for table_id in old:
        if table_id not in context.rooms.loaded:
            await context.rooms.delete(table_id)
