"""Each day's deals: a challenge whose id is the day. The first to ask for them has them dealt."""

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple

from catchten.club import days
from catchten.club.challenges import Attempt, Challenge, setup_of
from catchten.rules import Rules
from catchten.service import challenges
from catchten.service.caller import Caller
from catchten.service.errors import NotFoundError
from catchten.service.registry import Registry

DEALS = 5
SETUP = setup_of(Rules(), "expert")
_DAYS_BACK = 30  # a day that nobody asked for can still be dealt, for practice


class Calendar(NamedTuple):
    """`played` has the player's attempts by day."""

    today: date
    played: dict[date, Attempt]
    streak: int


async def today(registry: Registry) -> date:
    now, zone = time.time(), registry.zone
    dealt = await registry.store.challenges(list(map(str, days.around(now, zone))))
    return days.current(now, zone, {date.fromisoformat(one.id): one.ends or 0 for one in dealt})


def day_of(challenge_id: str) -> date | None:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", challenge_id):
            return date.fromisoformat(challenge_id)
    return None


def open_days(registry: Registry, today: date) -> list[date]:
    """The latest first. Not one that may have been deleted as old, and would get other cards."""
    return [today - n * days.DAY for n in range(min(_DAYS_BACK, registry.keep_days or _DAYS_BACK))]


async def find_or_deal(registry: Registry, challenge_id: str) -> Challenge:
    """Any challenge. A day's is dealt now if need be."""
    try:
        return await challenges.find(registry, challenge_id)
    except NotFoundError:
        day = day_of(challenge_id)
        if not (day and day in open_days(registry, await today(registry))):
            raise
    return await registry.once(f"deal {day}", partial(_deal, registry, day))


async def _deal(registry: Registry, day: date) -> Challenge:
    deals = await challenges.new_deals(
        registry, SETUP.rules(), DEALS, str(day) * registry.dated_deals
    )
    ends = days.end_of(day, registry.zone)
    if day < await today(registry):  # another node's zone may have turned the day already
        ends = min(ends, time.time())
    return await registry.store.keep_challenge(
        Challenge(id=str(day), setup=SETUP, seat=0, deals=deals, ends=ends)
    )


async def calendar(registry: Registry, caller: Caller) -> Calendar:
    now, attempts = await today(registry), await registry.store.attempts_of(caller.players)
    counted = _by_day(one for one in attempts if one.finished and one.counts)
    here = _by_day(one for one in reversed(attempts) if one.challenge)
    return Calendar(now, here, days.streak(counted, now))


def _by_day(attempts: Iterable[Attempt]) -> dict[date, Attempt]:
    return {date.fromisoformat(one.day): one for one in attempts if one.day}
