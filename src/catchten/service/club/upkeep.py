"""What a club does by itself: recounts, rounds and ratings. Every node runs it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from catchten.club import ratings
from catchten.coach.par import par
from catchten.rules import Deal
from catchten.service.club import rounds
from catchten.service.club.club import Club
from catchten.service.errors import LimitError, NotFoundError, StoreError
from catchten.service.protocols import Priority
from catchten.tables import events as e
from catchten.tables import seating
from catchten.tables.errors import TableError
from catchten.tables.table import Table

log = logging.getLogger(__name__)


async def run(club: Club) -> None:
    """Until cancelled. Apart, so that no round waits for ratings."""
    pause = club.registry.services.timeouts.abandoned / 20
    await asyncio.gather(
        _every(0.5, partial(_evenings, club)),
        _every(1, partial(_ratings, club)),
        _every(pause, partial(_abandoned, club)),
    )


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await work()
        except (StoreError, LimitError):
            pass
        except Exception as error:
            log.error("the club's upkeep failed with %s", type(error).__name__)  # no cards in logs
            await asyncio.sleep(5)
        await asyncio.sleep(seconds)


async def _evenings(club: Club) -> None:
    for evening_id in (await club.store.jobs()).evenings_to_recount:
        await club.store.recount(evening_id)
    for counted in await club.store.evenings_in(["playing", "interval"]):
        await rounds.advance(club, counted)


async def _ratings(club: Club) -> None:
    for table_id in (await club.store.jobs()).tables_to_rate:
        try:
            table = (await club.registry.room(table_id)).table
        except (NotFoundError, TableError):
            table = Table(table_id)
        if not table.seq or any(mark == "weaker_bots" for _, mark in table.marks):
            await club.store.rate(table_id, [], lambda _: {})
            continue
        deals = [deal for deal in table.game.deals if isinstance(deal, Deal)]
        pars = [await club.registry.pool.run(partial(par, deal), Priority.REVIEW) for deal in deals]
        await club.store.rate(table_id, table.people, partial(ratings.after_table, table, pars))


async def _abandoned(club: Club) -> None:
    """Or closing the page would be a way out of a loss."""
    limit = club.registry.services.timeouts.abandoned

    def give_up(table: Table) -> list[e.Event]:
        stop = seating.stop(table) if time.monotonic() - table.waiting_since > limit else []
        return [*(e.Away(player=one, away=True) for one in table.people if stop), *stop]

    for listing in await club.registry.store.listings(await club.store.rated_tables()):
        if time.time() - listing.updated > limit:
            with suppress(NotFoundError, TableError):
                await (await club.registry.room(listing.id)).act(give_up)
