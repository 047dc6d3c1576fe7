"""A perceptron with three hidden layers, run on its active units alone.

Some 40 of its 1,300 inputs are on and most hidden units are off, so summing the rows of those that
are on is far less work than a matrix product, and needs no batch to be fast.

The weights are one flat array. A *trace* is what one run leaves behind, in an array of words `k`
and one of floats `f`: for each layer the units that fed it, and their values.
"""

import math

import numpy as np

from catchten.engine.bits import Words, lowest
from catchten.engine.jit import inline, inner
from catchten.engine.net import senses
from catchten.engine.net.history import LIVE
from catchten.engine.net.vectors import RUN, Singles, dot, mix, shift, zeros
from catchten.engine.play import legal, seconds
from catchten.engine.position import TEN

WIDE, MIDDLE, NARROW = 256, 128, RUN
WARMTH = 0.12  # the odds are trained to fall by a factor of e for each such loss in points
# Where each layer's rows start. A hidden layer's last row is its bias.
LAST = 0
THIRD = LAST + senses.ROWS * NARROW
SECOND = THIRD + (MIDDLE + 1) * NARROW
FIRST = SECOND + (WIDE + 1) * MIDDLE
POLICY_SIZE = FIRST + senses.FACTS * WIDE

# The parts of a trace. In `k` a list's length stands just before it.
FACTS_AT = 16
WIDE_AT = FACTS_AT + senses.MOST_FACTS + 16
MIDDLE_AT = WIDE_AT + WIDE + 16
OUT_AT = MIDDLE_AT + MIDDLE + 16  # f: the last hidden layer. k: the cards on offer
ODDS_AT = OUT_AT + NARROW  # f: their chances
TRACE = ODDS_AT + 16


def new_traces(count: int = 1) -> tuple[Words, Singles]:
    f = zeros(count * TRACE)
    f.reshape(count, TRACE)[:, FACTS_AT:WIDE_AT] = 1
    return np.zeros(count * TRACE, np.int64), f


@inline
def _layer(rows: Singles, width: int, k: Words, f: Singles, source: int, target: int) -> None:
    for run in range(0, width, RUN):
        mix(
            shift(f, target + run),
            shift(rows, run),
            width,
            shift(k, source),
            shift(f, source),
            k[source - 1],
        )


@inline
def _keep_active(width: int, k: Words, f: Singles, at: int) -> None:
    size = 0
    for unit in range(width):
        value = f[at + unit]
        k[at + size], f[at + size] = unit, value
        size += value > 0
    k[at + size], f[at + size] = width, 1
    k[at - 1] = size + 1


@inner
def think(net: Singles, k: Words, f: Singles) -> None:
    """From the facts in the trace to the last hidden layer."""
    _layer(shift(net, FIRST), WIDE, k, f, FACTS_AT, WIDE_AT)
    _keep_active(WIDE, k, f, WIDE_AT)
    _layer(shift(net, SECOND), MIDDLE, k, f, WIDE_AT, MIDDLE_AT)
    _keep_active(MIDDLE, k, f, MIDDLE_AT)
    _layer(shift(net, THIRD), NARROW, k, f, MIDDLE_AT, OUT_AT)
    for unit in range(OUT_AT, OUT_AT + NARROW):
        f[unit] = max(f[unit], np.float32(0))


@inline
def output(net: Singles, f: Singles, row: int) -> float:
    return dot(shift(net, LAST + row * NARROW), shift(f, OUT_AT))


@inline
def choices(p: Words) -> int:
    """The legal cards, with only the lowest of each sequence of equals."""
    cards = legal(p)
    return cards ^ seconds(cards & (1 << TEN) - 1, p[LIVE])


@inner
def weigh(net: Singles, p: Words, cards: int, k: Words, f: Singles) -> int:
    """List the cards in the trace with the policy's chance of each, and return its favourite."""
    order = senses.suit_order(p)
    k[FACTS_AT - 1] = senses.notice(p, order, shift(k, FACTS_AT))
    think(net, k, f)
    size = best = 0
    rest = cards
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        a, b, c = senses.rows_of(p, order, cards, card)
        k[OUT_AT + size] = card | a << 8 | b << 16 | c << 24
        f[ODDS_AT + size] = output(net, f, a) + output(net, f, b) + output(net, f, c)
        best = size if f[ODDS_AT + size] > f[ODDS_AT + best] else best
        size += 1
    k[OUT_AT - 1] = size
    top, whole = f[ODDS_AT + best], np.float32(0)
    for place in range(ODDS_AT, ODDS_AT + size):
        f[place] = math.exp(max(f[place] - top, np.float32(-30)))
        whole += f[place]
    for place in range(ODDS_AT, ODDS_AT + size):
        f[place] /= whole
    return int(k[OUT_AT + best] & 255)


@inline
def favourite(net: Singles, p: Words, k: Words, f: Singles) -> int:
    cards = choices(p)
    return weigh(net, p, cards, k, f) if cards & cards - 1 else lowest(cards)
