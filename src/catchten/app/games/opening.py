"""Open a table: a game, a lesson or a score pad."""

from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.replies import Found
from catchten.app.games.requests import NewPad, NewTable
from catchten.app.games.store import GameContext
from catchten.tables.kinds import game, lesson, pad
from catchten.tables.lesson_script import FIRST, scripts


async def open_game(context: GameContext, caller: Caller, new: NewTable) -> Found:
    opening = game.against_bots if new.start else game.for_friends
    return await context.rooms.open(caller, opening(caller.id, new.setup.checked(), new.name))


async def open_lesson(context: GameContext, caller: Caller, name: str = FIRST) -> Found:
    if name not in scripts():
        raise NotFoundError("no_page")
    return await context.rooms.open(caller, lesson.opening(caller.id, name))


async def open_pad(context: GameContext, caller: Caller, new: NewPad) -> Found:
    events = pad.opening(caller.id, new.setup.checked(), new.names, new.dealer)
    return await context.rooms.open(caller, events)
