"""Follow a deal card by card and say what the table shows, for a page that has no Python yet.

Only the static site has this kernel, so it is not among `KERNELS`.
`client/offline/kernel-deal.js` calls it.
"""

import math

from catchten.engine import hidden
from catchten.engine import position as at
from catchten.engine.buffers import Words
from catchten.engine.kernels.bits import count, highest, lowest
from catchten.engine.kernels.jit import compiled
from catchten.engine.kernels.memory import as_singles, local_floats, local_words, shift
from catchten.engine.kernels.outcome import points
from catchten.engine.kernels.play import best_after, left_of, legal, play
from catchten.engine.kernels.tree import search_tree
from catchten.engine.position import SIZE
from catchten.engine.tree import EXPLORE

# What is given. PACK and the hands, which stand as in a position, are sets of cards.
PLAYERS, SIDES, MUST_TRUMP, TO_HOLDER, PACK, DEALER, TURNED, ITERATIONS, SEED, PLAYED = range(10)
HANDS, CARDS = 10, 18
# What is written: four words, then eight for each of the next three, and a row for each card.
TURN, LEGAL, CHOICE, TRICK_SIZE = range(4)
HELD, POINTS, VOIDS, ROWS = 4, 12, 20, 28
SEAT, BEST, TAKER, LENGTH, TO_COME, ROW = range(6)
_PLAN = hidden.WAYS


@compiled
def follow_deal(given: Words, facts: Words, nodes: Words) -> None:
    """Play the given cards and write the facts. With ITERATIONS, also search for the next card."""
    p, dealer, unplayed = local_words(SIZE), given[DEALER], given[PACK]
    _set_out(given, p)
    size = p[at.TO_COME]
    for number in range(given[PLAYED]):
        card, seat, row = given[CARDS + number], p[at.TURN], ROWS + number * ROW
        hand, best, to_come = p[at.HAND + seat], p[at.BEST], p[at.TO_COME] - 1
        is_free = seat == dealer and size > p[at.PLAYERS]
        if p[at.LED] and not (is_free or p[at.LED] >> card & 1):
            facts[VOIDS + seat] |= p[at.LED] | p[at.FORCED] * (1 - (at.TRUMPS >> card & 1))
        best = best_after(best, 1 << card, p[at.LED] or -1, seat)
        facts[row + SEAT], facts[row + LENGTH], facts[row + TO_COME] = seat, size, to_come
        facts[row + BEST], facts[row + TAKER] = highest(best >> 3), best & 7
        play(p, card)
        unplayed ^= 1 << card
        size = size if to_come else p[at.TO_COME]
        if p[at.HAND + seat] & ~hand:  # the next separate hand has been taken up
            for other in range(8):
                facts[VOIDS + other] = 0
    facts[TURN], facts[LEGAL], facts[TRICK_SIZE] = p[at.TURN], legal(p), size
    if given[ITERATIONS]:
        facts[CHOICE] = _choose(given, p, unplayed, nodes)
    for side in range(8):
        facts[HELD + side] = p[at.HAND + side]
        p[at.HELD + side] &= given[PACK] & ~unplayed & ~p[at.TRICK]  # only complete tricks score
        facts[POINTS + side] = points(p, side)


@compiled
def _set_out(given: Words, p: Words) -> None:
    players = given[PLAYERS]
    for word in range(SIZE):
        p[word] = 0
    for place in range(8):
        side, hand = place % given[SIDES], given[HANDS + place]
        p[at.SIDE + place], p[at.HAND + place] = side, hand
        p[at.HELD + side] |= hand
        p[at.QUOTA + side] += count(hand)
        p[at.LEFT] += count(hand)
    p[at.PLAYERS], p[at.SIDES], p[at.SEED] = players, given[SIDES], given[SEED]
    p[at.TURN], p[at.TO_COME] = left_of(given[DEALER], players), players
    p[at.LAST_TRICK] = players + p[at.LEFT] % players
    p[at.FORCED] = at.TRUMPS * given[MUST_TRUMP]
    p[at.HONOURS_FROM] = at.HELD if given[TO_HOLDER] else at.WON


@compiled
def _choose(given: Words, p: Words, unplayed: int, nodes: Words) -> int:
    """Search with every card that the seat to play has not seen taken out of the hands."""
    known, plan = local_words(SIZE), local_words(_PLAN)
    unseen = unplayed & ~p[at.HAND + p[at.TURN]] & ~(1 << given[TURNED])
    for word in range(SIZE):
        known[word] = p[word]
    plan[hidden.UNSEEN], plan[hidden.BOUND], plan[hidden.HANDS] = unseen, 0, 8
    for place in range(8):
        row = hidden.ROWS + place * hidden.ROW
        plan[row + hidden.PLACE], plan[row + hidden.ROOM] = (
            place,
            count(p[at.HAND + place] & unseen),
        )
        known[at.HAND + place] &= ~unseen
        known[at.HELD + place] &= ~unseen
    size, visits, means = given[ITERATIONS] + 1, local_words(36), local_floats(36)
    exploration = as_singles(nodes)
    for offered in range(size):
        exploration[offered] = EXPLORE * math.sqrt(math.log(max(1, offered)))
    for card in range(36):
        visits[card], means[card] = 0, 0
    search_tree(known, plan, exploration, size - 1, size, shift(nodes, size), visits, means)
    best = lowest(legal(p))
    for card in range(36):
        if visits[card] and (visits[card], means[card]) > (visits[best], means[best]):
            best = card
    return best
