"""Open a table, find one, and take its file or a hint."""

from functools import partial

from catchten import coach, records
from catchten.service.caller import Caller
from catchten.service.errors import NotFoundError
from catchten.service.registry import Registry
from catchten.service.replies import Found, Hint
from catchten.service.requests import NewPad, NewTable
from catchten.service.room import Room
from catchten.tables import decide
from catchten.tables.kinds import game, lesson, pad
from catchten.tables.openings import CODE_SIGNS


async def open_game(registry: Registry, caller: Caller, new: NewTable) -> Found:
    opening = game.against_bots if new.start else game.for_friends
    return {"id": await registry.open(opening(caller.players[0], new.setup.checked(), new.name))}


async def open_lesson(registry: Registry, caller: Caller) -> Found:
    return {"id": await registry.open(lesson.opening(caller.players[0]))}


async def open_pad(registry: Registry, caller: Caller, new: NewPad) -> Found:
    events = pad.opening(caller.players[0], new.setup.checked(), new.names, new.dealer)
    return {"id": await registry.open(events)}


async def find(registry: Registry, typed: str) -> Found:
    code = "".join(sign for sign in typed.upper() if sign in CODE_SIGNS)
    if table_id := await registry.store.find(code):
        return {"id": table_id}
    raise NotFoundError("no_code")


async def visit(registry: Registry, caller: Caller, table_id: str) -> Room:
    """The room, if the caller may see it. Whatever shows a table to someone starts here."""
    room = await registry.room(table_id)
    room.table.check_visible(caller.at(room.table))
    return room


async def game_file(registry: Registry, caller: Caller, table_id: str) -> str:
    """With only the cards that the caller has seen."""
    table = (await visit(registry, caller, table_id)).table
    return records.dumps(table.record(caller.at(table), caller.say))


async def hint(registry: Registry, caller: Caller, table_id: str) -> Hint:
    room = await visit(registry, caller, table_id)
    table = room.table
    seat = decide.seat_to_hint(table, caller.at(table))
    advice = await registry.pool.run(partial(coach.hint, table.game.view(seat)))
    await room.act(lambda now: decide.note_hint(now, seat, table.seq))
    return {"card": str(advice.card), "reason": advice.message(caller.say.code)}
