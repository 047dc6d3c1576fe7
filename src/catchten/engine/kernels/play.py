"""The rules of play on bitboards. `p` is always a position.

Who may play what, and who takes a trick, stand once: `following` and `best_after`. Three loops
move the cards, since each is the inner loop of a search. `play` keeps a position whole after every
card; `_play_out_hand` keeps the trick in registers; and the solver passes it down its recursion, so
that it has only one hand to put back.
"""

from catchten.engine.buffers import Words
from catchten.engine.kernels.bits import count, draw, either, lowest, pick
from catchten.engine.kernels.cards import SUIT_OF
from catchten.engine.kernels.jit import compiled, inline
from catchten.engine.position import (
    BEST,
    FORCED,
    HAND,
    LAST_TRICK,
    LED,
    LEFT,
    PLAYERS,
    SEED,
    SIDE,
    TO_COME,
    TRICK,
    TRUMPS,
    TURN,
    WON,
)

_BELOW_TOP = 0xFF * (1 | 1 << 9 | 1 << 18 | 1 << 27)


@inline
def copy(source: Words, p: Words) -> None:
    """Copy all that play changes."""
    for word in range(SEED):
        p[word] = source[word]


@inline
def following(hand: int, led: int, forced: int) -> int:
    """Return the cards of a hand that may answer the suit led."""
    return either(hand & led, hand & led, either(hand & forced, hand & forced, hand))


@inline
def best_after(best: int, bit: int, led: int, seat: int) -> int:
    """Return the trick's BEST once the seat has played a card."""
    return max(best, (bit & (led | TRUMPS)) << 3 | seat)


@inline
def legal(p: Words) -> int:
    hand = p[HAND + p[TURN]]
    # The last trick binds nobody: each has one card, or is the dealer with two.
    return either(
        (p[LED] != 0) & (p[LEFT] > p[LAST_TRICK]), following(hand, p[LED], p[FORCED]), hand
    )


@inline
def seconds(cards: int, live: int) -> int:
    """Return the cards that stand just above another of them, with no live card between."""
    # The carry of the sum runs up through the dead cards, and stops at the top of a suit.
    return ((cards & _BELOW_TOP) << 1) + (~live & _BELOW_TOP) & cards


@inline
def left_of(seat: int, players: int) -> int:
    return either(seat + 1 - players, seat + 1, 0)


@inline
def _take_up(p: Words) -> None:
    """Move every seat on to its next separate hand."""
    for place in range(8 - p[PLAYERS]):
        p[HAND + place] = p[HAND + place + p[PLAYERS]]
        p[HAND + place + p[PLAYERS]] = 0


@inline
def play(p: Words, card: int) -> None:
    seat, bit = p[TURN], 1 << card
    led = either(p[LED], p[LED], SUIT_OF[card])
    best = best_after(p[BEST], bit, led, seat)
    p[HAND + seat] ^= bit
    p[LEFT] -= 1
    p[TO_COME] -= 1
    if p[TO_COME]:
        p[TRICK] |= bit
        p[LED], p[BEST] = led, best
        again = (p[LEFT] < p[LAST_TRICK]) & (p[HAND + seat] != 0)  # the dealer's second card
        p[TURN] = either(again, seat, left_of(seat, p[PLAYERS]))
    else:
        p[WON + p[SIDE + (best & 7)]] |= p[TRICK] | bit
        _start_trick(p, best & 7)


@inline
def _start_trick(p: Words, leader: int) -> None:
    p[TURN] = leader
    p[TRICK] = p[LED] = p[BEST] = 0
    p[TO_COME] = either(p[LEFT] - p[LAST_TRICK], p[PLAYERS], p[LAST_TRICK])
    if p[HAND + leader] == 0 and p[LEFT]:
        _take_up(p)


@compiled
def play_out(p: Words) -> None:
    """Play random legal cards to the end of the deal."""
    while p[LEFT]:
        if p[TRICK] == 0 and p[TO_COME] == p[PLAYERS]:
            _play_out_hand(p)
        else:
            p[SEED], chance = draw(p[SEED])
            play(p, lowest(pick(legal(p), chance)[0]))


@inline
def _play_out_hand(p: Words) -> None:
    """Play a hand's whole tricks at random, as `play` would but with the trick in registers.

    The six-card trick is left unplayed.
    """
    players, forced, seed, seat = p[PLAYERS], p[FORCED], p[SEED], p[TURN]
    tricks = count(p[HAND + seat])
    if p[LAST_TRICK] != players:
        tricks = (p[LEFT] - p[LAST_TRICK]) // players
    for _ in range(tricks):
        seed, chance = draw(seed)
        trick, chance = pick(p[HAND + seat], chance)
        p[HAND + seat] ^= trick
        led = SUIT_OF[lowest(trick)]
        best = trick << 3 | seat
        for _ in range(players - 1):
            seat = left_of(seat, players)
            bit, chance = pick(following(p[HAND + seat], led, forced), chance)
            p[HAND + seat] ^= bit
            trick |= bit
            best = best_after(best, bit, led, seat)
        seat = best & 7
        p[WON + p[SIDE + seat]] |= trick
    p[SEED] = seed
    p[LEFT] -= tricks * players
    _start_trick(p, seat)
