"""The settings and progress that follow a player from one device to another."""

import re

from catchten.app.core.caller import Caller, hashed
from catchten.app.players import identity
from catchten.app.players.replies import Profile
from catchten.app.players.requests import ProfileChange
from catchten.app.players.store import ProfileContext
from catchten.coach import puzzles
from catchten.coach.chapters import DONE_MARKS, DUEL_MARKS
from catchten.tables.commands import NewSetup

_MOST_TRIES = 5000


async def profile(context: ProfileContext, caller: Caller) -> Profile:
    if not caller.stored:
        return {"id": None, "settings": {}, "solved": [], "missed": []}
    return await _stored(context, caller)


async def change(
    context: ProfileContext, caller: Caller, asked: ProfileChange, *, imported: bool = False
) -> Profile:
    """Save the settings that are given and no others, so that two tabs do not undo each other."""
    settings = asked.settings.model_dump(exclude_none=True, exclude_unset=True)
    if asked.settings.setup:  # whose keys are settings too
        before = (await context.store.profile(caller.id)).settings if caller.stored else {}
        settings["setup"] = before.get("setup", {}) | settings["setup"]
        NewSetup(**settings["setup"]).checked()
    tries = dict.fromkeys(asked.solved, True) | dict.fromkeys(asked.missed, False)
    # An export also has tries at its player's own mistakes, whose games are not yet graded here.
    own = [one for one in tries if imported and re.fullmatch("[0-9a-f]{8}", one)][:_MOST_TRIES]
    known = {*puzzles.every(), *own, *DONE_MARKS, *(DUEL_MARKS if imported else ())}
    tries = {one: solved for one, solved in tries.items() if one in known}
    await identity.store_player(context, caller)
    await context.store.save_profile(caller.id, settings, tries)
    return await _stored(context, caller)


async def _stored(context: ProfileContext, caller: Caller) -> Profile:
    settings, tries, _ = await context.store.profile(caller.id)
    return {
        "id": hashed(caller.id)[:16],
        "settings": settings,
        "solved": [one for one, solved in tries.items() if solved],
        "missed": [one for one, solved in tries.items() if not solved],
    }
