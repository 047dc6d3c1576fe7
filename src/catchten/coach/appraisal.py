"""What a position is worth to a seat, judged only by what that seat knows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from catchten.bots.aims import near_target
from catchten.bots.bot import seed_for
from catchten.rules import Card, View
from catchten.rules.unknown import check_view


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


def appraise(view: View, *, seed: int = 0, deals: int = 600) -> Appraisal:
    """Play each legal card out on up to `deals` imagined deals, with the policy in every seat.

    Out of turn there are no legal cards, and only `expected` and `holders` are filled in.
    """
    from catchten.engine.net import lookahead
    from catchten.engine.outcome import WIN

    check_view(view)
    if view.turn is None:
        return Appraisal(Estimate(view.score.margin(view.side), 0), {}, {}, False, {})
    imagined = lookahead.imagine(view, 2 * deals, seed_for(view, seed))
    holders, to_win = imagined.holders(view), near_target(view)
    positions, shares = imagined.thinned(deals)
    if not view.legal_cards:
        margins = lookahead.outcomes(view, positions, None).margins
        return Appraisal(Estimate(*lookahead.estimate(margins, shares)), {}, {}, to_win, holders)

    stands_for = equals(view)
    played = {card: lookahead.outcomes(view, positions, card) for card in set(stands_for.values())}
    aims = {card: played[like].aim(to_win) for card, like in stands_for.items()}
    best = max(aims, key=lambda card: float(shares @ aims[card]))
    unit = WIN if to_win else 1
    values, losses = {}, {}
    for card, like in stands_for.items():
        values[card] = Estimate(*lookahead.estimate(played[like].margins, shares))
        losses[card] = Estimate(*lookahead.estimate((aims[best] - aims[card]) / unit, shares))
    return Appraisal(values[best], values, losses, to_win, holders)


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
