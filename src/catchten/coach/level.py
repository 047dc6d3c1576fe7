"""Estimate a player's level from what they lost, and what each level would have lost."""

import math
from collections.abc import Sequence
from statistics import fmean, linear_regression
from typing import NamedTuple

from catchten.coach.skill import LEVELS

FEWEST_DEALS = 8
_RUNGS = range(1, len(LEVELS) + 1)
_STEPS_TO_NO_LOSS = 4.5  # from the middle of the ladder, as measured in pairs
# Mistakes are rare and large, so a few clean deals prove less than their spread suggests.
_DOUBT = 4  # levels
_REACH = 2  # standard errors, which hold the truth nine times in ten


class Level(NamedTuple):
    """A place on the ladder, where 1 is `beginner`, with its interval."""

    level: float
    low: float
    high: float

    @property
    def is_narrow(self) -> bool:
        """Whether it is known to within about a level either way."""
        return self.high - self.low <= 2


def estimate(deals: Sequence[Sequence[float]]) -> Level:
    """Estimate from two deals or more. Each has the player's loss, and then every level's.

    Each level is a yardstick: the player is so many steps above or below it. One whose losses go
    up and down with the player's gives a steadier reading, and counts for more.
    """
    own, *levels = zip(*deals, strict=True)
    means = list(map(fmean, levels))
    # The slope alone is too noisy over a few deals.
    step = fmean([-linear_regression(_RUNGS, means).slope, fmean(means) / _STEPS_TO_NO_LOSS])
    readings = [
        [rung + (loss - mine) / max(step, 0.01) for loss, mine in zip(losses, own, strict=True)]
        for rung, losses in zip(_RUNGS, levels, strict=True)
    ]
    weights = [1 / (_spread(one) + 0.01) for one in readings]
    by_deal = [fmean(one, weights) for one in zip(*readings, strict=True)]
    middle, count = fmean(by_deal), len(deals)
    reach = _REACH * math.sqrt((_spread(by_deal) + _DOUBT**2 / count) / (count - 1))
    places = middle, middle - reach, middle + reach
    return Level(*(round(min(max(place, 1), len(LEVELS)), 1) for place in places))


def _spread(values: Sequence[float]) -> float:
    """Return the variance. The library's is exact, and a hundred times as slow."""
    middle = fmean(values)
    return fmean([(value - middle) ** 2 for value in values])
