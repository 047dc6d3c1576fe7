"""The levels between `beginner` and `master`: the network, with limits on what it knows."""

import math
from collections.abc import Callable
from typing import NamedTuple

from catchten.bots import heuristics
from catchten.engine.model import TEMPERATURE, policy
from catchten.rules import Card, Rank, Suit, View


class Limits(NamedTuple):
    """How a level falls short of the network. None of them draws an inference from others' play.

    Its network takes a played card to be still out unless it `remembers` it. It plays by the rules
    of thumb unless the network, knowing so little, sees a gain of more than `notices` points.
    """

    remembers: Callable[[Card, Suit], bool]
    notices: float

    def choose(self, view: View, _: int) -> Card:
        gone = (card for trick in view.tricks for card in trick.cards)
        odds = policy(view, forgotten=[one for one in gone if not self.remembers(one, view.trumps)])
        best, habit = next(iter(odds)), heuristics.choose(view)
        # Of equal cards only the lowest has odds, and which are equal depends on what is forgotten.
        below = (one for one in odds if one == habit or heuristics.outranks(view, habit, one))
        like_habit = max(below, key=lambda one: one.strength(view.trumps))
        gain = TEMPERATURE * math.log(odds[best] / odds[like_habit])
        return best if gain > self.notices else habit


CASUAL = Limits(lambda card, trumps: False, notices=1.0)
KEEN = Limits(lambda card, trumps: card.points(trumps) > 0, notices=0.65)
SKILLED = Limits(lambda card, trumps: card.suit == trumps or card.rank >= Rank.QUEEN, notices=0.4)
EXPERT = Limits(lambda card, trumps: True, notices=0.3)


def veteran(view: View, _: int) -> Card:
    """Return the network's favourite card, with all that the seat knows."""
    return next(iter(policy(view)))
