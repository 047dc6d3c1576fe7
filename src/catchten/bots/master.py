"""The self-taught bot: its policy gives a prior for each card, and a search puts it to the test."""

import math
from typing import NamedTuple

from catchten.bots.aims import near_target
from catchten.engine.beliefs import sample_worlds
from catchten.engine.buffers import Words
from catchten.engine.model import TEMPERATURE, policy
from catchten.engine.playouts import Noise, estimate, gaps, play_out
from catchten.rules import Card, View

_ROUNDS = (50, 70, 130, 250, 400, 600)  # deals played out in each, of twice as many sampled
# Against a large search, the policy understates gaps, and is off by more the wider they are.
_GAP_SCALE = 1.5
_PRIOR_ERROR, _PRIOR_ERROR_SLOPE = 0.5, 0.4  # points
_Z_SCORE = 1.7  # a card stays in while it is this many errors from the lead, or fewer
_TOLERANCE = 0.2  # points: a card that can gain no more than this is not worth more work


class _Gain(NamedTuple):
    """What a card is thought to gain on the policy's favourite."""

    mean: float
    error: float

    def after(self, mean: float, error: float) -> "_Gain":
        """Return the gain updated with a measurement, by Bayes' rule."""
        weight = self.error**2 / (self.error**2 + error**2)
        return _Gain(self.mean + weight * (mean - self.mean), self.error * math.sqrt(1 - weight))


def choose(view: View, seed: int, model: Words | None = None) -> Card:
    odds, to_win = policy(view, model), near_target(view)
    first, *others = odds
    means = {card: _GAP_SCALE * TEMPERATURE * math.log(odds[card] / odds[first]) for card in others}
    priors = {
        card: _Gain(mean, _PRIOR_ERROR - _PRIOR_ERROR_SLOPE * mean) for card, mean in means.items()
    }
    best, rivals = _standing(first, priors)
    if not rivals:
        return best

    gains, shares = {card: list[float]() for card in rivals}, list[float]()
    for number, size in enumerate(_ROUNDS):
        worlds = sample_worlds(view, 2 * size, seed ^ number << 32, model).resampled(size)
        shares += worlds.shares
        played = (play_out(view, worlds, card, Noise.SOFTENED, model) for card in (first, *rivals))
        usual, *results = (one.prospects if to_win else one.margins for one in played)
        beliefs = {}
        for card, result in zip(rivals, results, strict=True):
            gains[card] += gaps(result, usual)
            gain, error = estimate(gains[card], shares)
            # A few deals that all end alike do not show that every deal would.
            beliefs[card] = priors[card].after(gain, math.hypot(error, 4 / len(shares)))
        best, rivals = _standing(first, beliefs)
        if not rivals:
            break
    return best


def _standing(first: Card, gains: dict[Card, _Gain]) -> tuple[Card, list[Card]]:
    """Return the card in the lead, and the favourite's rivals that need more work, if any."""
    means = {first: 0.0} | {card: gain.mean for card, gain in gains.items()}
    best, lead = max(means.items(), key=lambda item: item[1])
    undecided = [
        card
        for card, gain in gains.items()
        if card != best and gain.mean + _Z_SCORE * gain.error > lead + _TOLERANCE
    ]
    if best != first and (undecided or _Z_SCORE * gains[best].error > lead + _TOLERANCE):
        undecided.append(best)
    return best, undecided
