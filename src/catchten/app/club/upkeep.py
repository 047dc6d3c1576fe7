"""What a club does by itself: recounts, rounds and ratings. Every node runs it."""

import asyncio
from contextlib import suppress
from functools import partial

from catchten.app.club import rounds
from catchten.app.club.context import Club
from catchten.app.club.model import ratings
from catchten.app.core import jobs
from catchten.app.core.errors import NotFoundError
from catchten.app.core.pool import Priority
from catchten.coach.par import par
from catchten.rules import Deal
from catchten.tables import events as e
from catchten.tables import seating
from catchten.tables.errors import TableError
from catchten.tables.table import Table

_AFTER_FAILURE = 30  # seconds before an evening that failed is looked at again


def start(club: Club) -> None:
    """Start the club's background work, in separate loops so that no round waits for ratings."""
    context = club.context
    jobs.work_off(context, "recount", partial(_recount, club), claimed_for=10)
    jobs.work_off(context, "rate", partial(_rate, club), claimed_for=30)
    context.runner.repeat("evenings", partial(_evenings, club), 0.25)
    context.runner.repeat("abandoned", partial(_abandoned, club), context.timeouts.abandoned / 20)


async def _recount(club: Club, evening_id: str) -> None:
    steady = club.context.clock.steady
    began = steady()
    await club.store.recount(evening_id)
    club.changed()
    # A recount holds up SQLite's other writes, so a large one is done less often.
    await asyncio.sleep(min(5, 10 * (steady() - began)))


async def _evenings(club: Club) -> float | None:
    context, pauses = club.context, dict[str, float | None]()
    for counted in await club.store.evenings_in(["playing", "interval"]):
        pauses[evening_id := counted.evening.id] = _AFTER_FAILURE
        with context.runner.apart("evening", evening_id):
            pauses[evening_id] = await rounds.advance(club, counted)
    pause = min((one for one in pauses.values() if one is not None), default=None)
    was_timing, context.timing_evenings = context.timing_evenings, pause is not None
    if context.timing_evenings and not was_timing:
        context.runner.wake()  # the play clock must now beat quickly
    return pause


async def _rate(club: Club, table_id: str) -> None:
    table = Table(table_id)
    with suppress(NotFoundError, TableError):
        table = (await club.context.rooms.get(table_id)).table
    if table.seq and ratings.is_fair(table):
        run, deals = (
            club.context.pool.run,
            [one for one in table.game.deals if isinstance(one, Deal)],
        )
        pars = [await run(partial(par, deal), Priority.REVIEW) for deal in deals]
        await club.store.rate(table_id, table.people, partial(ratings.after_table, table, pars))


async def _abandoned(club: Club) -> float | None:
    """End rated games that everyone has left, so that closing the page cannot avoid a loss."""
    context, limit = club.context, club.context.timeouts.abandoned

    def give_up(table: Table) -> list[e.Event]:
        if context.clock.play() - table.waiting_since <= limit or not (stop := seating.stop(table)):
            return []
        return [
            *(e.Away(player=one, away=True) for one in table.people if one not in table.away),
            *stop,
        ]

    going = await club.store.rated_tables()
    for listing in await context.store.listings(going) if going else ():
        if context.clock.now() - listing.updated > limit:
            with context.runner.apart("table", listing.id), suppress(NotFoundError, TableError):
                await (await context.rooms.get(listing.id)).act(give_up)
    return 0 if going or context.rooms.loaded else None
