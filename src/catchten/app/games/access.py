"""Find a table, and decide who may see it."""

from contextlib import suppress

from catchten import records
from catchten.app.core.caller import Caller
from catchten.app.core.context import Context
from catchten.app.core.errors import NotFoundError
from catchten.app.core.replies import File, Found
from catchten.app.core.room import Room
from catchten.app.games import locks
from catchten.app.games.requests import Code
from catchten.app.games.store import GameContext, ServerGameStore
from catchten.tables import events as e
from catchten.tables import match
from catchten.tables.errors import TableError
from catchten.tables.table import CODE_SIGNS, Table


class GameFile(File):
    media = "application/toml"


async def find(context: Context[ServerGameStore], typed: Code) -> Found:
    """Find a table by its short code, however that was typed."""
    code = "".join(sign for sign in typed.code.upper() if sign in CODE_SIGNS)
    if table_id := await context.store.find(code):
        return {"id": table_id}
    raise NotFoundError("no_code")


async def visit(context: GameContext, caller: Caller, table_id: str) -> Room:
    """Return a table's room, if the caller may see it. Whatever shows a table starts here."""
    room = await context.rooms.get(table_id)
    room.table.check_visible(player := caller.at(room.table))
    if player != room.table.host and player not in room.table.people:
        await locks.check_sealed(context, room.table)
        await locks.check(context, caller, locks.lock_of(room.table))
    if room.table.kind == "pad":
        await _follow_corrections(context, room)
    if (gone := room.table.rematch) and not await context.store.listings([gone]):
        last = await latest(context, table_id)
        instead = e.Rematched(table=None if last == table_id else last)
        await room.act(lambda table: [instead] if table.rematch == gone else [])
    return room


async def latest(context: GameContext, table_id: str) -> str:
    """Return the id of a table's latest game, from the id of any of its games."""
    found = await context.store.first_and_last_game(table_id) if table_id.isalnum() else None
    return found[1] if found else table_id


async def in_play(context: GameContext, caller: Caller, table_id: str) -> Room:
    """Return where a table's link leads: its latest game, unless the caller is only invited.

    Nor does it lead past the end of a slow game that the caller has not seen.
    """
    last = await latest(context, table_id)
    for one in await context.store.listings([table_id]) if last != table_id else ():
        last = last if one.summary.unseen_by.isdisjoint(caller.players) else table_id
    if last != table_id:
        table = (await context.rooms.get(last)).table
        offered = table.previous == table_id and caller.at(table) in table.invited
        last = table_id if offered else last
    return await visit(context, caller, last)


async def with_deals(context: GameContext, caller: Caller, table_id: str) -> Table:
    """Return the table, if the caller may also see every card of its finished deals."""
    table = (await visit(context, caller, table_id)).table
    await locks.check_sealed(context, table)
    return table


async def _follow_corrections(context: GameContext, room: Room, back: int = 10) -> None:
    """Update a pad's match score, since a corrected earlier pad may have another winner."""
    if back and room.table.match_score and (previous := room.table.match_score.previous):
        with suppress(NotFoundError, TableError):
            earlier = await context.rooms.get(previous)
            await _follow_corrections(context, earlier, back - 1)
            carried = match.score_after(earlier.table)
            await room.act(lambda table: [] if table.match_score == carried else [carried])


async def game_file(context: GameContext, caller: Caller, table_id: str) -> GameFile:
    """Give the game file, with only the cards that the caller has seen."""
    table = await with_deals(context, caller, table_id)
    text = records.dumps(table.record(caller.at(table), caller.say))
    return GameFile(f"catchten-{table_id[:6]}.toml", text.encode())
