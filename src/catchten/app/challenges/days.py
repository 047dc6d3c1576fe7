"""Which day it is for the daily deals, and a player's streak."""

from collections.abc import Collection, Mapping
from datetime import date, datetime, time, timedelta, tzinfo

DAY = timedelta(days=1)


def around(now: float, zone: tzinfo | None) -> list[date]:
    """List the days that it may be on another node. A zone of None is this computer's."""
    day = datetime.fromtimestamp(now, zone).date()
    return [day - DAY, day, day + DAY]


def current(now: float, zone: tzinfo | None, ends: Mapping[date, float]) -> date:
    """Return today's date.

    `ends` has the time at which each day that has been dealt ends. Those times prevail over the
    zone, so the day turns once even if nodes differ or the zone is changed.
    """
    days = [day for day in around(now, zone) if day >= max(ends, default=day)]
    return next((day for day in days if now < ends.get(day, end_of(day, zone))), days[-1])


def end_of(day: date, zone: tzinfo | None) -> float:
    return datetime.combine(day + DAY, time(), zone).timestamp()


def streak(played: Collection[date], today: date) -> int:
    """Count the days played in a row. Today does not break the run until it is over."""
    last = today if today in played else today - DAY
    return next(n for n in range(len(played) + 1) if last - n * DAY not in played)
