"""A position with what everyone remembers of the hand in play. Its words follow the position's."""

import numpy as np

from catchten.engine import position
from catchten.engine.bits import Words, either
from catchten.engine.jit import inline, inner
from catchten.engine.play import play
from catchten.engine.position import (
    BEST,
    FORCED,
    HAND,
    JACK,
    LAST_TRICK,
    LED,
    LEFT,
    PLACES,
    SIDE,
    SUIT_OF,
    TEN,
    TO_COME,
    TRICK,
    TRUMPS,
    TURN,
    bits_of,
)
from catchten.rules.board import Board, first_trick_of_hand, tricks_from
from catchten.rules.cards import PACK

# By seat.
PLAYED = position.SIZE
VOID = PLAYED + 8  # whole suits
LEADS = VOID + 8
THROWN = LEADS + 8  # played without following suit
PASSED = THROWN + 8  # cards that it had good reason to play, and did not
LIVE = PASSED + 8  # the pack, less the complete tricks
TURNED = LIVE + 1  # the card, until it is played
DEALER = LIVE + 2
SIZE = LIVE + 4


def _passed_up(bit: int, led: int, best: int, ours: bool, last: bool) -> int:
    """What a seat that played `bit` could have done better with: a taker, or the Ten if safe."""
    allowed = led if bit & led else TRUMPS
    takers = allowed & -best
    passed = 0 if ours or bit & takers else takers & ~(1 << TEN)
    if ours and (last or best >> JACK):
        return allowed & 1 << TEN
    return passed | takers & (last or led != TRUMPS) << TEN


_passed_up_in_play = inline(_passed_up)


def with_history(p: Words, board: Board) -> Words:
    trumps, side_of, words = board.trumps, board.rules.side_of, [0] * (SIZE - PLAYED)
    for trick in tricks_from(board, first_trick_of_hand(board)):
        led = best = taker = 0
        for number, (seat, card) in enumerate(trick.plays, 1):
            bit = 1 << PLACES[trumps][card]
            words[seat] |= bit
            if led:
                ours, last = side_of(taker) == side_of(seat), number == len(trick.seats)
                words[THROWN - PLAYED + seat] |= bit & ~led
                words[PASSED - PLAYED + seat] |= _passed_up(bit, led, best, ours, last)
            else:
                led = int(SUIT_OF[PLACES[trumps][card]])
                words[LEADS - PLAYED + seat] |= bit
            if bit & (led | TRUMPS) > best:
                best, taker = bit, seat
    for seat, voids in enumerate(board.voids):
        words[VOID - PLAYED + seat] = bits_of((c for c in PACK if c.suit in voids), trumps)
    gone = bits_of((card for trick in board.tricks for card in trick.cards), trumps)
    words[LIVE - PLAYED] = bits_of(board.rules.pack, trumps) ^ gone
    words[TURNED - PLAYED] = bits_of([board.turned], trumps) & ~gone & ~int(p[TRICK])
    words[DEALER - PLAYED] = board.dealer
    return np.concatenate([p, np.array(words, np.int64)])


@inline
def copy_all(source: Words, p: Words) -> None:
    for word in range(SIZE):
        p[word] = source[word]


@inner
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
        p[PASSED + seat] |= _passed_up_in_play(bit, p[LED], p[BEST] >> 3, ours, closes)
        if not bit & p[LED] and not free:
            p[VOID + seat] |= p[LED] | p[FORCED] & ~SUIT_OF[card]
    play(p, card)
    if closes:
        p[LIVE] ^= trick | bit
        if emptied and p[LEFT]:  # new hands are taken up
            for word in range(PLAYED, LIVE):
                p[word] = 0
