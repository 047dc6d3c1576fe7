"""Which of the inputs and outputs of `engine/features.py` are on. Only one hand is read."""

from catchten.engine import features as f
from catchten.engine.buffers import Words
from catchten.engine.history import DEALER, LEADS, LIVE, PASSED, PLAYED, THROWN, TURNED, VOID
from catchten.engine.kernels.bits import count, either, extract, highest, lowest
from catchten.engine.kernels.cards import SUIT_OF, WORTH
from catchten.engine.kernels.jit import compiled, inline
from catchten.engine.kernels.outcome import for_cards
from catchten.engine.position import (
    BEST,
    FORCED,
    HAND,
    HONOURS_FROM,
    LAST_TRICK,
    LED,
    LEFT,
    PLAYERS,
    QUOTA,
    SIDE,
    SIDES,
    TARGET,
    TEN,
    TO_COME,
    TOTAL,
    TRICK,
    TRUMPS,
    TURN,
    WON,
)


@inline
def suit_order(p: Words) -> int:
    """Return the network's number for each suit of the position, in two bits each."""
    hand = p[HAND + p[TURN]]
    a, b, c = _precedence(p, hand, 0), _precedence(p, hand, 9), _precedence(p, hand, 18)
    return (b > a) + (c > a) | ((a > b) + (c > b)) << 2 | ((a > c) + (b > c)) << 4 | 3 << 6


@inline
def _precedence(p: Words, hand: int, first: int) -> int:
    live = p[LIVE] & 0x1FF << first
    shape = count(hand & live) << 9 | extract(hand, live) << 9 - count(live)
    return int((p[LED] & live != 0) << 24 | shape << 9 | count(live) << 5 | first)


@inline
def _name(p: Words, order: int, card: int) -> int:
    return 9 * (order >> 2 * (card // 9) & 3) + count(p[LIVE] & SUIT_OF[card] & -2 << card)


@inline
def _from_me(p: Words, seat: int) -> int:
    return int(seat - p[TURN] + either(seat < p[TURN], p[PLAYERS], 0))


@inline
def _add(active: Words, size: int, unit: int, true: int) -> int:
    """Add a unit to the list if `true`, without a jump, and return the new size."""
    active[size] = unit
    return size + (true != 0)


@compiled
def encode(p: Words, order: int, active: Words) -> int:
    """Write the numbers of the inputs that are on, and return how many there are."""
    me, players, sides, live, trick = p[TURN], p[PLAYERS], p[SIDES], p[LIVE], p[TRICK]
    hand, side, paired = p[HAND + me], p[SIDE + me], sides < players
    unseen = live & ~hand & ~trick
    taker = p[BEST] & 7
    ours = p[SIDE + taker] == side
    undealt = count(live) - count(trick) - p[LEFT] > 0  # some cards were not dealt
    more_hands = p[LEFT] > (count(hand) + 1) * players

    active[0] = f.TABLE + 9 * (players - 1) + sides
    active[1] = f.OPTIONS + (p[FORCED] != 0) + 2 * (p[HONOURS_FROM] != WON)
    active[2] = f.PLACE + 72 * paired + 9 * (players - 1) + p[TO_COME]
    active[3] = (
        f.STAGE + count(hand) + 11 * either(p[LAST_TRICK] - players, 3, undealt + 2 * more_hands)
    )
    size = 4
    cards = hand | trick
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        kind = either(8 << card & p[BEST], f.BEST + 36 * ours, f.TRICK)
        active[size] = either(hand >> card & 1, f.HAND, kind) + _name(p, order, card)
        size += 1
    size = _add(active, size, f.TAKER + _from_me(p, taker), trick)
    stake = WORTH[trick >> TEN]
    stake = (stake > 0) + (stake > 4) + (stake > 9) + (stake > 11) + (stake > 18)
    size = _add(active, size, f.STAKE + 6 * ours + stake, trick)

    friendly_dealer = p[SIDE + p[DEALER]] == side
    for card in range(TEN, 36):
        where = either(p[TURNED] >> card & 1, 4 + friendly_dealer, 0)
        where = either(hand >> card & 1, 1, either(trick >> card & 1, 2 + ours, where))
        size = _add(active, size, f.HONOURS + 6 * (card - TEN) + where, live >> card & 1)
    above_ten = count(unseen & -2 << TEN)
    guards = min(5, count(either(hand >> TEN & 1, hand & TRUMPS, unseen & TRUMPS)))
    size = _add(
        active, size, f.TEN + 30 * (hand >> TEN & 1) + 6 * above_ten + guards, live >> TEN & 1
    )
    turned = _name(p, order, lowest(p[TURNED] | 1 << 35)) - 27
    size = _add(active, size, f.TURNED + 9 * _from_me(p, p[DEALER]) + turned, p[TURNED] & unseen)

    for seat in range(players):
        passed = (p[PASSED + seat] & unseen) >> TEN & (seat != me)
        size = _add(active, size, f.NO_TEN + _from_me(p, seat), passed)

    if sides > 2:  # with two, every card taken is worth the same
        size = _add(active, size, f.ROOM + _tricks_short(p, side), 1)
        size = _add(active, size, f.ROOM + 12 + _tricks_short(p, p[SIDE + taker]), trick)

    for first in range(0, 36, 9):
        suit, number = 0x1FF << first, order >> 2 * (first // 9) & 3
        active[size] = f.LENGTHS + 100 * number + 10 * count(hand & suit) + count(unseen & suit)
        size += 1
        threats = 0
        for away in range(1, players):
            seat = me + away - either(me + away >= players, players, 0)
            if unseen & suit:
                size = _inferences(
                    p, seat, suit, unseen & suit, 4 * (away - 1) + number, active, size
                )
            void = p[VOID + seat]
            may_trump = (void & suit != 0) & (void & TRUMPS == 0) & (away < p[TO_COME])
            threats |= may_trump << (p[SIDE + seat] == side)
        size = _add(active, size, f.THREATS + 4 * number + threats, threats)
    return _race(p, active, size)


@inline
def _race(p: Words, active: Words, size: int) -> int:
    """Add the inputs for the race to the target, once it is near, and return the new size."""
    side, taker = p[SIDE + p[TURN]], p[SIDE + (p[BEST] & 7)]
    highest_total = 0
    for other in range(p[SIDES]):
        highest_total = max(highest_total, p[TOTAL + other])
    if p[TARGET] - highest_total > f.NEAR:
        return size
    rival = int(side == 0)
    for other in range(p[SIDES]):
        if other != side and _still_needs(p, other) < _still_needs(p, rival):
            rival = other
    for number, one in enumerate((side, rival)):
        active[size] = f.NEED + 32 * number + min(31, p[TARGET] - p[TOTAL + one])
        active[size + 1] = f.STILL + 32 * number + min(31, max(0, _still_needs(p, one)))
        size += 2
    band = min(7, max(0, _still_needs(p, taker) + 3) // 4)
    size = _add(active, size, f.TAKER_NEED + band, p[TRICK] != 0 and taker != side)
    who = either(p[WON + side] >> TEN & 1, 0, 2 - (p[WON + rival] >> TEN & 1))
    return _add(active, size, f.TEN_SCORED + who, ~p[LIVE] >> TEN & 1)


@inline
def _still_needs(p: Words, side: int) -> int:
    """Return the points that a side still needs to reach the target.

    Under `holder` the honours are left out, since they would tell of the other hands.
    """
    honours = either(p[HONOURS_FROM] == WON, WORTH[p[WON + side] >> TEN & 31], 0)
    return p[TARGET] - p[TOTAL + side] - for_cards(p, side) - honours


@inline
def _inferences(
    p: Words, seat: int, suit: int, unseen: int, place: int, active: Words, size: int
) -> int:
    """Add the inputs for what another seat's play has shown of a suit, and return the new size."""
    played, void, leads = p[PLAYED + seat] & suit, p[VOID + seat] & suit, p[LEADS + seat] & suit
    passed = p[PASSED + seat] & unseen & ~void & ~(1 << TEN)
    # A seat that threw a card tends to have none lower.
    shown = either(void, 4, min(3, count(unseen & (played & -played) - 1)))
    size = _add(active, size, f.SHOWN + 5 * place + shown, played | void)
    size = _add(active, size, f.LEADS + 2 * place + (leads > unseen), leads)
    size = _add(active, size, f.THROWN + place, p[THROWN + seat] & suit)
    return _add(active, size, f.PASSED + 2 * place + (count(passed) > 1), passed)


@inline
def _tricks_short(p: Words, side: int) -> int:
    short = p[QUOTA + side] - count(p[WON + side])
    return int(min(11, max(0, 2 * short // p[PLAYERS] + (short > 0))))


@inline
def outputs_of(p: Words, order: int, choices: int, card: int) -> tuple[int, int, int]:
    """Return a card's three outputs: by rank, by its part in hand and trick, and as an honour."""
    name, suit, bit = _name(p, order, card), choices & SUIT_OF[card], 1 << card
    beats = bit & (p[LED] | TRUMPS) > p[BEST] >> 3
    takers = suit & (p[LED] | TRUMPS) & -(p[BEST] >> 3)
    role = (card == lowest(suit)) + 2 * (card == highest(suit)) + 4 * beats
    role += 8 * (bit == takers & -takers)
    honour = max(0, card - TEN + 1)
    return (
        f.BY_NAME + name,
        f.BY_ROLE + 16 * (name // 9) + role,
        f.BY_HONOUR + 4 * honour + 2 * beats + (p[TRICK] == 0),
    )
