"""The self-taught bot: its policy has a hunch about each card, and a search puts it to the test."""

import math
from typing import NamedTuple

import numpy as np

from catchten.bots.aims import in_the_count, near_target
from catchten.engine.net import lookahead
from catchten.engine.net.network import WARMTH
from catchten.rules import Card, View

_IMAGINED = 3000
_PLAYED_OUT = 1500
_ROUNDS = (50, 120, 250, 500, 900, _PLAYED_OUT)  # deals played out by the end of each
# Against a large search, the policy understates gaps, and is off by more the wider they are.
_STRETCH = 1.5
_DOUBT, _DOUBT_A_POINT = 0.5, 0.4  # points
_HOPE = 1.7  # a card stays in while it is this many errors from the lead, or fewer
_TRIFLE = 0.02  # points


class _Gain(NamedTuple):
    """What a card is thought to gain on the policy's favourite."""

    mean: float
    error: float

    def after(self, mean: float, error: float) -> "_Gain":
        """With a measurement taken into account, by Bayes' rule."""
        weight = self.error**2 / (self.error**2 + error**2)
        return _Gain(self.mean + weight * (mean - self.mean), self.error * math.sqrt(1 - weight))


def choose(view: View, seed: int) -> Card:
    odds, to_win = lookahead.instinct(view), near_target(view)
    first, *others = odds
    # The policy knows nothing of the score, so its word counts for less at the end of a game.
    doubt = _DOUBT * (10 if in_the_count(view) else 2 if to_win else 1)
    means = {card: _STRETCH * WARMTH * math.log(odds[card] / odds[first]) for card in others}
    hunches = {card: _Gain(mean, doubt - _DOUBT_A_POINT * mean) for card, mean in means.items()}
    best, rivals = _standing(first, hunches)
    if not rivals:
        return best

    positions, shares = lookahead.imagine(view, _IMAGINED, seed).thinned(_PLAYED_OUT)
    gains, seen = {card: np.zeros(len(shares)) for card in rivals}, 0
    while rivals and seen < len(shares):
        start, seen = seen, min(len(shares), next(end for end in _ROUNDS if end > seen))
        usual, *results = (
            lookahead.outcomes(view, positions[start:seen], card, whims=True).aim(to_win)
            for card in (first, *rivals)
        )
        beliefs = {}
        for card, result in zip(rivals, results, strict=True):
            gains[card][start:seen] = result - usual
            gain, error = lookahead.estimate(gains[card][:seen], shares[:seen])
            # A few deals that all end alike do not show that every deal would.
            beliefs[card] = hunches[card].after(gain, math.hypot(error, 4 / seen))
        best, rivals = _standing(first, beliefs)
    return best


def _standing(first: Card, gains: dict[Card, _Gain]) -> tuple[Card, list[Card]]:
    """The card in the lead, and the favourite's rivals that need more work, if any."""
    means = {first: 0.0} | {card: gain.mean for card, gain in gains.items()}
    best, lead = max(means.items(), key=lambda item: item[1])
    hopeful = [
        card
        for card, gain in gains.items()
        if card != best and gain.mean + _HOPE * gain.error > lead + _TRIFLE
    ]
    if best != first and (hopeful or _HOPE * gains[best].error > lead + _TRIFLE):
        hopeful.append(best)
    return best, hopeful
