"""Play on a position that has its history (`engine/history.py`)."""

from catchten.engine import history
from catchten.engine.buffers import Words
from catchten.engine.history import LEADS, LIVE, PASSED, PLAYED, SIZE, THROWN, TURNED, VOID
from catchten.engine.kernels.bits import either
from catchten.engine.kernels.cards import SUIT_OF
from catchten.engine.kernels.jit import compiled, inline
from catchten.engine.kernels.play import play
from catchten.engine.position import (
    BEST,
    FORCED,
    HAND,
    LAST_TRICK,
    LED,
    LEFT,
    SIDE,
    TO_COME,
    TRICK,
    TURN,
)

_passed_up = inline(history.passed_up)


@inline
def copy_all(source: Words, p: Words) -> None:
    for word in range(SIZE):
        p[word] = source[word]


@compiled
def step(p: Words, card: int) -> None:
    """Play a card, and remember what it shows."""
    seat, bit, trick = p[TURN], 1 << card, p[TRICK]
    p[PLAYED + seat] |= bit
    p[LEADS + seat] |= either(trick, 0, bit)
    p[TURNED] &= ~bit
    free = (p[LEFT] <= p[LAST_TRICK]) & (p[HAND + seat] != bit or p[PLAYED + seat] & trick != 0)
    closes, emptied = p[TO_COME] == 1, p[HAND + seat] == bit
    if trick:
        ours = p[SIDE + (p[BEST] & 7)] == p[SIDE + seat]
        p[THROWN + seat] |= bit & ~p[LED]
        p[PASSED + seat] |= _passed_up(bit, p[LED], p[BEST] >> 3, ours, closes)
        if not bit & p[LED] and not free:
            p[VOID + seat] |= p[LED] | p[FORCED] & ~SUIT_OF[card]
    play(p, card)
    if closes:
        p[LIVE] ^= trick | bit
        if emptied and p[LEFT]:  # new hands are taken up
            for word in range(PLAYED, LIVE):
                p[word] = 0
