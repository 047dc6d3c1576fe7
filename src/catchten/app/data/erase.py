"""Delete all that a player has."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import replace
from functools import partial

from catchten import records
from catchten.app.core.browser import Browser
from catchten.app.core.caller import Caller
from catchten.app.core.context import Context
from catchten.app.core.errors import NotFoundError
from catchten.app.core.pool import Priority
from catchten.app.data.store import ServerDataStore
from catchten.app.players import identity
from catchten.app.study import reviews
from catchten.app.study.store import Review
from catchten.locale import Language
from catchten.tables import seating
from catchten.tables.errors import TableError
from catchten.tables.table import Table


async def erase(context: Context[ServerDataStore], caller: Caller, browser: Browser) -> None:
    """Delete all that the caller has. Shared tables stay for the others, without the name.

    The cookie stops working in every browser. This one gets a new one, or its owner's again.
    Tokens go last, so that an erasure that was cut short can be asked for again.
    """
    store, players = context.store, caller.players
    await _strike_from_seats(context, caller)
    await store.delete_reviews(players)
    for table_id in await store.table_ids(players):
        await leave_table(context, caller, table_id)
    await identity.store_player(context, caller)
    context.disconnect(await store.delete_player(caller.id))
    browser.give_back(identity.stranger(context, caller.say))


async def leave_table(context: Context[ServerDataStore], caller: Caller, table_id: str) -> None:
    """Delete a table that is the caller's alone, or else strike their name from it everywhere."""
    store, players = context.store, caller.players
    found = await store.listings([table_id])
    alone = not found or found[0].summary.members <= set(players)
    named = not found or any(s.name for s in found[0].summary.seats if s.player in players)
    if named or not alone:
        with suppress(TableError, NotFoundError):  # a damaged table must not keep the rest
            await _strike_from_files(context, (await context.rooms.get(table_id)).table, caller)
    if alone and found:
        await context.rooms.delete(table_id)
        return
    await store.strike_names(table_id, players)
    with suppress(TableError, NotFoundError):
        room = await context.rooms.get(table_id)
        await room.act(lambda table: seating.forget(table, players))


async def _strike_from_files(
    context: Context[ServerDataStore], table: Table, caller: Caller
) -> None:
    """Take the caller's name out of reviews that began as a file of a table's game."""
    first = reviews.first_deal(table.game)
    for found in await context.store.reviews_with(first) if first else ():
        work = partial(_without_names, found, table.names_of(caller.players), caller.say)
        await context.store.keep_review(await context.pool.run(work, Priority.BULK))


async def _strike_from_seats(context: Context[ServerDataStore], caller: Caller) -> None:
    """Take the caller's name out of reviews that were made at their tables, even deleted ones."""
    store = context.store
    for review_id, seat in await store.review_seats(caller.players):
        if found := await store.review(review_id):
            work = partial(_without_names, found, {(seat, None)}, caller.say)
            await store.keep_review(await context.pool.run(work, Priority.BULK))


def _without_names(review: Review, names: Set[tuple[int, str | None]], say: Language) -> Review:
    """Give these seats numbers for names, and no faces. A name of None stands for any."""
    record = records.loads(review.file)
    struck = {n for n, name in enumerate(record.players) if names & {(n, name), (n, None)}}
    players = tuple(
        say("table.player", number=n + 1) if n in struck else name
        for n, name in enumerate(record.players)
    )
    faces = review.faces and ["" if n in struck else face for n, face in enumerate(review.faces)]
    return review._replace(file=records.dumps(replace(record, players=players)), faces=faces)
