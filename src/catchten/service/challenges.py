"""Make a challenge, and open a player's attempt at one."""

import random
from functools import partial

from catchten.club.challenges import Attempt, Challenge, Line, setup_of
from catchten.coach import review
from catchten.coach.stakes import candidates, stakes
from catchten.rules import Rules
from catchten.service import benchmarks, games, locks
from catchten.service.caller import Caller, hashed
from catchten.service.errors import NotFoundError
from catchten.service.protocols import Priority
from catchten.service.registry import Registry
from catchten.service.replies import Found
from catchten.service.requests import NewAttempt, NewChallenge
from catchten.tables import decide
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.kinds.challenge import MOST_DEALS
from catchten.tables.names import clean_name


async def find(registry: Registry, challenge_id: str) -> Challenge:
    plausible = challenge_id.replace("-", "").isalnum()
    for challenge in await registry.store.challenges([challenge_id] if plausible else []):
        return challenge
    raise NotFoundError("no_challenge")


async def new_deals(registry: Registry, rules: Rules, count: int, seed: str = "") -> list[e.Dealt]:
    """Chosen for seat 0. With a seed, they are the same wherever they are dealt."""
    chance, deals = random.Random(seed) if seed else registry.chance, []
    first = chance.randrange(rules.players)
    for number in range(count):
        few = candidates(rules, (first + number) % rules.players, chance)
        worth = [await registry.pool.run(partial(stakes, one, 0), Priority.REVIEW) for one in few]
        deals.append(e.Dealt.of(few[worth.index(max(worth))]))
    return deals


async def of_new_deals(registry: Registry, caller: Caller, new: NewChallenge) -> Found:
    """Its maker has an attempt from the start, by which they find, export and erase it."""
    asked, count, challenge_id = new.setup.checked(), new.checked_deals(), registry.new_id(caller)
    setup = setup_of(asked.rules(), asked.level)
    if not await registry.store.challenges([challenge_id]):
        await registry.store.keep_challenge(
            Challenge(
                id=challenge_id,
                setup=setup,
                seat=0,
                deals=await new_deals(registry, setup.rules(), count),
                sender=_table_id(challenge_id, caller),
                language=caller.say.code,
            )
        )
    await _open(registry, caller, await find(registry, challenge_id), "")
    return {"id": challenge_id}


async def of_game(registry: Registry, caller: Caller, table_id: str) -> Found:
    """The caller's attempt is a copy of the game's last deals, as they were played."""
    table = (await games.visit(registry, caller, table_id)).table
    if not decide.can_challenge(table, player := caller.at(table)):
        raise TableError("no_challenge_here")
    game, [seat] = table.game, table.seats_of(player)
    numbers = review.reviewable(game)[-MOST_DEALS:]
    deals = [review.finished_deal(game, number) for number in numbers]
    challenge_id = locks.challenge_from(table.id)
    challenge = await registry.store.keep_challenge(
        Challenge(
            id=challenge_id,
            setup=setup_of(game.rules, table.setup.level),
            seat=seat,
            deals=list(map(e.Dealt.of, deals)),
            lines=[Line.of(deal, 0).cards for deal in deals],
            sender=_table_id(challenge_id, caller),
            language=caller.say.code,
        )
    )
    if await own_attempt(registry, caller, challenge):  # it is being asked for again
        return {"id": challenge.id}
    events = challenge.opening(caller.id, "", registry.clock.now())
    for number, deal in enumerate(deals):
        events += table.policy.events_of(number, deal)
    played_out = [(n - numbers[0], s, at) for n, s, at in sorted(table.played_out) if n in numbers]
    marks = [*sorted(table.not_counted), (seat, "copied")]  # so that it is not graded twice
    marks += [(seat, "imported")] if table.imported else []  # anyone can write an export
    events.append(e.Imported(among_people=False, marks=marks, played_out=played_out))
    await registry.open(caller, events, challenge.sender or "")
    return {"id": challenge.id}


async def senders_name(registry: Registry, challenge: Challenge) -> str:
    """Empty unless they agreed to show it."""
    found = await registry.store.listings([challenge.sender or ""])
    own = (one.summary for one in found if one.summary.challenge == challenge.id)
    return next((summary.seats[challenge.seat].name for summary in own), "")


async def own_attempt(registry: Registry, caller: Caller, challenge: Challenge) -> Attempt | None:
    """One, even if the caller played on two devices before linking them."""
    return next(iter(await registry.store.attempts_of(caller.players, challenge.id)), None)


async def enter(
    registry: Registry, caller: Caller, challenge: Challenge, asked: NewAttempt
) -> Found:
    """The caller's one table, whether it is new, under way or finished."""
    name = asked.name and asked.name.strip() and clean_name(asked.name)
    attempt = await own_attempt(registry, caller, challenge)
    if attempt is None:
        await _open(registry, caller, challenge, name or "", program=asked.program)
    table_id = attempt.table_id if attempt else _table_id(challenge.id, caller)
    if name is not None:
        room = await registry.room(table_id)
        renamed = e.Renamed(player=caller.at(room.table), seat=challenge.seat, name=name)
        await room.act(partial(decide.rename, renamed=renamed))
    benchmarks.prepare(registry, challenge, (attempt.done if attempt else 0) + 1)
    return {"id": table_id}


async def _open(
    registry: Registry, caller: Caller, challenge: Challenge, name: str, *, program: bool = False
) -> None:
    events = [
        *challenge.opening(caller.id, name, registry.clock.now(), program=program),
        challenge.deals[0],
    ]
    await registry.open(caller, events, _table_id(challenge.id, caller))


def _table_id(challenge_id: str, caller: Caller) -> str:
    """The same from every tab and node, so that the database lets only one be opened."""
    return hashed(f"attempt {challenge_id} {caller.id}")[:20]
