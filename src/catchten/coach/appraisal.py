"""What a position is worth to a seat, judged only by what that seat knows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from catchten.rules import Card


class Estimate(NamedTuple):
    """A mean over imagined deals, with its standard error."""

    mean: float
    error: float


@dataclass(frozen=True)
class Appraisal:
    """What each of a seat's cards is worth.

    `values` are the side's expected margins in this deal after each legal card. `losses` say how
    far each card falls short of the best one. Their errors are smaller than the values', since
    every card is tried on the same deals. With `to_win` they are in chances of the game, 0 to 1,
    and otherwise in points. `holders` gives, for each unseen card, each seat's chance of having it;
    what is left of 1 is the chance that it was not dealt.
    """

    expected: Estimate
    values: Mapping[Card, Estimate]
    losses: Mapping[Card, Estimate]
    to_win: bool
    holders: Mapping[Card, tuple[float, ...]]

    @property
    def best(self) -> Card:
        return min(self.losses, key=lambda card: self.losses[card].mean)
