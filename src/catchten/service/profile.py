"""The settings and progress that follow a player from one device to another."""

from catchten.coach import puzzles
from catchten.service import identity
from catchten.service.caller import Caller, hashed
from catchten.service.registry import Registry
from catchten.service.replies import Profile
from catchten.service.requests import ProfileChange


async def profile(registry: Registry, caller: Caller) -> Profile:
    if not caller.stored:
        return {"id": None, "settings": {}, "solved": []}
    return await _stored(registry, caller)


async def change(registry: Registry, caller: Caller, asked: ProfileChange) -> Profile:
    """Only the settings that are given change, so two tabs do not undo each other."""
    if asked.settings.setup:
        asked.settings.setup.checked()
    solved = set(asked.solved) & set(puzzles.collection())
    await identity.store_player(registry, caller)
    await registry.store.save_profile(caller.id, asked.settings.given(), solved)
    return await _stored(registry, caller)


async def _stored(registry: Registry, caller: Caller) -> Profile:
    settings, solved, _ = await registry.store.profile(caller.id)
    return {"id": hashed(caller.id)[:16], "settings": settings, "solved": solved}
