"""Estimate a player's level from what they lost, and what each level would have lost."""

import math
from collections.abc import Sequence
from statistics import fmean, linear_regression
from typing import NamedTuple

from catchten.coach.skill import LADDER

FEWEST_DEALS = 8
_RUNGS = range(1, len(LADDER) + 1)
_STEPS_TO_NO_LOSS = 4.5  # from the middle of the ladder, as measured in pairs
# Mistakes are rare and large, so a few clean deals prove less than their spread suggests. The
# spread that is seen is blended with the usual one, as if from so many more deals.
_USUAL_SPREAD, _PRIOR_DEALS = 4, 8
_STYLE = 0.3  # levels: the error that stays, since nobody errs just as the ladder does
_REACH = 2  # standard errors, which hold the truth about nine times in ten
_NARROW = 1.5  # levels either way, so that the level named is the true one or next to it


class Placing(NamedTuple):
    """A place on the ladder, where 1 is `beginner`, and how far its interval reaches either way.

    The `middle` may lie beyond the ladder's ends. The level and its interval do not.
    """

    middle: float
    reach: float

    @property
    def level(self) -> float:
        return _on_the_ladder(self.middle)

    @property
    def low(self) -> float:
        return _on_the_ladder(self.middle - self.reach)

    @property
    def high(self) -> float:
        return _on_the_ladder(self.middle + self.reach)

    @property
    def is_narrow(self) -> bool:
        """Whether it is sure enough to be named, or lies wholly below the weakest level."""
        return self.reach <= _NARROW or self.middle + self.reach <= 1

    def deals_needed(self, deals: int) -> int:
        """Estimate how many deals will make it narrow, given those that it was made from."""
        return math.ceil(deals * (self.reach / _NARROW) ** 2)


def _on_the_ladder(place: float) -> float:
    return round(min(max(place, 1.0), float(len(LADDER))), 1)


def estimate(deals: Sequence[Sequence[float]]) -> Placing:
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
    count = len(deals)
    spread = (count * _spread(by_deal) + _PRIOR_DEALS * _USUAL_SPREAD**2) / (count + _PRIOR_DEALS)
    return Placing(fmean(by_deal), _REACH * math.sqrt(spread / count + _STYLE**2))


def _spread(values: Sequence[float]) -> float:
    """Return the variance. The library's works in exact fractions, which is slow."""
    middle = fmean(values)
    return fmean([(value - middle) ** 2 for value in values])
