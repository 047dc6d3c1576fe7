"""What a club does by itself: recounts, rounds and ratings. Every node runs it."""

import asyncio
import logging
import time
import traceback
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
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
        with _failure_logged():
            await work()
        await asyncio.sleep(seconds)


@contextmanager
def _failure_logged() -> Iterator[None]:
    """It is tried again at the next turn, and does not hold up the other evenings or tables."""
    try:
        yield
    except (StoreError, LimitError):
        pass
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[
            -1
        ]  # and no message, which may hold cards
        log.error("the club failed with %s in %s", type(error).__name__, place.name)


async def _evenings(club: Club) -> None:
    for evening_id in (await club.store.jobs()).evenings_to_recount:
        with _failure_logged():
            began = time.monotonic()
            await club.store.recount(evening_id)
            # A recount holds up SQLite's other writes, so a large one is done less often.
            await asyncio.sleep(min(5, 10 * (time.monotonic() - began)))
    for counted in await club.store.evenings_in(["playing", "interval"]):
        with _failure_logged():
            await rounds.advance(club, counted)


async def _ratings(club: Club) -> None:
    for table_id in (await club.store.jobs()).tables_to_rate:
        with _failure_logged():
            await _rate(club, table_id)


async def _rate(club: Club, table_id: str) -> None:
    table = Table(table_id)
    with suppress(NotFoundError, TableError):
        table = (await club.registry.room(table_id)).table
    if not (table.seq and ratings.is_fair(table)):
        await club.store.rate(table_id, [], lambda _: {})
        return
    deals = [deal for deal in table.game.deals if isinstance(deal, Deal)]
    pars = [await club.registry.pool.run(partial(par, deal), Priority.REVIEW) for deal in deals]
    await club.store.rate(table_id, table.people, partial(ratings.after_table, table, pars))


async def _abandoned(club: Club) -> None:
    """Or closing the page would be a way out of a loss."""
    limit = club.registry.services.timeouts.abandoned

    def give_up(table: Table) -> list[e.Event]:
        stop = seating.stop(table) if time.monotonic() - table.waiting_since > limit else []
        return [
            *(e.Away(player=one, away=True) for one in set(table.people) - table.away if stop),
            *stop,
        ]

    for listing in await club.registry.store.listings(await club.store.rated_tables()):
        if time.time() - listing.updated > limit:
            with suppress(NotFoundError, TableError):
                await (await club.registry.room(listing.id)).act(give_up)
