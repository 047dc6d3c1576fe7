"""A loose player's cards, for the policy to learn beside and be measured against."""

from catchten.engine.buffers import Words
from catchten.engine.kernels.bits import draw, either, highest, lowest, pick
from catchten.engine.kernels.cards import SUIT_OF
from catchten.engine.kernels.jit import inline
from catchten.engine.kernels.play import legal
from catchten.engine.position import (
    BEST,
    HONOURS_FROM,
    JACK,
    LED,
    SEED,
    SIDE,
    TEN,
    TO_COME,
    TRICK,
    TRUMPS,
    TURN,
    WON,
)


@inline
def sensible_card(p: Words) -> int:
    """Choose a legal card by rules of thumb, from the seat's own hand and the trick alone."""
    p[SEED], chance = draw(p[SEED])
    cards = legal(p)
    ten = either(p[HONOURS_FROM] == WON, 1 << TEN, 0)
    if not p[TRICK]:
        # Avoid leading an honour that can be caught.
        safe = cards & ~either(ten, 15 << TEN, 0)
        return lowest(pick(either(safe, safe, cards), chance)[0])
    best, last = p[BEST] >> 3, p[TO_COME] == 1
    ours = p[SIDE + (p[BEST] & 7)] == p[SIDE + p[TURN]]
    takers = cards & (p[LED] | TRUMPS) & -best
    if cards & ten and (
        (ours and (last or best >> JACK)) or (takers & ten and (last or p[LED] != TRUMPS))
    ):
        return TEN
    takers &= ~ten
    if takers and not (ours and (last or chance & 1)):
        high = not last and (p[TRICK] & ten != 0 or takers & TRUMPS == 0)
        return highest(takers) if high else lowest(takers)
    spare = either(cards & ~TRUMPS, cards & ~TRUMPS, either(cards & ~ten, cards & ~ten, cards))
    return lowest(spare & SUIT_OF[lowest(pick(spare, chance)[0])])
