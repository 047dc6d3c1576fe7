"""What a finished deal is worth to each side: in points, and in chances of winning the game."""

import math

import numpy as np

from catchten.engine.buffers import Floats, Words
from catchten.engine.kernels.bits import count
from catchten.engine.kernels.cards import POINTS, WORTH
from catchten.engine.kernels.jit import compiled, inline
from catchten.engine.position import (
    CARDS_STEP,
    HONOURS_FROM,
    POINT,
    QUOTA,
    SIDES,
    STEPS,
    TARGET,
    TEN,
    TOTAL,
    WIN,
    WON,
)

_STEPS = np.array(STEPS)


@inline
def for_cards(p: Words, side: int) -> int:
    return max(0, count(p[WON + side]) - int(p[QUOTA + side]))


@inline
def points(p: Words, side: int) -> int:
    return for_cards(p, side) + int(WORTH[p[p[HONOURS_FROM] + side] >> TEN & 31])


@inline
def scored(p: Words, side: int) -> int:
    """Return a side's score in one word: its points for cards, above a bit for each honour."""
    return for_cards(p, side) << 5 | int(p[p[HONOURS_FROM] + side]) >> TEN & 31


@compiled
def winners(p: Words) -> int:
    """Return the sides that the count-out makes winners, as bits; 0 if the game goes on."""
    first = earliest = 0
    for side in range(p[SIDES]):
        # A side's claim is the step at which it is out, then its totals from that step on.
        total, claim, steps_out = p[TOTAL + side], 0, 0
        for step in _STEPS:
            if step == CARDS_STEP:
                total += for_cards(p, side)
            else:
                total += POINTS[step] * (p[p[HONOURS_FROM] + side] >> step & 1)
            if total >= p[TARGET]:
                claim = claim << 7 | total - p[TARGET]
                steps_out += 1
        claim |= steps_out << 48
        if claim > earliest:
            first, earliest = 1 << side, claim
        elif claim and claim == earliest:
            first |= 1 << side
    return first


@inline
def margins(p: Words, rewards: Floats) -> None:
    """Write each side's points less the mean of the others' to `rewards`."""
    sides, everyone = p[SIDES], 0
    for side in range(sides):
        got = points(p, side)
        rewards[side] = got
        everyone += got
    share = 1 / (sides - 1)
    for side in range(sides):
        rewards[side] -= (everyone - rewards[side]) * share


@compiled
def prospects(p: Words, rewards: Floats) -> None:
    """Write WIN times each side's chance of the game, plus POINT for each point, to `rewards`.

    The chance is exact if the game ends here, and otherwise estimated from the totals.
    """
    sides, first = p[SIDES], winners(p)
    least = p[TARGET]
    for side in range(sides):
        least = min(least, p[TARGET] - p[TOTAL + side] - points(p, side))
    whole = 0.0
    for side in range(sides):
        if first:
            rewards[side] = first >> side & 1
        else:
            # A lead counts for less the more deals there are to come.
            behind = p[TARGET] - p[TOTAL + side] - points(p, side) - least
            rewards[side] = math.exp(-behind / (3 * math.sqrt(least + 4)))
        whole += rewards[side]
    for side in range(sides):
        rewards[side] = WIN * rewards[side] / whole + POINT * points(p, side)
