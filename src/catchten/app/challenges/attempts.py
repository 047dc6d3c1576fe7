"""Find a challenge, and open a player's one attempt at it."""

from functools import partial

from catchten.app.challenges import bot_results
from catchten.app.challenges.model import Attempt, Challenge
from catchten.app.challenges.requests import NewAttempt
from catchten.app.challenges.store import ChallengeContext
from catchten.app.core.caller import Caller, hashed
from catchten.app.core.errors import NotFoundError
from catchten.app.core.replies import Found
from catchten.tables import decide
from catchten.tables import events as e
from catchten.tables.names import clean_name


async def find(context: ChallengeContext, challenge_id: str) -> Challenge:
    plausible = challenge_id.replace("-", "").isalnum()
    for challenge in await context.store.challenges([challenge_id] if plausible else []):
        return challenge
    raise NotFoundError("no_challenge")


async def senders_name(context: ChallengeContext, challenge: Challenge) -> str:
    """Return the name of a challenge's maker, which is empty unless they agreed to show it."""
    found = await context.store.listings([challenge.sender or ""])
    own = (one.summary for one in found if one.summary.challenge == challenge.id)
    return next((summary.seats[challenge.seat].name for summary in own), "")


async def own_attempt(
    context: ChallengeContext, caller: Caller, challenge: Challenge
) -> Attempt | None:
    """Return the caller's attempt: just one, even if they played on two devices since linked."""
    return next(iter(await context.store.attempts_of(caller.players, challenge.id)), None)


async def enter(
    context: ChallengeContext, caller: Caller, challenge: Challenge, asked: NewAttempt
) -> Found:
    """Find or open the caller's table at a challenge, and set the name that it shows."""
    name = asked.name and asked.name.strip() and clean_name(asked.name)
    attempt = await own_attempt(context, caller, challenge)
    if attempt is None:
        await open_attempt(context, caller, challenge, name or "", program=asked.program)
    table_id = attempt.table_id if attempt else table_id_of(challenge.id, caller)
    if name is not None:
        room = await context.rooms.get(table_id)
        renamed = e.Renamed(player=caller.at(room.table), seat=challenge.seat, name=name)
        await room.act(partial(decide.rename, renamed=renamed))
    bot_results.prepare(context, challenge, (attempt.done if attempt else 0) + 1)
    return {"id": table_id}


async def open_attempt(
    context: ChallengeContext,
    caller: Caller,
    challenge: Challenge,
    name: str,
    *,
    program: bool = False,
) -> None:
    events = [
        *challenge.opening(caller.id, name, context.clock.now(), program=program),
        challenge.deals[0],
    ]
    await context.rooms.open(caller, events, table_id_of(challenge.id, caller))


def table_id_of(challenge_id: str, caller: Caller) -> str:
    """Make an attempt's id, the same from every tab and node, so that only one can be opened."""
    return hashed(f"attempt {challenge_id} {caller.id}")[:20]
