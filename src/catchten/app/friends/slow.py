"""Slow tables: which wait for a player, what the player has missed, and keeping them going."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.pool import Priority
from catchten.app.core.room import commands_of
from catchten.app.friends.replies import Missed, Turn, Turns
from catchten.app.friends.store import FriendContext, ServerFriendContext
from catchten.app.games import access
from catchten.tables import messages, views
from catchten.tables.errors import TableError
from catchten.tables.log import Entry, replay
from catchten.tables.presence import Presence
from catchten.tables.table import Table
from catchten.tables.timers import Timeouts

_MOST_MISSED = 40  # a whole deal, and the end of the one before


async def turns(context: FriendContext, caller: Caller) -> Turns:
    """List the slow tables that wait for the caller's card, the longest wait first."""
    found: list[Turn] = []
    for one in await context.store.tables_waiting_for(caller.players):
        others = (s for s in one.summary.seats if s.player and s.player not in caller.players)
        found.append({"id": one.id, "names": [seat.name for seat in others], "since": one.updated})
    return {"tables": found}


async def missed(context: FriendContext, caller: Caller, table_id: str, after: int = 0) -> Missed:
    """Give what has been played at a slow table since the caller's last move.

    `after` is the `seq` of a later update that the caller has seen.
    """
    room = await access.visit(context, caller, table_id)
    player, present = caller.at(room.table), set(room.present)
    if not (room.table.is_slow and room.table.seats_of(player) and after < room.table.moved_seq):
        return {"updates": []}
    work = partial(_moves, table_id, await context.store.log(table_id, 0), player, after)
    tables = await context.pool.run(work, Priority.HINT)
    return {"updates": [_update(table, player, present) for table in tables]}


def _moves(table_id: str, log: Sequence[Entry], player: str, after: int) -> list[Table]:
    """List the table after each move, beginning with the last that the player saw."""
    table, tables = Table(table_id), list[Table]()
    for entry in log:
        table = replay(table, [entry])
        if table.moved_seq == table.seq:
            seen = table.seq <= after or (entry.command or "").startswith(commands_of(player))
            tables = [table] if seen or not table.seats_of(player) else [*tables, table]
    return tables[-_MOST_MISSED:] if tables[1:] else []


def _update(table: Table, player: str, present: set[str]) -> messages.Update:
    """Build an update of the past, in which nobody is waited for and no card can be played."""
    who = Presence()
    who.present = dict.fromkeys([*table.people, *present], 0)
    changing = views.changing(table, who, Timeouts(), 0, 0)
    changing |= {"waiting": None, "seconds_left": None}
    shared: messages.Table = {**changing, **views.steady(table, present)}
    you = views.own(table, player)
    you |= {"legal": [], "why": None, "settled": None}
    return {"type": "table", "table": shared, "you": you, "warming": False}


def start(context: ServerFriendContext) -> None:
    """Load the tables that a restart has caught between two people's cards, so that they go on."""

    async def turn() -> None:
        for table_id in await context.store.moving_tables():
            with suppress(NotFoundError, TableError):
                await context.rooms.get(table_id)

    context.runner.repeat("slow tables", turn, 30)
