"""A position and its link, which holds all of it, so that nothing need be stored."""

from collections.abc import Iterable, Sequence
from urllib.parse import urlencode

from catchten.app.study.requests import Position
from catchten.rules import Card, Deal, Game
from catchten.rules.ruleset import check_seat


def query_of(deal: Deal, totals: Sequence[int]) -> str:
    """Write a position as a link's query, with every card played so far and without `at`."""
    hands = ".".join("_".join(map(_codes, seat)) for seat in deal.hands)
    facts = {
        **{
            key: str(value).lower()
            for key, value in vars(deal.rules).items()
            if key in Position.model_fields
        },
        "totals": ".".join(map(str, totals)),
        "dealer": deal.dealer,
        "turned": deal.turned,
        "hands": hands,
        "plays": _codes(card for _, card in deal.plays),
    }
    return urlencode(facts)


def game_of(asked: Position) -> Game:
    """Build a position's game. All its `plays` are checked, and those after `at` taken back."""
    rules = asked.rules()
    check_seat(rules, asked.dealer)
    hands: list[list[list[Card | None]]] = []
    for seat, text in enumerate(asked.hands.split(".")):
        size, own = rules.hand_size(seat, asked.dealer), list(map(_cards, text.split("_")))
        hands.append([[*hand, *[None] * (size - len(hand))] for hand in own])
    deal = Deal(rules, asked.dealer, Card.parse(asked.turned), hands)
    for card in _cards(asked.plays):
        deal = deal.play(card)
    totals = map(int, asked.totals.split(".")) if asked.totals else None
    return Game(rules, start=totals).add(deal.rewound(asked.at))


def _codes(cards: Iterable[Card | None]) -> str:
    return "".join(str(card) for card in cards if card)


def _cards(text: str) -> list[Card]:
    return [Card.parse(text[n : n + 2]) for n in range(0, len(text), 2)]
