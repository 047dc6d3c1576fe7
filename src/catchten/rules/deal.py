"""A deal in play, with every hand that is known."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Self

from catchten.rules.board import Board, share_counts, tricks_from
from catchten.rules.cards import Card, Suit, codes, sort_hand
from catchten.rules.errors import CatchTenError, IllegalCardError, quote
from catchten.rules.picture import draw
from catchten.rules.ruleset import Rules, check_seat
from catchten.rules.trick import Trick

Hand = tuple[Card | None, ...]


@dataclass(frozen=True, init=False, repr=False)
class Deal(Board):
    """A deal in play, with every hand that is known.

    `hands[seat]` holds the seat's separate hands as they were dealt; most rules give one.

    None stands for a card that is not known. A new deal is checked and has no card played.
    """

    hands: tuple[tuple[Hand, ...], ...]

    def __init__(
        self,
        rules: Rules,
        dealer: int,
        turned: Card,
        hands: Iterable[Iterable[Iterable[Card | None]]],
    ) -> None:
        check_seat(rules, dealer)
        dealt = tuple(tuple(tuple(hand) for hand in seat) for seat in hands)
        self.__dict__.update(rules=rules, dealer=dealer, turned=turned, hands=dealt, tricks=())
        self.__dict__.update(trick=self._new_trick(dealer + 1, 0))
        self._check_hands()

    def hand(self, seat: int) -> tuple[Card, ...]:
        """Return the known cards that the seat holds now, trumps first."""
        return self._held[seat]

    @cached_property
    def _held(self) -> list[tuple[Card, ...]]:
        played = {card for _, card in self.plays}
        dealt = (hands[self.hand_number] for hands in self.hands)
        return [
            sort_hand((c for c in hand if c and c not in played), self.trumps) for hand in dealt
        ]

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        return () if self.turn is None else self._legal(self.hand(self.turn))

    @cached_property
    def is_open(self) -> bool:
        """Whether every card that was dealt is known."""
        return all(None not in hand for seat in self.hands for hand in seat)

    def play(self, card: Card) -> Self:
        """Return the deal after the seat to play plays `card`. Raises IllegalCardError."""
        if self.trick is None:
            raise IllegalCardError("deal_over")
        self._check_card(self.trick, card)
        trick = self.trick.after(card)
        if trick.turn is None:
            tricks = (*self.tricks, trick)
            deal = self._at(tricks, self._new_trick(trick.taker, len(tricks)))
        else:
            deal = self._at(self.tricks, trick)
            share_counts(self, deal)
        # What one card changes is worked out from this deal, which is far cheaper than afresh.
        seat, held = trick.seats[len(trick.cards) - 1], list(self._held)
        held[seat] = tuple([other for other in held[seat] if other != card])
        vars(deal).update(plays=(*self.plays, (seat, card)), is_open=self.is_open)
        if deal.hand_number == self.hand_number:
            vars(deal)["_held"] = held
        if not (self.is_open or _unknown_cards_fit(deal)):
            raise IllegalCardError("impossible_void", seat=seat + 1)
        return deal

    def rewound(self, cards: int) -> Self:
        """Return the deal as it stood when only its first `cards` cards had been played."""
        if not 0 <= cards <= len(self.plays):
            raise CatchTenError("cards_not_played", text=quote(cards), found=len(self.plays))
        for number, trick in enumerate(tricks_from(self, 0)):
            if cards < len(trick.seats):
                begun = Trick(trick.trumps, trick.seats, trick.cards[:cards])
                return self._at(self.tricks[:number], begun)
            cards -= len(trick.seats)
        return self

    def seen_by(self, seat: int | None) -> Self:
        """Return the deal with only the cards that `seat` has seen; None is an onlooker."""
        seen = {self.turned, *(card for _, card in self.plays)}
        if seat is not None:
            seen.update(self.hand(seat))

        def known(hand: Hand) -> Hand:
            # Sorted, since a card's place in the dealt hand is itself a secret.
            cards = sort_hand((card for card in hand if card in seen and card), self.trumps)
            return cards + (None,) * (len(hand) - len(cards))

        deal = self._at(self.tricks, self.trick)
        deal.__dict__.update(hands=tuple(tuple(map(known, hands)) for hands in self.hands))
        return deal

    def _at(self, tricks: tuple[Trick, ...], trick: Trick | None) -> Self:
        deal = object.__new__(type(self))  # the hands were checked when they were dealt
        deal.__dict__.update(rules=self.rules, dealer=self.dealer, turned=self.turned)
        deal.__dict__.update(hands=self.hands, tricks=tricks, trick=trick)
        return deal

    def _new_trick(self, leader: int, number: int) -> Trick | None:
        rules = self.rules
        if number == rules.tricks_per_deal:
            return None
        seats = [(leader + n) % rules.players for n in range(rules.players)]
        if number == rules.tricks_per_deal - 1 and rules.cards_dealt % rules.players:
            seats.insert(seats.index(self.dealer), self.dealer)
        return Trick(self.trumps, tuple(seats))

    def _check_card(self, trick: Trick, card: Card) -> None:
        if not isinstance(card, Card):
            raise IllegalCardError("not_card_value", text=quote(repr(card)))
        seat = trick.seats[len(trick.cards)]
        hand = self.hand(seat)
        legal = self._legal(hand)
        if card in legal:
            return
        if card not in hand:
            raise IllegalCardError("not_held", seat=seat + 1, card=str(card))
        code = "must_follow" if legal[0].suit == trick.led else "must_trump"
        raise IllegalCardError(code, seat=seat + 1, card=str(card), suit=legal[0].suit.value)

    def _check_hands(self) -> None:
        rules = self.rules
        if len(self.hands) != rules.players:
            raise CatchTenError("hands_count", found=len(self.hands), players=rules.players)
        for seat, hands in enumerate(self.hands):
            if len(hands) != rules.hands_each:
                raise CatchTenError(
                    "separate_hands", seat=seat + 1, found=len(hands), wanted=rules.hands_each
                )
            size = rules.hand_size(seat, self.dealer)
            for hand in hands:
                if len(hand) != size:
                    raise CatchTenError("hand_size", seat=seat + 1, found=len(hand), wanted=size)
        pack = rules.pack
        for card, times in _named(self).items():
            if card not in pack:
                raise CatchTenError("not_in_pack", card=quote(card), size=len(pack))
            if times > 1:
                raise CatchTenError("dealt_twice", card=str(card))
        if self.turned not in self.hands[self.dealer][-1]:
            early = any(self.turned in hand for hand in self.hands[self.dealer])
            code = "turned_not_last" if early else "turned_not_dealers"
            raise CatchTenError(code, card=str(self.turned), seat=self.dealer + 1)

    def _repr_svg_(self) -> str:
        return draw(self, {seat: self.hand(seat) for seat in range(self.rules.players)})

    def __repr__(self) -> str:
        hands = " / ".join(" | ".join(map(codes, hands)) for hands in self.hands)
        return (
            f"<Deal by seat {self.dealer}, turned {self.turned}, "
            f"{len(self.plays)} cards played: {hands}>"
        )


def shuffled(rules: Rules, dealer: int, chance: random.Random) -> Deal:
    """Shuffle and deal, one card at a time from the dealer's left.

    The dealer's last card is turned up.
    """
    pack = list(rules.pack)
    chance.shuffle(pack)
    hands: list[list[list[Card]]] = [[] for _ in range(rules.players)]
    order = [(dealer + 1 + n) % rules.players for n in range(rules.players)]
    for _ in range(rules.hands_each):
        for seat in order:
            hands[seat].append([])
        for round_ in range(rules.hand_size(dealer, dealer)):
            for seat in order:
                if round_ < rules.hand_size(seat, dealer):
                    hands[seat][-1].append(pack.pop())
    return Deal(rules, dealer, hands[dealer][-1][-1], hands)


def _named(deal: Deal) -> Counter[Card]:
    return Counter(card for hands in deal.hands for hand in hands for card in hand if card)


def _unknown_cards_fit(deal: Deal) -> bool:
    """Return whether the unknown cards can be placed so that all voids hold (Hall's test)."""
    named = _named(deal)
    spare = Counter(card.suit for card in deal.rules.pack if card not in named)
    gaps = [
        (hands[deal.hand_number].count(None), voids)
        for hands, voids in zip(deal.hands, deal.voids, strict=True)
    ]
    return all(
        sum(size for size, voids in gaps if voids.issuperset(suits))
        <= sum(count for suit, count in spare.items() if suit not in suits)
        for size in range(1, 5)
        for suits in combinations(Suit, size)
    )
