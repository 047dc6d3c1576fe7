"""What comes of a card when the policy plays the rest of the deal."""

import math
import operator
import random
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from catchten.engine import kernels, native
from catchten.engine.beliefs import Worlds
from catchten.engine.buffers import Floats, Words, words, zero_floats, zero_words
from catchten.engine.history import SIZE, with_history
from catchten.engine.model import load
from catchten.engine.position import CARDS, CARDS_STEP, PLACES, POINTS, SEED, STEPS, TEN, open_hands
from catchten.rules import Card, Deal, View

_NO_SIDE = 8  # to which everyone is an opponent


class Noise(IntEnum):
    """How the other sides choose: the policy's best card, or by its odds, or by softened odds."""

    NONE = 0
    ODDS = 1
    SOFTENED = 2


class Outcomes(NamedTuple):
    """One side's margin and its prospects in the game, in each world that was played out.

    `scores` has eight words for each world, and `line` the last world's cards, last card first.
    """

    margins: Floats
    prospects: Floats
    scores: Words
    line: Words

    def columns(self, side: int) -> list[tuple[int, ...]]:
        """Return a side's points in the six steps of the count-out, for each world."""
        return list(map(_columns, self.scores[side::8]))

    def cards(self, view: View) -> list[Card]:
        """Return the cards that were played after the seat's own, in the last world."""
        left = view.rules.cards_dealt - len(view.plays) - 1
        return [CARDS[view.trumps][place] for place in reversed(self.line[:left])]


@cache
def _columns(score: int) -> tuple[int, ...]:
    """Unpack a score into the count-out's steps.

    It holds the points for cards, above a bit for each honour.
    """
    return tuple(
        score >> 5 if s == CARDS_STEP else POINTS[s] * (score >> s - TEN & 1) for s in STEPS
    )


def play_out(
    view: View,
    worlds: Worlds,
    card: Card | None,
    noise: Noise = Noise.NONE,
    model: Words | None = None,
) -> Outcomes:
    """Play `card`, if any, and then the rest of each world by the policy.

    Noise keeps a plan from leaning on the policy's exact habits.
    """
    place = PLACES[view.trumps][card] if card else -1
    return _play_out(model or load(), worlds.positions, worlds.chosen, place, view.side, noise)


def par(deal: Deal, playouts: int = 300) -> tuple[float, ...]:
    """Return each side's expected points from the hands as dealt, by the policy's odds."""
    start, chance = deal.rewound(0), random.Random(0)
    positions = words(with_history(open_hands(start), start).tolist() * playouts)
    positions[SEED::SIZE] = words(chance.getrandbits(63) for _ in range(playouts))
    played = _play_out(load(), positions, words(range(playouts)), -1, _NO_SIDE, Noise.ODDS)
    return tuple(sum(map(sum, played.columns(side))) / playouts for side in range(deal.rules.sides))


def _play_out(
    model: Words, positions: Words, chosen: Words, card: int, side: int, noise: Noise
) -> Outcomes:
    size = len(chosen)
    outcomes = Outcomes(zero_floats(size), zero_floats(size), zero_words(8 * size), zero_words(36))
    native.call(
        kernels.play_out_worlds, model, positions, chosen, size, card, side, noise, *outcomes
    )
    return outcomes


def gaps(these: Iterable[float], those: Iterable[float]) -> list[float]:
    return list(map(operator.sub, these, those))


def mean(values: Iterable[float], shares: Sequence[float]) -> float:
    return sum(map(operator.mul, values, shares)) / sum(shares)


def estimate(values: Sequence[float], shares: Sequence[float]) -> tuple[float, float]:
    """Return a weighted mean and its standard error."""
    middle = mean(values, shares)
    errors = [share * (value - middle) for value, share in zip(values, shares, strict=True)]
    return middle, math.hypot(*errors) / sum(shares)
