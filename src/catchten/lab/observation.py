"""A seat's view as numbers, for learners. docs/programmers/library.md gives the layout."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from catchten.bots import Bot
from catchten.rules import Card, CatchTenError, Rules, View
from catchten.rules.cards import PACK
from catchten.rules.errors import quote

ACTIONS = {card: action for action, card in enumerate(PACK)}


def rows(rules: Rules) -> int:
    return 4 + 3 * rules.players + rules.sides


def observe(view: View) -> NDArray[np.float32]:
    """Encode a view as rows of 36 numbers.

    Seats and sides count from the view's own, so that all see the table alike.
    """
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


def mask(view: View) -> NDArray[np.int8]:
    legal = np.zeros(len(PACK), np.int8)
    legal[[ACTIONS[card] for card in view.legal_cards]] = 1
    return legal


def card_of(action: Any) -> Card:
    number = np.asarray(action)
    if number.size != 1 or number.dtype.kind not in "iu" or not 0 <= number.item() < len(PACK):
        raise CatchTenError("no_such_action", text=quote(action))
    return PACK[int(number.item())]


def from_policy(policy: Callable[[NDArray[np.float32], NDArray[np.int8]], Any]) -> Bot:
    """Make a bot from a function of an observation and its mask, as the environments give them.

    The function returns an action; or a score for each, and then the best legal one is played.
    """
    return _PolicyBot(policy, getattr(policy, "__name__", "policy"))


@dataclass(frozen=True)
class _PolicyBot:
    policy: Callable[[NDArray[np.float32], NDArray[np.int8]], Any]
    name: str

    def choose(self, view: View) -> Card:
        answer = self.policy(observe(view), legal := mask(view))
        if np.size(answer) == len(PACK):
            scores = np.ravel(answer)
            return PACK[max(np.flatnonzero(legal), key=scores.__getitem__)]
        return card_of(answer)
