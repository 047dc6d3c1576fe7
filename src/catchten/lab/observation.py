"""A seat's view as numbers, for learners. docs/library.md gives the layout."""

import numpy as np
from numpy.typing import NDArray

from catchten.rules import Card, Rules, View
from catchten.rules.cards import PACK

ACTIONS = {card: action for action, card in enumerate(PACK)}


def rows(rules: Rules) -> int:
    return 4 + 3 * rules.players + rules.sides


def observe(view: View) -> NDArray[np.float32]:
    """Rows of 36. Seats and sides count from the view's own, so that all see the table alike."""
    rules, players = view.rules, view.rules.players
    table = np.zeros((rows(rules), len(PACK)), np.float32)
    (hand, turned, trumps, facts), rest = table[:4], table[4:]
    in_trick, played, voids, taken = np.split(rest, [players, 2 * players, 3 * players])

    def away(seat: int) -> int:
        return (seat - view.seat) % players

    def mark(row: NDArray[np.float32], *cards: Card) -> None:
        row[[ACTIONS[card] for card in cards]] = 1

    mark(hand, *view.hand)
    mark(turned, view.turned)
    mark(trumps, *(card for card in PACK if card.suit == view.trumps))
    for trick in view.tricks:
        mark(taken[rules.side_of(away(trick.taker))], *trick.cards)
        for seat, card in trick.plays:
            mark(played[away(seat)], card)
    for seat, suits in enumerate(view.voids):
        mark(voids[away(seat)], *(card for card in PACK if card.suit in suits))
    facts[away(view.dealer)] = 1
    if view.trick:
        facts[8 + away(view.trick.seats[0])] = 1
        for seat, card in view.trick.plays:
            mark(in_trick[away(seat)], card)
        if view.trick.led:
            facts[24 + ACTIONS[view.trick.cards[0]] // 9] = 1
    for side, total in enumerate(view.totals):
        facts[16 + (side - view.side) % rules.sides] = min(1, total / rules.target)
    return table
