"""Deal the cards that a seat cannot see, uniformly over every deal that fits what it knows.

Hands that have shown a void are *bound*. The other hands and the undealt cards are one free pool.
A table counts, for every way of having room left in the bound hands and the pool, the ways to
place the remaining cards. One random number below the whole count then spells out one deal.
"""

from typing import NamedTuple

import numpy as np

from catchten.engine.bits import Words, address, count, draw, either, high_product, pick
from catchten.engine.jit import inline, inner, kernel
from catchten.engine.play import copy
from catchten.engine.position import HAND, HELD, SEED, SIDE, bits_of, cards_of, face_up, give
from catchten.rules import Card, View
from catchten.rules.board import tricks_from
from catchten.rules.cards import PACK

# The words of a plan: a head, a row for each hand with unseen cards (the bound ones first), and the
# table of counts. The table's index has a digit for each bound hand and the pool: its room left.
UNSEEN, BOUND, HANDS, FULL, ROWS = range(5)
PLACE, ROOM, ALLOWED, STRIDE, ROW = range(5)
WAYS = ROWS + 9 * ROW


class Knowledge(NamedTuple):
    """A position with the cards that a seat can place, and the plan for dealing the rest."""

    position: Words
    plan: Words


def knowledge(view: View, seed: int) -> Knowledge:
    rules, trumps, players = view.rules, view.trumps, view.rules.players
    position = face_up(view, view.totals, seed)
    later = rules.hands_each - 1 - view.hand_number
    rooms = [view.cards_left(seat) for seat in range(players)]
    rooms += [rules.hand_size(seat, view.dealer) for seat in range(players)] * later
    give(position, view.seat, bits_of(view.hand, trumps))
    rooms[view.seat] = 0
    if view.turned not in view.hand and all(card != view.turned for _, card in view.plays):
        give(position, later * players + view.dealer, bits_of([view.turned], trumps))
        rooms[later * players + view.dealer] -= 1

    unseen = bits_of(view.unseen, trumps)
    allowed = [unseen] * len(rooms)
    for seat, voids in enumerate(view.voids):
        if voids:
            allowed[seat] &= ~bits_of((card for card in PACK if card.suit in voids), trumps)
    bound = [place for place, room in enumerate(rooms) if room and allowed[place] != unseen]
    free = [place for place, room in enumerate(rooms) if room and allowed[place] == unseen]

    rows: list[int] = []
    stride = unseen.bit_count() - sum(rooms[place] for place in bound) + 1  # the pool's digit
    for place in bound + free:
        rows += [place, rooms[place], allowed[place], stride]
        stride *= rooms[place] + 1 if place in bound else 1
    plan = np.zeros(WAYS + stride, dtype=np.int64)
    plan[: ROWS + len(rows)] = [unseen, len(bound), len(bound + free), stride - 1, *rows]
    _count_ways(plan)
    return Knowledge(position, plan)


@kernel
def _count_ways(plan_array: Words) -> None:
    plan = address(plan_array)
    plan[WAYS] = 1
    for index in range(1, plan[FULL] + 1):
        pool = index % plan[ROWS + STRIDE]
        left = pool
        for row in range(ROWS, ROWS + plan[BOUND] * ROW, ROW):
            left += index // plan[row + STRIDE] % (plan[row + ROOM] + 1)
        # Cards are dealt from the lowest up, so the next is the lowest of the `left` highest.
        card = 1 << 36
        while left:
            card >>= 1
            left -= (plan[UNSEEN] & card) != 0
        ways = plan[WAYS + index - 1] if pool else 0
        for row in range(ROWS, ROWS + plan[BOUND] * ROW, ROW):
            if plan[row + ALLOWED] & card and index // plan[row + STRIDE] % (plan[row + ROOM] + 1):
                ways += plan[WAYS + index - plan[row + STRIDE]]
        plan[WAYS + index] = ways


def possible_hands(view: View, seed: int) -> list[list[list[Card]]]:
    """Every seat's hands as they might have been dealt, with the turned card last in its own."""
    known, plan = knowledge(view, seed)
    deal_unseen(known, plan, p := known.copy())
    return hands_in(view, p)


def hands_in(view: View, p: Words) -> list[list[list[Card]]]:
    """The same, for a position in which the view's unseen cards have been dealt."""
    rules = view.rules
    hands: list[list[list[Card]]] = [
        [[] for _ in range(rules.hands_each)] for _ in range(rules.players)
    ]
    for number, trick in enumerate(tricks_from(view, 0)):
        for seat, card in trick.plays:
            hands[seat][number * rules.hands_each // rules.tricks_per_deal].append(card)
    for seat, own in enumerate(hands):
        for later, hand in enumerate(own[view.hand_number :]):
            hand += cards_of(p[HAND + later * rules.players + seat], view.trumps)
            hand.sort(key=lambda card: card == view.turned)
    return hands


@kernel
def deal_unseen(known: Words, plan: Words, p: Words) -> None:
    sample(address(known), address(plan), address(p))


@inner
def sample(known: Words, plan: Words, p: Words) -> None:
    """Make `p` the known position with one deal of the unseen cards."""
    copy(known, p)
    pool = _deal_bound(plan, p) if plan[BOUND] else plan[UNSEEN]
    seed = p[SEED]
    for row in range(ROWS + plan[BOUND] * ROW, ROWS + plan[HANDS] * ROW, ROW):
        before = pool
        if plan[row + ROOM] == count(pool):
            pool = 0
        else:
            for _ in range(plan[row + ROOM]):
                seed, chance = draw(seed)
                pool ^= pick(pool, chance)[0]
        p[HAND + plan[row + PLACE]] |= before ^ pool
    p[SEED] = seed
    for row in range(ROWS, ROWS + plan[HANDS] * ROW, ROW):
        p[HELD + p[SIDE + plan[row + PLACE]]] |= p[HAND + plan[row + PLACE]]


@inline
def _deal_bound(plan: Words, p: Words) -> int:
    """Fill the bound hands, and return the cards that fall to the pool."""
    index, cards = plan[FULL], plan[UNSEEN]
    p[SEED], chance = draw(p[SEED])
    number = high_product(chance, plan[WAYS + index])
    rooms = 0  # four bits for each bound hand
    for hand in range(plan[BOUND]):
        rooms |= plan[ROWS + hand * ROW + ROOM] << 4 * hand
    pool = 0
    while rooms:
        card = cards & -cards
        cards ^= card
        step, placed = 1, 0
        for hand in range(plan[BOUND]):
            row = ROWS + hand * ROW
            fits = ((rooms >> 4 * hand & 15) != 0) & ((plan[row + ALLOWED] & card & ~placed) != 0)
            ways = plan[WAYS + index - either(fits, plan[row + STRIDE], 0)] * fits
            here = number < ways
            number -= either(here, 0, ways)
            step = either(here, plan[row + STRIDE], step)
            rooms -= here << 4 * hand
            placed |= card * here
            p[HAND + plan[row + PLACE]] |= card * here
        pool |= card ^ placed
        index -= step
    return int(pool | cards)
