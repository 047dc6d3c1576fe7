"""What lies face up: the part of a deal that everyone at the table knows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal

from catchten.rules.cards import HONOURS, Card, Rank, Suit
from catchten.rules.ruleset import Rules
from catchten.rules.scoring import Score, score
from catchten.rules.trick import Trick

_COUNTS = ("hand_number", "_left_after_tricks", "_honours", "score")


@dataclass(frozen=True, repr=False)
class Board:
    """The part of a deal that lies face up, which everyone at the table knows.

    `tricks` are the complete ones. `trick` is the one being played; None when the deal ends.
    """

    rules: Rules
    dealer: int
    turned: Card
    tricks: tuple[Trick, ...]
    trick: Trick | None

    @property
    def trumps(self) -> Suit:
        return self.turned.suit

    @property
    def turn(self) -> int | None:
        return self.trick.turn if self.trick else None

    @cached_property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Every card played in the deal with its seat, in order."""
        return tuple(chain.from_iterable(trick.plays for trick in tricks_from(self, 0)))

    @cached_property
    def hand_number(self) -> int:
        """Which of a seat's separate hands is in play, from 0."""
        hands = self.rules.hands_each
        return min(len(self.tricks) * hands // self.rules.tricks_per_deal, hands - 1)

    def cards_left(self, seat: int) -> int:
        """Return how many cards the seat has in the hand that is in play."""
        if not (trick := self.trick):
            return 0
        return self._left_after_tricks[seat] - trick.seats[: len(trick.cards)].count(seat)

    @cached_property
    def _left_after_tricks(self) -> list[int]:
        rules, played = self.rules, len(self.tricks) - first_trick_of_hand(self)
        return [rules.hand_size(seat, self.dealer) - played for seat in range(rules.players)]

    @property
    def voids(self) -> tuple[frozenset[Suit], ...]:
        """For each seat, the suits that its play shows to be missing from the hand it holds."""
        voids: list[set[Suit]] = [set() for _ in range(self.rules.players)]
        for trick in tricks_from(self, first_trick_of_hand(self)):
            for seat, card in trick.renounces:
                voids[seat].add(trick.cards[0].suit)
                if self.rules.must_trump and card.suit != self.trumps:
                    voids[seat].add(self.trumps)
        return tuple(map(frozenset, voids))

    @property
    def honours(self) -> dict[Rank, int]:
        """The seat that scores each honour of the complete tricks."""
        return dict(self._honours)

    @cached_property
    def _honours(self) -> dict[Rank, int]:
        rules, trumps = self.rules, self.trumps
        return {
            card.rank: seat if rules.honours == "holder" else trick.taker
            for trick in self.tricks
            for seat, card in trick.plays
            if card.suit == trumps and card.rank in HONOURS
        }

    @cached_property
    def score(self) -> Score:
        """What the complete tricks are worth; the deal's score once it ends."""
        taken = [0] * self.rules.sides
        for trick in self.tricks:
            taken[self.rules.side_of(trick.taker)] += len(trick.cards)
        honours = {rank: self.rules.side_of(seat) for rank, seat in self.honours.items()}
        return score(self.rules, self.dealer, taken, honours)

    def fate_of_ten(self, trick: Trick) -> Literal["caught", "saved"] | None:
        """Return the trump Ten's fate, if it fell to this trick and could have been caught."""
        ten, side_of = (Rank.TEN, trick.trumps), self.rules.side_of
        if ten not in trick.cards or trick.turn is not None or self.rules.honours == "holder":
            return None
        holder = trick.seats[trick.cards.index(ten)]
        return "saved" if side_of(holder) == side_of(trick.taker) else "caught"

    def _legal(self, hand: tuple[Card, ...]) -> tuple[Card, ...]:
        """Return the cards of `hand` that the seat to play may choose from."""
        trick, seat = self.trick, self.turn
        if trick is None or seat is None:
            return ()
        if (led := trick.led) is None or not trick.must_follow(seat):
            return hand
        following = tuple([card for card in hand if card.suit == led])
        if not following and self.rules.must_trump:
            following = tuple(card for card in hand if card.suit == self.trumps)
        return following or hand


# These are functions, since a method of Board would be public in every Deal and View.
def share_counts(source: Board, target: Board) -> None:
    """Pass what is known of the complete tricks to a board that has the same ones."""
    known = vars(source)
    vars(target).update({name: known[name] for name in _COUNTS if name in known})


def first_trick_of_hand(board: Board) -> int:
    """Return the number of the trick that began the separate hand in play."""
    return board.hand_number * board.rules.tricks_per_deal // board.rules.hands_each


def tricks_from(board: Board, first: int) -> Iterator[Trick]:
    """Yield the tricks from number `first` on, including the one being played."""
    yield from board.tricks[first:]
    if board.trick:
        yield board.trick


def trick_number(rules: Rules, cards_played: int) -> int:
    """Return the number, from 1, of the next card's trick. The last trick may be a card longer."""
    return min(cards_played // rules.players + 1, rules.tricks_per_deal)
