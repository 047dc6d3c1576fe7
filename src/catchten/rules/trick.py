"""One trick: the order of play, the cards so far, and who takes it."""

from dataclasses import dataclass
from functools import cached_property

from catchten.rules.cards import Card, Suit, codes


@dataclass(frozen=True)
class Trick:
    """`seats` is the whole order of play, leader first; `cards` are those played so far.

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
        trumps, led = self.trumps, self.led
        return max(self.cards, key=lambda c: (c.suit == trumps, c.suit == led, c.strength(trumps)))

    @cached_property
    def taker(self) -> int:
        """The seat that played `best`: it takes the trick unless a later card beats it."""
        return self.seats[self.cards.index(self.best)]

    def must_follow(self, seat: int) -> bool:
        """Whether the seat must follow suit. The dealer's two cards to one trick are free."""
        return self.seats.count(seat) == 1

    def after(self, card: Card) -> "Trick":
        return Trick(self.trumps, self.seats, (*self.cards, card))

    def __repr__(self) -> str:
        return f"<Trick led by seat {self.seats[0]}: {codes(self.cards) or 'no card yet'}>"
