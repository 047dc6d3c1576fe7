"""Find a table, and decide who may see it."""

from contextlib import suppress

from catchten import records
from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.registry import Registry
from catchten.app.core.replies import Found
from catchten.app.core.room import Room
from catchten.app.games import locks
from catchten.tables import events as e
from catchten.tables import match
from catchten.tables.errors import TableError
from catchten.tables.table import CODE_SIGNS, Table


async def find(registry: Registry, typed: str) -> Found:
    code = "".join(sign for sign in typed.upper() if sign in CODE_SIGNS)
    if table_id := await registry.store.find(code):
        return {"id": table_id}
    raise NotFoundError("no_code")


async def visit(registry: Registry, caller: Caller, table_id: str) -> Room:
    """The room, if the caller may see it. Whatever shows a table to someone starts here."""
    room = await registry.room(table_id)
    room.table.check_visible(player := caller.at(room.table))
    if player != room.table.host and player not in room.table.people:
        await locks.check_sealed(registry, room.table)
        await locks.check(registry, caller, locks.lock_of(room.table))
    if room.table.kind == "pad":
        await _follow_corrections(registry, room)
    if (gone := room.table.rematch) and not await registry.store.listings([gone]):
        last = await latest(registry, table_id)
        instead = e.Rematched(table=None if last == table_id else last)
        await room.act(lambda table: [instead] if table.rematch == gone else [])
    return room


async def latest(registry: Registry, table_id: str) -> str:
    """The latest game of a table, from the id of any of its games."""
    found = await registry.store.first_and_last_game(table_id) if table_id.isalnum() else None
    return found[1] if found else table_id


async def in_play(registry: Registry, caller: Caller, table_id: str) -> Room:
    """Where a table's link leads: its latest game, unless the caller has yet to accept that."""
    last = await latest(registry, table_id)
    if last != table_id:
        table = (await registry.room(last)).table
        offered = table.previous == table_id and caller.at(table) in table.invited
        last = table_id if offered else last
    return await visit(registry, caller, last)


async def invitation(registry: Registry, caller: Caller, table_id: str) -> str:
    """The path of a table's link, which is the same for all its games."""
    await visit(registry, caller, table_id)
    first, _ = await registry.store.first_and_last_game(table_id) or (table_id, "")
    return f"t/{first}"


async def with_deals(registry: Registry, caller: Caller, table_id: str) -> Table:
    """The table, if the caller may also see every card of its finished deals."""
    table = (await visit(registry, caller, table_id)).table
    await locks.check_sealed(registry, table)
    return table


async def _follow_corrections(registry: Registry, room: Room, back: int = 10) -> None:
    """An earlier pad of the evening may have another winner by now."""
    if back and room.table.match_score and (previous := room.table.match_score.previous):
        with suppress(NotFoundError, TableError):
            earlier = await registry.room(previous)
            await _follow_corrections(registry, earlier, back - 1)
            carried = match.score_after(earlier.table)
            await room.act(lambda table: [] if table.match_score == carried else [carried])


async def game_file(registry: Registry, caller: Caller, table_id: str) -> str:
    """With only the cards that the caller has seen."""
    table = await with_deals(registry, caller, table_id)
    return records.dumps(table.record(caller.at(table), caller.say))
