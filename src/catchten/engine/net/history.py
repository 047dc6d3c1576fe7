"""A position with what everyone remembers of the hand in play. Its words follow the position's."""

import numpy as np

from catchten.engine import position
from catchten.engine.bits import Words, either
from catchten.engine.jit import inline, inner
from catchten.engine.play import play
from catchten.engine.position import (
    FORCED,
    HAND,
    LAST_TRICK,
    LED,
    LEFT,
    PLACES,
    SUIT_OF,
    TO_COME,
    TRICK,
    TURN,
    bits_of,
)
from catchten.rules.board import Board
from catchten.rules.cards import PACK

# By seat.
PLAYED = position.SIZE
VOID = PLAYED + 8  # whole suits
LEADS = VOID + 8
LIVE = LEADS + 8  # the pack, less the complete tricks
TURNED = LIVE + 1  # the card, until it is played
DEALER = LIVE + 2
SIZE = LIVE + 4


def with_history(p: Words, board: Board) -> Words:
    trumps, words = board.trumps, [0] * (SIZE - PLAYED)
    for trick in board._tricks_from(board._first_trick_of_hand):
        for number, (seat, card) in enumerate(trick.plays):
            words[seat] |= 1 << PLACES[trumps][card]
            words[LEADS - PLAYED + seat] |= (number == 0) << PLACES[trumps][card]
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
    if trick and not bit & p[LED] and not free:
        p[VOID + seat] |= p[LED] | p[FORCED] & ~SUIT_OF[card]
    closes, emptied = p[TO_COME] == 1, p[HAND + seat] == bit
    play(p, card)
    if closes:
        p[LIVE] ^= trick | bit
        if emptied and p[LEFT]:  # new hands are taken up
            for word in range(PLAYED, LIVE):
                p[word] = 0
