"""Make a challenge, from new deals or from a finished game."""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from catchten.app.challenges.attempts import find, open_attempt, own_attempt, table_id_of
from catchten.app.challenges.model import Challenge, PlayedDeal, setup_of
from catchten.app.challenges.requests import NewChallenge
from catchten.app.challenges.store import ChallengeContext
from catchten.app.core.caller import Caller
from catchten.app.core.pool import Priority
from catchten.app.core.replies import Found
from catchten.app.games import access, locks
from catchten.coach import review
from catchten.coach.stakes import candidates, stakes
from catchten.rules import Deal
from catchten.tables import decide
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.kinds.challenge import MOST_DEALS


class Choosing(NamedTuple):
    """Each deal is the best of its `shuffles`, by its `worth` for a seat and the bots' level."""

    shuffles: int
    worth: Callable[[Deal, int, str], float]


_USUAL = Choosing(16, stakes)  # few, since the maker waits, perhaps at a phone that does the work


async def new_deals(
    context: ChallengeContext, setup: e.Setup, count: int, choosing: Choosing, seed: str = ""
) -> list[e.Dealt]:
    """Choose deals in which seat 0's choices matter. One seed always gives the same deals."""
    chance, rules, deals = random.Random(seed) if seed else context.chance, setup.rules(), []
    first = chance.randrange(rules.players)
    for number in range(count):
        few = candidates(rules, (first + number) % rules.players, chance, choosing.shuffles)
        jobs = (partial(choosing.worth, one, 0, setup.level) for one in few)
        worth = [await context.pool.run(job, Priority.REVIEW) for job in jobs]
        deals.append(e.Dealt.of(few[worth.index(max(worth))]))
    return deals


async def of_new_deals(context: ChallengeContext, caller: Caller, new: NewChallenge) -> Found:
    """Make a challenge of new deals, and its maker's attempt, by which they find and erase it."""
    asked, count, challenge_id = new.setup.checked(), new.checked_deals(), context.new_id(caller)
    await keep_new(
        context, caller, challenge_id, setup_of(asked.rules(), asked.level), count, _USUAL
    )
    return {"id": challenge_id}


async def keep_new(
    context: ChallengeContext,
    caller: Caller,
    challenge_id: str,
    setup: e.Setup,
    count: int,
    choosing: Choosing,
) -> None:
    """Store a challenge with new deals, unless it is there, and open the caller's attempt."""
    if not await context.store.challenges([challenge_id]):
        await context.store.keep_challenge(
            Challenge(
                id=challenge_id,
                setup=setup,
                seat=0,
                deals=await new_deals(context, setup, count, choosing),
                sender=table_id_of(challenge_id, caller),
                language=caller.say.code,
            )
        )
    await open_attempt(context, caller, await find(context, challenge_id), "")


async def of_game(context: ChallengeContext, caller: Caller, table_id: str) -> Found:
    """Make a challenge of a game's last deals. The caller's attempt is a copy of their play."""
    table = (await access.visit(context, caller, table_id)).table
    if not decide.can_challenge(table, player := caller.at(table)):
        raise TableError("no_challenge_here")
    game, [seat] = table.game, table.seats_of(player)
    numbers = review.reviewable(game)[-MOST_DEALS:]
    deals = [review.finished_deal(game, number) for number in numbers]
    challenge_id = locks.challenge_from(table.id)
    challenge = await context.store.keep_challenge(
        Challenge(
            id=challenge_id,
            setup=setup_of(game.rules, table.setup.level),
            seat=seat,
            deals=list(map(e.Dealt.of, deals)),
            lines=[PlayedDeal.of(deal, 0).cards for deal in deals],
            sender=table_id_of(challenge_id, caller),
            language=caller.say.code,
        )
    )
    if await own_attempt(context, caller, challenge):  # it is being asked for again
        return {"id": challenge.id}
    events = challenge.opening(caller.id, "", context.clock.now())
    for number, deal in enumerate(deals):
        events += table.policy.events_of(number, deal)
    played_out = [(n - numbers[0], s, at) for n, s, at in sorted(table.played_out) if n in numbers]
    marks = [*sorted(table.not_counted), (seat, "copied")]  # so that it is not graded twice
    marks += [(seat, "imported")] if table.imported else []  # anyone can write an export
    events.append(e.Imported(among_people=False, marks=marks, played_out=played_out))
    await context.rooms.open(caller, events, challenge.sender or "")
    return {"id": challenge.id}
