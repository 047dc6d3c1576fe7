"""A set deal is shown to nobody too early.

A lock follows where a table came from, and never its cards. If it went by the cards, a refusal
would tell whoever sent a guess at the hands that the guess was right.
"""

from catchten.app.core.caller import Caller, hashed
from catchten.app.core.registry import Registry
from catchten.rules import CatchTenError
from catchten.tables import events as e
from catchten.tables.events import Lock
from catchten.tables.kinds.challenge import MOST_DEALS, set_deals
from catchten.tables.table import Table


def challenge_from(table_id: str) -> str:
    """The id of the challenge that is made from a game, if one ever is."""
    return hashed(f"challenge {table_id}")[:20]


def lock_of(table: Table) -> Lock | None:
    """The lock on a table's finished deals, and on whatever is made from them."""
    if challenge := set_deals(table).challenge:
        return Lock(challenge=challenge, deals=len(table.game.scores))
    if table.policy.allows_challenge and not table.among_people:
        return Lock(challenge=challenge_from(table.id), deals=MOST_DEALS)
    branched = table.part(e.Branched)
    return branched.lock if branched else None


async def in_force(registry: Registry, lock: Lock | None) -> Lock | None:
    """The lock, if its challenge exists."""
    for challenge in await registry.store.challenges([lock.challenge]) if lock else ():
        assert lock
        return Lock(challenge=challenge.id, deals=min(lock.deals, len(challenge.deals)))
    return None


async def check(registry: Registry, caller: Caller, lock: Lock | None) -> None:
    """A challenge's deals are for those who have finished them."""
    if lock := await in_force(registry, lock):
        attempts = await registry.store.attempts_of(caller.players, lock.challenge)
        if all(one.done < lock.deals for one in attempts):
            raise CatchTenError("unplayed_deal", challenge=lock.challenge)


async def is_sealed(registry: Registry, table: Table) -> bool:
    """An evening's deals are for nobody, even those who have played them, until the round ends."""
    drawn = table.part(e.EveningRound)
    return bool(
        drawn and drawn.deals and await registry.store.is_sealed(drawn.evening, drawn.round)
    )


async def check_sealed(registry: Registry, table: Table) -> None:
    if await is_sealed(registry, table):
        raise CatchTenError("sealed_deal")
