"""A position with what everyone remembers of the hand in play. Its words follow the position's."""

from catchten.engine import position
from catchten.engine.buffers import Words, words, zero_words
from catchten.engine.position import JACK, PLACES, TEN, TRICK, TRUMPS, bits_of, suit_of
from catchten.rules.board import Board, first_trick_of_hand, tricks_from
from catchten.rules.cards import PACK

# Each of these starts a row with a word for each seat.
PLAYED = position.SIZE
VOID = PLAYED + 8  # whole suits
LEADS = VOID + 8
THROWN = LEADS + 8  # played without following suit
PASSED = THROWN + 8  # cards that it had good reason to play, and did not
LIVE = PASSED + 8  # the pack, less the complete tricks
TURNED = LIVE + 1  # the card, until it is played
DEALER = LIVE + 2
SIZE = LIVE + 4


def passed_up(bit: int, led: int, best: int, ours: bool, last: bool) -> int:
    """Return the cards that a seat would have done better to play than `bit`.

    They are those that take the trick, or the Ten if it is safe.
    """
    allowed = led if bit & led else TRUMPS
    takers = allowed & -best
    passed = 0 if ours or bit & takers else takers & ~(1 << TEN)
    if ours and (last or best >> JACK):
        return allowed & 1 << TEN
    return passed | takers & (last or led != TRUMPS) << TEN


def with_history(p: Words, board: Board) -> Words:
    trumps, side_of, h = board.trumps, board.rules.side_of, [0] * (SIZE - PLAYED)
    for trick in tricks_from(board, first_trick_of_hand(board)):
        led = best = taker = 0
        for number, (seat, card) in enumerate(trick.plays, 1):
            bit = 1 << PLACES[trumps][card]
            h[seat] |= bit
            if led:
                ours, last = side_of(taker) == side_of(seat), number == len(trick.seats)
                h[THROWN - PLAYED + seat] |= bit & ~led
                h[PASSED - PLAYED + seat] |= passed_up(bit, led, best, ours, last)
            else:
                led = suit_of(PLACES[trumps][card])
                h[LEADS - PLAYED + seat] |= bit
            if bit & (led | TRUMPS) > best:
                best, taker = bit, seat
    for seat, voids in enumerate(board.voids):
        h[VOID - PLAYED + seat] = bits_of((c for c in PACK if c.suit in voids), trumps)
    gone = bits_of((card for trick in board.tricks for card in trick.cards), trumps)
    h[LIVE - PLAYED] = bits_of(board.rules.pack, trumps) ^ gone
    h[TURNED - PLAYED] = bits_of([board.turned], trumps) & ~gone & ~p[TRICK]
    h[DEALER - PLAYED] = board.dealer
    return words(p.tolist() + h)


def forget(p: Words, cards: int) -> None:
    """Put played cards back among those still out, and wipe what each seat's play has shown."""
    p[PLAYED:LIVE] = zero_words(LIVE - PLAYED)
    p[LIVE] |= cards


def overlook(p: Words, seat: int, suit: int) -> None:
    """Wipe what one seat's play has shown of one suit."""
    for word in (PLAYED, VOID, LEADS, THROWN, PASSED):
        p[word + seat] &= ~suit
