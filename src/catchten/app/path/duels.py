"""Duels: a challenge of a few deals, against what one level made in the same seat."""

from contextlib import suppress

from catchten.app.challenges import attempts, bot_results, making, standings
from catchten.app.challenges.model import setup_of
from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.replies import Found
from catchten.app.path.replies import Duel, DuelDeal
from catchten.app.path.store import PathContext
from catchten.app.players import identity
from catchten.app.study.puzzles import tries
from catchten.coach.chapters import duel_mark
from catchten.coach.skill import LADDER
from catchten.coach.stakes import lapses
from catchten.rules import Rules
from catchten.tables.events import DuelEnded
from catchten.tables.kinds.challenge import duel_id, opponent_in

LENGTH = 5  # deals. `benchmarks/duels.py` shows how often they tell the better player
CHOOSING = making.Choosing(24, lapses)


async def begin(context: PathContext, caller: Caller, level: str) -> Found:
    """Open a duel's table, or find the caller's unfinished one against this level."""
    if level not in LADDER:
        raise NotFoundError("no_page")
    for one in await context.store.attempts_of(caller.players):
        if opponent_in(one.challenge) == level and not one.finished:
            return {"id": one.table_id}
    challenge_id = duel_id(level, context.new_id(caller))
    await making.keep_new(
        context, caller, challenge_id, setup_of(Rules(4, 2), level), LENGTH, CHOOSING
    )
    bot_results.prepare(context, await attempts.find(context, challenge_id), 1)
    return {"id": attempts.table_id_of(challenge_id, caller)}


async def score(context: PathContext, caller: Caller, challenge_id: str) -> Duel:
    """Set the caller's deals beside the opponent's.

    The result is stored with the game, and a first win also in the caller's profile.
    """
    challenge = await attempts.find(context, challenge_id)
    own = (await standings.comparison(context, caller, challenge))["you"]
    if not (own and (level := opponent_in(challenge.id))):
        raise NotFoundError("no_challenge")
    deals: list[DuelDeal] = [
        {"margin": one["margin"], "theirs": one["bots"].get(level)} for one in own["deals"]
    ]
    duel: Duel = {
        "level": level,
        "length": len(challenge.deals),
        "deals": deals,
        "result": None,
        "first": False,
        "following": next(iter(LADDER[LADDER.index(level) + 1 :]), None),
    }
    theirs = [one["theirs"]["margin"] for one in deals if one["theirs"]]
    if own["finished"] and len(theirs) == len(deals):
        gain = own["margin"] - sum(theirs)
        ended = DuelEnded(
            level=level, result="won" if gain > 0 else "lost" if gain < 0 else "drawn"
        )
        duel["result"] = ended.result
        if gain > 0 and duel_mark(level) not in await tries(context, caller):
            duel["first"] = True
            await identity.store_player(context, caller)
            await context.store.save_profile(caller.id, {}, {duel_mark(level): True})
        # This comes last, since `settle` does not look again at a game that has its result.
        room = await context.rooms.get(own["table"])
        await room.act(lambda table: [] if table.part(DuelEnded) else [ended])
    return duel


async def settle(context: PathContext, caller: Caller) -> dict[str, bool]:
    """Score the duels whose last sheet the caller did not stay to see, and return their tries."""
    played = await context.store.attempts_of(caller.players)
    if ended := [one.table_id for one in played if one.finished and opponent_in(one.challenge)]:
        for listing in await context.store.listings(ended):
            if (challenge := listing.summary.challenge) and not listing.summary.duel:
                with suppress(NotFoundError):  # its challenge is damaged
                    await score(context, caller, challenge)
    return await tries(context, caller)
