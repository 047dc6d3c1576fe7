"""What a position is worth to a seat, judged only by what that seat knows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from catchten.rules import Card, View


class Estimate(NamedTuple):
    """A mean over imagined deals, with its standard error."""

    mean: float
    error: float


@dataclass(frozen=True)
class Appraisal:
    """`values` are the side's expected margins in this deal after each legal card.

    `losses` say how far each card falls short of the best one. Their errors are smaller than the
    values', since every card is tried on the same deals. With `to_win` they are in chances of the
    game, 0 to 1, and otherwise in points. `holders` gives, for each unseen card, each seat's chance
    of having it; what is left of 1 is the chance that it was not dealt.
    """

    expected: Estimate
    values: Mapping[Card, Estimate]
    losses: Mapping[Card, Estimate]
    to_win: bool
    holders: Mapping[Card, tuple[float, ...]]

    @property
    def best(self) -> Card:
        return min(self.losses, key=lambda card: self.losses[card].mean)


def equals(view: View) -> dict[Card, Card]:
    """For each legal card, the lowest that plays the same: no points, and no live card between."""
    trumps, gone = view.trumps, {card for trick in view.tricks for card in trick.cards}
    live = [card for card in view.rules.pack if card not in gone]
    live.sort(key=lambda card: (card.suit, card.strength(trumps)))
    legal, lowest = view.legal_cards, dict[Card, Card]()
    for below, card in zip([None, *live], live, strict=False):
        if card in legal:
            joined = below in lowest and below.suit == card.suit and not card.points(trumps)
            lowest[card] = lowest[below] if joined and below else card
    return lowest
