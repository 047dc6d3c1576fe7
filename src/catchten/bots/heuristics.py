"""Rules of thumb: how someone plays who knows the game but does not look ahead."""

from collections.abc import Iterable

from catchten.rules import Card, Rank, Trick, View


def choose(view: View) -> Card:
    trick = view.trick
    assert trick is not None
    if not trick.cards:
        return _lead(view)
    if ten := ten_to_bank(view):
        return ten
    legal, trumps = view.legal_cards, view.trumps
    waiting = _rivals_to_come(view, trick)
    prize = sum(card.points(trumps) for card in trick.cards)
    if view.rules.side_of(trick.taker) == view.side and (
        prize < 10 or not waiting or is_top_trump(view, trick.best)
    ):
        return cheapest(view, legal)
    takers = [card for card in legal if trick.after(card).best == card]
    if waiting and view.rules.honours == "captor":
        if takers and prize >= 10:
            return max(takers, key=lambda card: card.strength(trumps))
        takers = [card for card in takers if card != (Rank.TEN, trumps)] or (
            takers if trick.led != trumps else []
        )
    return cheapest(view, takers or legal)


def ten_to_bank(view: View) -> Card | None:
    """Return the trump Ten, if playing it now is sure to score it for this side."""
    ten, trick = Card(Rank.TEN, view.trumps), view.trick
    if not trick or ten not in view.legal_cards or view.rules.honours == "holder":
        return None
    after = trick.after(ten)
    if view.rules.side_of(after.taker) != view.side or not trick.cards:
        return None
    return ten if not _rivals_to_come(view, trick) or is_top_trump(view, after.best) else None


def cheapest(view: View, cards: Iterable[Card]) -> Card:
    """Return the card that costs least to lose: a low one of a short plain suit, an honour last."""

    def cost(card: Card) -> tuple[int, ...]:
        length = sum(held.suit == card.suit for held in view.hand)
        return card.suit == view.trumps, card.points(view.trumps), card.rank, length

    return min(cards, key=cost)


def _lead(view: View) -> Card:
    trumps = view.trumps
    if Card(Rank.TEN, trumps) in outstanding(view) and Card(Rank.JACK, trumps) in view.hand:
        return Card(Rank.JACK, trumps)
    plain = [card for card in view.hand if card.suit != trumps]
    aces = [card for card in plain if card.rank == Rank.ACE]
    return aces[0] if aces else cheapest(view, view.hand)


def _rivals_to_come(view: View, trick: Trick) -> bool:
    to_come = trick.seats[len(trick.cards) + 1 :]
    return any(view.rules.side_of(seat) != view.side for seat in to_come)


def is_top_trump(view: View, card: Card) -> bool:
    """Return whether no other seat can hold a trump that beats this card."""
    trumps = view.trumps
    out = outstanding(view)
    return card.suit == trumps and all(
        other.suit != trumps or other.strength(trumps) < card.strength(trumps) for other in out
    )


def outstanding(view: View) -> set[Card]:
    """Return the cards that another seat may hold."""
    return set(view.rules.pack).difference(view.hand, [card for _, card in view.plays])


def outranks(view: View, card: Card, other: Card) -> bool:
    """Return whether `card` is of the same suit as `other`, and higher."""
    return card.suit == other.suit and card.strength(view.trumps) > other.strength(view.trumps)


def equals(view: View) -> dict[Card, Card]:
    """Map each legal card to the lowest that plays the same.

    Cards do so if they score no points and have no live card between them.
    """
    trumps, gone = view.trumps, {card for trick in view.tricks for card in trick.cards}
    live = [card for card in view.rules.pack if card not in gone]
    live.sort(key=lambda card: (card.suit, card.strength(trumps)))
    legal, lowest = view.legal_cards, dict[Card, Card]()
    for below, card in zip([None, *live], live, strict=False):
        if card in legal:
            joined = below in lowest and below.suit == card.suit and not card.points(trumps)
            lowest[card] = lowest[below] if joined and below else card
    return lowest
