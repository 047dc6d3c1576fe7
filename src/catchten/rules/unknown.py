"""Deals of which only a part is known."""

import random
from collections.abc import Iterable, Sequence

from catchten.rules.cards import Card
from catchten.rules.deal import Deal
from catchten.rules.errors import CatchTenError, quote
from catchten.rules.ruleset import Rules, check_seat
from catchten.rules.view import View


def check_view(view: View) -> None:
    """Refuse a view that no deal could give. The kernels trust theirs, and would crash or hang."""
    if "_from_game" in vars(view):
        return
    try:
        check_seat(view.rules, view.seat)
        deal = known_deal(view.rules, view.dealer, view.turned, view.plays, view.seat, view.hand)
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


def known_deal(
    rules: Rules,
    dealer: int,
    turned: Card,
    plays: Sequence[tuple[int, Card]],
    seat: int,
    held: Iterable[Card],
) -> Deal:
    """Return the deal as a seat knows it, from the cards played so far and those that it holds."""
    hands: list[list[list[Card | None]]] = [
        [[] for _ in range(rules.hands_each)] for _ in range(rules.players)
    ]

    def hand_at(place: int) -> int:
        return min(place * rules.hands_each // rules.cards_dealt, rules.hands_each - 1)

    for place, (player, card) in enumerate(plays):
        hands[player][hand_at(place)].append(card)
    hands[seat][hand_at(len(plays))] += held
    if not any(turned in hand for own in hands for hand in own):
        hands[dealer][-1].append(turned)
    for player, own in enumerate(hands):
        for hand in own:
            hand += [None] * (rules.hand_size(player, dealer) - len(hand))
    return _replayed(Deal(rules, dealer, turned, hands), plays)


def _replayed(deal: Deal, plays: Iterable[tuple[int, Card]]) -> Deal:
    for _, card in plays:
        deal = deal.play(card)
    return deal


def filled_in(deal: Deal, seed: int | None = None) -> Deal:
    """Return the deal with its unknown cards dealt anew, in some way that fits the voids shown."""
    hands = [[list(hand) for hand in seat] for seat in deal.hands]
    named = {card for seat in hands for hand in seat for card in hand}
    spare = [card for card in deal.rules.pack if card not in named]
    (random.SystemRandom() if seed is None else random.Random(seed)).shuffle(spare)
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
    return _replayed(Deal(deal.rules, deal.dealer, deal.turned, hands), deal.plays)
