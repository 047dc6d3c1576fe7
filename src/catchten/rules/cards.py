"""The 36 cards, their order and their worth."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import NamedTuple

from catchten.rules.errors import UnreadableCardError, quote


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    CLUBS = "C"
    DIAMONDS = "D"

    @property
    def sign(self) -> str:
        return "♠♥♣♦"["SHCD".index(self)]


class Rank(IntEnum):
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def letter(self) -> str:
        return "6789TJQKA"[self - 6]


HONOURS = {Rank.JACK: 11, Rank.TEN: 10, Rank.ACE: 4, Rank.KING: 3, Rank.QUEEN: 2}

# Phones add a variation selector to a suit sign to draw it as an emoji.
_PLAIN = str.maketrans("♠♥♣♦♤♡♧♢❤", "SHCDSHCDH", "\ufe0e\ufe0f")


class Card(NamedTuple):
    """A card. `str(card)` is its code, rank then suit: `TH`."""

    rank: Rank
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read `TH`, `th`, `10H` or `10♥`. Raises UnreadableCardError."""
        if text in _BY_CODE:
            return _BY_CODE[text]
        code = (
            unicodedata.normalize("NFKC", text).strip().translate(_PLAIN).upper().replace("10", "T")
        )
        if code in _BY_CODE:
            return _BY_CODE[code]
        if re.fullmatch("[2-5][SHCD]", code):
            raise UnreadableCardError("not_in_pack", card=code, size=len(PACK))
        raise UnreadableCardError("not_a_card", text=quote(text))

    def strength(self, trumps: Suit) -> int:
        """Return the card's order in its suit: its rank, but the trump Jack is above the Ace."""
        return Rank.ACE + 1 if self == (Rank.JACK, trumps) else self.rank

    def points(self, trumps: Suit) -> int:
        """Return what the card scores as an honour; 0 for any other card."""
        return HONOURS.get(self.rank, 0) if self.suit == trumps else 0

    def __str__(self) -> str:
        return _CODES[self]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


PACK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
_CODES = {card: card.rank.letter + card.suit for card in PACK}
_BY_CODE = {code: card for card, code in _CODES.items()}


def _places(trumps: Suit) -> dict[Card, int]:
    first = "SHCD".index(trumps)
    order = sorted(PACK, key=lambda c: (("SHCD".index(c.suit) - first) % 4, -c.strength(trumps)))
    return {card: place for place, card in enumerate(order)}


_PLACES = {trumps: _places(trumps) for trumps in Suit}


def sort_hand(cards: Iterable[Card], trumps: Suit) -> tuple[Card, ...]:
    """Sort cards with trumps first, then suits of alternate colours, each from its highest down."""
    return tuple(sorted(cards, key=_PLACES[trumps].__getitem__))


def arrange(hand: Iterable[Card], trumps: Suit) -> tuple[Card, ...]:
    """Order a hand for showing: trumps first, and red and black apart whichever suits it lacks."""
    cards = sort_hand(hand, trumps)
    suits = list({card.suit: None for card in cards})
    if len(suits) != 3:
        return cards
    red = [suit in "HD" for suit in suits]
    if red[0] == red[1]:
        suits[1:] = suits[2], suits[1]
    elif red[1] == red[2] and suits[0] != trumps:
        suits[:2] = suits[1], suits[0]
    return tuple(card for suit in suits for card in cards if card.suit == suit)


def codes(cards: Iterable[Card | None]) -> str:
    """Return the cards as a game file writes them, such as `TH JS ??`."""
    return " ".join(str(card) if card else "??" for card in cards)
