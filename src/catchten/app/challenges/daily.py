"""Each day's deals: a challenge whose id is the day. The first to ask for them has them dealt."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Annotated, NamedTuple

from catchten.app.challenges import attempts, days, making
from catchten.app.challenges.model import Attempt, Challenge, setup_of
from catchten.app.challenges.requests import NewAttempt
from catchten.app.challenges.store import ChallengeContext
from catchten.app.core.binding import Loaded
from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.replies import Found
from catchten.coach.stakes import stakes
from catchten.rules import Rules

DEALS = 5
CHOOSING = making.Choosing(50, stakes)
_ON_A_DEVICE = making.Choosing(20, stakes)  # where each player waits for their own phone to deal
SETUP = setup_of(Rules(), "expert")
_DAYS_BACK = 30  # a day that nobody asked for can still be dealt, for practice


class Calendar(NamedTuple):
    """A player's streak, and the attempts that they have `played`, by day."""

    today: date
    played: dict[date, Attempt]
    streak: int

    def week(self, day: date) -> list[tuple[date, float | None]]:
        """List the days of a day's week, from Monday, each with its result if one counts."""
        week = [day + (n - day.weekday()) * days.DAY for n in range(7)]
        attempts = ((one, self.played.get(one)) for one in week)
        return [(one, a.margin if a and a.finished and a.counts else None) for one, a in attempts]


async def today(context: ChallengeContext) -> date:
    now, zone = context.clock.now(), context.zone
    if context.dated_deals:  # a friend's link may have brought tomorrow's deals
        return days.current(now, zone, {})
    dealt = await context.store.challenges(list(map(str, days.around(now, zone))))
    return days.current(now, zone, {date.fromisoformat(one.id): one.ends or 0 for one in dealt})


def day_of(challenge_id: str) -> date | None:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", challenge_id):
            return date.fromisoformat(challenge_id)
    return None


def open_days(context: ChallengeContext, today: date) -> list[date]:
    """List the days that can be played, latest first. An expired one would get other cards."""
    return [today - n * days.DAY for n in range(min(_DAYS_BACK, context.keep_days or _DAYS_BACK))]


async def find_or_deal(context: ChallengeContext, challenge_id: str) -> Challenge:
    """Find a challenge. If it is an open day's that has no cards yet, deal them."""
    try:
        return await attempts.find(context, challenge_id)
    except NotFoundError:
        day = day_of(challenge_id)
        if not (day and day in open_days(context, await today(context))):
            raise
    return await context.runner.once(f"deal {day}", partial(_deal, context, day))


ThisChallenge = Annotated[Challenge, Loaded(find_or_deal)]


async def enter(
    context: ChallengeContext, caller: Caller, challenge_id: str, asked: NewAttempt
) -> Found:
    """Find or open the caller's table at a challenge or at a day's deals."""
    challenge = await find_or_deal(context, challenge_id)
    if (
        asked.todays
        and challenge.day
        and not await attempts.own_attempt(context, caller, challenge)
    ):
        challenge = await find_or_deal(context, str(await today(context)))
    return await attempts.enter(context, caller, challenge, asked)


async def _deal(context: ChallengeContext, day: date) -> Challenge:
    seed = str(day) if context.dated_deals else ""
    choosing = _ON_A_DEVICE if context.dated_deals else CHOOSING
    deals = await making.new_deals(context, SETUP, DEALS, choosing, seed)
    ends = days.end_of(day, context.zone)
    if day < await today(context):  # another node's zone may have turned the day already
        ends = min(ends, context.clock.now())
    return await context.store.keep_challenge(
        Challenge(id=str(day), setup=SETUP, seat=0, deals=deals, ends=ends)
    )


async def calendar(context: ChallengeContext, caller: Caller) -> Calendar:
    now, attempts = await today(context), await context.store.attempts_of(caller.players)
    counted = _by_day(one for one in attempts if one.finished and one.counts)
    # What was played on another server, with other cards, does not stand for today's here.
    elsewhere = _by_day(one for one in attempts if not one.challenge and one.day != str(now))
    here = _by_day(one for one in reversed(attempts) if one.challenge)
    return Calendar(now, elsewhere | here, days.streak(counted, now))


def _by_day(attempts: Iterable[Attempt]) -> dict[date, Attempt]:
    return {date.fromisoformat(one.day): one for one in attempts if one.day}
