"""Deal the cards that a seat cannot see, uniformly over every deal that fits what it knows.

Hands that have shown a void are *bound*. The other hands and the undealt cards are one free pool.
A table counts, for every way of having room left in the bound hands and the pool, the ways to
place the remaining cards. One random number below the whole count then spells out one deal.
"""

from typing import NamedTuple

from catchten.engine import kernels, native
from catchten.engine.buffers import Words, words, zero_words
from catchten.engine.position import HAND, bits_of, cards_of, face_up, give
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
    plan = zero_words(WAYS + stride)
    plan[: ROWS + len(rows)] = words([unseen, len(bound), len(bound + free), stride - 1, *rows])
    native.call(kernels.count_ways, plan)
    return Knowledge(position, plan)


def possible_hands(view: View, seed: int) -> list[list[list[Card]]]:
    """Return every seat's hands as they might have been dealt.

    The turned card is last in its hand.
    """
    known, plan = knowledge(view, seed)
    native.call(kernels.deal_unseen, known, plan, p := words(known))
    return hands_in(view, p)


def hands_in(view: View, p: Words) -> list[list[list[Card]]]:
    """Return every seat's hands as dealt, from a position with the view's unseen cards dealt."""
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
