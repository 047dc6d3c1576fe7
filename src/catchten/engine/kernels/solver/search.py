"""Null-window alpha-beta: each search answers only whether we can gain at least `need`."""

import numpy as np

from catchten.engine import workspace as ws
from catchten.engine.buffers import Words
from catchten.engine.kernels import play
from catchten.engine.kernels.bits import (
    count,
    either,
    highest,
    lowest,
    recurse,
)
from catchten.engine.kernels.cards import FROM, SUIT_OF, WORTH
from catchten.engine.kernels.jit import compiled, inline
from catchten.engine.kernels.outcome import points
from catchten.engine.kernels.solver.bounds import settled
from catchten.engine.kernels.solver.order import list_answers, list_leads, next_card, reward_lead
from catchten.engine.kernels.solver.transpositions import MISS, clear, probe, store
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
    SIZE,
    TEN,
    TO_COME,
    TRICK,
    TURN,
    WON,
)

_KEYS = np.random.default_rng(41).integers(-(2**63), 2**63, 8 * 40 + 16)
_LEADER_KEYS, _ROOM_KEYS = 8 * 40, 8 * 40 + 8


@inline
def _swap_hands(w: Words, turns: int) -> int:
    """Take up the next separate hands, or with `turns` one short of a round put them back."""
    players = w[PLAYERS]
    for _ in range(turns):
        for place in range(6 - players):  # tables with separate hands have six in all
            w[HAND + place], w[HAND + place + players] = w[HAND + place + players], w[HAND + place]
    live = 0
    for seat in range(players):
        live |= w[HAND + seat]
    return live


@compiled
def _search(
    w: Words, state: int, live: int, trick: int, best: int, key: int, need: int, only: int
) -> int:
    """Search whether we can gain `need`, with the seat to play choosing among `only`.

    `live` holds the cards of this hand that were unplayed when the trick began. `state` is
    `cards left << 16 | cards to come in the trick << 12 | the suit led's lowest place << 4 | seat`.
    """
    seat, to_come, left = state & 7, state >> 12 & 15, state >> 16
    led, cards = 0x1FF << (state >> 4 & 31), w[HAND + seat] & only
    whole = (trick == 0) & (only == -1)
    # 1. Between tricks the answer may be plain to see, or known.
    if whole:
        stored = left > w[LAST_TRICK]
        known = probe(w, key + _KEYS[_LEADER_KEYS + seat], live, need) if stored else MISS
        if known == MISS:
            known = settled(w, seat, live, left, need)
        if known != MISS:
            return known
    # 2. List the legal cards, and of each sequence only the lowest.
    if (trick != 0) & (left > w[LAST_TRICK]):
        cards = play.following(cards, led, w[FORCED])
    seconds = play.seconds(cards & ~w[ws.HONOURS], live)
    firsts = untried = cards ^ seconds
    listed = count(firsts)
    if listed == 1:
        w[ws.MOVES + 12 * left] = 63 - lowest(firsts)
    elif trick:
        list_answers(w, seat, live, left, firsts, led, best, to_come)
    else:
        list_leads(w, seat, live, left, firsts)

    ours = w[ws.OUR_SEATS] >> seat & 1
    gain, ranks = either(ours, -9999, 9999), 0
    while untried:
        card = next_card(w, left, listed)
        listed -= 1
        bit = 1 << card
        if not untried & bit:
            continue
        # 3. Play the card.
        w[HAND + seat] ^= bit
        suit = either(trick, led, SUIT_OF[card])
        top = play.best_after(best, bit, suit, seat)
        after = key + w[ws.CARD_KEY + card]
        if to_come > 1:
            again = (left <= w[LAST_TRICK]) & (w[HAND + seat] != 0)
            turn = either(again, seat, play.left_of(seat, w[PLAYERS]))
            turn |= (left - 1) << 16 | (to_come - 1) << 12 | lowest(suit) << 4
            result = recurse(w, turn, live, trick | bit, top, after, need, -1)
        else:
            # 4. Score the trick, and go on with its taker.
            taker, taken = top & 7, trick | bit
            side = w[SIDE + taker]
            room = w[ws.ROOM + side]
            used = min(room, count(taken))
            scored = count(taken) - used
            worth = w[SIDES] * WORTH[(taken & w[ws.HONOURS]) >> TEN] + (w[SIDES] - 1) * scored
            worth = either(side == w[ws.US], worth, -scored)
            result = 0
            if left > 1:
                w[ws.ROOM + side] -= used
                after += used * w[ws.ROOM_KEY + side]
                size = either(left - 1 - w[LAST_TRICK], w[PLAYERS], w[LAST_TRICK])
                turn, rest = (left - 1) << 16 | size << 12 | taker, live ^ taken
                later = w[ws.LATER]
                if not rest:
                    rest = _swap_hands(w, 1)
                    w[ws.LATER] ^= rest
                result = recurse(w, turn, rest, 0, 0, after, need - worth, -1)
                if live == taken:
                    _swap_hands(w, 6 // w[PLAYERS] - 1)
                    w[ws.LATER] = later
                    result &= ~ws.RANKS  # the next hands are the same in every position
                w[ws.ROOM + side] = room
            winner = highest(top) - 3
            result += worth << 36
            result |= either(taken & SUIT_OF[winner] ^ top >> 3, FROM[winner], 0)
        w[HAND + seat] ^= bit

        # 5. One card that suffices is enough. Otherwise every card's proof is needed.
        sufficed = (result >> 36 >= need) == ours
        if whole:
            reward_lead(w, seat, left, card, sufficed)
        if sufficed:
            gain, ranks, seconds = result >> 36, result & ws.RANKS, 0
            break
        gain = either(ours, max(gain, result >> 36), min(gain, result >> 36))
        ranks |= result & ws.RANKS
        # If the card was small, its proof serves for the other small cards of its suit.
        small = SUIT_OF[card] & ~result & ~w[ws.HONOURS]
        untried &= ~either(small & bit, small, bit)

    # 6. A sequence was tried as one card, so it must be small as a whole or not at all.
    seconds &= ranks
    while seconds:
        ranks |= FROM[highest(firsts & (seconds & -seconds) - 1)]
        seconds &= seconds - 1
    result = gain << 36 | ranks
    if whole and left > w[LAST_TRICK]:
        store(w, key + _KEYS[_LEADER_KEYS + seat], live, result, need)
    return result


@compiled
def _lay_out(p: Words, w: Words) -> int:
    """Prepare the workspace, and return the part of our scaled margin that play cannot change."""
    for word in range(SIZE):
        w[word] = p[word]
    players, sides, us = p[PLAYERS], p[SIDES], p[SIDE + p[TURN]]
    w[ws.HONOURS] = 31 << TEN if p[HONOURS_FROM] == WON else 0
    w[ws.US], w[ws.OUR_SEATS], w[ws.OUR_CARDS], w[ws.LATER] = us, 0, 0, 0
    w[ws.PLANE] = w[ws.PLANE + 1] = w[ws.PLANE + 2] = 0
    unplayed = p[TRICK]
    for place in range(8):
        hand, seat, ours = p[HAND + place], place % players, p[SIDE + place] == us
        unplayed |= hand
        w[ws.OUR_SEATS] |= ours << seat
        w[ws.OUR_CARDS] |= hand * ours
        w[ws.LATER] |= hand * (place >= players)
        for plane in range(3):
            w[ws.PLANE + plane] |= hand * (seat >> plane & 1)
        while hand:
            card = lowest(hand)
            hand &= hand - 1
            kind = card + 4 if w[ws.HONOURS] >> card & 1 else card // 9
            w[ws.CARD_KEY + card] = _KEYS[40 * seat + kind]
    for word in range(ws.HISTORY, ws.MOVES):
        w[word] = 0
    clear(w)

    fixed = -WORTH[(unplayed & w[ws.HONOURS]) >> TEN]
    for side in range(sides):
        fixed += points(p, side) * (sides - 1 if side == us else -1)
        w[ws.ROOM + side] = max(0, p[QUOTA + side] - count(p[WON + side]))
        w[ws.ROOM_KEY + side] = _KEYS[_ROOM_KEYS + side]
    w[ws.LEAST_ROOM] = 0
    if sides == 2:
        # What one side lacks the other has over, so every card that we take is one point of margin.
        # Positions that differ only in the tricks already taken are then the same.
        other = 1 - us
        fixed += max(0, count(p[WON + other]) - p[QUOTA + other]) - w[ws.ROOM + us]
        w[ws.ROOM + us], w[ws.ROOM + other], w[ws.LEAST_ROOM] = 0, ws.NO_ROOM, ws.NO_ROOM
        w[ws.ROOM_KEY + other] = 0
    return int(fixed)


@compiled
def solve(p: Words, w: Words) -> None:
    fixed = _lay_out(p, w)
    live = p[TRICK]
    for seat in range(p[PLAYERS]):
        live |= p[HAND + seat]
    state = p[LEFT] << 16 | p[TO_COME] << 12 | lowest(p[LED] | 1 << 27) << 4 | p[TURN]
    cards = play.legal(p)
    seconds = play.seconds(cards & ~w[ws.HONOURS], live)
    key = w[ws.NEXT_ENTRY]  # keys sum the cards played from here, so any start will do
    # A card's value is often that of the card before it, which two searches then prove.
    gain = (p[SIDES] * WORTH[(live & w[ws.HONOURS]) >> TEN] + p[LEFT]) // 2
    firsts = cards ^ seconds
    while firsts:
        card = highest(firsts)
        firsts ^= 1 << card
        floor, ceiling = -9999, 9999
        while floor < ceiling:
            need = max(gain, floor + 1)
            gain = _search(w, state, live, p[TRICK], p[BEST], key, need, 1 << card) >> 36
            if gain >= need:
                floor = gain
            else:
                ceiling = gain
        while cards >> card:  # with the rest of its sequence
            w[ws.VALUES + highest(cards)] = fixed + gain
            cards ^= 1 << highest(cards)
