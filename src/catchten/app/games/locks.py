"""A set deal is shown to nobody too early.

A lock follows where a table came from, and never its cards. If it went by the cards, a refusal
would tell whoever sent a guess at the hands that the guess was right.
"""

from catchten.app.core.caller import Caller, hashed
from catchten.app.games.store import GameContext
from catchten.rules import CatchTenError
from catchten.tables import events as e
from catchten.tables.events import Lock
from catchten.tables.kinds.challenge import MOST_DEALS, opponent_in, set_deals
from catchten.tables.table import Table


def challenge_from(table_id: str) -> str:
    """Return the id of the challenge that is made from a game, if one ever is."""
    return hashed(f"challenge {table_id}")[:20]


def lock_of(table: Table) -> Lock | None:
    """Return the lock on a table's finished deals, and on whatever is made from them."""
    challenge = set_deals(table).challenge
    if challenge and not opponent_in(challenge):  # nobody else will play a duel's deals
        return Lock(challenge=challenge, deals=len(table.game.scores))
    if table.policy.allows_challenge and not table.among_people:
        return Lock(challenge=challenge_from(table.id), deals=MOST_DEALS)
    branched = table.part(e.Branched)
    return branched.lock if branched else None


async def in_force(context: GameContext, lock: Lock | None) -> Lock | None:
    """Return the lock if its challenge exists, with no more deals than that has."""
    if lock and (deals := await context.store.deals_in(lock.challenge)):
        return Lock(challenge=lock.challenge, deals=min(lock.deals, deals))
    return None


async def check(context: GameContext, caller: Caller, lock: Lock | None) -> None:
    """Refuse a challenge's deals to whoever has not finished them."""
    if lock := await in_force(context, lock):
        done = await context.store.deals_done(caller.players, lock.challenge)
        if done is None or done < lock.deals:
            raise CatchTenError("unplayed_deal", challenge=lock.challenge)


async def is_sealed(context: GameContext, table: Table) -> bool:
    """Return whether the deals are of a round in play, and so are hidden from everyone."""
    round_ = table.part(e.EveningRound)
    return bool(
        round_ and round_.deals and await context.store.is_sealed(round_.evening, round_.round)
    )


async def check_sealed(context: GameContext, table: Table) -> None:
    if await is_sealed(context, table):
        raise CatchTenError("sealed_deal")
