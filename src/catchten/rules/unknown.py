"""Deals of which only a part is known."""

import random
from collections.abc import Iterable

from catchten.rules.board import Board, tricks_from
from catchten.rules.cards import Card
from catchten.rules.deal import Deal
from catchten.rules.errors import CatchTenError, quote
from catchten.rules.ruleset import check_seat
from catchten.rules.view import View


def check_view(view: View) -> None:
    """Refuse a view that no deal could give. The kernels trust theirs, and would crash or hang."""
    if "_from_game" in vars(view):
        return
    try:
        check_seat(view.rules, view.seat)
        deal = _replayed(view, _known_hands(view))
        hand = deal.hands[view.seat][deal.hand_number]
        if None in hand:
            raise CatchTenError("hand_unknown", seat=view.seat + 1)
        same = (deal.tricks, deal.trick, set(deal.hand(view.seat)))
        if same != (tuple(view.tricks), view.trick, set(view.hand)):
            raise CatchTenError("bad_view", cause="hand, tricks")
        if len(view.totals) != view.rules.sides or not all(0 <= n < 10_000 for n in view.totals):
            raise CatchTenError("by_side", key="totals", sides=view.rules.sides)
    except (TypeError, AttributeError, LookupError) as error:
        raise CatchTenError("bad_view", cause=quote(error)) from None


def _known_hands(view: View) -> list[list[list[Card | None]]]:
    rules = view.rules
    hands: list[list[list[Card | None]]] = [
        [[] for _ in range(rules.hands_each)] for _ in range(rules.players)
    ]
    for number, trick in enumerate(tricks_from(view, 0)):
        for seat, card in trick.plays:
            hands[seat][number * rules.hands_each // rules.tricks_per_deal].append(card)
    hands[view.seat][view.hand_number] += view.hand
    if not any(view.turned in hand for seat in hands for hand in seat):
        hands[view.dealer][-1].append(view.turned)
    for seat, own in enumerate(hands):
        for hand in own:
            hand += [None] * (rules.hand_size(seat, view.dealer) - len(hand))
    return hands


def _replayed(board: Board, hands: Iterable[Iterable[Iterable[Card | None]]]) -> Deal:
    deal = Deal(board.rules, board.dealer, board.turned, hands)
    for _, card in board.plays:
        deal = deal.play(card)
    return deal


def filled_in(deal: Deal) -> Deal:
    """The deal with its unknown cards dealt anew, in some way that fits the voids shown."""
    hands = [[list(hand) for hand in seat] for seat in deal.hands]
    named = {card for seat in hands for hand in seat for card in hand}
    spare = [card for card in deal.rules.pack if card not in named]
    random.SystemRandom().shuffle(spare)
    voids, gaps = deal.voids, dict[Card, tuple[int, int, int]]()

    def fill(gap: tuple[int, int, int], tried: set[Card]) -> bool:
        """Take a card for the gap, if need be from another gap that can take a different one."""
        seat, number, _ = gap
        for card in spare:
            if card not in tried and not (number == deal.hand_number and card.suit in voids[seat]):
                tried.add(card)
                if card not in gaps or fill(gaps[card], tried):
                    gaps[card] = gap
                    return True
        return False

    for seat, own in enumerate(hands):
        for number, hand in enumerate(own):
            for place in (place for place, card in enumerate(hand) if card is None):
                fill((seat, number, place), set())
    for card, (seat, number, place) in gaps.items():
        hands[seat][number][place] = card
    return _replayed(deal, hands)
