"""One trick: the order of play, the cards so far, and who takes it."""

from dataclasses import dataclass
from functools import cached_property

from catchten.rules.cards import PACK, Card, Suit, codes

_POWER: dict[tuple[Suit, Suit | None], dict[Card, tuple[bool, bool, int]]] = {
    (trumps, led): {c: (c.suit == trumps, c.suit == led, c.strength(trumps)) for c in PACK}
    for trumps in Suit
    for led in (*Suit, None)
}


@dataclass(frozen=True)
class Trick:
    """One trick, complete or in play.

    `seats` is the whole order of play, leader first; `cards` are those played so far.

    In the six-card trick the dealer stands in `seats` twice.
    """

    trumps: Suit
    seats: tuple[int, ...]
    cards: tuple[Card, ...] = ()

    @cached_property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Each card so far with the seat that played it."""
        return tuple(zip(self.seats, self.cards, strict=False))

    @property
    def led(self) -> Suit | None:
        return self.cards[0].suit if self.cards else None

    @property
    def turn(self) -> int | None:
        """The seat to play; None once the trick is complete."""
        return self.seats[len(self.cards)] if len(self.cards) < len(self.seats) else None

    @cached_property
    def best(self) -> Card:
        """The highest trump so far, or else the highest card of the suit led."""
        return max(self.cards, key=_POWER[self.trumps, self.led].__getitem__)

    @cached_property
    def taker(self) -> int:
        """The seat that played `best`: it takes the trick unless a later card beats it."""
        return self.seats[self.cards.index(self.best)]

    @cached_property
    def renounces(self) -> tuple[tuple[int, Card], ...]:
        """Each card, with its seat, which shows that the seat has none of the suit led."""
        led = self.led
        return tuple([(n, c) for n, c in self.plays if c.suit != led and self.must_follow(n)])

    def must_follow(self, seat: int) -> bool:
        """Return whether the seat must follow suit.

        The dealer's two cards to one trick are free.
        """
        return self.seats.count(seat) == 1

    def after(self, card: Card) -> "Trick":
        return Trick(self.trumps, self.seats, (*self.cards, card))

    def __repr__(self) -> str:
        return f"<Trick led by seat {self.seats[0]}: {codes(self.cards) or 'no card yet'}>"
