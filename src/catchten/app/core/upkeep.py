"""A server's two steady loops: one keeps the play clock, and one unloads idle tables."""

from functools import partial

from catchten.app.core.context import Context
from catchten.app.core.store import UpkeepStore

BEAT, IDLE_BEAT = 2, 60  # seconds between the play clock's beats


def start(context: Context[UpkeepStore]) -> None:
    context.runner.repeat("clock", partial(_beat, context), BEAT)
    context.runner.repeat("rooms", partial(_tidy, context), BEAT)


async def _beat(context: Context[UpkeepStore]) -> float:
    """Store the play clock; seldom while nothing is timed, so that an idle disk is left alone."""
    clock, rooms = context.clock, context.rooms.loaded
    timing = rooms or context.timing_evenings or context.store.shared
    pause, was_running = BEAT if timing else IDLE_BEAT, clock.running
    await clock.beat(context.store.advance_clock, pause)
    if clock.running and not was_running:
        for room in rooms.values():
            room.refresh()  # their pages have been counting down meanwhile
    return pause if clock.running else BEAT


async def _tidy(context: Context[UpkeepStore]) -> float | None:
    context.rooms.clear_idle()
    for room in context.rooms.loaded.values():
        room.wake()
    if context.store.shared:  # a minute allows for an outage, and for the nodes' clocks
        context.disconnect(await context.store.revoked_since(context.clock.now() - 60))
    return BEAT if context.rooms.loaded else None
